package odds

import (
	"slices"

	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
)

// movedMine is what Weigh adds to a solution.
type movedMine struct {
	weighed bool
	shifts  []float64 // for each tile, its true risk less its risk among equally likely layouts
	terms   []float64 // the weight of each term of the sum, where the first weighs 1
	base    int
	run     []deduce.RunCell // as far as the terms go
	board   deduce.Board     // the board of one term
	odds    *Odds
}

// Weigh makes Risk give the true odds under the xp rule, and does nothing on a board whose layouts are equally
// likely. The rule changes no proof, so it is worth calling only once the odds prove nothing more. DrawLayout follows
// it too. The risks of boxes, Layouts, Draw, Chance and Trial go on treating layouts as equally likely.
//
// A layout's weight is a sum of steps, one for each cell of the board's run up to which it has only mines (see
// [deduce.Board.Run]). So the true odds are a weighted mean of ordinary ones: those of the board as it is, those with
// a mine in the first cell of the run, those with mines in the first two, and so on. The terms shrink about as fast as
// the powers of the mine density, and the sum stops where the rest would be lost in rounding.
func (o *Odds) Weigh() {
	if o.board.MayBeUneven() && !o.moved.weighed {
		o.sumTerms()
	}
}

func (o *Odds) sumTerms() {
	m, b := &o.moved, &o.moved.board
	if m.odds == nil {
		m.odds = new(Odds)
	}
	m.odds.Limit = o.Limit
	b.CopyFrom(o.board)
	m.base, m.run = b.Run(m.run[:0])
	m.shifts, m.terms = zeroed(m.shifts, len(b.Tiles)), append(m.terms[:0], 1)

	negligible, work := 0x1p-53/float64(b.Size.Cells()), weighWork*o.limit()
	if !o.Exact {
		negligible = 0.005
	}
	// share is the part of the layouts that the present term covers, and insideShift is the sum so far for a cell of
	// the interior, which is kept once for them all.
	share, insideShift, last := 1.0, 0.0, o
	for _, next := range m.run {
		share *= last.RiskOn(b, next.Cell)
		if share < negligible {
			break
		}
		if b.Tiles[next.Cell].IsUnknown() {
			b.MarkMine(next.Cell)
		}
		last = m.odds
		if !last.Solve(b) {
			break // only an estimate gives a chance to what is impossible
		}
		weight := share * float64(next.Step) / float64(m.base)
		m.terms = append(m.terms, weight)
		for _, c := range o.cells {
			if o.board.Tiles[c].IsUnknown() {
				m.shifts[c] += float64(weight * (last.RiskOn(b, int(c)) - o.Risk(int(c))))
			}
		}
		insideShift += float64(weight * (last.InteriorRisk - o.InteriorRisk))
		for _, mined := range m.run[:len(m.terms)-1] {
			if o.placed[mined.Cell] == 0 {
				m.shifts[mined.Cell] += float64(weight * (1 - last.InteriorRisk))
			}
		}
		work -= last.Work() + len(o.cells) + len(m.terms)
		o.Exact = o.Exact && last.Exact && work > 0
		if work <= 0 {
			break
		}
	}
	m.run = m.run[:len(m.terms)-1]
	m.weighed = len(m.run) > 0
	total := m.total()
	for c := range o.board.UnknownCells {
		if o.placed[c] == 0 {
			m.shifts[c] += insideShift
		}
		m.shifts[c] /= total
	}
}

// weighWork scales the work limit to that of all the terms together.
const weighWork = 1024

// weighedRisk is Risk after Weigh. It is 0 or 1 only where the unweighted risk is.
func (o *Odds) weighedRisk(c int) float64 {
	risk := o.risks[o.placed[c]]
	if risk == 0 || risk == 1 {
		return risk
	}
	return min(1-0x1p-53, max(tiniest, risk+o.moved.shifts[c]))
}

// IsUneven reports whether the odds treat some layouts as likelier than others, as they do once Weigh has corrected them
// for the xp rule. The cells of one box, or of the interior, may then differ in risk. It is false before Weigh, and where
// the first cell of the run is so surely safe that the rule changes nothing.
func (o *Odds) IsUneven() bool { return o.moved.weighed }

// Run is the board's Run after Weigh, without the cells that are too far along to change any odds. The run is empty
// if the layouts are equally likely.
func (o *Odds) Run() (base int, run []deduce.RunCell) {
	if !o.moved.weighed {
		return 1, nil
	}
	return o.moved.base, o.moved.run
}

// InRun reports whether any of some unknown cells is in Run, so that moving a mine among them may change a layout's
// weight.
func (o *Odds) InRun(cells ...int32) bool {
	if !o.moved.weighed {
		return false
	}
	return int(slices.Min(cells)) <= o.moved.run[len(o.moved.run)-1].Cell
}

// Weight returns the summed weight of all layouts, after Weigh. It needs exact odds.
func (o *Odds) Weight() Count {
	base, _ := o.board.Run(nil)
	return o.Layouts().times(countOf(float64(base) * o.moved.total()))
}

func (m *movedMine) total() (total float64) {
	if !m.weighed {
		return 1
	}
	for _, weight := range m.terms {
		total += weight
	}
	return total
}

// drawTerm picks a term by its weight, and returns its odds. A layout drawn uniformly from those has its true chance.
func (o *Odds) drawTerm(stream *random.Stream) *Odds {
	if !o.moved.weighed {
		return o
	}
	m, total := &o.moved, o.moved.total()
	term := draw(stream, len(m.terms), func(i int) float64 { return m.terms[i] / total })
	if term == 0 {
		return o
	}
	m.board.CopyFrom(o.board)
	for _, mined := range m.run[:term] {
		m.board.MarkMine(mined.Cell)
	}
	m.odds.Solve(&m.board)
	return m.odds
}
