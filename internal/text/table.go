package text

import (
	"fmt"
	"regexp"
	"strings"
)

// CSVFields writes values as fields of a CSV file. Strings are kept from being run as formulas.
func CSVFields(values ...any) (fields []string) {
	for _, value := range values {
		if words, ok := value.(string); ok {
			value = ForCSV(words)
		}
		fields = append(fields, fmt.Sprint(value))
	}
	return fields
}

// markup matches the characters that Markdown could take for anything but text.
var markup = regexp.MustCompile("[\\\\|*_`<>\\[\\]&~$#]")

// MarkdownTable writes a row of headings and the rows below it, and then some sentences as a caption.
func MarkdownTable(rows [][]string, caption ...string) string {
	escape := func(plain string) string { return markup.ReplaceAllString(Printable(plain), `\$0`) }
	var table strings.Builder
	for i, row := range rows {
		for _, cell := range row {
			table.WriteString("| " + escape(cell) + " ")
		}
		table.WriteString("|\n")
		if i == 0 {
			table.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return table.String() + "\n" + escape(strings.Join(caption, " ")) + "\n"
}
