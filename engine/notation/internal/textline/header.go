package textline

import (
	"errors"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// Field splits a line "key: value", and returns the key in lower case.
func Field(l Line) (key, value string, ok bool) {
	key, value, ok = strings.Cut(l.Text, ":")
	return strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value), ok
}

// Header holds the "key: value" lines of a file by key, each cut down to its value.
type Header map[string]Line

// Add takes a line, if it has a key.
func (h Header) Add(l Line) {
	if key, value, ok := Field(l); ok {
		h[key] = Line{Number: l.Number, Text: value}
	}
}

// Is reports whether a key has a value, in any letter case.
func (h Header) Is(key, value string) bool { return strings.EqualFold(h[key].Text, value) }

// Size reads a board's size from three keys, which must have come before line end.
func (h Header) Size(end Line, keys ...string) (engine.Size, error) {
	var n [3]int
	for i, key := range keys {
		value, ok := h[key]
		if !ok {
			return engine.Size{}, end.Errorf("the header ends without a line for %q", key)
		}
		var err error
		n[i], err = strconv.Atoi(value.Text)
		if errors.Is(err, strconv.ErrRange) {
			return engine.Size{}, value.Errorf("%s is too large: the limit is %d cells", key, engine.MaxCells)
		} else if err != nil {
			return engine.Size{}, value.Errorf("%s is %.20q, which is not a whole number", key, value.Text)
		}
	}
	size, err := document.NewSize(n[0], n[1], n[2])
	if err != nil {
		return size, h[keys[0]].Errorf("%w", err)
	}
	return size, nil
}

// SizePattern matches WxHxM.
const SizePattern = `-?\d+ *[xX×] *-?\d+ *[xX×] *-?\d+`

// MarksOf returns the marks that the comments of a text give. A spreadsheet may have put them in quotes.
func MarksOf(lines []Line) (marks document.Marks, err error) {
	for _, l := range lines {
		if comment, ok := strings.CutPrefix(strings.TrimLeft(l.Text, " \t\""), "#"); ok {
			if err := marks.ReadComment(strings.ReplaceAll(comment, "\t", " ")); err != nil {
				return marks, l.Errorf("%w", err)
			}
		}
	}
	return marks, nil
}
