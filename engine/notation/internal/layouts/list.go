package layouts

import (
	"fmt"
	"iter"
	"regexp"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

var (
	listHead  = regexp.MustCompile(`^"?(` + textline.SizePattern + `)[ ,;"]+[(\[]?(-?\d+ *, *-?\d+)[)\]]?[ ,;"]*`)
	listBits  = regexp.MustCompile(`^` + textline.SizePattern + `[ ,;].*[01]{9}`)
	boardLike = regexp.MustCompile(`^"?` + textline.SizePattern + `($|[ ,;"]+[-(\[\d])|[01]{9}`)
)

// IsListLine reports whether a line is a board of a list, good or bad.
func IsListLine(l line) bool {
	head := textline.Head(l)
	return boardLike.MatchString(head) && (listHead.MatchString(head) || listBits.MatchString(head))
}

// ListHead returns the lines of a board list up to and with its first board, less comments. It returns nil if the first
// line that could be a board belongs to some other format.
func ListHead(lines iter.Seq2[line, error]) (head []line) {
	for l, err := range lines {
		if err != nil || len(head) == textline.MaxTitle {
			break
		} else if l.Text[0] == '#' {
			continue
		}
		if head = append(head, l); IsListLine(l) {
			return head
		} else if boardLike.MatchString(textline.Head(l)) {
			break
		}
	}
	return nil
}

// ListSink takes a board of a list, its first click, and the marks in the comments at the end of its line.
type ListSink func(layout *engine.Layout, start engine.Cell, marks document.Marks) error

// ScanList calls each for every board of a list, with a layout that it reuses. A title may come before the first.
func ScanList(lines iter.Seq2[line, error], each ListSink) error {
	layout, begun := new(engine.Layout), false
	for l, err := range lines {
		if err != nil {
			return err
		}
		if strings.HasPrefix(l.Text, "#") || !begun && !boardLike.MatchString(textline.Head(l)) {
			continue
		}
		begun = true
		start, err := parseListLine(l.Text, layout)
		if err != nil {
			return l.Errorf("%w", err)
		}
		var marks document.Marks
		for _, comment := range strings.Split(l.Text, "#")[1:] {
			_ = marks.ReadComment(comment) // only the edges can be wrong, and a whole board has none
		}
		if err := each(layout, start, marks); err != nil {
			return err
		}
	}
	return nil
}

func parseListLine(text string, layout *engine.Layout) (start engine.Cell, err error) {
	head := listHead.FindStringSubmatch(text[:min(len(text), 100)])
	if head == nil {
		return start, fmt.Errorf("%.30q is not a board: write WxHxM X,Y BITS", text)
	}
	size, err := engine.ParseSize(head[1])
	if err != nil {
		return start, err
	}
	start, err = engine.ParseCell(head[2])
	if err != nil || !size.Contains(start) {
		return start, fmt.Errorf("the first click, %.30s, is off board %v", head[2], size)
	}
	bits, _, _ := strings.Cut(text[len(head[0]):], "#")
	layout.Size, layout.Mined = size, layout.Mined[:0]
	for _, r := range strings.TrimRight(bits, ` ,;"`) {
		if r == '0' || r == '1' {
			layout.Mined = append(layout.Mined, r == '1')
		} else if r != ' ' {
			return start, fmt.Errorf("%q is not a cell: write 1 for a mine and 0 for none", r)
		}
	}
	if len(layout.Mined) != size.Cells() {
		return start, fmt.Errorf("there are %d cells, but board %v has %d", len(layout.Mined), size, size.Cells())
	}
	if mines := strings.Count(bits, "1"); mines != size.Mines {
		return start, fmt.Errorf("there are %d mines, but board %v has %d", mines, size, size.Mines)
	}
	return start, nil
}

// WriteListLine writes one board of a list. It leaves out the rule that a reader would take anyway.
func WriteListLine(d *document.Document) ([]byte, error) {
	head := d.Layout.Size.String() + " " + d.Start.String() + " "
	text := make([]byte, len(head)+len(d.Layout.Mined), len(head)+len(d.Layout.Mined)+1)
	bits := text[copy(text, head):]
	for i, mined := range d.Layout.Mined {
		var bit byte // the compiler needs no branch for this form, and mines are too irregular to predict one
		if mined {
			bit = 1
		}
		bits[i] = '0' + bit
	}
	marks, usual := document.Marks{NoGuess: d.NoGuess, NoGuessKind: d.NoGuessKind}, engine.Safe
	if d.NoGuess {
		usual = engine.Opening
	}
	if d.Rule != nil && *d.Rule != usual {
		marks.Rule = d.Rule
	}
	for _, comment := range marks.Comments() {
		text = append(text, " # "+comment...)
	}
	return append(text, '\n'), nil
}
