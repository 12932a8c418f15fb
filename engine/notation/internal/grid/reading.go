package grid

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

// reading is a shape with one meaning for each of its symbols.
type reading struct {
	*shape
	meanings []meaning // of each symbol
	isBoard  bool      // it shows mines and has no hidden cell, so it is a whole board and not a position

	isRare       bool // one symbol has a rare meaning
	hasRareDigit bool // that symbol is 0 or 1, which comes up only when nothing else is possible
	overlap      int  // how many symbols mean what an earlier one does
	isCrowded    bool // one of those should stand alone

	warnings []string
	checked  *verdict // see [reader.check]
}

// readingsOf lists the ways to give each symbol of each shape one of its meanings. At most one may be rare: with more,
// nearly any mistake would have some reading. Of readings that may be twins, a board comes first, and then a game that
// has cells left to play.
func (r *reader) readingsOf(shapes []shape) (readings []*reading) {
	var extend func(g reading)
	extend = func(g reading) {
		if len(g.meanings) == len(g.symbols) {
			if r.admit(&g) {
				readings = append(readings, &g)
			}
			return
		}
		symbol := g.symbols[len(g.meanings)]
		for i, m := range r.usesOf(symbol).all() {
			next, isRare := g, i >= len(r.usesOf(symbol).usual)
			if m != nothing && !(isRare && (g.isRare || r.isMineFile(g.shape))) && r.spend(100) {
				next.meanings, next.isRare = append(slices.Clip(g.meanings), m), g.isRare || isRare
				next.hasRareDigit = g.hasRareDigit || isRare && (symbol == '0' || symbol == '1')
				extend(next)
			}
		}
	}
	for i := range shapes {
		extend(reading{shape: &shapes[i]})
	}
	slices.SortStableFunc(readings, func(a, b *reading) int {
		return cmp.Or(compareBool(a.isGuess, b.isGuess), compareBool(b.isBoard, a.isBoard), compareBool(b.has(hidden), a.has(hidden)))
	})
	return readings
}

// isMineFile reports whether a shape has a header and the letters of a .mine file, which then mean what they do there.
func (r *reader) isMineFile(s *shape) bool {
	return r.hasHeader() && slices.Max(s.symbols) > '8' && strings.Trim(string(s.symbols), textline.Digits+"HhFMm?") == ""
}

// admit works out what follows from a reading's meanings alone, and reports whether they make sense together.
func (r *reader) admit(g *reading) bool {
	g.isBoard = g.has(mine) && slices.Min(g.meanings) <= 8 && !g.has(hidden, flag, hiddenMine, flaggedMine, lossMark)
	for i, symbol := range g.symbols {
		u, m := r.usesOf(symbol), g.meanings[i]
		// Only a symbol that can be nothing else is a mine among hidden cells, and 1 is a mine only among zeros.
		if m == mine && len(u.all()) > 1 && (!g.isBoard || symbol == '1' && strings.Trim(string(g.symbols), "01") != "") {
			return false
		}
		if at := slices.Index(g.meanings, m); m != lossMark && unicode.ToLower(g.symbols[at]) != unicode.ToLower(symbol) {
			g.overlap++
			g.isCrowded = g.isCrowded || u.alone || r.usesOf(g.symbols[at]).alone
		}
	}
	// Blank cells that no one can see are taken only in a part that is free for them, and not from a program that prints
	// words for its cells.
	isFarFetched := g.isUnseen && (g.isCrowded || g.isFlag(blank) && g.isRare || slices.Min(g.symbols) < 0)
	return !isFarFetched && !(g.hasRareDigit && g.overlap > 0)
}

// isUsual reports whether a reading's symbols mean what people use them for.
func (g *reading) isUsual() bool { return !g.isRare && !g.isCrowded }

func (g *reading) has(any ...meaning) bool {
	return slices.ContainsFunc(g.meanings, func(m meaning) bool { return slices.Contains(any, m) })
}

func (g *reading) means(symbol rune, m meaning) bool {
	at := slices.Index(g.symbols, symbol)
	return at >= 0 && g.meanings[at] == m
}

func (g *reading) isFlag(symbol rune) bool {
	return squareOf(g.meanings[slices.Index(g.symbols, symbol)]) == engine.Flagged
}

// cellsOf lists some property of each cell of a reading, row by row.
func cellsOf[T any](g *reading, property func(symbol rune, m meaning) T) []T {
	bySymbol := make([]T, len(g.symbols))
	for i, symbol := range g.symbols {
		bySymbol[i] = property(symbol, g.meanings[i])
	}
	cells := make([]T, 0, g.width*len(g.rows))
	for _, w := range g.rows {
		for _, c := range w.cells {
			cells = append(cells, bySymbol[slices.Index(g.symbols, c)])
		}
	}
	return cells
}

// position returns what a player sees, with no mine total.
func (g *reading) position() *engine.Position {
	squares := cellsOf(g, func(_ rune, m meaning) engine.Square { return squareOf(m) })
	return &engine.Position{Size: engine.Size{Width: g.width, Height: len(g.rows)}, Squares: squares}
}

// layoutWhere returns the layout whose mines are the cells that pass a test.
func (g *reading) layoutWhere(isMine func(rune, meaning) bool) *engine.Layout {
	mined := cellsOf(g, isMine)
	size := engine.Size{Width: g.width, Height: len(g.rows), Mines: count(mined, func(is bool) bool { return is })}
	return &engine.Layout{Size: size, Mined: mined}
}

func (g *reading) layoutOf(mines ...meaning) *engine.Layout {
	return g.layoutWhere(func(_ rune, m meaning) bool { return slices.Contains(mines, m) })
}

// knownMines returns the layout of a position whose marks account for its whole mine total, or nil.
func (g *reading) knownMines(p *engine.Position) *engine.Layout {
	// In JSMinesweeper's dialect H is safe, F is a flagged mine, and both ? and M are hidden mines.
	symbols := string(g.symbols)
	isDialect := strings.Contains(symbols, "?") || strings.Contains(symbols, "M") && strings.Contains(symbols, "H")
	if isDialect && strings.Trim(symbols, textline.Digits+"HFM?") == "" {
		layout := g.layoutWhere(func(symbol rune, _ meaning) bool { return strings.ContainsRune("FM?", symbol) })
		if layout.CheckShows(p) == nil {
			p.Squares = cellsOf(g, func(symbol rune, m meaning) engine.Square {
				if symbol == 'M' {
					return engine.Hidden
				}
				return squareOf(m)
			})
			return layout
		}
	}
	if layout := g.layoutOf(mine, hiddenMine, flaggedMine); layout.Size == p.Size {
		return layout
	}
	// Flags are only what the player believes, unless the game is over: won, or lost with its other mines on show.
	if layout := g.layoutOf(mine, flag); (g.has(mine) || !g.has(hidden)) && layout.CheckShows(p) == nil {
		return layout
	}
	return nil
}
