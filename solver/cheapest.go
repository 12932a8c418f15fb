package solver

import (
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/thrift"
)

// CheapestClick returns the click that the solver "efficient" would make next: an open of a cell that is proved safe,
// a chord that opens only such cells, or a flag that such a chord needs. The position's flags prove nothing, but those
// on proved mines need not be placed again, and one that is in the way is taken off.
//
// It returns false if no hidden cell is proved safe, or if the position is impossible or lacks its mine total.
func CheapestClick(position *engine.Position) (engine.Action, bool) {
	if position.Check() != nil || !position.TotalKnown() {
		return engine.Action{}, false
	}
	var state infer.State
	state.Board.Load(position, false)
	if !infer.All(&state.Board, &state.Odds).Possible {
		return engine.Action{}, false
	}
	var planner thrift.Planner
	planner.Start(&state, func(c engine.Cell) bool { return position.At(c) == engine.Flagged })
	return planner.Next()
}

// SavesClicks reports whether the solver flags and chords when it plays, which [Solver.Next] cannot express.
func (s *Solver) SavesClicks() bool { return s.planner != nil }
