package analysis

import (
	"context"
	"fmt"

	"github.com/sapper/sapper/engine"
)

// WithoutFlags returns a copy of a position in which the flags are hidden cells.
func WithoutFlags(position *engine.Position) *engine.Position {
	bare := &engine.Position{Size: position.Size, Squares: make([]engine.Square, len(position.Squares)), FirstClick: position.FirstClick}
	for i, square := range position.Squares {
		bare.Squares[i] = max(square, engine.Hidden)
	}
	return bare
}

// SolveWithoutFlags replaces the survey by that of the same position without its flags. It returns false if the
// position has no flags, or if no layout fits even then.
func (s *Survey) SolveWithoutFlags(ctx context.Context) bool {
	return count(s.position, engine.Flagged) > 0 && s.Solve(ctx, WithoutFlags(s.position), s.effort)
}

// Doubt follows SolveWithoutFlags. It returns a warning about the flag at c, or "" if the numbers prove that flag.
func (s *Survey) Doubt(c engine.Cell) string {
	switch {
	case s.Risk(c) == 1:
		return ""
	case !s.Odds.Exact:
		return fmt.Sprintf("The flag at %v could not be proved within the work limit.", c)
	}
	return fmt.Sprintf("The numbers do not prove the flag at %v: that cell is %s.", c, s.safetyText(c))
}
