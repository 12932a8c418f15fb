// Package positions reads and writes the formats that give a game as rows of cells: .mine, minesweepr's rows,
// Metasweeper's board, and JSON. Package grid reads the rows that people may have written by hand.
package positions

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/grid"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

type line = textline.Line

// headerPattern matches WxHxM, and WxH/M, as players often write it.
const headerPattern = textline.SizePattern + `|\d+ *[xX×] *\d+ */ *\d+`

var (
	sizeLine   = regexp.MustCompile(`^[ ,;"]*(` + headerPattern + `)[ ,;"]*$`)
	sizeInText = regexp.MustCompile(`(?:^|[ :=(#*])(` + headerPattern + `)(?:$|[ :,.)*])`)
	sidesLine  = regexp.MustCompile(`^[ ,;"]*(\d+ *[xX×] *\d+)[ ,;"]*$`) // a size with no mine total
)

// sizeOf returns the size that a line gives as the header of a .mine file, or "". Only if inTitle may the size stand
// among words, and then rows must follow. A line such as 1x2x1 is no size if rows beside it are just like it.
func sizeOf(lines []line, i int, inTitle bool) string {
	text := lines[i].Text
	if len(text) > 200 || !strings.ContainsAny(text, "xX×") {
		return ""
	}
	cells, isRow := grid.Row(text)
	match := slices.Concat(sizeLine.FindStringSubmatch(text), sidesLine.FindStringSubmatch(text))
	if match == nil && inTitle && !isRow && startsWithRows(lines[i+1:]) {
		match = sizeInText.FindStringSubmatch(text)
	}
	if match == nil {
		return ""
	}
	isAlike := func(j int) bool {
		return isRow && j >= 0 && j < len(lines) && len(lines[j].Text) == len(text) &&
			strings.Count(lines[j].Text, " ") == strings.Count(text, " ") && strings.Trim(lines[j].Text, textline.Digits+".xX*Ff ") == ""
	}
	// As a first row, it would have in its corner a number that is neither too high nor the width of the next row.
	if isAlike(i-1) || isAlike(i+1) && cells[0] <= '3' && int(cells[0]-'0') != len(cells) && !strings.Contains(text, "0x") {
		return ""
	}
	return strings.Replace(match[1], "/", "x", 1)
}

// startsWithRows reports whether lines start with rows of cells, rather than with words or hexadecimal digits.
func startsWithRows(lines []line) bool {
	for _, l := range lines[:min(len(lines), engine.MaxSide)] {
		if _, isRow := grid.Row(l.Text); !isRow || grid.HasClosedCell(l.Text) {
			return isRow
		}
	}
	return false
}

// FindMine returns the index of the line that gives a .mine file's size, or -1, and whether rows follow it. It prefers
// a line that holds nothing else to a title that holds a size.
func FindMine(lines []line) (at int, hasRows bool) {
	for _, inTitle := range []bool{false, true} {
		for i := range textline.Top(lines) {
			if sizeOf(lines, i, inTitle) != "" {
				return i, startsWithRows(lines[i+1:])
			}
		}
	}
	return -1, false
}

// FindRows returns the index of the first of two lines that are plainly rows of a grid, or -1.
func FindRows(lines []line) int {
	top := textline.Top(lines)
	for i := 1; i < len(top); i++ {
		if a, b := top[i-1].Text, top[i].Text; len(a) > 2 && len(a) == len(b) && grid.HasClosedCell(a) && grid.HasClosedCell(b) {
			return i - 1
		}
	}
	return -1
}

// ReadMine reads the position whose header is at an index, and then each that follows it. Any other text may follow
// their rows.
func ReadMine(text textline.Page, at int, o document.Options, each document.Sink) error {
	if above := FindRows(text.Lines[:at]); above >= 0 {
		return text.Lines[above].Errorf("these rows have no size above them, as those of line %d have", text.Lines[at].Number)
	}
	for top := 0; at < len(text.Lines); top = at {
		lines := text.Lines[at:]
		head := line{Number: lines[0].Number, Text: sizeOf(lines, 0, true)}
		given, err := headerOf(head)
		if err != nil {
			return err
		}
		rest := lines[min(1+given.Size.Height, len(lines)):] // the next header comes after the rows
		for len(rest) > 0 && sizeOf(rest, 0, true) == "" {
			rest = rest[1:]
		}
		given.Lines = textline.Below(text.Untrimmed, head.Number)
		if at = len(text.Lines) - len(rest); len(rest) > 0 {
			given.Lines = given.Lines[:len(given.Lines)-len(textline.Below(given.Lines, rest[0].Number-1))]
		}
		marks, err := textline.MarksOf(text.Lines[top:at])
		if err != nil {
			return err
		}
		d, err := ReadGrid(given, marks, o)
		if err == grid.ErrNoGrid {
			return head.Errorf("no rows of cells follow the size")
		} else if err := each.One(d, err); err != nil {
			return err
		}
	}
	return nil
}

// headerOf returns what a size says of the grid below it.
func headerOf(size line) (given grid.Text, err error) {
	if sidesLine.MatchString(size.Text) {
		given.Size, err = engine.ParseSize(size.Text + "x0")
	} else {
		given.Size, err = engine.ParseSize(size.Text)
		given.Mines = new(given.Size.Mines)
	}
	if err != nil {
		return given, size.Errorf("%w", err)
	}
	return given, nil
}

// ReadGrid reads rows of cells in any notation, and gives the result the marks that came with them.
func ReadGrid(text grid.Text, marks document.Marks, o document.Options) (*document.Document, error) {
	if text.OpenEdges = marks.OpenEdges; marks.TotalKnown != nil && !*marks.TotalKnown {
		text.Mines = nil
	}
	d, err := grid.Read(text, o)
	if err != nil {
		return nil, err
	}
	return d, marks.Apply(d)
}

// WriteMine uses H and F, which every tool reads, unless there are mines to keep.
func WriteMine(d *document.Document) ([]byte, error) {
	p := d.Position
	if slices.Min(p.Squares) >= 0 && slices.Min(p.Squares) < 2 && (slices.Max(p.Squares) > 0 || p.Size.Mines > 0) && p.OpenEdges == 0 {
		return nil, errors.New("the position has mines but no closed cell, and its rows would pass for a map or for another notation")
	}
	text, err := []byte(p.String()), error(nil)
	if d.Layout != nil {
		text, err = mineRows(d, "Mm", "Fh")
	}
	for _, comment := range document.MarksOf(d).Comments() {
		text = append(text, "# "+comment+"\n"...)
	}
	return text, err
}

// WriteJSMinesweeper writes the dialect that JSMinesweeper's player takes. There every flag is a mine, so a wrong
// flag is left out.
func WriteJSMinesweeper(d *document.Document) ([]byte, error) {
	if err := d.Layout.CheckShows(d.Position); err != nil {
		return nil, err
	}
	return mineRows(d, "F?", "HH")
}

// HasWrongFlag reports whether a document has a flag on a safe cell.
func HasWrongFlag(d *document.Document) bool {
	for c := range d.Position.Size.All() {
		if d.Position.At(c) == engine.Flagged && !d.Layout.IsMine(c) {
			return true
		}
	}
	return false
}

// mineRows writes a whole board. A dialect gives the characters for a flagged and a hidden cell, first where it is a
// mine and then where it is safe.
func mineRows(d *document.Document, mined, safe string) ([]byte, error) {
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
		return layout.CheckShows(p)
	}
	return nil
}
