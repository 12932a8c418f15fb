package solver_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/internal/oracle/stuck"
)

// stuckPositions returns positions of some games in which a guess is needed.
func stuckPositions(size engine.Size, games uint64) (positions []*engine.Position) {
	for p := range stuck.Positions(size, games) {
		position := p.Game.Position()
		position.FirstClick = p.Game.Start() // without which the odds under xp are not exact
		positions = append(positions, position)
	}
	return positions
}

func untouched(t *testing.T, size engine.Size) *engine.Position {
	p, err := engine.NewPosition(size)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// The greedy solver makes no search, so its figures come from rollouts, and the search of best is their oracle.
func TestRolloutsAgreeWithTheExactSearch(t *testing.T) {
	size := engine.Size{Width: 4, Height: 3, Mines: 3}
	greedy, best := newSolver(t, "greedy"), newSolver(t, "best")
	cells, missed, checked := slices.Collect(size.All()), 0, 0
	for _, rule := range []engine.Rule{engine.None, engine.Safe, engine.Opening, engine.XP} {
		withSafeCell := untouched(t, size)
		withSafeCell.Set(engine.Cell{X: 3}, 0)
		for _, p := range append(stuckPositions(size, 4), untouched(t, size), withSafeCell) {
			options := solver.AnalysisOptions{Rule: rule, Rollouts: 300, Asked: cells}
			estimated, err1 := greedy.Analyze(t.Context(), p, options)
			exact, err2 := best.Analyze(t.Context(), p, options)
			if err := errors.Join(err1, err2); err != nil {
				t.Fatal(err)
			}
			for i, c := range exact.Asked {
				want, got := c.WinProbability, estimated.Asked[i].WinEstimate
				if *c.WinEstimate != (solver.Estimate{Value: want, Low: want, High: want}) {
					t.Fatalf("%v is known to win %v, but its estimate is %+v", c.Cell, want, *c.WinEstimate)
				}
				if math.Abs(got.Value-want) > 0.1 {
					t.Fatalf("under %v, %v wins %v, but its estimate is %v, in\n%v", rule, c.Cell, want, got, p)
				}
				checked++
				if want < got.Low-1e-9 || want > got.High+1e-9 {
					missed++
				}
			}
		}
	}
	if checked < 150 || missed > checked/10 {
		t.Errorf("%d of %d intervals missed the true chance", missed, checked)
	}
}

var midgames = engine.Size{Width: 9, Height: 9, Mines: 20}

// quickSearch is a solver that ranks guesses without a model, and searches so little that it needs rollouts.
const quickSearch = "lookahead:endgame=0"

func TestRolloutsRepeatOnAnyNumberOfWorkersAndChangeNoMove(t *testing.T) {
	s := newSolver(t, quickSearch)
	for _, p := range stuckPositions(midgames, 1) {
		plain := analysisOf(t, s, p, solver.AnalysisOptions{})
		one := analysisOf(t, s, p, solver.AnalysisOptions{Rollouts: 150, Workers: 1})
		three := analysisOf(t, s, p, solver.AnalysisOptions{Rollouts: 150, Workers: 3})
		if !reflect.DeepEqual(one.Candidates, three.Candidates) || !reflect.DeepEqual(one.Best, three.Best) {
			t.Fatalf("one worker says %q, and three say %q", one.Best.Reason, three.Best.Reason)
		}
		for i, c := range one.Candidates {
			if c.WinEstimate.Rollouts != 150 || c.WinEstimate.Low >= c.WinEstimate.High {
				t.Errorf("%v has the estimate %+v", c.Cell, *c.WinEstimate)
			}
			c.WinEstimate = nil
			if c != plain.Candidates[i] {
				t.Errorf("rollouts changed candidate %d from %+v to %+v", i, plain.Candidates[i], c)
			}
		}
	}
}

func TestAReasonSaysWhatTheRolloutsFound(t *testing.T) {
	seen := map[string]int{}
	for i, p := range stuckPositions(midgames, 8) {
		s, options := newSolver(t, []string{quickSearch, "greedy"}[i%2]), solver.AnalysisOptions{Rollouts: 128}
		best := analysisOf(t, s, p, options).Best
		move, err := s.Judge(t.Context(), p, options.Rule, open(best.Cell), solver.Budget{Rollouts: options.Rollouts})
		if err != nil || move.Reason != best.Reason || *move.WinEstimate != *best.WinEstimate {
			t.Fatalf("the advice is %q, but the verdict on it is %q (%v)", best.Reason, move.Reason, err)
		}
		beaten := strings.Contains(best.Reason, "However, "+move.Leader.String()+" does better")
		if beaten != (move.Cost.Low > 0) || !strings.Contains(best.Reason, best.WinEstimate.String()) || strings.Contains(best.Reason, "what follows") {
			t.Errorf("a guess that wins %v and costs %+v has the reason %q", best.WinEstimate, *move.Cost, best.Reason)
		}
		leader := slices.IndexFunc(move.Rivals, func(c solver.Candidate) bool { return c.Cell == move.Leader })
		if lead := move.LeaderEstimate.Value - best.WinEstimate.Value; *move.Rivals[leader].WinEstimate != *move.LeaderEstimate || math.Abs(lead-move.Cost.Value) > 1e-9 {
			t.Errorf("the leader is %v ahead, but the cost is %v", lead, move.Cost.Value)
		}
		for _, words := range []string{"does better", "too close to call"} {
			if strings.Contains(best.Reason, words) {
				seen[words]++
			}
		}
		if len(seen) == 2 {
			return
		}
	}
	t.Errorf("the reasons were only of these kinds: %v", seen)
}

func TestOpeningAProvedMineCostsTheWholeChance(t *testing.T) {
	p := untouched(t, engine.Size{Width: 8, Height: 1, Mines: 3})
	p.Set(engine.Cell{}, 1)
	for _, name := range []string{"naive", "greedy", "best"} {
		move, err := newSolver(t, name).Judge(t.Context(), p, engine.None, open(engine.Cell{X: 1}), solver.Budget{Depth: solver.DepthPlay, Rollouts: 100})
		if err != nil || *move.WinEstimate != (solver.Estimate{}) || move.Cost.Low <= 0 {
			t.Errorf("%s: the mine wins %v and costs %v (%v)", name, move.WinEstimate, move.Cost, err)
		}
	}
}

// A board with two rows cannot be dealt, but a replay may hold one.
func TestTheFirstClickOfAThinBoardHasAChanceOfWinning(t *testing.T) {
	p := untouched(t, engine.Size{Width: 8, Height: 2, Mines: 2})
	options := solver.AnalysisOptions{Rule: engine.Safe, Rollouts: 300}
	estimated := analysisOf(t, newSolver(t, "greedy"), p, options).Best.WinEstimate
	exact := analysisOf(t, newSolver(t, "best"), p, options).Best.WinEstimate
	if estimated == nil || exact == nil || math.Abs(estimated.Value-exact.Value) > 0.1 {
		t.Errorf("rollouts give %v, and the search gives %v", estimated, exact)
	}
}

func TestRolloutsHaveLimits(t *testing.T) {
	s := newSolver(t, "greedy")
	for _, options := range []solver.AnalysisOptions{{Rollouts: -1}, {Rollouts: solver.MaxRollouts + 1}, {Rollouts: 1, Workers: -1}} {
		if _, err := s.Analyze(t.Context(), untouched(t, midgames), options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
	for want, p := range map[string]*engine.Position{
		"their limit is 10,000": untouched(t, engine.Size{Width: 101, Height: 100, Mines: 2000}),
		"too tangled":           lattice(40, 40, 330),
	} {
		a := analysisOf(t, s, p, solver.AnalysisOptions{Rollouts: 100, Effort: 0.001})
		if !strings.Contains(a.WhyNoRollouts, want) || a.Best.WinEstimate != nil {
			t.Errorf("board %v has the estimate %v, and the note %q", p.Size, a.Best.WinEstimate, a.WhyNoRollouts)
		}
	}
}

func TestRolloutsEndWithTheirContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond) // of work that would take hours
	defer cancel()
	p := untouched(t, engine.Size{Width: 100, Height: 100, Mines: 2200})
	a, err := newSolver(t, "greedy").Analyze(ctx, p, solver.AnalysisOptions{Rollouts: solver.MaxRollouts})
	if !errors.Is(err, context.DeadlineExceeded) || !a.Unfinished || a.Best == nil {
		t.Errorf("got %+v and %v", a.Best, err)
	}
}
