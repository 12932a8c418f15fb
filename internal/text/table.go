package text

import (
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
)

// CSVFields writes values as fields of a CSV file. Strings are kept from being run as formulas, truth is 1 or 0, which
// pandas and R can both average, and a pointer stands for its value, or for an empty field if it is nil.
func CSVFields(values ...any) []string {
	fields := make([]string, len(values))
	for i, value := range values {
		known := reflect.Indirect(reflect.ValueOf(value))
		switch known.Kind() {
		case reflect.Invalid:
		case reflect.String:
			fields[i] = ForCSV(known.String())
		case reflect.Bool:
			if fields[i] = "0"; known.Bool() {
				fields[i] = "1"
			}
		case reflect.Float64:
			fields[i] = strconv.FormatFloat(known.Float(), 'f', -1, 64)
		default:
			fields[i] = fmt.Sprint(known)
		}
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

// Columns writes rows with their cells lined up on the left.
func Columns(rows [][]string) string { return columns(rows, 0) }

// RightColumns lines them up on the right.
func RightColumns(rows [][]string) string { return columns(rows, tabwriter.AlignRight) }

func columns(rows [][]string, alignment uint) string {
	var padded, trimmed strings.Builder
	table := tabwriter.NewWriter(&padded, 0, 0, 2, ' ', alignment)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t")+"\t")
	}
	table.Flush()
	for line := range strings.Lines(padded.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}
