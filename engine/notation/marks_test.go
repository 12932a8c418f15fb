package notation_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

// marksOf describes a position with all that qualifies it.
func marksOf(d *notation.Document) string {
	p := d.Position
	return fmt.Sprint(strings.Fields(p.String()), p.OpenEdges, p.FirstClick, d.Rule, d.NoGuess, d.TrustFlags, d.IgnoreFlags, d.Caveats)
}

func TestMarksTravelInTextsAndLinks(t *testing.T) {
	const rows, link = "\n01FH\n012H\n001H\n", "?analysis=aeadaaacc2SclSclS"
	const linkWithNoTotal = "?analysis=aeadaaaac2SclSclS&total_known=false"
	for _, test := range []struct{ text, link, json string }{
		{"4x3" + rows, linkWithNoTotal, `"board": "4x3"`},
		{"4x3" + rows + "# open edges top,right\n", linkWithNoTotal + "&open_edges=top,right", `"open_edges": ["right", "top"]`},
		{"4x3x2" + rows + "# first click xp 1,0\n", link + "&first_click=xp&start=1,0", `"mines": 2, "first_click": "xp", "start": [1, 0]`},
		{"4x3x2" + rows + "# no-guess\n# trust flags\n", link + "&no_guess=true&trust_flags=true", `"mines": 2, "no_guess": true, "trust_flags": true`},
		{"4x3x2" + rows + "# ignore flags\n", link + "&ignore_flags=true", `"board": "4x3x2", "ignore_flags": true`},
		{"4x3x2" + rows + "# warning: 2,0 & 3,0: unclear\n", link + "&warning=2%2C0+%26+3%2C0%3A+unclear", ""},
	} {
		d := read(t, test.text, notation.AllowUnknownTotal())
		if got := write(t, d, notation.Mine) + write(t, d, notation.AnalysisLink); got != test.text+test.link+"\n" {
			t.Errorf("%q is written as %q", test.text, got)
		}
		others := []string{"See https://example.org/" + test.link + "\nThanks"}
		if test.json != "" {
			others = append(others, `{"rows": ["01FH", "012H", "001H"], `+test.json+"}")
		}
		for _, other := range others {
			if got := marksOf(read(t, other, notation.AllowUnknownTotal())); got != marksOf(d) {
				t.Errorf("%q reads as %s, want %s", other, got, marksOf(d))
			}
		}
		if lost, _ := notation.Write(io.Discard, d, notation.Minesweepr); strings.Contains(test.text, "#") && len(lost) == 0 {
			t.Errorf("%q loses its mark without a word", test.text)
		}
	}
	checkRefused(t, "4x3"+rows+"# open edges top,up", `line 5: "up" is not an edge`)
	checkRefused(t, link+"&open_edges=up", `"up" is not an edge`)
	if d := read(t, "4x3x2"+rows+"# first click was lucky\n# no guess helps"); d.Rule != nil || d.NoGuess {
		t.Errorf("a comment is taken for a mark: %s", marksOf(d))
	}
}

func TestAnUnknownTotalIsAnErrorUnlessAllowed(t *testing.T) {
	for _, text := range []string{"2x1\n1H", "1H", `{"board": "1x"}`, "?w=2&h=1&board=1x", "?analysis=acabaaaalS&total_known=false"} {
		if _, err := notation.Read(strings.NewReader(text)); !errors.Is(err, notation.ErrNoMineTotal) {
			t.Errorf("%q: got error %v", text, err)
		}
		for want, option := range map[string]notation.Option{
			"2x1 1H none": notation.AllowUnknownTotal(), "2x1x1 1H none": notation.WithMines(1), "2x1 1H left": notation.WithOpenEdges(engine.Left),
		} {
			if d := read(t, text, option); fmt.Sprint(gridOf(d), " ", d.Position.OpenEdges) != want || d.Warnings != nil {
				t.Errorf("%q reads as %s, with warnings %q; want %s", text, marksOf(d), d.Warnings, want)
			}
		}
	}
}
