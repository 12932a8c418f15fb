package commands

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// account is what one command says of one guess.
type account struct {
	X, Y   int
	Safety float64
	Toss   bool
}

type narrated struct {
	Verdict string
	Moves   []account
}

func (n narrated) guesses() []account {
	return slices.DeleteFunc(n.Moves, func(a account) bool { return a.Safety == 1 })
}

func TestARunAReplayAReviewAndAnAnalysisAgreeOnEveryGuess(t *testing.T) {
	t.Chdir(t.TempDir())
	const games = 40
	fiftyFifties := 0
	for i, name := range []string{"naive", "greedy", "lookahead", "best"} {
		spec, err := solver.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		rule := []engine.Rule{engine.Opening, engine.Safe}[i/3]
		boards := sim.Boards{Size: engine.Size{Width: 12, Height: 5, Mines: 13}, Rule: rule, Seed: uint64(1_000_000 + i)}
		job, player := sim.Job{Boards: boards, Entrants: []sim.Entrant{sim.Builtin(spec)}, Games: games}, spec.New()
		if err := job.Each(t.Context(), func(row []results.Game) error {
			fiftyFifties += checkAgreement(t, name, player, boards, row[0])
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	if fiftyFifties < games/2 {
		t.Errorf("the games had only %d forced 50/50s", fiftyFifties)
	}
}

// checkAgreement compares the accounts of one game of a run, and returns how many forced 50/50s it had.
func checkAgreement(t *testing.T, name string, player *solver.Solver, boards sim.Boards, result results.Game) (fiftyFifties int) {
	game, err := boards.Replay(player, result)
	if err != nil {
		t.Fatal(err)
	}
	watch := fmt.Sprintf("watch --solver %s --board %v --first-click %v --seed %d --game %d", name, boards.Size, boards.Rule, boards.Seed, result.Index)
	var watched narrated
	decode(t, "", watch, &watched)
	if said := strings.Contains(watched.Verdict, "50/50"); said != (result.Outcome == results.LostForced) {
		t.Errorf("%s: the run says %v, and the replay %q", watch, result.Outcome, watched.Verdict)
	}

	var saved bytes.Buffer
	if _, err := notation.Write(&saved, &notation.Document{Game: game}, notation.Save); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile("game.json", saved.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	var reviewed struct{ Games []narrated }
	decode(t, "", "review --solver greedy game.json", &reviewed)

	var again engine.Game
	boards.Setup(&again, result.Index)
	run := accountsOf(player.Guesses())
	for source, got := range map[string][]account{
		"replay": watched.guesses(), "review": reviewed.Games[0].guesses(), "analysis": analysed(t, &again, game.Moves(), run),
	} {
		same := func(a, b account) bool {
			return a.X == b.X && a.Y == b.Y && a.Toss == b.Toss && math.Abs(a.Safety-b.Safety) < 1e-9
		}
		if !slices.EqualFunc(got, run, same) {
			t.Errorf("%s: the %s has %v, and the run %v", watch, source, got, run)
		}
	}
	return len(slices.DeleteFunc(run, func(a account) bool { return !a.Toss }))
}

func accountsOf(guesses []solver.Verdict) (accounts []account) {
	for _, g := range guesses {
		accounts = append(accounts, account{g.Cell.X, g.Cell.Y, g.Safety, g.FiftyFifty})
	}
	return accounts
}

// analysed makes the moves on an untouched game, and analyses the position before each that the run calls a guess.
func analysed(t *testing.T, game *engine.Game, moves []engine.Cell, run []account) (guesses []account) {
	for _, c := range moves {
		if !slices.ContainsFunc(run, func(a account) bool { return a.X == c.X && a.Y == c.Y }) {
			game.Reveal(c)
			continue
		}
		var a struct {
			Risk         [][]float64     `json:"mine_probability"`
			FiftyFifties [][]engine.Cell `json:"fifty_fifties"`
		}
		decode(t, game.Position().String(), "analyze --solver greedy -", &a)
		guesses = append(guesses, account{c.X, c.Y, 1 - a.Risk[c.Y][c.X], slices.Contains(slices.Concat(a.FiftyFifties...), c)})
		game.Reveal(c)
	}
	return guesses
}

func decode(t *testing.T, stdin, line string, into any) {
	t.Helper()
	end := clitest.Try(t, stdin, line+" --json")
	if err := json.Unmarshal([]byte(end.Stdout), into); err != nil {
		t.Fatalf("solve %s: %v: %+v", line, err, end)
	}
}
