package grid

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// body is the lines of a text from the first that may be a row to the last, less its asides. It takes in the blank
// lines around them, since those may be rows of blank cells.
type body struct {
	pattern
	rows     []row
	total    *int   // the mine total that the text gives
	bars     string // what its outer bars are taken for, as a hint says it
	labelled bool   // labels have been cut off its rows
	isGuess  bool   // it makes up cells, or leaves out some that are just like the rest, so it is only ever offered
}

// bodies returns the bodies of a text as it is written, and then others if its rows seem to have labels.
func (r *reader) bodies(lines []line) (bodies []body, err error) {
	// Of a run of empty lines, no more are kept than could be wanted as rows.
	rows, empty, mostEmpty := []row{}, 0, max(20, r.Size.Height, min(r.hint.Lines.Last, engine.MaxSide))
	for _, l := range lines {
		if empty++; l.Text != "" {
			empty = 0
		}
		if empty <= mostEmpty {
			rows = append(rows, r.split(l, document.BarsFrame))
		}
	}
	for _, labelled := range []bool{false, true} {
		framed := rows
		if labelled {
			framed = r.withoutRowLabels(rows, document.BarsFrame)
		}
		for _, bars := range r.usesOfBars(framed, labelled) {
			split := framed
			if bars == document.BarsPart {
				split = r.partedByBars(rows, labelled)
			}
			b := r.bodyOf(split)
			if len(b.rows) == 0 {
				continue
			} else if height := len(b.rows) - count(b.rows, row.isEmpty); max(b.width, height) > engine.MaxSide+2 { // with labels
				_, err := document.NewSize(b.width, height, 0)
				return nil, err
			}
			b.labelled, b.bars = labelled, bars
			if b.total, err = r.statedTotal(split, b.rows[0].Number); err != nil {
				return nil, err
			}
			bodies = append(bodies, b)
		}
	}
	if bodies == nil {
		return nil, ErrNoGrid
	}
	return bodies, nil
}

// usesOfBars lists what the outer bars of some rows may be. A row with a blank cell at each end looks just like one
// in a frame, so no line can settle that alone: it is settled for the whole text.
func (r *reader) usesOfBars(rows []row, labelled bool) []string {
	switch {
	case r.hint.Has(document.BarsFrame):
	case r.hint.Has(document.BarsPart), slices.ContainsFunc(rows, func(w row) bool { return w.labelled == labelled && w.lacksOuterBar() }):
		return []string{document.BarsPart}
	case slices.ContainsFunc(rows, row.hasSpaceBeyondBars) && r.patternOf(rows).mayBeSparse:
		return []string{document.BarsFrame, document.BarsPart}
	}
	return []string{document.BarsFrame}
}

// partedByBars splits rows anew, with a cell on both sides of every bar.
func (r *reader) partedByBars(rows []row, labelled bool) []row {
	parted := make([]row, len(rows))
	for i, w := range rows {
		parted[i] = r.split(w.line, document.BarsPart)
	}
	if labelled {
		return r.withoutRowLabels(parted, document.BarsPart)
	}
	return parted
}

func (r *reader) bodyOf(rows []row) body {
	if told := r.hint.Lines; told.IsSet() {
		rows = only(rows, func(w row) bool { return told.Contains(w.Number) })
	}
	p := r.patternOf(rows)
	first, last := r.boundsOf(rows, p)
	if first > last {
		return body{}
	}
	isPadding := func(w row) bool { return r.isVoid(w) && !r.isAside(w, p) }
	rows = rows[first-runBack(rows[:first], isPadding) : last+1+runOf(rows[last+1:], isPadding)]
	rows = only(rows, func(w row) bool {
		isOnlySpace := !w.labelled && strings.TrimSpace(w.Text) == ""
		return !r.isAside(w, p) && !(isOnlySpace && (p.typical.framed || w.delimited && !p.typical.delimited))
	})
	// A text that writes a row of blank cells out in full has not turned another into an empty line, unless those cells
	// are white space, which an editor may have stripped from one line.
	full, lines, isGuess := only(rows, p.isFullBlankRow), len(rows), false
	if len(full) > 0 {
		rows = only(rows, func(w row) bool { return w.Text != "" || w.labelled })
		isGuess = len(rows) < lines && p.mayBeSparse && strings.TrimSpace(full[0].Text) == ""
	}
	if solid := only(rows, func(w row) bool { return w.pure && !w.isBlank() }); r.hint.Has(document.FirstGrid) && gapIn(solid) > 0 {
		end := solid[gapIn(solid)-1].Number
		rows = only(rows, func(w row) bool { return w.Number <= end })
	}
	return body{pattern: p, rows: rows, isGuess: isGuess}
}

