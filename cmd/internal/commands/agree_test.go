package commands

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/page/play/session"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/sim/positions"
	"github.com/sapper/sapper/solver"
)

// account is what one command or route says of one action. No budget may change any of it.
type account struct {
	Safety                      float64
	Exact, Blunder, Toss, Early bool
}

func (a account) agrees(v solver.Verdict) bool {
	want := account{a.Safety, v.Exact, v.Kind == solver.Blunder, v.FiftyFifty, v.Early}
	return a == want && math.Abs(a.Safety-v.Safety) < 1e-9
}

type judgedGame struct {
	Moves []struct {
		account
		Action int
		Chord  *account
	}
}

// careless mostly plays well, but also guesses, flags and chords at random. The position decides how, so a game repeats.
type careless struct{}

func (careless) Play(game engine.View) error {
	var odds solver.Odds
	game.Reveal(engine.Cell{})
	r := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(game.Position().String()))), 0))
	for game.State() == engine.Playing {
		if err := odds.Load(game.Position(), game.Rule()); err != nil {
			return err
		}
		action := engine.Action{Kind: engine.ActionKind(r.IntN(4)), Cell: game.Size().Cell(r.IntN(game.Size().Cells()))}
		if risk := odds.Risk(action.Cell); action.Kind == engine.Flag && risk < 0.3 || action.Kind == engine.Open && risk > 0 && r.IntN(12) > 0 {
			continue
		}
		game.Do(action)
	}
	return nil
}

func TestEveryCommandAndRouteGivesTheSameVerdict(t *testing.T) {
	t.Chdir(t.TempDir())
	entrants := []sim.Entrant{{Name: "careless", New: func(context.Context) (solver.Player, error) { return careless{}, nil }}}
	for _, name := range []string{"naive", "greedy", "best"} {
		spec, err := solver.Parse(name)
		must(t, err)
		entrants = append(entrants, sim.Builtin(spec))
	}
	seen := map[string]int{}
	for i, entrant := range entrants {
		boards := sim.Boards{Size: engine.Size{Width: 9, Height: 4, Mines: 7}, Rule: engine.Opening, Seed: uint64(1_000_000 + i)}
		job := sim.Job{Boards: boards, Entrants: []sim.Entrant{entrant}, Games: []uint64{150, 30, 30, 10}[i]}
		player, err := entrant.New(t.Context())
		must(t, err)
		must(t, job.Each(t.Context(), func(row []results.Game) error {
			game, err := boards.Replay(player, row[0])
			must(t, err)
			for _, v := range checkAgreement(t, game, row[0]) {
				seen[fmt.Sprint(v.Action.Kind, " ", v.Kind, " ", v.FiftyFifty, " ", v.Early)]++
			}
			return nil
		}))
	}
	for _, kind := range []string{"open guess true false", "open guess false true", "open blunder false false", "chord blunder false false", "chord guess false false"} {
		if seen[kind] == 0 {
			t.Errorf("no game had an action of the kind %q, only %v", kind, seen)
		}
	}
}

// checkAgreement holds each account of one game to the verdicts that Judge gives one position at a time. It returns
// those on the risks.
func checkAgreement(t *testing.T, game *engine.Game, run results.Game) (risks []solver.Verdict) {
	saved, err := game.Save()
	must(t, err)
	must(t, os.WriteFile("game.json", saved, 0o600))
	var watched judgedGame
	var reviewed struct{ Games []judgedGame }
	decode(t, "", "watch --solver lookahead game.json", &watched)
	decode(t, "", "review --solver greedy game.json", &reviewed)

	var verdicts []solver.Verdict
	judge, blunders := quickSolver(t).New(), 0
	for i, action := range game.Actions() {
		position := game.Rewound(i).Position()
		v, err := judge.Judge(t.Context(), position, game.Rule(), action, solver.Budget{})
		must(t, err)
		if verdicts = append(verdicts, v); !v.Risky() {
			continue
		}
		if risks = append(risks, v); v.Kind == solver.Blunder {
			blunders++
		}
		if action.Kind == engine.Open {
			checkAnalysis(t, position, v)
		}
	}
	for command, judged := range map[string]judgedGame{"watch": watched, "review": reviewed.Games[0]} {
		if len(judged.Moves) != len(game.Moves()) {
			t.Fatalf("%s lists %d moves of %d, in\n%s", command, len(judged.Moves), len(game.Moves()), saved)
		}
		for _, move := range judged.Moves {
			if move.Chord != nil {
				move.account = *move.Chord
			}
			if !move.agrees(verdicts[move.Action]) {
				t.Fatalf("%s says %+v, and Judge %+v, in\n%s", command, move, verdicts[move.Action], saved)
			}
		}
	}
	if int(run.Guesses) != len(risks) || run.Refereed && int(run.Blunders) != blunders {
		t.Fatalf("the run says %+v, and Judge finds %d risks and %d blunders, in\n%s", run, len(risks), blunders, saved)
	}
	if game.State() != engine.Lost {
		return risks
	}
	fatal := risks[len(risks)-1]
	if (run.Outcome == results.LostForced) != fatal.FiftyFifty || run.Refereed && run.LostByBlunder != (fatal.Kind == solver.Blunder) {
		t.Fatalf("the run says %+v, and Judge %+v, in\n%s", run, fatal, saved)
	}
	checkPage(t, game, fatal)
	return risks
}

