package guess

import "github.com/sapper/sapper/solver/internal/odds"

// tallyClears asks of each cell that an outcome proves safe what its own number might do.
func (c *Chooser) tallyClears(cell int) {
	t, boxes := &c.trial, c.trial.Boxes()
	for i, state := range c.boxes {
		if state.clear != 0 {
			for _, cleared := range t.Cells(&boxes[i]) {
				c.tallyClear(cell, int(cleared), state.clear)
			}
		}
	}
}

func (c *Chooser) tallyClear(cell, cleared int, clear outcomes) {
	t, b := &c.trial, c.board
	noMine, allMines := odds.Lanes{1, 1, 1, 1, 1, 1, 1, 1}, odds.Lanes{1, 1, 1, 1, 1, 1, 1, 1}
	var live outcomes
	var ground float32
	var inDoubt [odds.Outcomes]uint8
	groundSafe, interiorSafety := float32(1), float32(1-c.odds.InteriorRisk)
	for ring := b.Tiles[cleared].Unknown(); ring != 0; ring &= ring - 1 {
		other := b.Neighbour(cleared, ring)
		if other == cell {
			continue
		}
		s, open, risks := &c.spots[other], clear, &t.InteriorRisk
		if s.trialBox > 0 {
			open, risks = clear&c.boxes[s.trialBox-1].open, &t.Risks[s.trialBox-1]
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
	if c.spots[cleared].dead {
		return
	}
	for ; live != 0; live &= live - 1 {
		n := live.first()
		c.tallies[n].liveClears++
		c.tallies[n].quiet *= 1 - noMine[n]
		c.outlooks[n][newGround] += ground
		c.outlooks[n][bestClear] = max(c.outlooks[n][bestClear], float32(8-inDoubt[n]))
		if ground == 0 {
			c.outlooks[n][innerClears]++
		} else {
			c.tallies[n].shut *= 1 - groundSafe
		}
		c.outlooks[n][telling] = -lesser(-c.outlooks[n][telling], -noMine[n]-allMines[n])
	}
}
