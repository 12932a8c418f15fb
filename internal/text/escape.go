package text

import (
	"encoding/xml"
	"regexp"
	"strings"
	"unicode"
)

// Printable keeps a user's text from steering the terminal, by replacing its control characters.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\t", " "))
}

// PrintableLines is printable for text of several lines.
func PrintableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Printable(line)
	}
	return strings.Join(lines, "\n")
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// ShellLine joins words into a command that a POSIX shell splits back into them.
func ShellLine(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return Printable(strings.Join(quoted, " "))
}

// ForXML keeps text from being read as markup, and replaces the characters that XML cannot hold.
func ForXML(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a Builder never fails
	return b.String()
}

// ForCSV keeps a spreadsheet from running text as a formula.
func ForCSV(text string) string {
	text = Printable(text)
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
