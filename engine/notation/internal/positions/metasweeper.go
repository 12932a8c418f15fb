package positions

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

const realMines = "*\U0001F4A3"

var (
	realCells = textline.Alphabet{Hidden: realMines, Hint: "0 to 8 or * (a mine)"}
	// What the end of a game shows (mines, and flags that were wrong) reads as hidden.
	viewCells = textline.Alphabet{
		Hidden:  "Uu?Xx@#\u2B1C\u2753\U0001F4A5\U0001F4A3\u274C",
		Flagged: "Ff\U0001F6A9",
		Hint:    "0 to 8, U (hidden), F (flagged), ?, X, @ or #",
	}
	boardFileTitle = regexp.MustCompile(`(?i)^# *MINESWEEPER-BOARD(?: +v?(\d+))?`)
)

func sectionOf(l line) string {
	if name := strings.ToLower(l.Text[:min(len(l.Text), 7)]); name == "[real]" || name == "[view]" {
		return name
	}
	return ""
}

// MarksMetasweeper reports whether a line shows its file to be a board of Metasweeper.
func MarksMetasweeper(l line) bool {
	return sectionOf(l) != "" || l.Text[0] == '#' && boardFileTitle.MatchString(l.Text)
}

// ReadMetasweeper reads Metasweeper's .board.
func ReadMetasweeper(lines []line) (*document.Document, error) {
	d, fields, last := &document.Document{Format: document.Board}, textline.Header{}, lines[len(lines)-1]
	for len(lines) > 0 {
		l := lines[0]
		lines = lines[1:]
		if title := boardFileTitle.FindStringSubmatch(l.Text); title != nil && strings.Trim(title[1], "0") != "" {
			return nil, l.Errorf("the .board file is of version %.10s, and only version 0 is known", title[1])
		}
		if sectionOf(l) == "" {
			fields.Add(l)
			continue
		}
		size, err := fields.Size(l, "columns", "rows", "mines")
		if err != nil {
			return nil, err
		}
		lines, err = readSection(d, size, l, lines)
		if err != nil {
			return nil, err
		}
		if d.Layout != nil && d.Position != nil && d.Layout.Size != d.Position.Size {
			return nil, l.Errorf("[real] is of board %v, but [view] of board %v", d.Layout.Size, d.Position.Size)
		}
	}
	switch {
	case d.Position == nil && d.Layout == nil:
		return nil, last.Errorf("the .board file ends with neither a [real] nor a [view] section")
	case d.Position == nil:
		d.Position = document.Untouched(d.Layout.Size)
	}
	return d, nil
}

func readSection(d *document.Document, size engine.Size, head line, lines []line) (rest []line, err error) {
	spelling, repeated := realCells, d.Layout != nil
	if sectionOf(head) == "[view]" {
		spelling, repeated = viewCells, d.Position != nil
	}
	if repeated {
		return nil, head.Errorf("this is a second %s section", sectionOf(head))
	}
	cells, rest, err := spelling.TakeRows(size, head, lines)
	if err != nil {
		return nil, err
	}
	if len(rest) > 0 && rest[0].Text[0] != '#' && spelling.IsRow(rest[0], size.Width) {
		return nil, rest[0].Errorf("%s has more than the %d rows of board %v", sectionOf(head), size.Height, size)
	}
	if sectionOf(head) == "[view]" {
		d.Position = spelling.Position(size, cells)
		return rest, nil
	}
	var mines int
	d.Layout, mines = textline.LayoutOf(size, cells, realMines)
	if mines != size.Mines {
		return nil, head.Errorf("[real] has %d mines, but the header says %d", mines, size.Mines)
	}
	if err := d.Layout.CheckShows(spelling.Position(size, cells)); err != nil {
		document.Warnf(d, "in [real], %v", err)
	}
	return rest, nil
}

// WriteMetasweeper writes the mines if they are known, and the position if it adds to them.
func WriteMetasweeper(d *document.Document) ([]byte, error) {
	size := d.Position.Size
	text := fmt.Appendf(nil, "# MINESWEEPER-BOARD v0.1\n# Render: ascii\nrows: %d\ncolumns: %d\nmines: %d\ngame_mode: classic\n",
		size.Height, size.Width, size.Mines)
	if d.Layout != nil {
		text = textline.AppendRows(append(text, "\n[real]\n"...), size, func(c engine.Cell) byte {
			if d.Layout.IsMine(c) {
				return '*'
			}
			return textline.Digits[d.Layout.Number(c)]
		})
	}
	if d.Layout == nil || document.IsTouched(d.Position) {
		text = textline.AppendRows(append(text, "\n[view]\n"...), size, func(c engine.Cell) byte {
			return textline.Symbol("FU"+textline.Digits, d.Position.At(c))
		})
	}
	return text, nil
}
