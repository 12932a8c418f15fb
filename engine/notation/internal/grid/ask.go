package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sapper/sapper/engine/notation/internal/document"
)

// maxOffers is as many readings as anyone would choose among.
const maxOffers = 6

// ask returns an error that names a line. With any offers, it is a question.
func ask(w row, offers []document.Reading, format string, args ...any) error {
	if len(offers) == 0 {
		return w.Errorf(format, args...)
	}
	return w.Errorf("%w", &document.AmbiguousError{Reason: fmt.Sprintf(format, args...), Readings: offers})
}

// eitherOf is the question for a grid that has several readings. Those that take the text most nearly as it is come first.
func (r *reader) eitherOf(readings []*reading) error {
	slices.SortStableFunc(readings, func(a, b *reading) int {
		return cmp.Or(compareBool(a.isGuess, b.isGuess), a.cutOff-b.cutOff, compareBool(b.has(hidden), a.has(hidden)))
	})
	offers := r.offersOf(readings)
	return ask(readings[0].rows[0], offers, "the grid has more than one reading: either %s, or %s", offers[0].Words, offers[1].Words)
}

// ratherThan is the question for a grid whose plain reading is impossible, though others are not.
func (r *reader) ratherThan(plain *reading, possible []*reading, offersPlain bool) error {
	offers := r.offersOf(append(slices.Clone(possible[:min(len(possible), maxOffers-1)]), plain))
	likely, plainly := offers[0].Words, offers[len(offers)-1].Words
	if !offersPlain || possible[0].shape != plain.shape {
		offers = offers[:len(offers)-1]
	}
	if likely = strings.Replace(likely, " mean ", " seem to mean ", 1); possible[0].shape != plain.shape {
		likely = "it may be that " + offers[0].Words
	}
	return ask(plain.rows[0], offers, "%s here: if %s, then %v", likely, plainly, r.check(plain).fault)
}

// askOfGap asks about a gap between the rows of a reading, if there is one, since the text may hold two grids.
func (r *reader) askOfGap(g *reading) error {
	at := gapIn(g.rows)
	if at == 0 || r.hasHeader() || r.array.IsSet() || r.hint.Has(document.OneGrid) || r.hint.Has(document.GapsAreRows) {
		return nil
	}
	return ask(g.rows[at], []document.Reading{document.Offer(document.FirstGrid), document.Offer(document.OneGrid)},
		"there is a gap above this row, so the text may be two grids, of %d and %d rows, or one grid of %d", at, len(g.rows)-at, len(g.rows))
}

// offersOf describes some readings by the hints that tell each from the others, and from what would be taken unasked.
func (r *reader) offersOf(readings []*reading) (offers []document.Reading) {
	for _, g := range readings[:min(len(readings), maxOffers)] {
		var parts []document.Reading
		alike := readings // those that the parts so far do not rule out
		for _, hint := range g.hints {
			agrees := func(other *reading) bool {
				return !slices.ContainsFunc(other.hints, document.Hint{Shape: []string{hint}}.Contradicts)
			}
			if !all(readings, agrees) || hint == document.CellPerSpace {
				parts, alike = append(parts, document.Offer(hint)), only(alike, agrees)
			}
		}
		if g.isGuess || g.hasSpaces() || !all(alike, func(other *reading) bool { return other.shape == g.shape }) {
			top := g.rows[0].Number
			parts = append(parts, document.Reading{
				Value: fmt.Sprintf("lines=%d-%d,columns=%v", top, g.rows[len(g.rows)-1].Number, g.columns),
				Words: fmt.Sprintf("the grid is %dx%d from line %d, cell %d", g.width, len(g.rows), top, g.columns.First),
			})
		}
		for i, symbol := range g.symbols {
			u, m := r.usesOf(symbol), g.meanings[i]
			isUnusual := !slices.Contains(u.usual, m) || g.isCrowded && u.alone
			differs := func(other *reading) bool {
				at := slices.Index(other.symbols, symbol)
				return at >= 0 && other.meanings[at] != m
			}
			if isUnusual || slices.ContainsFunc(readings, differs) && (g.isUsual() || !unicode.IsDigit(symbol)) {
				parts = append(parts, r.hintFor(symbol, m))
			}
		}
		var offer document.Reading
		for _, part := range parts {
			offer.Value, offer.Words = offer.Value+","+part.Value, offer.Words+" and "+part.Words
		}
		offers = append(offers, document.Reading{Value: strings.TrimPrefix(offer.Value, ","), Words: strings.TrimPrefix(offer.Words, " and ")})
	}
	return offers
}

