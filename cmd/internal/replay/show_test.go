package replay_test

import (
	"slices"
	"testing"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

func TestStops(t *testing.T) {
	show := replay.NewShow("", replaytest.Clicked(t, replaytest.Toss, replaytest.TossWon))
	got := []int{show.Last(), show.NextStop(0), show.NextStop(3), show.PreviousStop(4), show.PreviousStop(3)}
	if want := []int{4, 3, 4, 3, 0}; !slices.Equal(got, want) || !slices.Equal(show.Stops(), []int{3}) {
		t.Errorf("got %v with stops %v, want %v with a stop at 3", got, show.Stops(), want)
	}
}

func TestWhereGamesPart(t *testing.T) {
	for other, want := range map[string]string{
		"0,0 4,1 4,0 3,1":   "They never part: every guess is the same.",
		replaytest.TossLost: "They part where human opens 3,1 (move 4, 50.0% safe), and human opens 3,0 (move 4, 50.0% safe).",
		"0,0 3,0":           "They part where human opens 4,0 (move 2, 100% safe), and human opens 3,0 (move 2, 50.0% safe).",
		"0,0":               "They part where human opens 4,0 (move 2, 100% safe), and human stops.",
	} {
		show := replay.NewShow("", replaytest.Clicked(t, replaytest.Toss, replaytest.TossWon), replaytest.Clicked(t, replaytest.Toss, other))
		if got := show.Difference(); got != want {
			t.Errorf("against %s: got %q, want %q", other, got, want)
		}
	}
}

func TestTwoGamesAreBothShownWhole(t *testing.T) {
	size, parted := engine.Size{Width: 8, Height: 8, Mines: 12}, 0
	for index := range uint64(60) {
		rival := []string{"naive", "lookahead"}[index%2]
		a, b := replaytest.Played(t, "greedy", size, index), replaytest.Played(t, rival, size, index)
		show := replay.NewShow("", a, b)
		for side, g := range show.Games {
			if show.Frame(0, side) != 0 || show.Frame(show.Last(), side) != g.End() {
				t.Fatalf("game %d: %s is not shown from start to end", index, g.Player)
			}
			for step := range show.Last() {
				frame := show.Frame(step, side)
				if by := show.Frame(step+1, side) - frame; by < 0 || by > 1 || by == 1 && g.Verdicts[frame].Risky() && !show.IsStop(step) {
					t.Fatalf("game %d: %s skips a move or a pause at step %d", index, g.Player, step)
				}
			}
		}
		if show.Parting == replay.Never {
			if faces(a, a.End()) != faces(b, b.End()) {
				t.Errorf("game %d: they never part, but end differently", index)
			}
			continue
		}
		parted++
		i, j := show.Frame(show.Parting, 0), show.Frame(show.Parting, 1)
		if rival == "lookahead" && (faces(a, i) != faces(b, j) || a.Verdicts[i].Cell == b.Verdicts[j].Cell) && a.Verdicts[i].Kind == solver.Guessed && b.Verdicts[j].Kind == solver.Guessed {
			t.Errorf("game %d: the parting is not two choices in one position", index)
		}
	}
	if parted < 10 {
		t.Errorf("only %d pairs of games part", parted)
	}
}
