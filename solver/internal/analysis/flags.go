package analysis

import (
	"context"
	"fmt"

	"github.com/sapper/sapper/engine"
)

// SolveWithoutFlags replaces the survey by that of the same position without its flags. It returns false if the
// position has no flags, or if no layout fits even then.
func (s *Survey) SolveWithoutFlags(ctx context.Context) bool {
	return count(s.position, engine.Flagged) > 0 && s.Solve(ctx, s.position.WithoutFlags(), s.effort)
}

// SortFlags lists the flags that are on proved safe cells, and those on cells that are not proved either way. The
// survey must be of the same position without its flags.
func (s *Survey) SortFlags(flagged *engine.Position) (wrong, unproved []engine.Cell) {
	for c := range flagged.Size.All() {
		switch {
		case flagged.At(c) != engine.Flagged:
		case s.Risk(c) == 0:
			wrong = append(wrong, c)
		case s.Risk(c) < 1:
			unproved = append(unproved, c)
		}
	}
	return wrong, unproved
}

// Doubt is a sentence on a flag that SortFlags listed.
func (s *Survey) Doubt(c engine.Cell) string {
	switch {
	case s.Risk(c) == 0:
		return fmt.Sprintf("The flag at %v is wrong: that cell is proved safe.", c)
	case s.IsUnreliable(c):
		return fmt.Sprintf("The flag at %v could not be proved within the work limit.", c)
	}
	return fmt.Sprintf("The numbers do not prove the flag at %v: that cell is %s.", c, s.safetyText(c))
}
