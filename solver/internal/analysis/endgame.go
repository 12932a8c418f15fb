package analysis

import (
	"context"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/endgame"
	"github.com/sapper/sapper/solver/internal/odds"
)

// Reach bounds a search for best play.
type Reach struct {
	Layouts int // of the regions, added up
	Work    int // in layouts visited
}

// Endgame is a position whose best play is known.
type Endgame struct {
	Win      float64 // the chance of winning with best play
	regions  []*region
	survey   *Survey
	workLeft int
}

// A region is some unknown cells that are independent of all others: no move elsewhere tells anything about
// them, and they hold a fixed number of mines. The chances of winning the regions multiply.
type region struct {
	endgame.Problem
	cells []int32
	best  endgame.Result
}

func (r *region) share(wins int) float64 { return float64(wins) / float64(len(r.Layouts)) }

// Search works out best play, or returns nil if that is out of reach. The result holds until the next Solve.
func (s *Survey) Search(ctx context.Context, reach Reach) *Endgame {
	if !s.Odds.Exact || reach.Layouts == 0 {
		return nil
	}
	e := &Endgame{Win: 1, regions: s.regions(reach.Layouts), survey: s}
	if e.regions == nil {
		return nil
	}
	e.workLeft = reach.Work
	s.search.Stop = func() bool { return ctx.Err() != nil }
	for _, r := range e.regions {
		for _, layouts := range r.afterSafeCells(&s.Board) {
			if len(layouts) == 1 {
				r.best.Wins++
				continue
			}
			part := r.Problem
			part.Layouts = layouts
			result := s.search.Solve(&part, e.workLeft, nil)
			if !result.Optimal {
				return nil
			}
			r.best.Cell, r.best.Wins, e.workLeft = result.Cell, r.best.Wins+result.Wins, s.search.WorkLeft()
		}
		e.Win *= r.share(r.best.Wins)
	}
	return e
}

// regions lists the layouts of each sealed component, and of all the rest. It returns nil if one is too large.
func (s *Survey) regions(mostLayouts int) (regions []*region) {
	o, rest, restOdds := &s.Odds, &s.other.board, &s.other.odds
	rest.CopyFrom(&s.Board)
	for i := range o.ComponentCount() {
		cells, count := o.ComponentCells(i), o.FixedLayouts(i)
		if len(cells) > odds.MaxListed || count > float64(mostLayouts) {
			return nil
		}
		if count == 0 || !s.isSealed(i) {
			continue
		}
		layouts := o.ListComponent(nil, i)
		regions = append(regions, newRegion(&s.Board, cells, layouts))
		for bit, c := range cells { // any one layout stands for them all
			mark(rest, int(c), layouts[0]>>bit&1 == 1)
		}
		if mostLayouts -= len(layouts); mostLayouts < 0 {
			return nil
		}
	}
	restOdds.Limit = o.Limit
	if rest.Unknowns > odds.MaxListed || !restOdds.Solve(rest) || !restOdds.Exact || restOdds.Layouts().Float64() > float64(mostLayouts)+0.5 {
		return nil
	}
	layouts, cells := restOdds.List(nil, nil)
	return append(regions, newRegion(&s.Board, cells, layouts))
}

// isSealed reports whether the only cells that could be opened beside a component are its own.
func (s *Survey) isSealed(component int) bool {
	b, o := &s.Board, &s.Odds
	for _, c := range o.ComponentCells(component) {
		for _, step := range b.Steps {
			n := int(c) + step
			if t := b.Tiles[n]; t.IsSafe() && !t.IsShown() || t.IsUnknown() && (o.BoxOf(n) < 0 || o.ComponentOf(o.BoxOf(n)) != component) {
				return false
			}
		}
	}
	return true
}

func newRegion(b *deduce.Board, cells []int32, layouts []uint64) *region {
	r := &region{Problem: endgame.Problem{Layouts: layouts}, cells: cells}
	for _, c := range cells {
		r.Neighbours = append(r.Neighbours, r.around(b, int(c)))
	}
	for i, around := range r.Neighbours {
		for j := range i {
			if around>>j&1 == 1 && slices.Equal(safeAround(b, int(cells[i])), safeAround(b, int(cells[j]))) {
				watchers := (around ^ r.Neighbours[j]) &^ (1<<i | 1<<j)
				r.Pairs = append(r.Pairs, endgame.Pair{A: uint8(i), B: uint8(j), Watchers: watchers})
			}
		}
	}
	return r
}

// around returns the region's cells that touch c.
func (r *region) around(b *deduce.Board, c int) (mask uint64) {
	for _, step := range b.Steps {
		if bit := slices.Index(r.cells, int32(c+step)); bit >= 0 {
			mask |= 1 << bit
		}
	}
	return mask
}

func safeAround(b *deduce.Board, c int) (cells []int) {
	for ring := b.Tiles[c].Safe(); ring != 0; ring &= ring - 1 {
		cells = append(cells, b.Neighbour(c, ring))
	}
	return cells
}

// afterSafeCells sorts the layouts by what opening every proved cell would show.
func (r *region) afterSafeCells(b *deduce.Board) (groups [][]uint64) {
	var views []uint64
	for _, c := range r.cells {
		for _, safe := range safeAround(b, int(c)) {
			if view := r.around(b, safe); !b.Tiles[safe].IsShown() && !slices.Contains(views, view) {
				views = append(views, view)
			}
		}
	}
	places, numbers := map[string]int{}, make([]byte, len(views))
	for _, layout := range r.Layouts {
		for i, view := range views {
			numbers[i] = byte(bits.OnesCount64(layout & view))
		}
		place, seen := places[string(numbers)]
		if !seen {
			place, groups = len(groups), append(groups, nil)
			places[string(numbers)] = place
		}
		groups[place] = append(groups[place], layout)
	}
	return groups
}

// Guess returns a best move of a position that needs a guess.
func (e *Endgame) Guess() engine.Cell {
	safest := engine.Cell{X: -1}
	for _, r := range e.regions {
		if len(r.cells) == 0 {
			continue
		}
		if c := e.survey.Board.Cell(int(r.cells[r.best.Cell])); safest.X < 0 || e.survey.Risk(c) < e.survey.Risk(safest) {
			safest = c
		}
	}
	return safest
}

// After returns the chance of winning by guessing c and then playing best, or -1 if that takes too much work. It
// is Win to the last bit if c is a best move.
func (e *Endgame) After(c engine.Cell, work int) float64 {
	win := 1.0
	for _, r := range e.regions {
		wins := r.best.Wins
		if cell := slices.Index(r.cells, int32(e.survey.Board.Index(c))); cell >= 0 && cell != r.best.Cell {
			var finished bool
			if wins, finished = e.survey.search.Wins(&r.Problem, cell, work); !finished {
				return -1
			}
		}
		win *= r.share(wins)
	}
	return win
}
