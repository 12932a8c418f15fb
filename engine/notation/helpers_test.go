package notation_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

func read(t testing.TB, text string, with ...notation.Option) *notation.Document {
	t.Helper()
	d, err := notation.Read(strings.NewReader(text), with...)
	if err != nil {
		t.Fatalf("reading %.300q: %v", text, err)
	}
	return d
}

func readAll(text string, with ...notation.Option) (all []*notation.Document, err error) {
	err = notation.Scan(strings.NewReader(text), func(d *notation.Document) error {
		all = append(all, d)
		return nil
	}, with...)
	return all, err
}

func write(t testing.TB, d *notation.Document, format notation.Format) string {
	t.Helper()
	var text strings.Builder
	if _, err := notation.Write(&text, d, format); err != nil {
		t.Fatalf("writing %s: %v", format, err)
	}
	return text.String()
}

// convert writes a document and reads it back.
func convert(t testing.TB, d *notation.Document, format notation.Format) *notation.Document {
	t.Helper()
	text := write(t, d, format)
	again := read(t, text, notation.WithMines(d.Position.Size.Mines))
	if again.Format != format {
		t.Fatalf("%s reads back as %s:\n%s", format, again.Format, text)
	}
	return again
}

// playOut returns the game at the end of a replay.
func playOut(t testing.TB, d *notation.Document) *engine.Game {
	t.Helper()
	g, err := d.NewGame(engine.Safe)
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range d.Game.Actions() {
		g.Do(action)
	}
	return g
}

func checkRefused(t *testing.T, text, want string, with ...notation.Option) {
	t.Helper()
	if _, err := readAll(text, with...); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("reading %.200q:\n got %v\nwant %s", text, err, want)
	}
}

// describe returns all that a document says of its board, to compare two by.
func describe(d *notation.Document) string {
	text := fmt.Sprintf("%s %v", d.Format, strings.Fields(d.Position.String()))
	if d.Layout != nil {
		text += fmt.Sprint(" mines ", d.Layout.Mines())
	}
	if d.Start != nil {
		text += fmt.Sprint(" start ", d.Start)
	}
	if len(d.Warnings) > 0 {
		text += fmt.Sprint(" warnings ", d.Warnings)
	}
	return text
}

func listLine(t testing.TB, layout *engine.Layout, start engine.Cell) string {
	return write(t, &notation.Document{Layout: layout, Start: &start}, notation.BoardList)
}
