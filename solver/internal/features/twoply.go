package features

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// Progress is worth little if the cells that it clears then show nothing of use. So for each likely outcome that
// clears some, the sequel solves the position again and looks at what those cells' own numbers would do.
const (
	sequelOutcome = 0.02 // the least chance of an outcome that is followed
	sequelCells   = 3    // the most cleared cells that are looked at
)

type sequel struct {
	board deduce.Board
	odds  odds.Odds
	trial odds.Trial
}

// followUp is what opening cleared cells would do.
type followUp struct {
	noClear  float32 // the chance that no further cell is cleared,
	noLive   float32 // none that has a neighbour in doubt,
	noGround float32 // none that touches the interior,
	few      float32 // or fewer than three
	risk     float32 // the least risk if none is
	found    float32 // the mines proved
}

// TwoPly adds the features of what follows each outcome, for a cell that OnePly could describe.
func (d *Describer) TwoPly(cell int, x *Vector) {
	d.lookAhead(cell)
	for rest := d.likely; rest != 0; rest &= rest - 1 {
		n := rest.first()
		chance, sum := d.trial.Chances[n], &d.tallies[n]
		if sum.clears == 0 || d.afters[n][regionDone] > 0 {
			continue
		}
		all := followUp{noClear: 1, noLive: 1, noGround: 1, few: 1, risk: sum.inRegion}
		if sum.liveClears > 0 && (chance < sequelOutcome || !d.follow(cell, n, &all)) {
			continue
		}
		x[stalls] += float32(chance * all.noClear)
		x[stallsLive] += float32(chance * all.noLive)
		x[stallsGround] += float32(chance * all.noGround)
		x[stallsFew] += float32(chance * all.few)
		x[stallRisk] += float32(chance * all.noClear * all.risk)
		x[stallLiveRisk] += float32(chance * all.noLive * sum.inRegion)
		x[stallFewRisk] += float32(chance * all.few * all.noGround * sum.inRegion)
		x[laterMinesFound] += float32(chance * all.found)
	}
}

func (d *Describer) follow(cell, n int, all *followUp) bool {
	s, boxes := &d.sequel, d.trial.Boxes()
	b := &s.board
	b.CopyFrom(d.board)
	b.Show(cell, b.Tiles[cell].Flags()+n)
	for i, state := range d.boxes {
		if state.clear>>n&1 != 0 {
			for _, cleared := range d.trial.Cells(&boxes[i]) {
				b.MarkSafe(int(cleared))
			}
		}
	}
	if !s.odds.Solve(b) || !s.odds.Exact {
		return false
	}
	for range sequelCells {
		best, fewest := -1, 9
		for i, cleared := range b.Proved {
			if cleared >= 0 {
				if around := b.Tiles[cleared].Unknown().Len(); around > 0 && around < fewest {
					best, fewest = i, around
				}
			}
		}
		if best < 0 {
			break
		}
		if s.trial.Open(&s.odds, int(b.Proved[best])) {
			f := s.sumUp(d.facts, all.risk)
			all.noClear, all.noLive, all.noGround = all.noClear*f.noClear, all.noLive*f.noLive, all.noGround*f.noGround
			all.few, all.risk, all.found = all.few*f.few, f.risk, all.found+f.found
		}
		b.Proved[best] = -1
	}
	return true
}

// sumUp reads the sequel's trial.
func (s *sequel) sumUp(facts []cellFacts, leastRisk float32) (f followUp) {
	t, b, boxes := &s.trial, &s.board, s.trial.Boxes()
	var cleared, found odds.Lanes
	var live, ground outcomes
	least := odds.Lanes{leastRisk, leastRisk, leastRisk, leastRisk, leastRisk, leastRisk, leastRisk, leastRisk}
	for i := range boxes {
		cells := t.Cells(&boxes[i])
		if before := s.odds.Risk(int(cells[0])); before == 0 || before == 1 {
			continue
		}
		var clear outcomes
		for n, risk := range &t.Risks[i] {
			switch {
			case t.Chances[n] == 0:
			case risk == 0:
				clear, cleared[n] = clear|1<<n, cleared[n]+float32(len(cells))
			case risk > surelyMined:
				found[n] += float32(len(cells))
			case !facts[cells[0]].dead:
				least[n] = lesser(least[n], risk)
			}
		}
		for j := 0; j < len(cells) && clear != 0; j++ {
			cell := int(cells[j])
			if b.Tiles[cell].Unknown().Len() >= len(cells) && !facts[cell].dead {
				live |= clear
			}
			for ring := b.Tiles[cell].Unknown(); ring != 0; ring &= ring - 1 {
				if b.Tiles[b.Neighbour(cell, ring)].Safe() == 0 {
					live, ground = live|clear, ground|clear
				}
			}
		}
	}
	for n, chance := range &t.Chances {
		if cleared[n] == 0 {
			f.noClear, f.risk = f.noClear+chance, f.risk+float32(chance*least[n])
		}
		f.noLive += float32(chance * one(live>>n&1 == 0))
		f.noGround += float32(chance * one(ground>>n&1 == 0))
		f.few += float32(chance * one(cleared[n] < 3))
		f.found += float32(chance * lesser(found[n], 4))
	}
	f.risk /= f.noClear + 1e-6
	return f
}
