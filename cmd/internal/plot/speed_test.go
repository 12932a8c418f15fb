package plot

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "redraw docs/speed.svg")

const (
	speedTable = "../../../results/published/speed.tsv"
	speedPlot  = "../../../docs/speed.svg"
	redraw     = "go test ./cmd/internal/plot -run SpeedPlot -update"
)

// TestSpeedPlot keeps the manual's plot of win rate against time true to its table.
func TestSpeedPlot(t *testing.T) {
	table, err := os.ReadFile(speedTable)
	if errors.Is(err, fs.ErrNotExist) && !*update {
		t.Skip("there is no table to plot:", err)
	} else if err != nil {
		t.Fatal(err)
	}
	chart, err := speedChart(string(table))
	if err != nil {
		t.Fatalf("%s: %v", speedTable, err)
	}
	if *update {
		if err := os.WriteFile(speedPlot, []byte(chart.SVG()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if drawn, _ := os.ReadFile(speedPlot); string(drawn) != chart.SVG() {
		t.Errorf("%s does not show %s; redraw it with: %s", speedPlot, speedTable, redraw)
	}
}

// speedColumns start each row, with tabs between them. Any further columns are not drawn.
var speedColumns = []string{"solver", "whose", "win_percent", "plus_minus", "ms_per_game"}

// speedChart gives each "whose" a colour. Lines that start with # become the notes under the title.
func speedChart(table string) (Scatter, error) {
	chart := Scatter{
		Heading: Heading{Title: "Win rate against time a game"},
		X:       Axis{Title: "Time a game (log scale)", Unit: " ms", Log: true},
		Y:       Axis{Title: "Games won", Unit: "%"},
	}
	headed := false
	for i, line := range strings.Split(strings.TrimPrefix(table, "\ufeff"), "\n") {
		line = strings.TrimSpace(line)
		cells := strings.Split(line, "\t")
		switch {
		case line == "":
		case line[0] == '#':
			chart.Notes = append(chart.Notes, strings.TrimSpace(line[1:]))
		case len(cells) < len(speedColumns) || !headed && !slices.Equal(cells[:len(speedColumns)], speedColumns):
			return chart, fmt.Errorf("line %d: want the columns %q, with tabs between them", i+1, speedColumns)
		case !headed:
			headed = true
		default:
			point, err := speedPoint(cells)
			if err != nil {
				return chart, fmt.Errorf("line %d: %w", i+1, err)
			}
			at := slices.IndexFunc(chart.Series, func(s Series) bool { return s.Name == cells[1] })
			if at < 0 {
				at, chart.Series = len(chart.Series), append(chart.Series, Series{Name: cells[1]})
			}
			chart.Series[at].Points = append(chart.Series[at].Points, point)
		}
	}
	return chart, nil
}

func speedPoint(cells []string) (Point, error) {
	var figures [3]float64
	for i := range figures {
		var err error
		figures[i], err = strconv.ParseFloat(strings.TrimSpace(cells[2+i]), 64)
		if err != nil || !(figures[i] > 0) {
			return Point{}, fmt.Errorf("%s is %q, not a number above zero", speedColumns[2+i], cells[2+i])
		}
	}
	rate, margin, ms := figures[0], figures[1], figures[2]
	return Point{X: ms, Y: rate, Low: rate - margin, High: rate + margin, Label: cells[0]}, nil
}

func TestSpeedTableIsReadOrRefused(t *testing.T) {
	heading := strings.Join(speedColumns, "\t") + "\n"
	chart, err := speedChart("# A note.\r\n" + heading + "a\tours\t4\t1\t0.5\nb\ttheirs\t6\t2\t8\tsource\n\nc\tours\t5\t1\t2\r\n")
	want := []Series{{"ours", []Point{{0.5, 4, 3, 5, "a"}, {2, 5, 4, 6, "c"}}}, {"theirs", []Point{{8, 6, 4, 8, "b"}}}}
	if err != nil || !reflect.DeepEqual(chart.Series, want) || !slices.Equal(chart.Notes, []string{"A note."}) {
		t.Errorf("got %+v, %v", chart, err)
	}
	for _, table := range []string{"a\tours\t4\t1\t2", heading + "a ours 4 1 2", heading + "a\tours\t4%\t1\t2", heading + "a\tours\t4\t1\t0"} {
		if _, err := speedChart(table); err == nil {
			t.Errorf("%q was drawn", table)
		}
	}
}
