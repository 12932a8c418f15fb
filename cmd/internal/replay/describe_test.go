package replay_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// faces returns a frame as rows with spaces between them.
func faces(g *replay.Game, frame int) string {
	var b strings.Builder
	for c := range g.Size().All() {
		if c.X == 0 && c.Y > 0 {
			b.WriteByte(' ')
		}
		b.WriteByte(byte(g.Face(frame, c)))
	}
	return b.String()
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestFrames(t *testing.T) {
	for _, c := range []struct {
		name, board, clicks string
		frames              []string
	}{
		{"a win flags every mine", replaytest.Toss, replaytest.TossWon,
			[]string{"HHHHH HHHHH", "001HH 001HH", "001H1 001HH", "001H1 001H1", "001F1 00111"}},
		{"a loss shows the mines", "..*.* .....", "0,0 2,0", []string{"HHHHH HHHHH", "01HHH 01HHH", "01XHM 01HHH"}},
		{"a proved mine is flagged before any one number needs it", replaytest.Pattern, "0,0 2,2",
			[]string{"HHHH HHHH HHHH", "01HH 01FH 01HH", "01HH 01FH 012M"}},
		{"a wrong flag stops the flood", replaytest.Toss, "F1,0 F1,1 0,0 F1,0 1,0",
			[]string{"HHHHH HHHHH", "HFHHH HHHHH", "HFHHH HFHHH", "0FHHH 0FHHH", "0HHHH 0FHHH", "001MH 0W1HH"}},
		{"a player who flags sees no other flags", replaytest.Pattern, "0,0 2,2 F2,1 C1,1 C1,1",
			[]string{"HHHH HHHH HHHH", "01HH 01HH 01HH", "01HH 01HH 012H", "01HH 01FH 012H", "011H 01FH 012H", "011H 01FH 012M"}},
		{"a chord loses on the mine that it hits", replaytest.Toss, "0,0 F3,1 C2,0",
			[]string{"HHHHH HHHHH", "001HH 001HH", "001HH 001FH", "001XH 001WH"}},
		{"no click", replaytest.Toss, "", []string{"HHHMH HHHHH"}},
	} {
		g := replaytest.Clicked(t, c.board, c.clicks)
		var got []string
		for frame := range g.End() + 1 {
			got = append(got, faces(g, frame))
		}
		if !slices.Equal(got, c.frames) {
			t.Errorf("%s: frames %q, want %q", c.name, got, c.frames)
		}
	}
}

func TestGivenMovesAreNoPartOfTheReplay(t *testing.T) {
	game := replaytest.Load(t, replaytest.Toss)
	if err := game.Reach(replaytest.Click(t, replaytest.Toss, "0,0 4,0 4,1").Position()); err != nil {
		t.Fatal(err)
	}
	game.Reveal(engine.Cell{X: 3, Y: 1})
	g := replaytest.Describe(t, replay.Record{Game: game}, "greedy")
	if g.End() != 1 || faces(g, 0) != "001H1 001H1" || g.Verdicts[0].Kind != solver.Guessed {
		t.Errorf("got %+v from %s, want only the guess", g.Verdicts, faces(g, 0))
	}
}

// The engine, playing the moves one by one, and a fresh analysis of each position are the oracle.
func TestFramesAgreeWithTheEngineAndTheAnalysis(t *testing.T) {
	spec, err := solver.Parse("greedy")
	if err != nil {
		t.Fatal(err)
	}
	analyst := spec.New()
	for index := range uint64(40) {
		g := replaytest.Played(t, []string{"naive", "greedy"}[index%2], engine.Size{Width: 9, Height: 7, Mines: 11}, index)
		var board engine.Game
		if err := board.Load(g.Layout, g.Rule); err != nil {
			t.Fatal(err)
		}
		board.Reveal(g.Verdicts[0].Cell)
		survival := 1.0
		for frame := 1; frame < g.End(); frame++ {
			analysis, err := analyst.Analyze(t.Context(), board.Position(), solver.AnalysisOptions{OddsOnly: true})
			if err != nil {
				t.Fatal(err)
			}
			checkFrame(t, g, frame, analysis)
			if !near(g.Survival(frame), survival) {
				t.Errorf("survival is %v, want %v", g.Survival(frame), survival)
			}
			if t.Failed() {
				t.Fatalf("in frame %d of game %d: %s", frame, index, faces(g, frame))
			}
			survival *= g.Verdicts[frame].Safety
			board.Reveal(g.Verdicts[frame].Cell)
		}
		if board.State() != g.State {
			t.Errorf("game %d: its moves end %v, but it is %v", index, board.State(), g.State)
		}
	}
}

func checkFrame(t *testing.T, g *replay.Game, frame int, analysis *solver.Analysis) {
	t.Helper()
	odds, err := g.Odds(frame)
	if err != nil {
		t.Fatal(err)
	}
	move, safest := g.VerdictAt(frame), 0.0
	for i, risk := range analysis.Risk {
		c := g.Size().Cell(i)
		face, square, shown := g.Face(frame, c), analysis.Position.At(c), odds.Risk[i]
		if shown == replay.Blank {
			shown = odds.Elsewhere
		}
		switch {
		case face.IsOpen() != square.IsOpen() || face.IsOpen() && int(face-'0') != int(square):
			t.Errorf("%v shows %c, want %v", c, face, square)
		case (face == replay.Flag) != (risk == 1) && g.Face(g.End(), c) != replay.Exploded:
			t.Errorf("%v shows %c at a risk of %v", c, face, risk)
		case face == replay.Hidden && !near(shown, risk):
			t.Errorf("%v shows a risk of %v, want %v", c, shown, risk)
		case c == move.Cell && !near(move.Safety, 1-risk):
			t.Errorf("the move is %v safe at a risk of %v", move.Safety, risk)
		case face == replay.Hidden:
			safest = max(safest, 1-risk)
		}
	}
	if move.Risky() && !near(move.Safest, safest) {
		t.Errorf("the safest cell is %v safe, want %v", move.Safest, safest)
	}
}

func TestNoOddsBeforeTheFirstClickOrAtTheEnd(t *testing.T) {
	g := replaytest.Clicked(t, replaytest.Toss, replaytest.TossLost)
	for _, frame := range []int{0, g.End()} {
		if odds, err := g.Odds(frame); odds != nil || err != nil {
			t.Errorf("frame %d has odds %+v, error %v", frame, odds, err)
		}
	}
}

func TestDescribeStopsWhenCancelled(t *testing.T) {
	spec, err := solver.Parse("greedy")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	explained := 0
	record := replay.Record{Game: replaytest.Click(t, replaytest.Toss, replaytest.TossWon)}
	_, err = replay.Describe(ctx, record, spec, func(moves int) {
		explained = moves
		cancel()
	})
	if !errors.Is(err, context.Canceled) || explained != 1 {
		t.Errorf("got error %v after %d moves, want it cancelled after one", err, explained)
	}
}

func TestTally(t *testing.T) {
	var tally replay.Tally
	for _, clicks := range []string{replaytest.TossWon, replaytest.TossLost, "0,0 3,0", "0,0"} {
		tally.Merge(replaytest.Clicked(t, replaytest.Toss, clicks).Tally())
	}
	tally.Merge(replaytest.Clicked(t, replaytest.Pattern, "0,0 2,1").Tally())
	got := []int{tally.Games, tally.Wins, tally.Losses, tally.LostToBlunders, tally.Certain, tally.Guesses, tally.Blunders}
	if want := []int{5, 1, 3, 1, 4, 3, 1}; !slices.Equal(got, want) {
		t.Errorf("counts %v, want %v", got, want)
	}
	// Three coin tosses hit two mines, and a click on a proved mine is no matter of luck.
	if !near(tally.Luck(), -0.5) || !near(tally.LuckDeviation(), math.Sqrt(0.75)) {
		t.Errorf("luck %v ± %v, want -0.5 ± √0.75", tally.Luck(), tally.LuckDeviation())
	}
}

func TestLuckAveragesZero(t *testing.T) {
	var tally replay.Tally
	for index := range uint64(400) {
		tally.Merge(replaytest.Played(t, "naive", engine.Size{Width: 6, Height: 6, Mines: 7}, index).Tally())
	}
	if tally.Losses < 100 || math.Abs(tally.Luck()) > 4*tally.LuckDeviation() {
		t.Errorf("luck is %v ± %v over %d losses", tally.Luck(), tally.LuckDeviation(), tally.Losses)
	}
}

func TestASolverAgreesWithItsOwnGuesses(t *testing.T) {
	for _, name := range []string{"naive", "greedy", "lookahead", "best"} {
		for index := range uint64(25) {
			g := replaytest.Played(t, name, engine.Size{Width: 10, Height: 8, Mines: 16}, index)
			for _, frame := range g.Guesses() {
				if m := g.VerdictAt(frame); m.Best.Cell != m.Cell {
					t.Fatalf("%s, game %d: it opens %v, but advises %v", name, index, m.Cell, m.Best.Cell)
				}
			}
		}
	}
}

func TestOddsOnANoGuessBoardAreNotExact(t *testing.T) {
	game := replaytest.Click(t, replaytest.Pattern, "0,0 2,2 3,2")
	game.MarkNoGuess()
	g := replaytest.Describe(t, replay.Record{Game: game, Rollouts: 8}, "best")
	odds, err := g.Odds(2)
	if certain, risk := g.Verdicts[1], g.Verdicts[2]; err != nil || odds.Exact || !certain.Exact || risk.Exact || !strings.Contains(risk.Reason, "even deal") {
		t.Errorf("got %+v, then %+v, with the odds %+v (%v)", certain, risk, odds, err)
	}
}
