package sim

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/solver"
)

// smallBoard has 1,365 layouts with a safe start, of which perfect play wins 961.
var (
	smallBoard = engine.Size{Width: 4, Height: 4, Mines: 4}
	smallStart = engine.Cell{X: 1, Y: 0}
)

// everyLayout lists each layout of the small board that the rule allows, once.
func everyLayout(t *testing.T, rule engine.Rule) Boards {
	var text strings.Builder
	layout := &engine.Layout{Size: smallBoard, Mined: make([]bool, smallBoard.Cells())}
	for mines := range uint(1) << smallBoard.Cells() {
		if bits.OnesCount(mines) != smallBoard.Mines {
			continue
		}
		for i := range layout.Mined {
			layout.Mined[i] = mines>>i&1 != 0
		}
		if rule == engine.None || !layout.IsMine(smallStart) {
			if _, err := notation.Write(&text, &notation.Document{Layout: layout, Start: &smallStart}, notation.BoardList); err != nil {
				t.Fatal(err)
			}
		}
	}
	return Boards{Rule: rule, List: readList(t, text.String())}
}

// exactRates plays every layout, and returns the true win rate and the mean adjusted result.
func exactRates(t *testing.T, entrant Entrant, rule engine.Rule, audit func(float64, bool, bool)) (plain, adjusted float64) {
	boards := everyLayout(t, rule)
	games := mustCollect(t, Job{Boards: boards, Entrants: []Entrant{entrant}, Games: uint64(boards.List.Len()), Audit: audit})
	for _, game := range games {
		adjusted += float64(game.Adjusted) / results.One
		if game.Won() {
			plain++
		}
	}
	return plain / float64(len(games)), adjusted / float64(len(games))
}

// refereed hides a player's own account of its guesses.
func refereed(entrant Entrant) Entrant {
	return Entrant{"refereed " + entrant.Name, func(ctx context.Context) (solver.Player, error) {
		player, err := entrant.New(ctx)
		return struct{ solver.Player }{player}, err
	}}
}

// Over all layouts there is no sampling error, so any bias beyond rounding would show.
func TestAdjustedResultIsUnbiasedAndOddsAreCalibrated(t *testing.T) {
	players := []Entrant{refereed(builtin(t, "greedy")), refereed(entrants(playFunc(inOrder))[0])}
	for _, info := range solver.Catalog() {
		if info.AliasOf == "" && info.Name != "deep" {
			players = append(players, builtin(t, info.Name))
		}
	}
	for _, entrant := range players {
		for _, rule := range []engine.Rule{engine.Safe, engine.None} {
			surprise := map[float64]float64{} // by stated safety: the guesses that were survived, less those that should have been
			plain, adjusted := exactRates(t, entrant, rule, func(safety float64, _, survived bool) {
				if surprise[safety] -= safety; survived {
					surprise[safety]++
				}
			})
			if math.Abs(plain-adjusted) > 1.0/results.One {
				t.Errorf("%s, %v: wins %.6f, but the adjusted mean is %.6f", entrant.Name, rule, plain, adjusted)
			}
			if rule == engine.Safe && plain > 961.0/1365 {
				t.Errorf("%s wins %.6f, which is more than perfect play", entrant.Name, plain)
			}
			for safety, guesses := range surprise {
				if math.Abs(guesses) > 1e-6 {
					t.Errorf("%s, %v: guesses that were called %v safe are survived %+v times too often", entrant.Name, rule, safety, guesses)
				}
			}
		}
	}
}

func TestAdjustedIntervalCovers(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays 600,000 games")
	}
	greedy := builtin(t, "greedy")
	truth, _ := exactRates(t, greedy, engine.Safe, nil)
	boards := Boards{Size: smallBoard, Start: &smallStart, Seed: 1}
	games := mustCollect(t, Job{Boards: boards, Entrants: []Entrant{greedy}, Games: 600_000})
	for _, length := range []int{5, 50, 600} {
		var runs, covered float64
		for run := range slices.Chunk(games, length) {
			var tally results.Tally
			for _, game := range run {
				tally.Add(game)
			}
			if runs++; results.Summarize(boards.Settings(""), tally, results.Timing{}).Adjusted.CI95.Contains(truth) {
				covered++
			}
		}
		t.Logf("%d games: covered in %v of %v runs", length, covered, runs)
		// A short run's interval is widened on purpose, so it may cover more often.
		excess, margin := covered/runs-0.95, 3*math.Sqrt(0.95*0.05/runs)
		if excess < -margin || excess > margin && length == 600 {
			t.Errorf("with %d games, the 95%% interval covered in %v of %v runs", length, covered, runs)
		}
	}
}

