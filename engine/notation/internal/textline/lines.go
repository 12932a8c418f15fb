// Package textline turns a file into numbered lines of tidy text, and holds what the text formats share.
package textline

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/grid"
)

// The limits on a file that is read whole.
const (
	MaxFileSize = 64 << 20
	maxLines    = 2_000_000
	MaxTitle    = 1000 // lines, within which a format must show itself
)

// Top returns the lines within which a format must show itself.
func Top(lines []Line) []Line { return lines[:min(len(lines), MaxTitle)] }

// Below returns the lines that come after the one with a given number.
func Below(lines []Line, number int) []Line {
	at, _ := slices.BinarySearchFunc(lines, number+1, func(l Line, number int) int { return l.Number - number })
	return lines[at:]
}

func isRow(text string) bool {
	_, ok := grid.Row(text)
	return ok
}

// Line is a line of text, with its number from 1.
type Line = grid.Line

// Head returns enough of a line to tell what it starts.
func Head(l Line) string { return l.Text[:min(len(l.Text), 200)] }

// Page is a whole text, in the two forms that readers need.
type Page struct {
	Lines     []Line // as Scan yields them
	Untrimmed []Line // as ScanUntrimmed does
}

func ReadPage(r io.Reader) (text Page, err error) {
	for l, err := range ScanUntrimmed(r) {
		if err != nil {
			return Page{}, err
		}
		text.Untrimmed = append(text.Untrimmed, l)
		if len(text.Untrimmed) > maxLines {
			return Page{}, fmt.Errorf("it is longer than the limit of %d lines", maxLines)
		}
		l.Text = trim(l.Text)
		if l.Text != "" {
			text.Lines = append(text.Lines, l)
		}
	}
	return text, nil
}

// decode returns r as UTF-8 with no byte order mark.
func decode(r io.Reader) io.Reader { return transform.NewReader(r, utf.BOMOverride(transform.Nop)) }

// isInvisible reports whether a character means nothing to a reader. NUL is one, so UTF-16 with no byte order mark
// reads too. So are the marks that make an emoji of a digit.
func isInvisible(r rune) bool {
	const endOfFile, keycap = 0x1a, 0x20e3 // DOS ended text with the first
	return r == 0 || r == endOfFile || r == keycap || unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

// IsText reports whether a file begins like text, with no control characters but those that text has.
func IsText(data []byte) bool {
	text, _ := io.ReadAll(decode(bytes.NewReader(data[:min(len(data), 256)])))
	return !bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != escape && !unicode.IsSpace(r) && !isInvisible(r) })
}

// Scan yields the lines of a text that are not blank, trimmed.
func Scan(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		for l, err := range ScanUntrimmed(r) {
			l.Text = trim(l.Text)
			if (l.Text != "" || err != nil) && !yield(l, err) {
				return
			}
		}
	}
}

// ScanUntrimmed yields the lines of a text with their spaces and tabs, which in a grid may stand for cells. It
// passes over empty lines and Markdown fences.
func ScanUntrimmed(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		scanner := bufio.NewScanner(fullReader{decode(r)})
		scanner.Buffer(nil, MaxFileSize)
		scanner.Split(splitLine)
		number := 1
		for ; scanner.Scan(); number++ {
			text := tidy(scanner.Text())
			if text != "" && !yield(Line{Number: number, Text: text}, nil) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(Line{}, Line{Number: number}.Errorf("it is longer than the limit of %d MiB", MaxFileSize>>20))
		} else if err != nil {
			yield(Line{}, err)
		}
	}
}

// fullReader fills the buffer on each read. A Scanner searches a line from its start after every read, so short
// reads would make a long line take quadratic time.
type fullReader struct{ source io.Reader }

func (r fullReader) Read(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = r.source.Read(p[n:])
		n += more
	}
	return n, err
}

// splitLine is bufio.ScanLines, except that a lone CR also ends a line.
func splitLine(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexAny(data, "\r\n")
	if end < 0 || data[end] == '\n' {
		return bufio.ScanLines(data, atEOF)
	}
	rest := bytes.TrimLeft(data[end:min(end+3, len(data))], "\r\x00") // CR CR LF is CRLF converted twice, and a NUL is invisible
	switch {
	case len(rest) > 0 && rest[0] == '\n':
		return min(end+3, len(data)) - len(rest) + 1, data[:end], nil
	case len(data) < end+3 && !atEOF:
		return 0, nil, nil
	}
	return end + 1, data[:end], nil
}

var fence = regexp.MustCompile("^(?:```+|~~~+) *(\\.?[A-Za-z][\\w.+-]*)? *$")

// isFence reports whether a line is a Markdown fence with at most a language's name. In chat, a size or a row
// may stand where the name would.
func isFence(text string) bool {
	if text[0] != '`' && text[0] != '~' {
		return false
	}
	match := fence.FindStringSubmatch(text)
	return match != nil && !isRow(match[1])
}

// A program that colours its output for a terminal leaves codes that start with an escape character.
const escape = '\x1b'

var colourCode = regexp.MustCompile(string(escape) + `\[[0-9;]*m`)

var quoting = regexp.MustCompile(`^(?:[ \t]*>)+ ?`)

// tidy undoes what editors, chat programs and keyboards do to a line.
func tidy(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		if strings.ContainsRune(text, escape) {
			text = colourCode.ReplaceAllString(text, "")
		}
		text = width.Fold.String(strings.Map(plainRune, text))
	}
	visible := strings.TrimLeft(text, "> \t")
	if visible != "" && isFence(strings.TrimSpace(visible)) {
		return ""
	}
	if margin := text[:len(text)-len(visible)]; strings.Contains(margin, ">") {
		text = text[len(quoting.FindString(margin)):]
	}
	return strings.Trim(text, "`")
}

// plainRune drops invisible characters, and turns every kind of white space but the tab into a space.
func plainRune(r rune) rune {
	switch {
	case isInvisible(r):
		return -1
	case r != '\t' && unicode.IsSpace(r):
		return ' '
	}
	return r
}

// trim returns a line with spaces for its tabs and nothing at its ends. A spreadsheet's blank row comes out empty.
func trim(text string) string {
	text = strings.Trim(strings.ReplaceAll(text, "\t", " "), "` ")
	if strings.Trim(text, `,; "`) == "" {
		return ""
	}
	return text
}

// Field splits a line "key: value", and returns the key in lower case.
func Field(l Line) (key, value string, ok bool) {
	key, value, ok = strings.Cut(l.Text, ":")
	return strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value), ok
}

// Header holds the "key: value" lines of a file by key, each cut down to its value.
type Header map[string]Line

func (h Header) Add(l Line) {
	if key, value, ok := Field(l); ok {
		h[key] = Line{Number: l.Number, Text: value}
	}
}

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