// quickSolver searches no endgames, which the depth of an analysis would make slow.
func quickSolver(t *testing.T) solver.Spec {
	spec, err := solver.Parse("greedy")
	must(t, err)
	return spec
}

func checkAnalysis(t *testing.T, position *engine.Position, v solver.Verdict) {
	var a struct {
		Risk         [][]float64     `json:"mine_probability"`
		FiftyFifties [][]engine.Cell `json:"fifty_fifties"`
	}
	decode(t, position.String(), "analyze --solver greedy -", &a)
	if math.Abs(1-a.Risk[v.Cell.Y][v.Cell.X]-v.Safety) > 1e-9 || slices.Contains(slices.Concat(a.FiftyFifties...), v.Cell) != v.FiftyFifty {
		t.Fatalf("analyze says %+v, and Judge %+v, in\n%v", a, v, position)
	}
}

// checkPage has the play page load a lost game, and then lose it again by making the last action itself.
func checkPage(t *testing.T, lost *engine.Game, fatal solver.Verdict) {
	page, err := session.New(t.Context(), session.Config{Size: engine.Beginner, Solver: quickSolver(t)})
	must(t, err)
	post := func(path string, body []byte) {
		if reply := page.Answer(t.Context(), session.Request{Route: "POST " + path, Body: body}); reply.Status != 200 {
			t.Fatalf("%s: %s", path, reply.Body)
		}
	}
	for _, game := range []*engine.Game{lost, lost.Rewound(len(lost.Actions()) - 1)} {
		saved, err := game.Save()
		must(t, err)
		post("/api/load", saved)
		if game != lost {
			post("/api/game", fmt.Appendf(nil, `{"action": %q, "cell": [%v]}`, fatal.Action.Kind, fatal.Action.Cell))
		}
		var shown struct{ Last account }
		must(t, json.Unmarshal(page.Answer(t.Context(), session.Request{Route: "GET /api/game"}).Body, &shown))
		if !shown.Last.agrees(fatal) {
			t.Fatalf("the page says %+v, and Judge %+v, after\n%s", shown.Last, fatal, saved)
		}
	}
}

func TestGradeGivesTheSameVerdict(t *testing.T) {
	solved := clitest.Output(t, "positions --solver naive --solved --board 6x4x6 --games 60 --seed 1000000")
	var graded struct {
		Worst []struct {
			Line    int
			Played  engine.Cell
			Verdict account
		}
	}
	decode(t, solved, "grade - --solver naive --worst 1000", &graded)
	lines, judge, kinds := bytes.Split([]byte(solved), []byte("\n")), solver.Spec{}.New(), map[solver.Kind]int{}
	for _, move := range graded.Worst {
		var line positions.Line
		must(t, line.UnmarshalJSON(lines[move.Line-1]))
		v, err := judge.Judge(t.Context(), line.Position, line.Rule, engine.Action{Cell: move.Played}, solver.Budget{Depth: solver.DepthOdds})
		must(t, err)
		if kinds[v.Kind]++; !move.Verdict.agrees(v) {
			t.Errorf("line %d: grade says %+v, and Judge %+v", move.Line, move.Verdict, v)
		}
	}
	if kinds[solver.Guessed] == 0 || kinds[solver.Blunder] == 0 {
		t.Errorf("the worst moves were only %v", kinds)
	}
}

func decode(t *testing.T, stdin, line string, into any) {
	t.Helper()
	end := clitest.Try(t, stdin, line+" --json")
	if err := json.Unmarshal([]byte(end.Stdout), into); err != nil {
		t.Fatalf("solve %s: %v: %+v", line, err, end)
	}
}
