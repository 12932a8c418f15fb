package grid

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sapper/sapper/engine"
)

// reading is a grid with one meaning for each of its symbols.
type reading struct {
	symbols   []rune
	meanings  []meaning // of each symbol
	rare      int       // how many of those are rare
	isBoard   bool      // it shows mines and has no hidden cell, so it is a whole board and not a position
	isCrowded bool      // a symbol that should stand alone means the same as another
	overlap   int       // how many symbols mean what an earlier one does

	// The rest is filled in by reader.apply.
	rows     []row
	cells    []meaning
	position *engine.Position
	fault    error // why no game could look like this
	oddness  oddness
	warnings []string
}

func (g *reading) isUsual() bool { return g.rare == 0 }

func (g *reading) isSound() bool { return g.fault == nil && g.oddness == ordinary }

func (g *reading) has(any ...meaning) bool {
	return slices.ContainsFunc(g.meanings, func(m meaning) bool { return slices.Contains(any, m) })
}

// repeats reports whether the symbol at an index means the same as one of the first few symbols. Letter case makes no
// second symbol.
func (g *reading) repeats(i, first int) bool {
	for j, other := range g.symbols[:first] {
		if g.meanings[j] == g.meanings[i] && g.meanings[i] != nothing && unicode.ToLower(other) != unicode.ToLower(g.symbols[i]) {
			return true
		}
	}
	return false
}

// apply maps the cells of some rows, and checks the result. It does so only once.
func (r *reader) apply(g *reading, rows []row) *reading {
	if g.position != nil {
		return g
	}
	meanings := make(map[rune]meaning, len(g.symbols))
	for i, symbol := range g.symbols {
		meanings[symbol] = g.meanings[i]
	}
	g.rows = rows
	if g.has(nothing) {
		g.rows = withoutPadding(rows, func(c rune) bool { return meanings[c] == nothing })
	}
	size := engine.Size{Height: len(g.rows)}
	if size.Height > 0 {
		size.Width = g.rows[0].width
	}
	g.position = &engine.Position{Size: size, Squares: make([]engine.Square, 0, size.Cells())}
	g.cells = make([]meaning, 0, size.Cells())
	for _, w := range g.rows {
		for _, c := range w.cells {
			m := meanings[c]
			g.cells, g.position.Squares = append(g.cells, m), append(g.position.Squares, m.square())
		}
	}
	switch {
	case size.Cells() == 0 || slices.Contains(g.cells, nothing):
		g.fault = errNoRectangle
	case g.isBoard:
		g.oddness, g.fault = checkBoard(g.position, g.layoutOf(mine), r.mines())
	default:
		g.oddness, g.fault = checkPosition(g.position, r.mines())
	}
	if rowsLeft, columnsLeft := len(rows)-size.Height, rows[0].width-size.Width; rowsLeft+columnsLeft > 0 {
		g.warnings = append(g.warnings, fmt.Sprintf("%s are read as no cells at all, which leaves %dx%d of the grid's %dx%d",
			r.plural(g.symbols[slices.Index(g.meanings, nothing)]), size.Width, size.Height, rows[0].width, len(rows)))
	}
	return g
}

var errNoRectangle = errors.New("the symbols that mean nothing must fill whole rows or columns, and leave some cells")

// withoutPadding returns a grid without the rows and columns that hold only padding.
func withoutPadding(rows []row, isPadding func(rune) bool) []row {
	kept := slices.DeleteFunc(slices.Clone(rows), func(w row) bool { return strings.TrimFunc(w.cells, isPadding) == "" })
	return dropColumns(kept, columnsOf(kept, rows[0].width, isPadding), 0)
}

// square returns what a player sees of a cell.
func (m meaning) square() engine.Square {
	switch {
	case m <= 8:
		return engine.Square(m)
	case m == flag || m == flaggedMine:
		return engine.Flagged
	}
	return engine.Hidden
}

// layoutOf returns the layout whose mines are the cells with any of some meanings.
func (g *reading) layoutOf(mines ...meaning) *engine.Layout {
	layout := &engine.Layout{Size: g.position.Size, Mined: make([]bool, len(g.cells))}
	layout.Size.Mines = 0
	for i, m := range g.cells {
		layout.Mined[i] = slices.Contains(mines, m)
		if layout.Mined[i] {
			layout.Size.Mines++
		}
	}
	return layout
}

// knownMines returns the layout of a position whose marks account for its whole mine total, or nil.
func (g *reading) knownMines() *engine.Layout {
	size := g.position.Size
	if layout := g.jsMinesweeperMines(); layout != nil {
		return layout
	}
	if layout := g.layoutOf(mine, hiddenMine, flaggedMine); layout.Size == size {
		return layout
	}
	// Flags are only what the player believes, unless the game is over: won, or lost with its other mines on show.
	if layout := g.layoutOf(mine, flag); layout.Size == size && (g.has(mine) || !g.has(hidden)) && disagreement(g.position, layout) == nil {
		return layout
	}
	return nil
}

// jsMinesweeperMines returns the layout of a whole board in JSMinesweeper's dialect, or nil. There H is safe, F is a
// flagged mine, and both ? and M are hidden mines, so it also takes the flags off the M cells.
func (g *reading) jsMinesweeperMines() *engine.Layout {
	symbols := string(g.symbols)
	if strings.Trim(symbols, "012345678HFM?") != "" || !strings.Contains(symbols, "?") && !(strings.Contains(symbols, "M") && strings.Contains(symbols, "H")) {
		return nil
	}
	cells := joinCells(g.rows)
	layout := &engine.Layout{Size: g.position.Size, Mined: make([]bool, len(cells))}
	for i := range len(cells) {
		layout.Mined[i] = strings.IndexByte("FM?", cells[i]) >= 0
	}
	if len(layout.Mines()) != layout.Size.Mines || disagreement(g.position, layout) != nil {
		return nil
	}
	for i, m := range g.cells {
		if m == flaggedMine {
			g.position.Squares[i] = engine.Hidden
		}
	}
	return layout
}
