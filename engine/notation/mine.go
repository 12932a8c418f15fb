package notation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
)

// mineCells covers both dialects of .mine. Letter case matters only to m, a hidden mine, and M, a flagged one.
var mineCells = alphabet{hidden: "Hhm?Ii", flagged: "FfMOo", hint: "0 to 8, H (hidden) or F (flagged)"}

// headerPattern matches WxHxM, and WxH/M, as players often write it.
const headerPattern = sizePattern + `|\d+ *[xX×] *\d+ */ *\d+`

var (
	sizeLine   = regexp.MustCompile(`^"?(` + headerPattern + `)[ ,;"]*$`)
	sizeInText = regexp.MustCompile(`(?:^|[ :=(#*])(` + headerPattern + `)(?:$|[ :,.)*])`)
	sidesLine  = regexp.MustCompile(`^(\d+ *[xX×] *\d+)$`) // a size with no mine total
)

// findMineHeader returns the index of the line that gives a .mine file's size, or -1, and that line cut down to
// the size. It prefers a line that holds nothing else to a title that holds a size and stands above the rows.
func findMineHeader(lines []line) (int, line) {
	for _, pattern := range []*regexp.Regexp{sizeLine, sizeInText, sidesLine} {
		for i, l := range top(lines) {
			if len(l.text) > 200 || !strings.ContainsAny(l.text, "xX×") {
				continue
			}
			match := pattern.FindStringSubmatch(l.text)
			if match == nil || isMinesweeprRow(lines, i) {
				continue
			}
			if pattern == sizeLine || (pattern == sidesLine || !isGridLine(l)) && hasClosedCellBelow(lines[i+1:]) {
				return i, line{l.number, strings.Replace(match[1], "/", "x", 1)}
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
	row := cellsOf(lines[i].text)
	alike := func(j int) bool {
		if j < 0 || j >= len(lines) {
			return false
		}
		other := cellsOf(lines[j].text)
		return len(other) == len(row) && minesweeprCells.spells(other)
	}
	size, _ := engine.ParseSize(row)
	return alike(i) && (alike(i-1) || alike(i+1) && size.Width != len(row))
}

func readMine(head line, lines []line, o options) (*Document, error) {
	if sidesLine.MatchString(head.text) {
		if o.mines == nil {
			return nil, head.errorf("%w", ErrNoMineTotal)
		}
		head.text += "x" + strconv.Itoa(*o.mines)
	}
	size, err := engine.ParseSize(head.text)
	if err != nil {
		return nil, head.errorf("%w", err)
	}
	spelling := mineCells
	if slices.ContainsFunc(lines[:min(size.Height, len(lines))], func(l line) bool {
		return strings.ContainsAny(l.text, "xX") && minesweeprCells.spells(cellsOf(l.text)) && !sizeLine.MatchString(l.text)
	}) {
		spelling = minesweeprCells // someone has put a size above minesweepr's rows
	}
	cells, rest, err := spelling.takeRows(size, head, lines)
	if err != nil {
		return nil, err
	}
	d := mineDocument(size, spelling, cells)
	if len(rest) > 0 {
		if row := cellsOf(rest[0].text); len(row) == size.Width && spelling.spells(row) {
			d.warnf("line %d looks like a row, but board %v has only %d: it is ignored", rest[0].number, size, size.Height)
		} else if i := slices.IndexFunc(rest, func(l line) bool { return sizeLine.MatchString(l.text) }); i >= 0 {
			d.warnf("line %d starts another position, which is ignored", rest[i].number)
		}
	}
	return d, nil
}

func mineDocument(size engine.Size, spelling alphabet, cells string) *Document {
	d := &Document{Format: Mine, Position: spelling.position(size, cells)}
	if layout, mines := layoutOf(size, cells, "mM"); mines == size.Mines {
		d.Layout = layout
	}
	return d
}

// writeMine uses H and F, which every tool reads, unless there are mines to keep.
func writeMine(d *Document) ([]byte, error) {
	p := d.Position
	if d.Layout == nil {
		return []byte(p.String()), nil
	}
	if err := checkMinesHidden(d.Layout, p); err != nil {
		return nil, err
	}
	return appendRows([]byte(p.Size.String()+"\n"), p.Size, func(c engine.Cell) byte {
		if d.Layout.IsMine(c) {
			return symbol("Mm", p.At(c))
		}
		return symbol("Fh"+digits, p.At(c))
	}), nil
}

func checkMinesHidden(layout *engine.Layout, p *engine.Position) error {
	if slices.ContainsFunc(layout.Mines(), func(c engine.Cell) bool { return p.At(c).IsOpen() }) {
		return checkAgreement(layout, p)
	}
	return nil
}
