package grid

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	// arrayStart matches a bracket that opens a list of lists, or a list of strings, whose first string it captures.
	arrayStart = regexp.MustCompile(`\[\s*[\[(]|\{\s*\{|\(\s*\(|\[\s*["']([^"'\n]*)["']`)
	nested     = regexp.MustCompile(`\[\s*\[`)
	bareRows   = regexp.MustCompile(`\[.*\], *\[.*\]`)   // several on one line, with no bracket around them all
	wholeFloat = regexp.MustCompile(`(\d)\.0*([\s,]|$)`) // as NumPy prints 1
)

// startsArray reports whether the first line that is not blank opens a bracket.
func startsArray(lines []Line) bool {
	first := slices.IndexFunc(lines, func(l Line) bool { return strings.TrimSpace(l.Text) != "" })
	return first >= 0 && strings.ContainsAny(lines[first].Text, "[{(")
}

// unfoldArray rewrites an array, as JSON, Python and their like print one, with each of its rows on a line of its
// own. A row keeps the number of the line on which it starts. Text with no array is returned as it is.
func (r *reader) unfoldArray(lines []Line) ([]Line, error) {
	first := slices.IndexFunc(lines, func(l Line) bool { return strings.ContainsAny(l.Text, "[{(") })
	if first < 0 {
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
		if _, isCell := r.symbolOf(firstString); isCell || firstString == "" {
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
	r.array = rows
	return slices.Concat(lines[:first], rows, lines[first+taken:]), nil
}

// inArray reports whether a line is a row of the text's array, which nothing but cells may be.
func (r *reader) inArray(l Line) bool {
	return len(r.array) > 0 && l.Number >= r.array[0].Number && l.Number <= r.array[len(r.array)-1].Number
}

// arrayRows returns the rows of the array with which a text starts, and how many of the text's lines it takes.
func arrayRows(text string, lines []Line, ofStrings bool) (rows []Line, taken int, err error) {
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
		case depth == 1 && strings.ContainsAny(firstLine(text[at:]), "[{"):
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
