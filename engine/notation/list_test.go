package notation_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

func readList(t testing.TB, text string) *notation.List {
	t.Helper()
	list, err := notation.ReadList(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func dealtList(t testing.TB, games int, sizes ...engine.Size) (text []byte) {
	var g engine.Game
	for i := range games {
		if err := g.Deal(sizes[i%len(sizes)], engine.Safe, 1, uint64(i)); err != nil {
			t.Fatal(err)
		}
		start := g.Size().Cell(i % g.Size().Cells())
		g.Reveal(start)
		text = append(text, listLine(t, g.Layout(), start)...)
	}
	return text
}

func TestListRoundTrips(t *testing.T) {
	want := dealtList(t, 90, engine.Size{Width: 300, Height: 301, Mines: 9000}, engine.Beginner, engine.Expert)
	list, layout := readList(t, string(want)), new(engine.Layout)
	var got []byte
	for i := range list.Len() {
		start, _ := list.Start(i)
		got = append(got, listLine(t, list.Layout(i, layout), start)...)
	}
	if !bytes.Equal(got, want) {
		t.Error("the list changed")
	}
	if allocations := testing.AllocsPerRun(10, func() { list.Layout(2, layout) }); allocations != 0 {
		t.Errorf("unpacking a board allocates %v times", allocations)
	}
}

func TestListTakesEveryFormatWithMines(t *testing.T) {
	for _, sample := range textSamples {
		list, err := notation.ReadList(strings.NewReader(sample.text))
		if !strings.Contains(sample.want, withMines) {
			if !errors.Is(err, notation.ErrNoLayout) {
				t.Errorf("%q: got error %v", sample.text, err)
			}
			continue
		}
		_, has := list.Start(0)
		if list.Len() != 1 || fmt.Sprint(" mines ", list.Layout(0, nil).Mines()) != withMines || has != strings.Contains(sample.want, "start") {
			t.Errorf("%q is misread", sample.text)
		}
	}
	for _, text := range []string{"?b=43&m=408\nNext:\n?b=1", "04 03 00 01 02 00\nNext:\n09 09\n00 00", sampleEVFS()} {
		if list := readList(t, text); list.Len() != 2 {
			t.Errorf("%q holds %d boards", text, list.Len())
		}
	}
}

func TestListKeepsTheFirstWarnings(t *testing.T) {
	list := readList(t, "?b=43&m=408\n"+strings.Repeat("?b=43&m=4\n", 30))
	if len(list.Warnings) != 10 || !strings.HasPrefix(list.Warnings[0], "game 1: the link's m has 1 of 3 digits") {
		t.Errorf("got %q", list.Warnings)
	}
}

func TestDigest(t *testing.T) {
	const frozen = "942c179ce5f43405"
	for text, same := range map[string]bool{
		"4x3x2 0,0 001000000001": true, "# mine\r\n4 x 3 x 2  0,0  0010 0000 0001\r\n": true, sampleSave: true,
		"4x3x2 0,1 001000000001": false, "3x4x2 0,0 001000000001": false, "4x3x2 0,0 001000000010": false, "?b=43&m=408": false,
	} {
		if got := readList(t, text).Digest(); (got == frozen) != same {
			t.Errorf("%q has digest %s", text, got)
		}
	}
}

func BenchmarkReadList(b *testing.B) {
	text := string(dealtList(b, 10_000, engine.Expert))
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		readList(b, text)
	}
}

func TestAListKeepsItsRuleAndItsNoGuessMark(t *testing.T) {
	const opens, showsOne = "4x3x2 0,0 001000000001", "4x3x2 1,0 001000000001"
	for text, want := range map[string]string{
		opens:                         "safe <nil>",
		opens + " # first click xp":   "xp <nil>",
		opens + " # no-guess uniform": "opening <nil>",
		opens + " # first click safe # no-guess repaired":                  "safe <nil>",
		opens + " # no-guess uniform\n" + showsOne + " # no-guess uniform": "safe <nil>", // an old list, which names no rule
		opens + " # first click none\n" + opens:                            "safe the boards were dealt under different first-click rules",
	} {
		if got := fmt.Sprint(readList(t, text).Rule()); got != want {
			t.Errorf("%q has the rule %s, want %s", text, got, want)
		}
		all, _ := readAll(text)
		again := ""
		for _, d := range all {
			again += write(t, d, notation.BoardList)
		}
		if again != text+"\n" {
			t.Errorf("%q is written as %q", text, again)
		}
	}
}
