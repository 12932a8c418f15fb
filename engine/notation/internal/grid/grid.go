// Package grid reads rows of cells, as people copy them from puzzle sites, spreadsheets, chat and programs.
//
// It has one rule: every line and column of the text is accounted for, and a reading stands only if it is the one
// reading that is well formed and possible. It gets there in four steps, each in the file of its name:
//
//  1. body: the lines that are rows are told from titles and notes. A line that may be a damaged row counts as a row.
//  2. shape: the rectangles that those rows may stand for are listed. What a rectangle leaves out must be labels, a
//     frame, padding or the mine total.
//  3. reading: the symbols of each rectangle are given each of the meanings that people use them for.
//  4. choose: the readings that no game could show are ruled out. If more than one is left, the error is a question,
//     and offers the hints that answer it.
package grid

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

type line = textline.Line

// Text is some lines that may hold a grid, and what the rest of their file says about it.
type Text struct {
	Lines []line // with their spaces, and the empty ones too

	Size      engine.Size // the width and height that a header gives, or zero
	Mines     *int
	OpenEdges engine.Edges
}

// ErrNoGrid is the error for text that has no row of cells.
var ErrNoGrid = errors.New("it holds no rows of cells")

// maxWork bounds the search for readings. Looking at a cell once is one unit, and copying a row is rowWork.
const maxWork, rowWork = 60_000_000, 20

var errTooMuchWork = errors.New("the grid can be read in too many ways to try them all: write its size, such as 9x9x10, above it")

// reader holds what the steps share.
type reader struct {
	Text
	options document.Options
	hint    document.Hint
	alphabet

	array       document.Span // the lines of the array that the text holds, if any
	work        int           // see [maxWork]
	cutsPadding bool          // shapes may leave out symbols that could be cells
}

func (r *reader) hasHeader() bool { return r.Size.Width > 0 }

// Read returns the position or the board that a text holds. The position has the text's own mine total, or failing
// that the user's.
func Read(text Text, o document.Options) (*document.Document, error) {
	text.OpenEdges = *cmp.Or(o.OpenEdges, &text.OpenEdges)
	r := &reader{Text: text, options: o, hint: o.Hint, alphabet: newAlphabet(o.Hint)}
	lines, err := r.unfoldArray(r.Lines)
	if err != nil {
		return nil, err
	}
	bodies, err := r.bodies(lines)
	if err != nil {
		return nil, err
	}
	// Padding is looked for only if the grid does not read cleanly without. An array has none.
	g, err := r.choose(bodies)
	hasOtherBars := func(b body) bool { return b.labelled == g.labelled && b.bars != g.bars }
	isClean := err == nil && g.overlap == 0 && !g.isFallback && !slices.ContainsFunc(bodies, hasOtherBars) &&
		r.check(g).fault == nil && r.check(g).oddness == ordinary && !r.hasStrangeFlags(g)
	if r.cutsPadding = !isClean && !r.array.IsSet(); r.cutsPadding {
		g, err = r.choose(bodies)
	}
	if !r.spend(0) {
		return nil, errTooMuchWork
	} else if err != nil {
		return nil, err
	} else if len(g.rows) == 1 && len(g.symbols) == 1 && r.isFiller(g.symbols[0]) && !r.hasHeader() {
		return nil, ErrNoGrid // it is a drawn line, such as the one under a heading
	} else if err := r.askOfGap(g); err != nil {
		return nil, err
	}
	return r.documentOf(g)
}

// spend counts some work, and reports whether it is within the limit.
func (r *reader) spend(work int) bool {
	r.work += work
	return r.work <= maxWork
}

// documentOf turns the chosen reading into the result.
func (r *reader) documentOf(g *reading) (d *document.Document, err error) {
	total := cmp.Or(g.total, r.options.Mines)
	if g.isBoard {
		d = document.OfLayout(document.Grid, g.layoutOf(mine))
		if mines := d.Layout.Size.Mines; g.total != nil && *g.total != mines {
			return nil, g.rows[0].Errorf("the grid has %d mines, but its text says %d", mines, *g.total)
		}
	} else if d = (&document.Document{Format: g.format(), Position: g.position()}); total == nil || r.OpenEdges != 0 {
		if d.Position.TotalUnknown = true; g.has(mine, hiddenMine) && r.OpenEdges == 0 {
			g.warnings = append(g.warnings, "the mines that the grid marks are read as hidden cells: give the mine total to keep them")
		}
	} else {
		if d.Position.Size, err = document.NewSize(g.width, len(g.rows), *total); err != nil {
			return nil, err
		}
		d.Layout = g.knownMines(d.Position)
	}
	if r.hasHeader() {
		d.Format = document.Mine
	} else {
		d.Warnings = g.leftOut
	}
	d.Warnings = append(d.Warnings, g.warnings...)
	return d, nil
}

// format names the format whose alphabet a position keeps to.
func (g *reading) format() document.Format {
	switch symbols := string(g.symbols); {
	case strings.Trim(symbols, textline.Digits+".xX*") == "":
		return document.Minesweepr
	case strings.Trim(symbols, textline.Digits+"HhFfMm?") == "":
		return document.Mine
	}
	return document.Grid
}

// Row returns the cells of a line, if it holds nothing else.
func Row(text string) (cells []rune, ok bool) {
	w := new(reader).split(line{Text: text}, document.BarsFrame)
	return w.cells, len(w.cells) > 0 && w.pure
}

// HasClosedCell reports whether a line is a row of cells that could be neither a number nor a drawn line.
func HasClosedCell(text string) bool {
	cells, ok := Row(text)
	return ok && strings.Trim(string(cells), "0123456789Ff ") != "" && (len(text) < 12 || strings.Trim(text, "-") != "")
}
