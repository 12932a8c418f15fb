package grid

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine/notation/internal/document"
)

// maxOffers is as many readings as anyone would choose among.
const maxOffers = 6

// eitherOf is the question for a grid that has several readings.
func (r *reader) eitherOf(readings []*reading) error {
	// Those that take the text most nearly as it is come first.
	slices.SortStableFunc(readings, func(a, b *reading) int { return cmp.Or(len(a.needs)-len(b.needs), a.cutOff-b.cutOff) })
	offers := r.offersOf(readings)
	var words []string
	for _, offer := range offers[:2] {
		words = append(words, offer.Words)
	}
	reason := "the grid has more than one reading: either " + strings.Join(words, ", or ")
	if len(readings) > 2 {
		reason = fmt.Sprintf("the grid has %d readings, such as that %s", len(readings), strings.Join(words, ", or that "))
	}
	return readings[0].rows[0].Errorf("%w", &document.AmbiguousError{Reason: reason, Readings: offers})
}

// ratherThan is the question for a grid whose plain reading is impossible, though others are not.
func (r *reader) ratherThan(plain *reading, possible []*reading) error {
	offers := r.offersOf(append(slices.Clone(possible[:min(len(possible), maxOffers-1)]), plain))
	e := &document.AmbiguousError{Readings: offers}
	if last := len(offers) - 1; possible[0].shape == plain.shape {
		e.Reason = fmt.Sprintf("%s here: if %s, then %v",
			strings.ReplaceAll(offers[0].Words, " mean ", " seem to mean "), offers[last].Words, r.check(plain).fault)
	} else {
		e.Reason = fmt.Sprintf("the grid seems to have lost or gained blank cells, or to have labels: if %s, then %v",
			offers[last].Words, r.check(plain).fault)
	}
	if e.Readings = offers[:len(offers)-1]; r.hasPlainShape(plain) && possible[0].shape == plain.shape {
		e.Readings = offers
	}
	return plain.rows[0].Errorf("%w", e)
}

// shapeWords says in words what each hint about a shape says.
var shapeWords = map[string]string{
	document.RowPerLine: "each line is one row", document.RowPerWord: "each word is one row", document.CellPerSpace: "spaces are cells",
	document.OneGrid: "the gaps between rows mean nothing", document.GapsAreRows: "the gaps are rows",
	document.RowLabels: "the rows have labels", document.NoRowLabels: "the rows have no labels",
}

// offersOf describes some readings by the hints in which they differ, and those that they need.
func (r *reader) offersOf(readings []*reading) (offers []document.Reading) {
	for _, g := range readings[:min(len(readings), maxOffers)] {
		var values, words []string
		differs := func(hint func(*reading) string) bool {
			return hint(g) != "" && slices.ContainsFunc(readings, func(other *reading) bool { return hint(other) != hint(g) && hint(other) != "" })
		}
		for _, hint := range []func(*reading) string{
			func(g *reading) string { return g.spaces },
			func(g *reading) string { return g.gaps },
			func(g *reading) string { return labelsHint(g.labelled) },
		} {
			if differs(hint) || hint(g) == g.needs && g.needs != "" {
				values, words = append(values, hint(g)), append(words, shapeWords[hint(g)])
			}
		}
		lines := func(g *reading) string {
			return fmt.Sprintf("lines=%d-%d", g.rows[0].Number, g.rows[len(g.rows)-1].Number)
		}
		columns := func(g *reading) string { return "columns=" + g.columns.String() }
		isSplitOtherwise := values != nil && g.needs != "columns" && g.spaces != document.CellPerSpace && !slices.ContainsFunc(readings, func(other *reading) bool {
			return other.shape != g.shape && other.spaces == g.spaces && other.gaps == g.gaps && other.labelled == g.labelled
		})
		if !isSplitOtherwise && (differs(lines) || differs(columns) || g.needs == "columns") {
			values = append(values, lines(g), columns(g))
			words = append(words, fmt.Sprintf("the grid is %dx%d, from line %d", g.width, len(g.rows), g.rows[0].Number))
			if g.columns.First > 1 {
				words[len(words)-1] += fmt.Sprintf(" and column %d", g.columns.First)
			}
		}
		for i, symbol := range g.symbols {
			meaningIn := func(other *reading) string {
				if at := slices.Index(other.symbols, symbol); at >= 0 {
					return other.meanings[at].String()
				}
				return ""
			}
			u := r.usesOf(symbol)
			isItself := symbol == '0'+rune(g.meanings[i]) && (g.isRare || g.hasCrowd)
			if differs(meaningIn) && !isItself || !slices.Contains(u.usual, g.meanings[i]) || g.hasCrowd && u.alone {
				hint := r.hintFor(symbol, g.meanings[i])
				values, words = append(values, hint.Value), append(words, hint.Words)
			}
		}
		offers = append(offers, document.Reading{Value: strings.Join(values, ","), Words: strings.Join(words, " and ")})
	}
	return offers
}

// flaw is the error for a grid that has no reading to choose. It comes with hints that may be worth trying.
type flaw struct {
	reason string
	sure   []document.Reading // known to lead somewhere
	maybe  []document.Reading
}

func (f *flaw) Error() string { return f.reason }

