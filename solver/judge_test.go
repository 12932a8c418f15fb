package solver_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/internal/oracle"
)

func open(c engine.Cell) engine.Action { return engine.Action{Kind: engine.Open, Cell: c} }

func verdictOn(t testing.TB, s *solver.Solver, p *engine.Position, rule engine.Rule, action engine.Action, budget solver.Budget) solver.Verdict {
	t.Helper()
	v, err := s.Judge(t.Context(), p, rule, action, budget)
	if err != nil {
		t.Fatalf("%v: %v in\n%v", action, err, p)
	}
	return v
}

// verdictsOf has a referee follow a game that has been played.
func verdictsOf(t testing.TB, referee *solver.Referee, game *engine.Game) (verdicts []solver.Verdict) {
	t.Helper()
	for v, err := range referee.Follow(t.Context(), game.Rewound(0).View(), game.Actions()) {
		if err != nil {
			t.Fatal(err)
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}

func refereedRisks(t testing.TB, game *engine.Game) []solver.Verdict {
	t.Helper()
	verdicts := verdictsOf(t, &solver.Referee{Budget: solver.Budget{Depth: solver.DepthOdds}}, game)
	return slices.DeleteFunc(verdicts, func(v solver.Verdict) bool { return !v.Risky() })
}

func sameVerdicts(a, b []solver.Verdict) bool {
	return slices.EqualFunc(a, b, func(x, y solver.Verdict) bool { return reflect.DeepEqual(x, y) })
}

// agree compares the parts of two verdicts that no budget may change.
func agree(a, b solver.Verdict) bool {
	return a.Kind == b.Kind && sameChance(a.Safety, b.Safety) && a.Exact == b.Exact && a.FiftyFifty == b.FiftyFifty && a.Early == b.Early
}

var depths = []solver.Depth{solver.DepthAnalysis, solver.DepthPlay, solver.DepthOdds}

func rounds(quick int) int {
	if os.Getenv("SAPPER_SLOW") != "" {
		return 30 * quick
	}
	return quick
}

func hiddenCells(p *engine.Position) []engine.Cell {
	return slices.DeleteFunc(slices.Collect(p.Size.All()), func(c engine.Cell) bool { return p.At(c).IsOpen() })
}

func TestVerdictsAgreeWithBruteForce(t *testing.T) {
	r, s := rand.New(rand.NewPCG(4, 2)), newSolver(t, "lookahead")
	seen := map[string]int{}
	for round := range rounds(1500) {
		p := oracle.Random(r, 9).WithoutFlags()
		layouts, hidden := oracle.List(p), hiddenCells(p)
		if len(hidden) == p.Size.Mines {
			continue // the game is won
		}
		anySafe := slices.ContainsFunc(hidden, func(c engine.Cell) bool { return layouts.Risk(c) == 0 })
		for _, c := range hidden {
			budget := solver.Budget{Depth: depths[round%3]}
			v := verdictOn(t, s, p, engine.None, open(c), budget)
			var want []solver.Kind
			why := ""
			switch risk := layouts.Risk(c); {
			case len(hidden) == p.Size.Cells():
				want = append(want, solver.First)
			case risk == 0:
				want = append(want, solver.Certain)
			case !anySafe:
				want = append(want, solver.Guessed)
			case risk < 1 && layouts.WinsAfter(c) == layouts.Wins():
				want, why = append(want, solver.Guessed), "it costs nothing"
			case risk < 1 && isSealedOff(p, layouts, c):
				want, why = append(want, solver.Guessed), "it is sealed off"
			case risk < 1 && !waitingChangesRisk(layouts, c): // waiting may yet show a better guess, or it may not
				want = append(want, solver.Guessed, solver.Blunder)
			default:
				want, why = append(want, solver.Blunder), "waiting changes its risk"
			}
			seen[why]++
			if !slices.Contains(want, v.Kind) || !v.Exact || !sameChance(v.Safety, 1-layouts.Risk(c)) || v.Early != (anySafe && v.Kind == solver.Guessed) {
				t.Fatalf("got %+v, want one of %v (%s), in\n%v", v, want, why, p)
			}
			if v.Kind != solver.First && v.FiftyFifty != inFiftyFifty(p.Size, layouts, c) {
				t.Fatalf("FiftyFifty is %v at %v in\n%v", v.FiftyFifty, c, p)
			}
			if strings.HasSuffix(v.Reason, ".") != (budget.Depth != solver.DepthOdds) {
				t.Fatalf("at depth %d the reason is %q", budget.Depth, v.Reason)
			}
			if best := v.Best; best != nil && (best.Optimal && layouts.WinsAfter(best.Cell) != layouts.Wins() || anySafe && layouts.Risk(best.Cell) > 0) {
				t.Fatalf("%+v is not best in\n%v", best, p)
			}
		}
	}
	if len(seen) < 4 {
		t.Errorf("the positions had only %v", seen)
	}
}

// waitingChangesRisk reports whether opening safe cells, for as long as there are any, can change a cell's risk.
func waitingChangesRisk(layouts oracle.Layouts, c engine.Cell) bool {
	for safe := range layouts.Size.All() {
		if outcomes := layouts.Reveal(safe); layouts.Risk(safe) == 0 && len(outcomes) > 1 {
			return slices.ContainsFunc(outcomes, func(after oracle.Layouts) bool {
				return after.Risk(c) != layouts.Risk(c) || waitingChangesRisk(after, c)
			})
		}
	}
	return false
}

// isSealedOff tries every group of unproved cells around c, for one whose mines are independent of all others and change
// no number outside it.
func isSealedOff(p *engine.Position, layouts oracle.Layouts, c engine.Cell) bool {
	var unproved uint64
	for _, mask := range layouts.Masks {
		unproved |= mask ^ layouts.Masks[0]
	}
	for group := unproved; group != 0; group = (group - 1) & unproved {
		sealed := group>>p.Size.Index(c)&1 == 1
		for other := range p.Size.All() {
			if !sealed || group>>p.Size.Index(other)&1 == 1 {
				continue
			}
			for _, outcome := range layouts.Reveal(other) {
				sealed = sealed && closedUnderSwaps(outcome.Masks, layouts.Masks, group)
			}
		}
		if sealed && closedUnderSwaps(layouts.Masks, layouts.Masks, group) {
			return true
		}
	}
	return false
}

// closedUnderSwaps reports whether each mask is still one of the masks when it takes a group's mines from any layout.
func closedUnderSwaps(masks, layouts []uint64, group uint64) bool {
	return !slices.ContainsFunc(masks, func(mask uint64) bool {
		return slices.ContainsFunc(layouts, func(from uint64) bool { return !slices.Contains(masks, mask&^group|from&group) })
	})
}

// The rest of this board is far too large to search, and must not matter.
func TestAGuessInACornerIsJudgedByItsCorner(t *testing.T) {
	s := newSolver(t, "greedy")
	p := oracle.Parse(t, fmt.Sprintf("100x2x30\nH2H10%s\nHHH10%[1]s", strings.Repeat("H", 95)))
	// One of the three cells on the left is a mine, and the safe cells in column 5 can tell nothing of that.
	for c, want := range map[engine.Cell]solver.Kind{{Y: 1}: solver.Guessed, {X: 6}: solver.Blunder, {X: 99}: solver.Blunder} {
		for _, depth := range depths {
			if v := verdictOn(t, s, p, engine.Safe, open(c), solver.Budget{Depth: depth}); v.Kind != want || v.Early != (want == solver.Guessed) {
				t.Errorf("at depth %d: got %+v, want %s", depth, v, want)
			}
		}
	}
}

// These boards have more layouts than a run searches, so a deeper budget may clear a blunder. It may change nothing else.
func TestADeeperBudgetFindsNoNewBlunder(t *testing.T) {
	s, blunders := newSolver(t, "lookahead"), 0
	var game engine.Game
	for index := range uint64(rounds(20)) {
		play(t, s, &game, engine.Size{Width: 8, Height: 6, Mines: 12}, engine.Safe, 1, index)
		p := game.Rewound(max(1, game.Clicks()/2)).Position()
		for _, c := range hiddenCells(p) {
			run := verdictOn(t, s, p, engine.Safe, open(c), solver.Budget{Depth: solver.DepthOdds})
			deep := verdictOn(t, s, p, engine.Safe, open(c), solver.Budget{Depth: solver.DepthPlay})
			if run.Kind == solver.Blunder && deep.Early && deep.Best.Optimal {
				run.Kind, run.Early = solver.Guessed, true
			} else if run.Kind == solver.Blunder {
				blunders++
			}
			if !agree(run, deep) {
				t.Fatalf("a run says %+v, and a deeper budget %+v, in\n%v", run, deep, p)
			}
		}
	}
	if blunders == 0 {
		t.Error("no move was a blunder")
	}
}

func TestAChordIsJudgedByAllThatItOpens(t *testing.T) {
	r, s := rand.New(rand.NewPCG(5, 2)), newSolver(t, "lookahead")
	seen := map[solver.Kind]int{}
	for round := range rounds(3000) {
		bare := oracle.Random(r, 9).WithoutFlags()
		p, number := bare.Clone(), bare.Size.Cell(r.IntN(bare.Size.Cells()))
		around := slices.DeleteFunc(slices.Collect(p.Size.Neighbours(number)), func(c engine.Cell) bool { return p.At(c).IsOpen() })
		if !p.At(number).IsOpen() || len(hiddenCells(p)) == p.Size.Mines {
			continue
		}
		r.Shuffle(len(around), func(i, j int) { around[i], around[j] = around[j], around[i] })
		for _, c := range around[:p.At(number)] {
			p.Set(c, engine.Flagged)
		}
		all := oracle.List(bare)
		survived, targets := all, around[p.At(number):]
		for _, c := range targets {
			survived.Masks = slices.DeleteFunc(slices.Clone(survived.Masks), func(mask uint64) bool { return mask>>p.Size.Index(c)&1 == 1 })
		}
		v := verdictOn(t, s, p, engine.Safe, engine.Action{Kind: engine.Chord, Cell: number}, solver.Budget{Depth: depths[round%3]})
		seen[v.Kind]++
		blundered := slices.ContainsFunc(v.Parts, func(part solver.Verdict) bool { return part.Kind == solver.Blunder })
		switch {
		case !sameChance(v.Safety, float64(len(survived.Masks))/float64(len(all.Masks))) || len(v.Parts) != len(targets),
			(v.Kind == solver.Wasted) != (len(targets) == 0),
			v.Kind == solver.Blunder && survived.Wins() == all.Wins(),
			v.Kind != solver.Blunder && blundered:
			t.Fatalf("got %+v, but %d of %d layouts survive, in\n%v", v, len(survived.Masks), len(all.Masks), p)
		}
	}
	if len(seen) < 4 {
		t.Errorf("the chords were only %v", seen)
	}
}

// inFiftyFifty reports whether some group of cells around c has just two arrangements, which every layout can swap
// without changing the number of any cell outside the group.
func inFiftyFifty(size engine.Size, layouts oracle.Layouts, c engine.Cell) bool {
	first, bit := layouts.Masks[0], uint64(1)<<size.Index(c)
	return slices.ContainsFunc(layouts.Masks, func(twin uint64) bool {
		group := first ^ twin
		if group&bit == 0 {
			return false
		}
		for _, mask := range layouts.Masks {
			if mask&group != first&group && mask&group != twin&group || !slices.Contains(layouts.Masks, mask^group) {
				return false
			}
		}
		for other := range size.All() {
			if group>>size.Index(other)&1 == 1 {
				continue
			}
			for _, outcome := range layouts.Reveal(other) {
				if slices.ContainsFunc(outcome.Masks, func(mask uint64) bool { return !slices.Contains(outcome.Masks, mask^group) }) {
					return false
				}
			}
		}
		return true
	})
}

func TestARefereeAgreesWithTheSolverAndWithEachVerdictAlone(t *testing.T) {
	size := engine.Size{Width: 12, Height: 10, Mines: 24}
	for _, name := range []string{"naive", "greedy", "lookahead", "learned"} {
		player, judge := newSolver(t, name), newSolver(t, name)
		referee := &solver.Referee{Solver: judge, Budget: solver.Budget{Depth: solver.DepthPlay}}
		var game engine.Game
		for index := range uint64(60) {
			rule := engine.Rule(index % 4)
			play(t, player, &game, size, rule, 1, index)
			var risks []solver.Verdict
			for i, v := range verdictsOf(t, referee, &game) {
				if v.Best != nil && v.Best.Cell != v.Cell || (v.Kind == solver.Blunder || v.Early) && name != "naive" {
					t.Fatalf("%s, game %d: got %+v and %+v", name, index, v, v.Best)
				}
				if !v.Risky() {
					continue
				}
				risks = append(risks, v)
				if alone := verdictOn(t, judge, game.Rewound(i).Position(), rule, v.Action, solver.Budget{Depth: solver.DepthOdds}); !agree(v, alone) {
					t.Fatalf("%s, game %d: the referee says %+v, and Judge %+v", name, index, v, alone)
				}
			}
			agreesWithOwn := func(v, own solver.Verdict) bool {
				if own.Kind == "" && name == "naive" {
					own.Kind, own.Early = v.Kind, v.Early
				}
				return agree(v, own)
			}
			if !slices.EqualFunc(risks, player.Guesses(), agreesWithOwn) || !slices.EqualFunc(risks, refereedRisks(t, &game), agree) {
				t.Fatalf("%s, game %d: the referee says %+v, and the solver %+v", name, index, risks, player.Guesses())
			}
		}
	}
}

func TestActionsThatOpenNothing(t *testing.T) {
	s, p := newSolver(t, "best"), oracle.Parse(t, "3x3x1\n1FH\nHHH\nHHH")
	for action, want := range map[engine.Action]solver.Kind{
		open(engine.Cell{}): solver.Wasted, open(engine.Cell{X: -1}): solver.Wasted, open(engine.Cell{X: 1}): solver.Wasted,
		{Kind: engine.Flag, Cell: engine.Cell{X: 1}}:   solver.Wasted,
		{Kind: engine.Unflag, Cell: engine.Cell{X: 2}}: solver.Wasted,
		{Kind: engine.Chord, Cell: engine.Cell{X: 2}}:  solver.Wasted,
		{Kind: engine.Flag, Cell: engine.Cell{X: 2}}:   solver.Flagging,
		{Kind: engine.Unflag, Cell: engine.Cell{X: 1}}: solver.Flagging,
	} {
		if v := verdictOn(t, s, p, engine.Safe, action, solver.Budget{}); v.Kind != want || v.Risky() {
			t.Errorf("%v: got %+v, want %s", action, v, want)
		}
	}
}

func TestAnImpossiblePositionHasNoVerdict(t *testing.T) {
	for _, depth := range depths {
		_, err := newSolver(t, "best").Judge(t.Context(), oracle.Parse(t, "3x3x1\n0HH\nHHH\nHH2"), engine.Safe, open(engine.Cell{X: 1}), solver.Budget{Depth: depth})
		if _, ok := errors.AsType[*solver.ImpossibleError](err); !ok {
			t.Errorf("depth %d gave %v", depth, err)
		}
	}
}

func TestRivalsKeepTheMovePlayedAndTheLeader(t *testing.T) {
	s, p := newSolver(t, "greedy"), oracle.Parse(t, "5x4x5\n2HHHH\nHHHHH\nHHHHH\nHHHHH")
	for _, c := range hiddenCells(p) {
		v := verdictOn(t, s, p, engine.Safe, open(c), solver.Budget{Depth: solver.DepthPlay, Rollouts: 16})
		lists := func(c engine.Cell) bool {
			return slices.ContainsFunc(v.Rivals, func(rival solver.Candidate) bool { return rival.Cell == c })
		}
		if len(v.Rivals) != 5 || v.Rivals[0].Cell != v.Best.Cell || !lists(c) || !lists(v.Leader) {
			t.Errorf("%v, led by %v, has the rivals %+v", c, v.Leader, v.Rivals)
		}
	}
}

func BenchmarkRefereeExpert(b *testing.B) {
	for name, depth := range map[string]solver.Depth{"play": solver.DepthPlay, "odds": solver.DepthOdds} {
		b.Run(name, func(b *testing.B) {
			s := newSolver(b, "greedy")
			referee := &solver.Referee{Solver: s, Budget: solver.Budget{Depth: depth}}
			var game engine.Game
			for index := uint64(0); b.Loop(); index++ {
				play(b, s, &game, engine.Expert, engine.Safe, 1, index)
				verdictsOf(b, referee, &game)
			}
		})
	}
}

// In positions of this size an analysis searches further than play does, so the two often choose different cells.
func TestAMoveIsJudgedByTheAdviceOfTheAnalysis(t *testing.T) {
	r, s := rand.New(rand.NewPCG(6, 2)), newSolver(t, "lookahead:endgame=5")
	differed := 0
	for range 1000 {
		p := oracle.Random(r, 11).WithoutFlags()
		a := analysisOf(t, s, p, solver.AnalysisOptions{})
		if a.Best == nil || a.Best.Kind != solver.Guessed {
			continue
		}
		v := verdictOn(t, s, p, engine.Safe, open(a.Best.Cell), solver.Budget{})
		if a.Best.Asked = v.Best.Asked; !reflect.DeepEqual(v.Best, a.Best) || v.Reason != a.Best.Reason {
			t.Fatalf("got %+v and %+v, want the advice %+v, in\n%v", v, v.Best, a.Best, p)
		}
		if played, _ := s.Next(p, engine.Safe); played[0] != a.Best.Cell {
			differed++
		}
	}
	if differed < 10 {
		t.Errorf("play and analysis differed only %d times", differed)
	}
}
