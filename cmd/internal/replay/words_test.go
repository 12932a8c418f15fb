package replay_test

import (
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

func TestOutcomeAndVerdict(t *testing.T) {
	for _, c := range []struct{ board, clicks, outcome, verdict string }{
		{replaytest.Pattern, replaytest.PatternWon, "Won in 5 moves", "No move was a guess."},
		{replaytest.Toss, replaytest.TossWon, "Won in 4 moves", "It took one guess, which was 50.0% safe."},
		{replaytest.Toss, replaytest.TossLost, "Lost on move 4, at 3,0", "The guess was forced: a 50/50"},
		{replaytest.Toss, "0,0 3,0", "Lost on move 2, at 3,0", "The guess was forced: a 50/50"},
		{replaytest.Toss, "0,0", "Stopped after 1 move", "No move was a guess."},
		{replaytest.Pattern, "0,0 2,1", "Lost on move 2, at 2,1", "not forced: it was a proved mine, while 2,"},
		{replaytest.Toss, "3,0", "Lost on move 1, at 3,0", "it was the first click, and 90.0% safe"},
		{"..... .*... ..... ...** .....", "0,0 1,1", "Lost on move 2, at 1,1", "no cell was proved safe. This one was 66.7% safe; lookahead would have opened"},
	} {
		g := replaytest.Clicked(t, c.board, c.clicks)
		if g.Outcome() != c.outcome || !strings.Contains(g.Summary(), c.verdict) {
			t.Errorf("%s: got %q and %q, want %q and %q", c.clicks, g.Outcome(), g.Summary(), c.outcome, c.verdict)
		}
	}
}

func TestAJudgeThatMissesTheSafeCellCallsNoGuessSafe(t *testing.T) {
	blunder := replay.Verdict{Verdict: solver.Verdict{Kind: solver.Blunder, Safest: 1, Best: &solver.Advice{Kind: solver.Guessed, Safety: 0.8}}}
	if got, want := blunder.Advice(), "another cell was proved safe"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHeadlineLabelsAnEstimate(t *testing.T) {
	m := replay.Verdict{Verdict: solver.Verdict{Cell: engine.Cell{X: 4, Y: 5}, Kind: solver.Guessed, Safety: 0.875}}
	if got, want := m.Headline(), "Guess at 4,5: about 87.5% safe"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
