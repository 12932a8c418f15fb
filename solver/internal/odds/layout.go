package odds

import "github.com/sapper/sapper/internal/random"

// drawing is the memory that DrawLayout reuses.
type drawing struct {
	counts   []int
	interior []int32
}

// DrawLayout draws one of the layouts, each with its true chance, and says for every tile whether it holds a mine. It
// needs exact odds.
func (o *Odds) DrawLayout(mined []bool, stream *random.Stream) {
	term := o.drawTerm(stream)
	d := &o.drawing
	d.counts, d.interior = term.Draw(d.counts, stream), d.interior[:0]
	for c, t := range term.board.Tiles {
		mined[c] = t.IsMine()
		if t.IsUnknown() && term.BoxOf(c) < 0 {
			d.interior = append(d.interior, int32(c))
		}
	}
	// Each cell in turn gets a mine with the chance (mines still to lay) / (cells still to visit).
	scatter := func(cells []int32, mines int) {
		for i, c := range cells {
			if stream.Below(len(cells)-i) < mines {
				mined[c] = true
				mines--
			}
		}
	}
	for i := range term.boxes {
		scatter(term.Cells(&term.boxes[i]), d.counts[i])
	}
	scatter(d.interior, d.counts[len(term.boxes)])
}