func TestPerfectPlayIsAdjustedToThePerfectRate(t *testing.T) {
	plain, adjusted := exactRates(t, builtin(t, "lookahead:endgame=2000,work=100000000"), engine.Safe, nil)
	if want := 961.0 / 1365; plain != want || math.Abs(adjusted-want) > 1.0/results.One {
		t.Errorf("the rate is %.6f, and %.6f adjusted; want %.6f", plain, adjusted, want)
	}
}

func TestAdjustingPaysOnEasyAndHardBoards(t *testing.T) {
	for _, size := range []engine.Size{engine.Beginner, engine.Expert, {Width: 9, Height: 9, Mines: 26}} {
		job := Job{Boards: Boards{Size: size, Seed: 1}, Entrants: []Entrant{builtin(t, "greedy")}, Games: 2000}
		summaries, err := job.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if plain, adjusted := summaries[0].CI95, summaries[0].Adjusted.CI95; adjusted[1]-adjusted[0] >= plain[1]-plain[0] {
			t.Errorf("on %v the interval is %v, and %v adjusted", size, plain, adjusted)
		}
	}
}

// impostor has a solver's methods, but plays for itself.
type impostor struct{ *solver.Solver }

func (impostor) Play(game engine.View) error { return inOrder(game) }

func TestPlayerThatEmbedsASolverIsRefereed(t *testing.T) {
	games := mustCollect(t, Job{Boards: tiny, Entrants: entrants(impostor{new(solver.Solver)}, playFunc(inOrder)), Games: 50, Workers: 1})
	for pair := range slices.Chunk(games, 2) {
		if pair[0] != pair[1] {
			t.Fatalf("the same moves give %+v and %+v", pair[0], pair[1])
		}
	}
}

func TestForcedClickIsAGuessOnlyUnderNone(t *testing.T) {
	greedy := builtin(t, "greedy")
	for rule, want := range map[engine.Rule]uint32{engine.Safe: 0, engine.None: 1} {
		// With eight mines in nine cells, the first click ends the game.
		boards := Boards{Size: engine.Size{Width: 3, Height: 3, Mines: 8}, Rule: rule, Start: &smallStart}
		for _, game := range mustCollect(t, Job{Boards: boards, Entrants: []Entrant{greedy, refereed(greedy)}, Games: 30}) {
			if game.Guesses != want {
				t.Fatalf("under %v: %+v", rule, game)
			}
		}
	}
}

func TestEstimatedOddsAreNotAdjusted(t *testing.T) {
	estimates := []solver.Verdict{{Safety: 0.3}, {Safety: 0.9, Solved: true, WinChance: 0.5}}
	if won, lost := adjust(engine.Expert, engine.Won, estimates), adjust(engine.Expert, engine.Lost, estimates); won != results.One || lost != 0 {
		t.Errorf("a win counts %d and a loss %d", won, lost)
	}
}

func TestOutcomeIsTheFatalGuess(t *testing.T) {
	for want, fatal := range map[results.Outcome]solver.Verdict{
		results.LostEarly:   {Unknown: 0.95},
		results.LostMiddle:  {Unknown: 0.5},
		results.LostForced:  {Unknown: 0.01, FiftyFifty: true, Endgame: true},
		results.LostEndgame: {Unknown: 0.2, Endgame: true},
	} {
		if got := outcome(engine.Expert, engine.Lost, []solver.Verdict{{Unknown: 1}, fatal}); got != want {
			t.Errorf("%+v is %v, want %v", fatal, got, want)
		}
	}
	if got := outcome(engine.Beginner, engine.Lost, []solver.Verdict{{Unknown: 9.0 / 81}}); got != results.LostEndgame {
		t.Errorf("a guess among the last nine cells is %v", got)
	}
}

func TestAGameThatWasBegunHasNoEfficiency(t *testing.T) {
	greedy := builtin(t, "greedy")
	boards := Boards{List: readList(t, "3x3x1\n1hh\nhmh\nhh1\n")}
	for _, entrant := range []Entrant{greedy, refereed(greedy)} {
		untouched := mustCollect(t, Job{Boards: Boards{List: readList(t, "3x3x1 0,0 000000001\n")}, Entrants: []Entrant{entrant}, Games: 1})[0]
		begun := mustCollect(t, Job{Boards: boards, Entrants: []Entrant{entrant}, Games: 1})[0]
		if untouched.BBBV != 1 || !begun.Won() || begun.Clicks != 0 || begun.BBBV != 0 {
			t.Errorf("%s: an untouched board gives %+v, and a position %+v", entrant.Name, untouched, begun)
		}
	}
}
