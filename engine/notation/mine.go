package notation

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/grid"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

// headerPattern matches WxHxM, and WxH/M, as players often write it.
const headerPattern = textline.SizePattern + `|\d+ *[xX×] *\d+ */ *\d+`

var (
	sizeLine   = regexp.MustCompile(`^"?(` + headerPattern + `)[ ,;"]*$`)
	sizeInText = regexp.MustCompile(`(?:^|[ :=(#*])(` + headerPattern + `)(?:$|[ :,.)*])`)
	sidesLine  = regexp.MustCompile(`^(\d+ *[xX×] *\d+)$`) // a size with no mine total
)

// findMineHeader returns the index of the line that gives a .mine file's size, or -1, and that line cut down to
// the size. It prefers a line that holds nothing else to a title that holds a size and stands above the rows.
func findMineHeader(lines []line) (int, line) {
	for _, pattern := range []*regexp.Regexp{sizeLine, sizeInText, sidesLine} {
		for i, l := range textline.Top(lines) {
			if len(l.Text) > 200 || !strings.ContainsAny(l.Text, "xX×") {
				continue
			}
			match := pattern.FindStringSubmatch(l.Text)
			if match == nil || isMinesweeprRow(lines, i) {
				continue
			}
			if pattern == sizeLine || pattern == sidesLine || !isGridLine(l) && hasClosedCellBelow(lines[i+1:]) {
				return i, line{Number: l.Number, Text: strings.Replace(match[1], "/", "x", 1)}
			}
		}
	}
	return -1, line{}
}

// hasClosedCellBelow reports whether lines start with rows of cells, rather than with hexadecimal digits.
func hasClosedCellBelow(lines []line) bool {
	for _, l := range lines[:min(len(lines), engine.MaxSide)] {
		if !isGridLine(l) || hasClosedCell(l) {
			return hasClosedCell(l)
		}
	}
	return false
}

// isMinesweeprRow reports whether a line such as 1x2x1 is a row among others, and no size.
func isMinesweeprRow(lines []line, i int) bool {
	row, _ := grid.Row(lines[i].Text)
	alike := func(j int) bool {
		if j < 0 || j >= len(lines) {
			return false
		}
		other, _ := grid.Row(lines[j].Text)
		return len(other) == len(row) && strings.Trim(other, textline.Digits+".xX*") == ""
	}
	size, _ := engine.ParseSize(row)
	return alike(i) && (alike(i-1) || alike(i+1) && size.Width != len(row))
}

// readMine reads the rows below a .mine file's header. Any text may follow them.
func readMine(head line, text textline.Page, o options) (*Document, error) {
	hasTotal := !sidesLine.MatchString(head.Text)
	if !hasTotal {
		head.Text += "x0"
	}
	size, err := engine.ParseSize(head.Text)
	if err != nil {
		return nil, head.Errorf("%w", err)
	}
	g, err := grid.ReadBelow(head, size, hasTotal, textline.Below(text.Untrimmed, head.Number), forGrid(o))
	if err != nil {
		return nil, err
	}
	d := gridDocument(Mine, g)
	if rest := textline.Below(text.Lines, g.LastLine); len(rest) > 0 {
		row, isRow := grid.Row(rest[0].Text)
		another := slices.IndexFunc(rest, func(l line) bool { return sizeLine.MatchString(textline.Head(l)) })
		if isRow && utf8.RuneCountInString(row) == size.Width && strings.Trim(row, "-_# ") != "" && another != 0 {
			d.Warnf("line %d looks like a row, but board %v has only %d: it is ignored", rest[0].Number, size, size.Height)
		} else if another >= 0 {
			d.Warnf("line %d starts another position, which is ignored", rest[another].Number)
		}
	}
	return d, nil
}

// writeMine uses H and F, which every tool reads, unless there are mines to keep.
func writeMine(d *Document) ([]byte, error) {
	p := d.Position
	if resemblesMap(p) {
		return nil, errors.New("the position is impossible, and its rows would pass for a map in which 1 is a mine")
	}
	text, err := []byte(p.String()), error(nil)
	if d.Layout != nil {
		text, err = mineRows(d, "Mm", "Fh")
	}
	for _, comment := range d.Marks().Comments() {
		text = append(text, "# "+comment+"\n"...)
	}
	return text, err
}

// resemblesMap reports whether a position shows only zeros and ones, with a one for each mine. No game looks like
// that, and it is the only text of [writeMine] that the grid reader would ask about.
func resemblesMap(p *engine.Position) bool {
	ones := 0
	for _, square := range p.Squares {
		if square != 0 && square != 1 {
			return false
		}
		ones += int(square)
	}
	return ones == p.Size.Mines && ones > 0 && ones < len(p.Squares)
}

// writeJSMinesweeper writes the dialect that JSMinesweeper's player takes. There every flag is a mine, so a wrong
// flag is left out.
func writeJSMinesweeper(d *Document) ([]byte, error) {
	if err := document.CheckAgreement(d.Layout, d.Position); err != nil {
		return nil, err
	}
	return mineRows(d, "F?", "HH")
}

func hasWrongFlag(d *Document) bool {
	for c := range d.Position.Size.All() {
		if d.Position.At(c) == engine.Flagged && !d.Layout.IsMine(c) {
			return true
		}
	}
	return false
}

// mineRows writes a whole board. A dialect gives the characters for a flagged and a hidden cell, first where it is a
// mine and then where it is safe.
func mineRows(d *Document, mined, safe string) ([]byte, error) {
	p := d.Position
	if err := checkMinesHidden(d.Layout, p); err != nil {
		return nil, err
	}
	safe += textline.Digits
	return textline.AppendRows([]byte(p.Size.String()+"\n"), p.Size, func(c engine.Cell) byte {
		if d.Layout.IsMine(c) {
			return textline.Symbol(mined, p.At(c))
		}
		return textline.Symbol(safe, p.At(c))
	}), nil
}

func checkMinesHidden(layout *engine.Layout, p *engine.Position) error {
	if slices.ContainsFunc(layout.Mines(), func(c engine.Cell) bool { return p.At(c).IsOpen() }) {
		return document.CheckAgreement(layout, p)
	}
	return nil
}