// boundsOf returns the first and the last line that may be a row.
func (r *reader) boundsOf(rows []row, p pattern) (first, last int) {
	first, last = len(rows), -1
	isCells := func(i int) bool {
		return i >= 0 && i < len(rows) && rows[i].pure && rows[i].Text != "" && !r.isAside(rows[i], p)
	}
	mayBePadded := false // a row so far may be only padding, so the header's height does not show where the rows end
	for i, found := 0, 0; i < len(rows) && p.width > 0; i++ {
		w, mayBeRow, touchesGrid := rows[i], r.mayBeRow, isCells(i-1) || isCells(i+1)
		if r.hasHeader() && found >= r.Size.Height && !w.labelled && (!mayBePadded || isNumber(w, p)) {
			mayBeRow, touchesGrid = r.mayBeSurplusRow, last == i-1
		}
		if r.isAside(w, p) || !mayBeRow(w, p, touchesGrid) {
			continue
		}
		// Labels above the rows do not count towards the header's height.
		if first, last = min(first, i), i; found > 0 || !r.isColumnLabels(w) {
			found++
		}
		mayBePadded = mayBePadded || r.isVoid(w)
	}
	return first, last
}

// gapIn returns the first row that may start a second grid, or 0. Rows that all stand equally far apart have no gap,
// and a grid has at least two rows.
func gapIn(rows []row) int {
	least := math.MaxInt
	for i := 1; i < len(rows); i++ {
		least = min(least, max(rows[i].Number-rows[i-1].Number, 1))
	}
	for i := 2; i+2 <= len(rows); i++ {
		if rows[i].Number-rows[i-1].Number > least {
			return i
		}
	}
	return 0
}

var (
	// totalLine matches a line such as "10 mines" or "Mines: 10". One that says how many are left does not match.
	totalLine = regexp.MustCompile(`(?i)^[\s,;"*(]*(?:(\d{1,7}) *(?:mines?|bombs?)(?: total| in total| in all)?|` +
		`(?:total[ _]|num[ _]?|number of )?(?:mines|bombs|mine[ _]?(?:count|total))[\s:=,;"]+(\d{1,7}))[\s:.,;"*)]*$`)
	// countLine matches a mine total, or a grid's two sides and perhaps the total, as programming puzzles give them.
	countLine = regexp.MustCompile(`^"?(0|[1-9]\d{0,6})(?:[ ,;\t]+([1-9]\d{0,4})(?:[ ,;\t]+(\d{1,7}))?)?[\s,;"]*$`)
)

// statedTotal returns the mine total of the header or of a line of words, or nil. Where the user has chosen the lines
// of the grid, it is the last total above them, which on the text's first line may be a bare number.
func (r *reader) statedTotal(rows []row, top int) (total *int, err error) {
	for i, w := range rows {
		match := totalLine.FindStringSubmatch(w.head())
		if bare := countLine.FindStringSubmatch(w.head()); i == 0 && w.Number < r.hint.Lines.First && bare != nil && bare[2] == "" {
			match = bare
		}
		if match == nil || r.Mines != nil {
			continue
		}
		n, _ := strconv.Atoi(match[1] + match[2])
		if total != nil && *total != n && !r.hint.Lines.IsSet() && !r.hint.Has(document.FirstGrid) {
			return nil, w.Errorf("the mine total is given twice, as %d and as %d", *total, n)
		} else if total == nil || w.Number < top {
			total = &n
		}
	}
	return cmp.Or(r.Mines, total), nil
}
