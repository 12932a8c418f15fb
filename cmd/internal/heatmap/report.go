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
	Doubts []string      // sentences on how the file was read, which the page repeats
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

func (r Report) untouched() bool { return r.Opening != nil }

// protected reports whether the next move is a first click that the rule makes safe, wherever it falls.
func (r Report) protected() bool {
	return r.untouched() && r.Rule != engine.None && r.Position.Size.Mines < r.Position.Size.Cells()
}

// setting names the board, and the solver and rule where they matter.
func (r Report) setting() string {
	parts := []string{r.Position.Size.String()}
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
	if !r.Exact {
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

const clearedNotice = "No safe cell is left to open: the game is won."

// estimateNotice says what to make of odds that are not exact.
func (r Report) estimateNotice() string {
	notice := "This position is past the work limit, so its figures are estimates. Proved cells are still proved."
	if r.Unreliable != nil {
		notice += " A cell has no figure where its estimate may be over 5 points off."
	}
	if r.Layouts == "" {
		notice += " There is no layout count, since its estimate may be off by over a factor of ten."
	}
	return notice
}

// StartNotice says what was assumed about an unknown first click, or is empty if that matters too little to mention.
//
// A mine that the xp rule moves passes over the first click, and stops at any other safe cell. So the odds hang on
// whether the first open cell was that click, to the extent that the cells before it and the next may all be mines.
func (r Report) StartNotice() string {
	const noticeable = 0.001
	squares := r.Position.Squares
	first := slices.IndexFunc(squares, engine.Square.IsOpen)
	if r.Rule != engine.XP || r.Position.FirstClick != nil || !slices.ContainsFunc(squares[first+1:], engine.Square.IsOpen) {
		return ""
	}
	allMines := r.Risk[first+1]
	for _, risk := range r.Risk[:first] {
		allMines *= risk
	}
	if allMines < noticeable {
		return ""
	}
	return fmt.Sprintf("Under xp these odds hold only if the first click was not %v. Name the first click with --start X,Y.", r.Position.Size.Cell(first))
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
