package oracle

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

// Row is one line of a table of expected values, by the names of its columns.
type Row map[string]string

// publicFile reads one of other people's test files, which are kept beside the checkout.
func publicFile(t testing.TB, name string) string {
	t.Helper()
	// A test runs in its package's folder, so the checkout is the part of that path before the solver's.
	here, _ := os.Getwd()
	checkout := here[:max(0, strings.LastIndex(here, string(filepath.Separator)+"solver"))]
	data, err := os.ReadFile(filepath.Join(checkout, "../shared/data", name))
	if err != nil {
		t.Skipf("the public test files are not beside the checkout: %v", err)
	}
	return string(data)
}

// Table reads a public table of expected values, and skips the test if there is none.
func Table(t testing.TB, name string) (rows []Row) {
	t.Helper()
	lines := strings.Split(strings.TrimRight(publicFile(t, name), "\n"), "\n")
	columns := strings.Split(lines[0], "\t")
	for _, line := range lines[1:] {
		row := Row{}
		for i, value := range strings.Split(line, "\t") {
			row[columns[i]] = value
		}
		rows = append(rows, row)
	}
	return rows
}

// Number returns the value of a column.
func (r Row) Number(t testing.TB, column string) float64 {
	t.Helper()
	value, err := strconv.ParseFloat(r[column], 64)
	if err != nil {
		t.Fatalf("column %s of %v: %v", column, r, err)
	}
	return value
}

// Positions reads the public positions, by the names that the tables give them.
func Positions(t testing.TB) map[string]*engine.Position {
	t.Helper()
	positions := map[string]*engine.Position{}
	for _, row := range Table(t, "expected-positions.tsv") {
		positions[row["file"]] = Parse(t, publicFile(t, row["file"]), notation.WithMines(int(row.Number(t, "mines"))))
	}
	return positions
}

// Parse reads a position in any format.
func Parse(t testing.TB, text string, with ...notation.Option) *engine.Position {
	t.Helper()
	document, err := notation.Read(strings.NewReader(text), with...)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return document.Position
}
