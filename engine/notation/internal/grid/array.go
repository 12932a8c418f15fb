package grid

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/engine/notation/internal/document"
)

var (
	// arrayStart matches a bracket that opens a list of lists, or a list of strings, whose first string it captures.
	arrayStart = regexp.MustCompile(`\[\s*[\[(]|\{\s*\{|\(\s*\(|\[\s*["']([^"'\n]*)["']`)
	nested     = regexp.MustCompile(`\[\s*\[`)
	bareRows   = regexp.MustCompile(`\[.*\], *\[.*\]`)   // several on one line, with no bracket around them all
	wholeFloat = regexp.MustCompile(`(\d)\.0*([\s,]|$)`) // as NumPy prints 1
)

// unfoldArray rewrites an array, as JSON, Python and their like print one, with each of its rows on a line of its
// own. A row keeps the number of the line on which it starts. Text with no array is returned as it is.
func (r *reader) unfoldArray(lines []line) ([]line, error) {
	first := slices.IndexFunc(lines, func(l line) bool { return strings.ContainsAny(l.Text, "[{(") })
	if first < 0 || r.hasHeader() && slices.ContainsFunc(lines[:first], func(l line) bool { return strings.Trim(l.Text, " \t`") != "" }) {
		return lines, nil
	}
	var joined strings.Builder
	for _, l := range lines[first:] {
		joined.WriteString(l.Text)
		joined.WriteByte('\n')
	}
	text := joined.String()
	if !nested.MatchString(text) {
		text = bareRows.ReplaceAllString(text, "[$0]")
	}
	match := arrayStart.FindStringSubmatchIndex(text)
	if match == nil {
		return lines, nil
	}
	ofStrings := match[2] >= 0
	if ofStrings {
		firstString := text[match[2]:match[3]]
		if r.isOneCell(firstString) || firstString == "" {
			return lines, nil // the list is one row, and others follow on their own lines
		}
	}
	first += strings.Count(text[:match[0]], "\n")
	rows, taken, err := arrayRows(text[match[0]:], lines[first:], ofStrings)
	if err != nil && text[match[0]] == '(' {
		return lines, nil // prose has brackets too
	} else if err != nil {
		return nil, err
	}
	if len(rows) > 0 {
		r.array = document.Span{First: rows[0].Number, Last: rows[len(rows)-1].Number}
	}
	return slices.Concat(lines[:first], rows, lines[first+taken:]), nil
}

// arrayRows returns the rows of the array with which a text starts, and how many of the text's lines it takes.
func arrayRows(text string, lines []line, ofStrings bool) (rows []line, taken int, err error) {
	depth, from, start := 0, 0, lines[0]
	for at, c := range text {
		isQuote := ofStrings && (c == '"' || c == '\'')
		switch {
		case c == '\n':
			taken++
		case isQuote && depth == 1, !isQuote && strings.ContainsRune("[{(", c):
			depth++
			if depth > 2 {
				return nil, 0, lines[taken].Errorf("the array has more than two dimensions")
			}
			from, start = at+utf8.RuneLen(c), lines[taken]
		case !isQuote && !strings.ContainsRune("]})", c):
		case depth == 1 && (strings.ContainsAny(firstLine(text[at:]), "[{") || nested.MatchString(text[at:])):
			return nil, 0, lines[taken].Errorf("a second array follows the first: give one grid at a time")
		case depth == 1:
			return rows, taken + 1, nil
		default:
			depth--
			start.Text = strings.ReplaceAll(text[from:at], "\n", " ")
			if !ofStrings {
				if !strings.ContainsAny(start.Text, quotes) && strings.Contains(start.Text, "...") {
					return nil, 0, start.Errorf(`the array is printed with "..." in place of some cells: print it in full`)
				}
				start.Text = "[" + wholeFloat.ReplaceAllString(start.Text, "$1$2") + "]"
			} else {
				start.Text = "|" + start.Text + "|"
			}
			rows = append(rows, start)
		}
	}
	return nil, 0, lines[len(lines)-1].Errorf("the array is cut short: its brackets are not all closed")
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
