package notation_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

// publicData holds other people's files, which are not part of the project.
const publicData = "../../../shared/data"

// publicTable returns the rows of a table of expected values, each by the names of its columns.
func publicTable(t *testing.T, name string) (rows []map[string]string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(publicData, name))
	if err != nil {
		t.Skipf("the public test files are not beside the checkout: %v", err)
	}
	reader := csv.NewReader(bytes.NewReader(data))
	reader.Comma, reader.FieldsPerRecord = '\t', -1
	records, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, value := range record {
			row[records[0][i]] = value
		}
		rows = append(rows, row)
	}
	return rows
}

func publicFile(t *testing.T, row map[string]string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(publicData, row["file"]))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func checkColumns(t *testing.T, row map[string]string, d *notation.Document, got map[string]any) {
	t.Helper()
	size := d.Position.Size
	got["width"], got["height"], got["mines"] = size.Width, size.Height, size.Mines
	for column, value := range got {
		if fmt.Sprint(value) != row[column] {
			t.Errorf("%s: %s is %v, want %s", row["file"], column, value, row[column])
		}
	}
	if len(d.Warnings) > 0 {
		t.Errorf("%s: warnings %q", row["file"], d.Warnings)
	}
}

func TestPublicBoardsAndReplays(t *testing.T) {
	for _, row := range publicTable(t, "expected-replays.tsv") {
		d, err := notation.Read(bytes.NewReader([]byte(publicFile(t, row))))
		if err != nil {
			t.Errorf("%s: %v", row["file"], err)
			continue
		}
		got := map[string]any{"3bv": d.Layout.BBBV()}
		if row["result"] != "" {
			g := playOut(t, d)
			got["result"], got["first_open_xy"] = g.State(), d.Start
			got["last_button_event_ms"] = d.Replay.Duration.Milliseconds()
			if d.Format == notation.EVF { // its clock starts a little after its first event, and it states the time
				delete(got, "last_button_event_ms")
				if last := d.Game.Actions()[d.Game.Clicks()-1]; last.Time != d.Replay.Duration {
					t.Errorf("%s: the last click is at %v, but the game took %v", row["file"], last.Time, d.Replay.Duration)
				}
			}
			if g.State() == engine.Won {
				got["cells_open_at_win"] = g.OpenCount()
			}
			checkKeepsEveryClick(t, d)
		}
		checkColumns(t, row, d, got)
	}
}

func TestPublicPositions(t *testing.T) {
	for _, row := range publicTable(t, "expected-positions.tsv") {
		var with []notation.Option
		if filepath.Ext(row["file"]) != ".mine" {
			mines, _ := strconv.Atoi(row["mines"])
			with = append(with, notation.WithMines(mines))
		}
		d, hidden := read(t, publicFile(t, row), with...), 0
		for _, s := range d.Position.Squares {
			if s == engine.Hidden {
				hidden++
			}
		}
		checkColumns(t, row, d, map[string]any{"hidden_unflagged": hidden})
	}
}

// A replay cut anywhere before the end of its game must get an error or a warning.
func TestPublicReplaysCutShort(t *testing.T) {
	for _, row := range publicTable(t, "expected-replays.tsv") {
		if row["result"] == "" {
			continue
		}
		whole := publicFile(t, row)
		want := read(t, whole)
		for _, length := range []int{1, 3, 7, 20, 50, 100, 300, 700, len(whole) / 2, len(whole) - 200, len(whole) - 9} {
			if length < 0 || length >= len(whole) {
				continue
			}
			d, err := notation.Read(bytes.NewReader([]byte(whole[:length])))
			if err == nil && len(d.Warnings) == 0 && (d.Replay == nil || d.Position.String() != want.Position.String()) {
				t.Errorf("%s: its first %d bytes read as another game, with no message", row["file"], length)
			}
		}
	}
}
