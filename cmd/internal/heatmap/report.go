// Package heatmap shows an analysis: as a board for the terminal, as JSON and as an offline page.
package heatmap

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver"
)

// Report is an analysis and what it was asked of.
type Report struct {
	*solver.Analysis
	Source string // the file's name, or empty for an untouched board
	Solver string
	Asked  []engine.Cell // the cells to explain in text; with none, it explains a few proved ones
	Doubts []string      // sentences on how the file was read, which JSON and the page repeat
}

// JSON returns the report as it is written in JSON.
func (r Report) JSON() *wire.Analysis {
	written := wire.NewAnalysis(r.Analysis, r.Doubts...)
	written.Solver, written.Proofs = r.Solver, wire.NewProofs(r.Analysis)
	return written
}

func (r Report) risk(c engine.Cell) float64 { return r.Risk[r.Position.Size.Index(c)] }

func (r Report) unreliable(c engine.Cell) bool {
	return r.Unreliable != nil && r.Unreliable[r.Position.Size.Index(c)]
}

// newMines lists the proved mines that the player has not flagged yet.
func (r Report) newMines() []engine.Cell {
	flagged := func(c engine.Cell) bool { return !r.FlagsIgnored && r.Position.At(c) == engine.Flagged }
	return slices.DeleteFunc(slices.Clone(r.Mines), flagged)
}

func (r Report) untouched() bool { return r.Opening != nil }

// protected reports whether the next move is a first click that the rule makes safe, wherever it falls.
func (r Report) protected() bool {
	return r.untouched() && r.Rule != engine.None && r.Risk[0] < 1
}

// setting names the board, and the solver and rule where they matter.
func (r Report) setting() string {
	parts := []string{r.Position.Board()}
	if edges := r.Position.OpenEdges; edges != 0 {
		parts = append(parts, "open edges "+edges.String())
	} else if !r.Position.TotalKnown() {
		parts = append(parts, "total unknown")
	}
	if r.untouched() || r.Rule == engine.XP {
		parts = append(parts, "first click "+r.Rule.String())
	}
	if r.Best != nil {
		parts = append(parts, "solver "+r.Solver)
	}
	return strings.Join(parts, ", ")
}

// layouts returns the layout count for reading: grouped in threes, or to four figures.
func (r Report) layouts() string {
	if r.Layouts == "" {
		return "uncounted"
	}
	if r.PastLimit {
		return "roughly " + r.Layouts
	}
	mantissa, exponent, _ := strings.Cut(r.Layouts, "e")
	if count, err := strconv.ParseUint(r.Layouts, 10, 64); err == nil && count < 1e15 {
		return text.Grouped(count)
	}
	value, _ := new(big.Float).SetString(mantissa) // its digits alone may be past the range of a float64
	power, _ := strconv.Atoi(exponent)
	figures, carry, _ := strings.Cut(value.Text('e', 3), "e")
	extra, _ := strconv.Atoi(carry)
	return fmt.Sprintf("about %se%d", figures, power+extra)
}

// safety describes how safe the best move is.
func (r Report) safety() string {
	switch {
	case r.Best.Safety == 1:
		return "safe"
	case r.Best.Unreliable:
		return "a guess with no reliable odds"
	case r.Exact:
		return percent.Format(r.Best.Safety) + " safe"
	}
	return "about " + percent.Format(r.Best.Safety) + " safe"
}

// notes lists the warnings that are about the whole answer, and not about one flag.
func (r Report) notes() (notes []string) {
	for _, warning := range r.Warnings {
		if warning.Cell == nil {
			notes = append(notes, warning.Message)
		}
	}
	return notes
}

func (r Report) clearedNotice() string {
	if r.Position.OpenEdges != 0 {
		return "No safe cell is left to open in this part of the board."
	}
	return "No safe cell is left to open: the game is won."
}

// cleared reports whether every cell that is not open holds a mine.
func (r Report) cleared() bool {
	for i, square := range r.Position.Squares {
		if !square.IsOpen() && r.Risk[i] < 1 {
			return false
		}
	}
	return true
}
