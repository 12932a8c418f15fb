// Package textline turns a file into numbered lines of tidy text, and holds what the text formats share.
package textline

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/width"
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

// Line is a line of text, with its number from 1.
type Line struct {
	Number int
	Text   string
}

// Errorf returns an error that names the line.
func (l Line) Errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", l.Number, fmt.Errorf(format, args...))
}

// Head returns enough of a line to tell what it starts.
func Head(l Line) string { return l.Text[:min(len(l.Text), 200)] }

// Page is a whole text, in the two forms that readers need.
type Page struct {
	Lines     []Line // those that are not blank, trimmed
	Untrimmed []Line // all of them, with their spaces and tabs
}

// ReadPage reads a whole text.
func ReadPage(r io.Reader) (text Page, err error) {
	for l, err := range scanUntrimmed(r) {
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

// isInvisible reports whether a character means nothing to a reader. The marks that make an emoji of a digit are such.
func isInvisible(r rune) bool {
	const endOfFile, keycap = 0x1a, 0x20e3 // DOS ended text with the first
	return r == endOfFile || r == keycap || unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

// IsText reports whether a file begins like text, with no control characters but those that text has.
func IsText(data []byte) bool {
	text, _ := io.ReadAll(decode(bytes.NewReader(data[:min(len(data), 256)])))
	return !bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' && r != escape && !unicode.IsSpace(r) && !isInvisible(r) })
}

// Scan yields the lines of a text that are not blank, trimmed.
func Scan(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		for l, err := range scanUntrimmed(r) {
			l.Text = trim(l.Text)
			if (l.Text != "" || err != nil) && !yield(l, err) {
				return
			}
		}
	}
}

// scanUntrimmed yields every line of a text with its spaces and tabs, which in a grid may stand for cells.
func scanUntrimmed(r io.Reader) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		source := &io.LimitedReader{R: decode(r)}
		buffered := bufio.NewReader(source)
		for number := 1; ; {
			source.N = MaxFileSize
			text, err := buffered.ReadString('\n')
			if source.N == 0 {
				err = Line{Number: number}.Errorf("it is longer than the limit of %d MiB", MaxFileSize>>20)
			}
			if err != nil && err != io.EOF {
				yield(Line{}, err)
				return
			} else if text == "" {
				return
			}
			for text := range strings.SplitSeq(strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r"), "\r") {
				if !yield(Line{Number: number, Text: tidy(text)}, nil) {
					return
				}
				number++
			}
			if err == io.EOF {
				return
			}
		}
	}
}

// fence matches a Markdown fence, with at most a language's name. In chat, a size or a row may stand where the name
// would, so a name must have a letter that is no cell.
var fence = regexp.MustCompile("^(?:```+|~~~+) *(?:\\.?[A-Za-z]*[a-egj-lnp-tvwyzA-EGJ-LNP-TVWYZ][\\w.+-]*)? *$")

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
	if visible != "" && (visible[0] == '`' || visible[0] == '~') && fence.MatchString(strings.TrimSpace(visible)) {
		return "```" // which ends a grid as a drawn line does, and is blank to every other reader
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
