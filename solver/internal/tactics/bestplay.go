package tactics

import (
	"math/bits"
	"slices"

	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/odds"
)

// BestPlay is a position that has been searched to the end. Its sealed regions are searched one by one, and the rest
// as one more region. They are independent, so their chances of being won multiply, and together they may be far
// larger than one search could cover. The position may still have safe cells to open.
type BestPlay struct {
	WinChance float64

	endgame *Endgame
	regions []solvedRegion
}

type solvedRegion struct {
	Region
	outcomes [][]uint64 // the layouts, sorted by what opening every safe cell would show
	wins     int        // the weight of the layouts that best play wins
	best     int32      // a best guess, if there is no safe cell to open first; otherwise 0, which is no cell
}

// BestPlay searches a position, or returns nil if it is past the limits, which cover all the regions together. The
// result holds until the next call to e.
func (e *Endgame) BestPlay(s *infer.State, limits Limits) *BestPlay {
	if !s.Odds.Exact || limits.Layouts == 0 {
		return nil
	}
	play := &BestPlay{WinChance: 1, endgame: e, regions: e.split(s, limits.Layouts)}
	if play.regions == nil {
		return nil
	}
	work := limits.Work
	for i := range play.regions {
		r := &play.regions[i]
		e.prepare(&s.Board, &s.Odds, &r.Region)
		r.outcomes = e.afterSafeCells(&s.Board, &r.Region)
		for _, layouts := range r.outcomes {
			if len(layouts) == 1 {
				r.wins += r.Weights.Total(layouts)
				continue
			}
			problem := r.Problem
			problem.Layouts = layouts
			result := e.search(&r.Region).Solve(&problem, work, nil)
			if !result.Optimal {
				return nil
			}
			if len(r.outcomes) == 1 {
				r.best = r.Cells[result.Cell]
			}
			r.wins, work = r.wins+result.Wins, e.Search.WorkLeft()
		}
		play.WinChance *= r.share(r.wins)
	}
	return play
}

// split lists the layouts of each sealed region, and of all the rest. It returns nil if there are too many.
func (e *Endgame) split(s *infer.State, mostLayouts int) (regions []solvedRegion) {
	b, o := &s.Board, &s.Odds
	for i := range o.ComponentCount() {
		cells, count := o.ComponentCells(i), o.FixedLayouts(i)
		if len(cells) > odds.MaxListed || count > float64(mostLayouts) {
			return nil
		}
		if count > 0 && isSealed(b, o, i) {
			region := Region{Cells: cells}
			region.Layouts = o.ListComponent(nil, i)
			regions, mostLayouts = append(regions, solvedRegion{Region: region}), mostLayouts-len(region.Layouts)
		}
	}
	unsealed := b.Unknowns
	for _, r := range regions {
		unsealed -= len(r.Cells)
	}
	if unsealed > odds.MaxListed {
		return nil
	}
	// Any one layout of a sealed region stands for them all, and leaves the rest to be counted alone.
	rest := &e.rest
	possible := rest.Suppose(b, o, func(b *deduce.Board) {
		for _, r := range regions {
			for bit, cell := range r.Cells {
				b.Mark(int(cell), r.Layouts[0]>>bit&1 == 1)
			}
		}
	})
	var last solvedRegion
	if !possible || !rest.Odds.Exact || !last.list(&rest.Board, &rest.Odds, mostLayouts) {
		return nil
	}
	return append(regions, last)
}

// afterSafeCells sorts a region's layouts by the numbers that the safe cells beside it would show.
func (e *Endgame) afterSafeCells(b *deduce.Board, r *Region) (outcomes [][]uint64) {
	var views []uint64 // for each such safe cell, the cells that its number counts
	for _, cell := range r.Cells {
		for ring := b.Tiles[cell].Safe(); ring != 0; ring &= ring - 1 {
			safe := b.Neighbour(int(cell), ring)
			if view := e.around(b, safe); !b.Tiles[safe].IsShown() && !slices.Contains(views, view) {
				views = append(views, view)
			}
		}
	}
	if views == nil {
		return [][]uint64{r.Layouts}
	}
	places, numbers := map[string]int{}, make([]byte, len(views))
	for _, layout := range r.Layouts {
		for i, view := range views {
			numbers[i] = byte(bits.OnesCount64(layout & view))
		}
		place, seen := places[string(numbers)]
		if !seen {
			place, outcomes = len(outcomes), append(outcomes, nil)
			places[string(numbers)] = place
		}
		outcomes[place] = append(outcomes[place], layout)
	}
	return outcomes
}

// Guess returns a best move of a position that needs a guess. Of the regions' best moves it takes the safest.
func (p *BestPlay) Guess(s *infer.State) (cell int) {
	for _, r := range p.regions {
		if r.best != 0 && (cell == 0 || s.Risk(int(r.best)) < s.Risk(cell)) {
			cell = int(r.best)
		}
	}
	return cell
}

// After returns the chance of winning by opening a cell that is not a proved mine and then playing best, or false
// if the work ran out. If the cell is a best move, that chance is WinChance to the last bit.
func (p *BestPlay) After(cell, work int) (chance float64, finished bool) {
	chance = 1
	for _, r := range p.regions {
		search, wins := p.endgame.search(&r.Region), r.wins
		if bit := slices.Index(r.Cells, int32(cell)); bit >= 0 && int32(cell) != r.best {
			wins = 0
			for _, layouts := range r.outcomes {
				problem := r.Problem
				problem.Layouts = layouts
				won, finished := search.Wins(&problem, bit, work)
				if !finished {
					return 0, false
				}
				wins, work = wins+won, search.WorkLeft()
			}
		}
		chance *= r.share(wins)
	}
	return chance, true
}
