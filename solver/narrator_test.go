package solver_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/internal/oracle"
)

func narratorOf(t testing.TB, s *solver.Solver, p *engine.Position, rule engine.Rule) *solver.Narrator {
	t.Helper()
	n, err := s.Narrate(p, rule)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestNarratorAgreesWithBruteForce(t *testing.T) {
	r, s := rand.New(rand.NewPCG(4, 2)), newSolver(t, "lookahead")
	for range 1000 {
		flagged := oracle.Random(r, 9)
		p := withoutFlags(flagged)
		n, layouts := narratorOf(t, s, flagged, engine.None), oracle.List(p)
		hidden := slices.DeleteFunc(slices.Collect(p.Size.All()), func(c engine.Cell) bool { return p.At(c).IsOpen() })
		anySafe := slices.ContainsFunc(hidden, func(c engine.Cell) bool { return layouts.Risk(c) == 0 })
		for _, c := range hidden {
			want := solver.Guessed
			switch {
			case len(hidden) == p.Size.Cells():
				want = solver.First
			case layouts.Risk(c) == 0:
				want = solver.Certain
			case anySafe && !inFiftyFifty(p.Size, layouts, c):
				want = solver.Blunder
			}
			m, err := n.Explain(c)
			if err != nil || m.Kind != want || !m.Exact || !sameChance(m.Safety, 1-layouts.Risk(c)) || !strings.HasSuffix(m.Reason, ".") {
				t.Fatalf("got %+v and %v, want a move of kind %s, in\n%v", m, err, want, p)
			}
			if want != solver.First && m.Toss != inFiftyFifty(p.Size, layouts, c) {
				t.Fatalf("Toss is %v at %v in\n%v", m.Toss, c, p)
			}
			if best := m.Best; best != nil && (best.Optimal && layouts.WinsAfter(best.Cell) != layouts.Wins() || anySafe && layouts.Risk(best.Cell) > 0) {
				t.Fatalf("%+v is not best in\n%v", best, p)
			}
		}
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

func TestNarratorFollowsTheSolversOwnGames(t *testing.T) {
	size := engine.Size{Width: 12, Height: 10, Mines: 24}
	for _, name := range []string{"naive", "greedy", "lookahead", "learned"} {
		player, judge := newSolver(t, name), newSolver(t, name)
		var played, again engine.Game
		for index := range uint64(60) {
			rule := engine.Rule(index % 4)
			play(t, player, &played, size, rule, 1, index)
			again.Deal(size, rule, 1, index)
			n, guesses := narratorOf(t, judge, again.Position(), rule), player.Guesses()
			for _, c := range played.Moves() {
				m, err := n.Explain(c)
				if err != nil || m.Best != nil && m.Best.Cell != c || m.Kind == solver.Blunder && name != "naive" {
					t.Fatalf("%s: got %+v, %+v and %v in\n%v", name, m, m.Best, err, again.Position())
				}
				if m.Safety < 1 {
					if len(guesses) > 0 && guesses[0].Safety == 1 { // a random move that happened to be certain
						guesses = slices.DeleteFunc(guesses, func(g solver.Guess) bool { return g.Safety == 1 })
					}
					if len(guesses) == 0 || guesses[0].Cell != c || !sameChance(guesses[0].Safety, m.Safety) {
						t.Fatalf("%s: got %+v, but the guesses left are %+v, in\n%v", name, m, guesses, again.Position())
					}
					guesses = guesses[1:]
				}
				n.Observe(again.Reveal(c))
			}
		}
	}
}

func TestNarratorRefusesWhatItCannotJudge(t *testing.T) {
	s := newSolver(t, "best")
	n := narratorOf(t, s, oracle.Parse(t, "3x3x1\n1HH\nHHH\nHHH"), engine.Safe)
	for _, c := range []engine.Cell{{}, {X: -1}, {Y: 3}} {
		if m, err := n.Explain(c); err == nil {
			t.Errorf("%v was explained as %+v", c, m)
		}
	}
	_, err := narratorOf(t, s, oracle.Parse(t, "3x3x1\n0HH\nHHH\nHH2"), engine.Safe).Explain(engine.Cell{X: 1})
	if _, ok := errors.AsType[*solver.ImpossibleError](err); !ok {
		t.Errorf("an impossible position gave %v", err)
	}
}

func BenchmarkNarrateExpert(b *testing.B) {
	s := newSolver(b, "best")
	var played, again engine.Game
	for index := uint64(0); b.Loop(); index++ {
		play(b, s, &played, engine.Expert, engine.Safe, 1, index)
		again.Deal(engine.Expert, engine.Safe, 1, index)
		n := narratorOf(b, s, again.Position(), engine.Safe)
		for _, c := range played.Moves() {
			n.Explain(c)
			n.Observe(again.Reveal(c))
		}
	}
}

// In positions of this size an analysis searches further than play does, so the two often choose different cells.
func TestAMoveIsJudgedByTheAdviceOfTheAnalysis(t *testing.T) {
	r, s := rand.New(rand.NewPCG(6, 2)), newSolver(t, "lookahead:endgame=5")
	differed := 0
	for range 1000 {
		p := withoutFlags(oracle.Random(r, 11))
		a := analysisOf(t, s, p, solver.AnalysisOptions{})
		if a.Best == nil || a.Best.Kind != solver.Guessed {
			continue
		}
		m, err := s.Judge(t.Context(), p, a.Best.Cell, solver.AnalysisOptions{})
		if err != nil || !reflect.DeepEqual(m.Best, a.Best) || m.Reason != a.Best.Reason {
			t.Fatalf("got %+v, %+v and %v, want the advice %+v, in\n%v", m, m.Best, err, a.Best, p)
		}
		if played, _ := s.Next(p, engine.Safe); played[0] != a.Best.Cell {
			differed++
		}
	}
	if differed < 10 {
		t.Errorf("play and analysis differed only %d times", differed)
	}
}