// flawOf names the first line that keeps a body from being a rectangle of symbols with usual meanings. It returns nil
// if it finds none, and the body is known to have a reading.
func (r *reader) flawOf(bodies []body, possible []*reading, hasReading bool) error {
	b := bodies[0]
	if last := bodies[len(bodies)-1]; last.hasSureLabels() {
		b = last
	}
	f := &flaw{sure: r.offersOf(possible)}
	blame := func(w row, format string, args ...any) error {
		f.reason = fmt.Sprintf(format, args...)
		return w.Errorf("%w", f)
	}
	rows := slices.DeleteFunc(slices.Clone(b.rows), func(w row) bool { return w.isBlank() && (w.isEmpty() || !b.mayBeSparse) })
	if len(rows) > 1 && (len(rows[0].cells) != b.width || rows[0].packed != rows[1].packed) && r.isHeading(rows[0], b) {
		rows = rows[1:]
	}
	isStranger := func(w row) bool {
		isSize := !w.packed && !w.delimited && len(w.cells) == 2 && (b.width > 3 || slices.ContainsFunc(rows, func(w row) bool { return w.packed })) && countLine.MatchString(w.head())
		return isSize || !w.pure && !r.mayBeRow(w, b.pattern, false) && !r.array.Contains(w.Number)
	}
	if y := slices.IndexFunc(rows, isStranger); y > 0 && y < len(rows)-1 {
		return blame(rows[y], "%.30q stands between rows: it may be a damaged row, or the start of a second grid", rows[y].head())
	} else if y >= 0 {
		return blame(rows[y], "%.30q is neither a row of %d cells nor the grid's size, but may be a damaged row", rows[y].head(), b.width)
	}
	for y, w := range rows {
		switch x, text := runOf(w.cells, r.isKnown), w.head(); {
		case r.hasHeader() && y == r.Size.Height:
			return blame(w, "%.30q looks like a row, but the board has only %d", text, r.Size.Height)
		case !w.pure && len(w.cells) > b.width && r.startsWithRow(w, b.pattern):
			f.maybe = []document.Reading{{Value: fmt.Sprint("columns=1-", b.width), Words: "what follows the cells of a row is a note"}}
			return blame(w, "%.40q seems to be a row with a note after it", text)
		case x < len(w.cells):
			for _, m := range []meaning{hidden, zero, flag} {
				f.maybe = append(f.maybe, r.hintFor(w.cells[x], m))
			}
			return blame(w, "cell %d,%d would be %.20q, but a cell is 0 to 8, H (hidden), F (flagged) or another of the usual symbols",
				x, y, r.spelling(w.cells[x]))
		case len(w.cells) != b.width:
			return blame(w, "the row has %d cells, but the board is %d wide", len(w.cells), b.width)
		}
	}
	if hasReading {
		return nil
	} else if len(rows) < r.Size.Height {
		return blame(b.rows[len(b.rows)-1-runBack(b.rows[1:], row.isEmpty)], "the rows stop after %d of the board's %d", len(rows), r.Size.Height)
	}
	for y, w := range rows {
		if x := slices.IndexFunc(w.cells, func(c rune) bool { return r.usesOf(c).alone }); x >= 0 {
			return blame(w, "cell %d,%d would be %q, for which the grid's other symbols leave no meaning: it may be a slip",
				x, y, cmp.Or(names[r.spelling(w.cells[x])].one, r.spelling(w.cells[x])))
		}
	}
	return blame(b.rows[0], "the rows are out of line with each other, or do not fit the reading that was asked for")
}

// isHeading reports whether the first row of a body is its size, its mine total or its labels.
func (r *reader) isHeading(w row, b body) bool {
	match := countLine.FindStringSubmatch(w.head())
	isCount := match != nil && !r.hasHeader() && (match[2] != "" && !w.delimited || len(match[1]) < b.width-1)
	return isCount || r.isColumnLabels(w)
}

// withOffers turns a flaw into a question, with those of its hints that lead somewhere. To them it adds a hint for each
// block of rows that may be a grid by itself.
func (r *reader) withOffers(err error, bodies []body) error {
	f, ok := errors.AsType[*flaw](err)
	if !ok {
		return err
	}
	offers := f.sure
	if r.probing {
		offers = append(offers, f.maybe...)
	} else {
		for _, offer := range append(f.maybe, r.blocksOf(bodies[0])...) {
			if len(offers) < 2*maxOffers && r.leadsOn(offer.Value) {
				offers = append(offers, offer)
			}
		}
	}
	if len(offers) == 0 {
		return err
	}
	return &document.AmbiguousError{Reason: err.Error(), Readings: offers}
}

// blocksOf offers the first few runs of rows that have one width and no gap, if there is more to the body.
func (r *reader) blocksOf(b body) (offers []document.Reading) {
	for rows := b.rows; len(rows) > 0 && len(offers) < maxOffers && !r.array.IsSet() && !r.hint.Lines.IsSet(); {
		n := runOf(rows, func(w row) bool {
			return w.pure && len(w.cells) == len(rows[0].cells) && w.style == rows[0].style && !w.isEmpty()
		})
		if r.hasHeader() {
			n = min(n, r.Size.Height)
		}
		if n >= min(2, cmp.Or(r.Size.Height, 2)) && n < count(b.rows, func(w row) bool { return !w.isEmpty() }) {
			lines := document.Span{First: rows[0].Number, Last: rows[n-1].Number}
			words := fmt.Sprintf("only lines %d to %d are the grid", lines.First, lines.Last)
			offers = append(offers, document.Reading{Value: "lines=" + lines.String(), Words: words})
		}
		rows = rows[max(n, 1):]
	}
	return offers
}

// leadsOn reports whether the text can be read with one more hint, or gets as far as another question.
func (r *reader) leadsOn(value string) bool {
	o := r.options
	var err error
	if o.Hint, err = o.Hint.With(value); err != nil {
		return false
	}
	probe := newReader(r.Text, o)
	probe.probing, probe.work = true, r.work
	_, err = probe.read()
	r.work = probe.work
	_, isQuestion := errors.AsType[*document.AmbiguousError](err)
	return err == nil || isQuestion
}
