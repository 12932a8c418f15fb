package phrase

import (
	"cmp"

	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
)

// Name is what a table calls a run: its label, or else its solver.
func Name(s results.Settings) string { return text.Printable(cmp.Or(s.Label, s.Solver)) }

// Solver names a run's solver in full, after any label: "v2 (exec:./bot)".
func Solver(s results.Settings) string {
	if s.Label == "" {
		return Name(s)
	}
	return Name(s) + " (" + text.Printable(s.Solver) + ")"
}
