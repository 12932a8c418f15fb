package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// The limits on the readings of one grid that are tried. Past them, further symbols keep to their first meaning.
const (
	maxReadings     = 1000
	maxCellsChecked = 50_000_000 // over all the readings
)

// readingsOf lists the ways to give each symbol of a grid one of its meanings. The usual ones come first, and among
// those the ones with the least overlap. At least one is usual.
func (r *reader) readingsOf(rows []row) ([]*reading, error) {
	symbols := symbolsOf(rows)
	limit := min(maxReadings, maxCellsChecked/(len(rows)*rows[0].width))
	all := []*reading{{symbols: symbols}}
	for _, symbol := range symbols {
		u := r.usesIn(rows, symbols, symbol)
		options := slices.Concat(u.usual, u.rare)
		if len(all)*len(options) > limit {
			options = options[:1]
		}
		var longer []*reading
		for _, g := range all {
			for i, m := range options {
				next := &reading{symbols: symbols, meanings: append(slices.Clip(g.meanings), m), rare: g.rare}
				if i >= len(u.usual) {
					next.rare++
				}
				if next.rare <= 1 { // with more, nearly any mistake would have some reading
					longer = append(longer, next)
				}
			}
		}
		all = longer
	}
	all = slices.DeleteFunc(all, func(g *reading) bool { return !r.admit(g) })
	slices.SortStableFunc(all, func(a, b *reading) int {
		return cmp.Or(cmp.Compare(a.rare, b.rare), compareBool(a.isCrowded, b.isCrowded), cmp.Compare(a.overlap, b.overlap))
	})
	if len(all) == 0 || !all[0].isUsual() || all[0].isCrowded {
		return nil, r.spareSymbol(rows, symbols)
	}
	return all, nil
}

// compareBool puts false before true.
func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// symbolsOf lists the symbols of some rows in the order in which they first appear.
func symbolsOf(rows []row) (symbols []rune) {
	for _, w := range rows {
		for _, c := range w.cells {
			if !slices.Contains(symbols, c) {
				symbols = append(symbols, c)
			}
		}
	}
	return symbols
}

// usesIn returns what a symbol may mean in one grid.
func (r *reader) usesIn(rows []row, symbols []rune, symbol rune) uses {
	u := r.usesOf(symbol)
	_, told := r.Hint.meanings["1"]
	if symbol == '1' && !told && len(symbols) == 2 && slices.Contains(symbols, '0') {
		u.rare = []meaning{mine} // a map of zeros and ones
	}
	if len(u.usual) > 1 && slices.Contains(u.usual, nothing) {
		rest := joinCells(withoutPadding(rows, func(c rune) bool { return c == symbol }))
		if r.size != nil || rest == "" || strings.ContainsRune(rest, symbol) {
			u.usual = slices.DeleteFunc(slices.Clone(u.usual), func(m meaning) bool { return m == nothing })
		}
	}
	return u
}

// admit works out what follows from a reading's meanings alone, and reports whether they make sense together.
func (r *reader) admit(g *reading) bool {
	g.isBoard = g.has(mine) && slices.Min(g.meanings) <= 8 && !g.has(hidden, flag, hiddenMine, flaggedMine)
	for i, symbol := range g.symbols {
		u := r.usesOf(symbol)
		// Among hidden cells, only a symbol that can be nothing else is a mine.
		if g.meanings[i] == mine && !g.isBoard && len(u.usual)+len(u.rare) > 1 {
			return false
		}
		g.isCrowded = g.isCrowded || u.alone && g.repeats(i, len(g.symbols))
		if g.repeats(i, i) {
			g.overlap++
		}
	}
	return true
}

// spareSymbol is the error for a grid in which other symbols have taken all the meanings of one that stands alone.
// That is more often a slip, or a cell that was left out, than a cell.
func (r *reader) spareSymbol(rows []row, symbols []rune) error {
	for y, w := range rows {
		for x, c := range []rune(w.cells) {
			if !r.usesOf(c).alone {
				continue
			}
			e := &AmbiguousError{Reason: fmt.Sprintf("cell %d,%d would be %s, which the grid's other symbols leave no meaning for: it may be hidden, a flag, a zero or a slip", x, y, r.quoted(c))}
			for _, m := range []meaning{hidden, flag, zero} {
				e.Readings = append(e.Readings, Choice{r.hintFor(c, m), r.plural(c) + " mean " + m.plural()})
			}
			return w.Errorf("%w", e)
		}
	}
	return rows[0].Errorf("the symbols %q make no sense together", string(symbols))
}
