package features

import "github.com/sapper/sapper/solver/internal/odds"

// tallyClears asks of each cell that an outcome proves safe what its own number might do.
func (d *Describer) tallyClears(cell int) {
	t, boxes := &d.trial, d.trial.Boxes()
	for i, state := range d.boxes {
		if state.clear != 0 {
			for _, cleared := range t.Cells(&boxes[i]) {
				d.tallyClear(cell, int(cleared), state.clear)
			}
		}
	}
}

func (d *Describer) tallyClear(cell, cleared int, clear outcomes) {
	t, b := &d.trial, d.board
	noMine, allMines := odds.Lanes{1, 1, 1, 1, 1, 1, 1, 1}, odds.Lanes{1, 1, 1, 1, 1, 1, 1, 1}
	var live outcomes
	var ground float32
	var inDoubt [odds.Outcomes]uint8
	groundSafe, interiorSafety := float32(1), float32(1-d.odds.InteriorRisk)
	for ring := b.Tiles[cleared].Unknown(); ring != 0; ring &= ring - 1 {
		other := b.Neighbour(cleared, ring)
		if other == cell {
			continue
		}
		s, open, risks := &d.facts[other], clear, &t.InteriorRisk
		if s.trialBox > 0 {
			open, risks = clear&d.boxes[s.trialBox-1].open, &t.Risks[s.trialBox-1]
		} else if s.interior {
			ground, groundSafe = ground+1, groundSafe*interiorSafety
		}
		for live |= open; open != 0; open &= open - 1 {
			n := open.first()
			risk := risks[n]
			if s.trialBox == 0 && !s.interior {
				risk = s.risk
			}
			inDoubt[n]++
			noMine[n] *= 1 - risk
			allMines[n] *= risk
		}
	}
	if d.facts[cleared].dead {
		return
	}
	for ; live != 0; live &= live - 1 {
		n := live.first()
		d.tallies[n].liveClears++
		d.tallies[n].quiet *= 1 - noMine[n]
		d.afters[n][newGround] += ground
		d.afters[n][bestClear] = max(d.afters[n][bestClear], float32(8-inDoubt[n]))
		if ground == 0 {
			d.afters[n][innerClears]++
		} else {
			d.tallies[n].shut *= 1 - groundSafe
		}
		d.afters[n][telling] = -lesser(-d.afters[n][telling], -noMine[n]-allMines[n])
	}
}