// flawOf names the first line that keeps a body from being a rectangle of symbols with usual meanings. It returns nil
// if it finds none, and the body is known to have a reading.
func (r *reader) flawOf(b body, possible []*reading, hasReading bool) error {
	rows := only(b.rows, func(w row) bool { return !w.isEmpty() && (b.mayBeSparse || !w.isBlank()) })
	isSize := func(w row) bool {
		return len(w.cells) > 1 && !w.packed && !w.delimited && countLine.MatchString(w.head()) && !b.fits(w)
	}
	isTotal := func(w row) bool { return countLine.MatchString(w.head()) && len(w.cells) < b.width-1 }
	if len(rows) > 1 && (r.isColumnLabels(rows[0]) || isSize(rows[0]) || isTotal(rows[0])) {
		rows = rows[1:]
	}
	offers := r.offersOf(possible)
	withBlocks := append(offers, r.blocksOf(b)...)
	if y := slices.IndexFunc(rows, func(w row) bool { return isSize(w) || !w.pure && !r.mayBeRow(w, b.pattern, false) }); y >= 0 {
		return ask(rows[y], withBlocks, "%.30q is no row of this grid, unless it is damaged: it may be a note, or the start of a second grid",
			rows[y].head())
	}
	for y, w := range rows {
		switch x := runOf(w.cells, r.isKnown); {
		case r.hasHeader() && y == r.Size.Height:
			return ask(w, withBlocks, "%.30q looks like a row, but the board has only %d", w.head(), r.Size.Height)
		case !w.pure && len(w.cells) > b.width && r.startsWithRow(w, b.pattern):
			note := document.Reading{Value: fmt.Sprint("columns=1-", b.width), Words: "what follows the cells of a row is a note"}
			return ask(w, append([]document.Reading{note}, withBlocks...), "%.40q seems to be a row with a note after it", w.head())
		case x < len(w.cells):
			offers = append(offers, r.meaningsFor(w.cells[x], symbolsOf(rows))...)
			return ask(w, offers, "cell %d,%d would be %.20q, but a cell is 0 to 8, H (hidden), F (flagged) or another of the usual symbols",
				x, y, r.spelling(w.cells[x]))
		case len(w.cells) != b.width:
			return ask(w, withBlocks, "the row has %d cells, but the board is %d wide", len(w.cells), b.width)
		}
	}
	if hasReading {
		return nil
	} else if len(rows) < r.Size.Height {
		return b.rows[len(b.rows)-1-runBack(b.rows[1:], row.isEmpty)].Errorf("the rows stop after %d of the board's %d", len(rows), r.Size.Height)
	}
	for y, w := range rows {
		if x := slices.IndexFunc(w.cells, func(c rune) bool { return r.usesOf(c).alone }); x >= 0 {
			return ask(w, offers, "cell %d,%d would be %q, for which the grid's other symbols leave no meaning", x, y, r.nameOf(w.cells[x]))
		}
	}
	return ask(b.rows[0], offers, "the rows are out of line with each other, or do not fit the reading that was asked for")
}

// meaningsFor offers meanings for an unknown symbol. A grid with no numbers can only be a map of the mines, so the
// symbol is then one of its safe cells, whether hidden or open.
func (r *reader) meaningsFor(unknown rune, symbols []rune) []document.Reading {
	if slices.ContainsFunc(symbols, unicode.IsDigit) || !slices.Contains(symbols, '*') {
		return []document.Reading{r.hintFor(unknown, hidden), r.hintFor(unknown, zero), r.hintFor(unknown, flag)}
	}
	offer := r.hintFor(unknown, zero)
	for _, c := range only(symbols, func(c rune) bool { return slices.Contains(r.usesOf(c).usual, flag) }) {
		offer.Value += "," + r.hintFor(c, mine).Value
	}
	offer.Words = "the grid leaves its numbers out, and its stars and flags are all the mines: it is then read as an untouched board"
	return []document.Reading{offer}
}

// blocksOf offers the first few runs of rows that are alike, each of which may be a grid by itself.
func (r *reader) blocksOf(b body) (offers []document.Reading) {
	for rows := b.rows; len(rows) > 0 && len(offers) < maxOffers && !r.array.IsSet() && !r.hint.Lines.IsSet(); {
		n := runOf(rows, func(w row) bool {
			return w.pure && !w.isEmpty() && len(w.cells) == len(rows[0].cells) && w.style == rows[0].style
		})
		if n = min(n, cmp.Or(r.Size.Height, n)); n >= cmp.Or(r.Size.Height, 2) && (len(rows[0].cells) > 2 || rows[0].packed) {
			first, last := rows[0].Number, rows[n-1].Number
			offers = append(offers, document.Reading{
				Value: fmt.Sprintf("lines=%d-%d", first, last), Words: fmt.Sprintf("only lines %d to %d are the grid", first, last),
			})
		}
		rows = rows[max(n, 1):]
	}
	return offers
}
