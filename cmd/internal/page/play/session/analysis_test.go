package session

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
)

func TestAnalyze(t *testing.T) {
	c := start(t, smallBoard(t))
	analyze := func(query, text string) analysisView {
		return decode[analysisView](t, c.must("POST", "/api/analyze"+query, text))
	}
	warns := func(v analysisView, words string) bool { return strings.Contains(strings.Join(v.Warnings, " "), words) }
	got := analyze("", "5x4x2\n00000\n11111\nHHHHH\nHHHHH\n")
	if *got.Layouts != "2" || !got.Exact || got.Risk[1][0] != nil || *got.Risk[2][0] != 0.5 || *got.Risk[2][2] != 0 || *got.Best.Safety != 1 {
		t.Errorf("got %+v", got)
	}
	if got := analyze("", "3x1x1\n1H0\n"); got.Impossible == nil || len(got.Impossible.Numbers) != 2 || got.Best != nil {
		t.Errorf("an impossible position gives %+v", got)
	}
	if got := analyze("", "3x1x1\n1HF\n"); got.Impossible != nil || !slices.Equal(got.Flags.Wrong, []engine.Cell{{X: 2}}) {
		t.Errorf("a wrong flag gives %+v", got)
	}
	if got := analyze("?trust_flags=true", "3x1x1\n1HF\n"); got.Impossible == nil || !warns(got, "flag") {
		t.Errorf("a wrong flag that is trusted gives %+v", got)
	}
	const flagged = "3x1x1\nF1H\n"
	if got := analyze("", flagged); *got.Risk[0][2] != 0.5 || len(got.Flags.Unproved) != 1 {
		t.Errorf("an unproved flag gives %+v", got)
	}
	if got := analyze("?trust_flags=true", flagged); *got.Risk[0][2] != 0 || !warns(got, "rests on the flags") {
		t.Errorf("a trusted flag gives %+v", got)
	}
	if got := analyze("?ignore_flags=true", flagged); *got.Risk[0][2] != 0.5 || got.Rows[0] != "F1H" || len(got.Warnings) > 0 {
		t.Errorf("an ignored flag gives %+v", got)
	}
	if got := analyze("", "1H\nHH\n"); got.Exact || got.Best == nil || !warns(got, "total") {
		t.Errorf("a position with no total gives %+v", got)
	}
	if got := analyze("", "3x3x1 0,0 000010000"); *got.Best.Safety == 1 {
		t.Errorf("a first click on mines that are already laid is called safe: %+v", got)
	}
	if got := analyze("?mines=1", "1H\nHH\n"); *got.Layouts != "3" || !got.Exact {
		t.Errorf("a position with its total apart gives %+v", got)
	}
}

func TestLinkGivesTheSameAnswer(t *testing.T) {
	c := start(t, smallBoard(t))
	for query, text := range map[string]string{
		"":                         "1FH\nHHH\nHHH\n# no-guess\n# warning: It was cut & pasted.\n",
		"trust_flags=true":         "3x3x2\n1FH\nHHH\nHHH\n",
		"open_edges=left,top":      "1FH\nHHH\nHHH\n",
		"first_click=xp&start=1,0": "3x3x2\nH1H\nHHH\nHHH\n",
	} {
		want := c.must("POST", "/api/analyze?"+query, text)
		if got := c.must("POST", "/api/analyze", "?"+decode[analysisView](t, want).Link); got != want {
			t.Errorf("%q with %q gives\n%s\nbut its link gives\n%s", text, query, want, got)
		}
	}
}

// The games have wrong flags planted in them, and are sent without their total.
func TestNoCellCalledSafeIsAMine(t *testing.T) {
	c, size, safe := start(t, smallBoard(t)), engine.Size{Width: 7, Height: 6, Mines: 8}, 0
	for seed := range uint64(100) {
		random, game := rand.New(rand.NewPCG(seed, 0)), new(engine.Game)
		if err := game.Deal(size, engine.Opening, seed, 0); err != nil {
			t.Fatal(err)
		}
		game.Reveal(size.Cell(random.IntN(size.Cells())))
		for range 8 {
			game.Flag(size.Cell(random.IntN(size.Cells())))
		}
		text := "7x6\n" + strings.Join(game.Position().Rows(), "\n")
		got := decode[analysisView](t, c.must("POST", "/api/analyze?odds_only=true", text))
		safe += len(got.Safe)
		if slices.ContainsFunc(slices.Concat(got.Safe, got.Flags.Wrong), game.Layout().IsMine) {
			t.Fatalf("seed %d: a mine is among the safe cells %v of\n%s", seed, got.Safe, text)
		}
	}
	if safe == 0 {
		t.Error("no cell was called safe")
	}
}
