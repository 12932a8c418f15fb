package odds

import (
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
)

// sampler walks among the layouts of a position that is too tangled to count, by blocked Gibbs sampling.
//
// A step keeps the present layout along some walls, and forgets the rest. The walls cut the position into rooms
// that are small enough to count, so a new layout can be drawn uniformly from all that agree with the walls and the
// mine total. Each step puts the walls somewhere else. In the long run every layout that the steps can reach is
// equally likely.
type sampler struct {
	board  *deduce.Board
	cells  []int32 // the unknown ones
	stream random.Stream
	period int // of the walls, at most; it shrinks if the rooms prove too costly to count
	work   int // what is left, as Odds.Work counts it
	stop   func() bool

	walled deduce.Board // the board, with the walls settled
	odds   Odds         // of walled
}

const (
	wallThickness = 2 // enough that no number sees both sides of a wall
	// Large rooms let a step change long chains of cells that depend on each other. On lattices, periods of 14 to 19
	// gave the least error for their time.
	longestPeriod, periodSpread, shortestPeriod = 19, 6, 14
	workPerCell                                 = 64 // about what a cell costs in a step, apart from the graph
)

func (s *sampler) exhausted() bool { return s.work <= 0 || s.stop() }

// walls is a grid of walls, which repeats after the same number of cells across and down.
type walls struct {
	period int
	offset engine.Cell
}

// depth returns how far a cell is from the nearest wall, which is 0 for a cell of a wall.
func (w walls) depth(c engine.Cell) int {
	along := func(place int) int {
		place %= w.period
		return max(0, min(place-wallThickness+1, w.period-place))
	}
	return min(along(c.X+w.offset.X), along(c.Y+w.offset.Y))
}

func (w walls) holds(c engine.Cell) bool { return w.depth(c) == 0 }

func (s *sampler) randomWalls() walls {
	period := s.period - s.stream.Below(periodSpread)
	return walls{period, engine.Cell{X: s.stream.Below(period), Y: s.stream.Below(period)}}
}

// solveGiven works out the odds among the layouts that agree with one on the fixed cells, and that have some surplus
// of mines over the board's total. It reports whether there are any, and the odds are exact.
func (s *sampler) solveGiven(mined []bool, fixed func(engine.Cell) bool, surplus int) bool {
	b := &s.walled
	b.CopyFrom(s.board)
	b.Mines += surplus
	for _, c := range s.cells {
		if fixed(b.Cell(int(c))) {
			b.Mark(int(c), mined[c])
		}
	}
	possible := s.odds.Solve(b)
	s.work -= s.odds.Work() + workPerCell*len(s.cells) + len(b.Tiles)
	if possible && !s.odds.Exact {
		s.work -= 32 * s.odds.limit() // for the sweeps that failed
		s.period = max(shortestPeriod, s.period-1)
	}
	return possible && s.odds.Exact
}

// start returns a layout that fits the numbers and the mine total, or nil if it finds none. It first fits the
// numbers alone, and then takes steps that bring the total as much nearer as their rooms allow.
func (s *sampler) start() (mined []bool) {
	const repairsPerCell, tries = 1000, 40
	mined = make([]bool, len(s.board.Tiles))
	if !repair(s.board, mined, repairsPerCell*len(s.cells), &s.stream) {
		return nil
	}
	surplus := -s.board.Mines
	for _, c := range s.cells {
		if mined[c] {
			surplus++
		}
	}
	for range tries {
		w := s.randomWalls()
		for change := surplus; change != 0 && !s.exhausted(); change /= 2 {
			if s.solveGiven(mined, w.holds, surplus-change) {
				s.odds.DrawLayout(mined, &s.stream)
				surplus -= change
				break
			}
		}
	}
	if surplus != 0 {
		return nil
	}
	return mined
}
