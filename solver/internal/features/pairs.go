package features

import "github.com/sapper/sapper/solver/internal/odds"

// tallyPairs finds, for each outcome, the forced 50/50s of two touching cells that it would leave or make likely.
func (d *Describer) tallyPairs(guess int) {
	t, b, boxes := &d.trial, d.board, d.trial.Boxes()
	for i := range boxes {
		cells := t.Cells(&boxes[i])
		if len(cells) > 4 || d.boxes[i].open == 0 {
			continue
		}
		for j, first := range cells {
			for _, second := range cells[j+1:] {
				if gap := int(max(first-second, second-first)); gap == 1 || gap == b.Stride {
					d.tallyPair(guess, int(min(first, second)), gap, i)
				}
			}
		}
	}
}

// tallyPair takes a pair of cells in one box of the trial. The second is a step along from the first.
func (d *Describer) tallyPair(guess, first, along, box int) {
	t, b := &d.trial, d.board
	beside, size := b.Stride+1-along, float32(t.Boxes()[box].Size)
	chances := odds.Lanes{1, 1, 1, 1, 1, 1, 1, 1}
	for _, witness := range [...]int{first - along - beside, first - along, first - along + beside, first + 2*along - beside, first + 2*along, first + 2*along + beside} {
		tile, s := b.Tiles[witness], &d.facts[witness]
		switch {
		case tile.IsSafe() || witness == guess:
			return
		case !tile.IsUnknown():
		case s.trialBox > 0:
			for n, risk := range &t.Risks[s.trialBox-1] {
				chances[n] *= risk
			}
		default:
			for n := range chances {
				chances[n] *= s.risk
			}
		}
	}
	for open := d.boxes[box].open; open != 0; open &= open - 1 {
		n := open.first()
		// This is the chance that just one of the two is a mine, if the box's mines are a fixed number.
		split := varianceOf(t.Risks[box][n], 2*size/(size-1))
		chance := float32(chances[n] * split)
		d.afters[n][pairsAfter] += chance
		d.afters[n][surePairs] += one(chance > 0.99)
	}
}
