package solver_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/internal/oracle"
)

// xpBoards are small enough for brute force, and dense enough that the moved mine matters.
var xpBoards = []engine.Size{{Width: 4, Height: 3, Mines: 4}, {Width: 3, Height: 4, Mines: 3}, {Width: 3, Height: 4, Mines: 7}}

func TestGuessesUnderXPHaveTheirTrueOdds(t *testing.T) {
	var game, again engine.Game
	for _, name := range []string{"naive", "greedy", "lookahead", "best"} {
		s := newSolver(t, name)
		for index := range uint64(240) {
			size := xpBoards[index%3]
			start := size.Cell(int(index / 3 % 12))
			game.Deal(size, engine.XP, 1, index)
			game.Reveal(start)
			if err := s.Play(game.View()); err != nil {
				t.Fatal(err)
			}
			refereed, guesses := refereedRisks(t, &game), s.Guesses()
			if !slices.EqualFunc(guesses, refereed, func(a, b solver.Verdict) bool { return math.Abs(a.Safety-b.Safety) < 1e-12 }) {
				t.Fatalf("%s, game %d: the solver says %v, and the referee %v", name, index, guesses, refereed)
			}
			again.Deal(size, engine.XP, 1, index)
			for _, move := range game.Moves() {
				if len(guesses) > 0 && guesses[0].Cell == move {
					checkGuess(t, name, guesses[0], again.Position(), start)
					guesses = guesses[1:]
				}
				again.Reveal(move)
			}
		}
	}
}

func checkGuess(t *testing.T, name string, g solver.Verdict, p *engine.Position, start engine.Cell) {
	t.Helper()
	layouts := oracle.List(p).UnderXP(start)
	if want := 1 - layouts.Risk(g.Cell); !g.Exact || math.Abs(g.Safety-want) > 1e-12 {
		t.Fatalf("%s from %v: %+v, want safety %v, in\n%v", name, start, g, want, p)
	}
	for c := range p.Size.All() {
		if name == "greedy" && !p.At(c).IsOpen() && 1-layouts.Risk(c) > g.Safety+1e-7 {
			t.Fatalf("greedy from %v: %v is safer than %+v in\n%v", start, c, g, p)
		}
	}
	if name != "lookahead" && name != "best" || len(layouts.Masks) > 150 {
		return
	}
	// These boards are within the search's limits, so every guess must be a best one, whichever step chose it.
	wins := layouts.Wins()
	if layouts.WinsAfter(g.Cell) != wins || g.Solved && math.Abs(g.WinChance-float64(wins)/float64(len(layouts.Masks))) > 1e-12 {
		t.Fatalf("%s from %v: %+v, but best play wins %d of %d, in\n%v", name, start, g, wins, len(layouts.Masks), p)
	}
}

func TestTheFirstClickOnATinyBoardIsTheBestUnderXP(t *testing.T) {
	for _, size := range []engine.Size{{Width: 3, Height: 3, Mines: 3}, {Width: 4, Height: 2, Mines: 5}, {Width: 2, Height: 4, Mines: 2}} {
		p, _ := engine.NewPosition(size)
		moves, _ := newSolver(t, "best").Next(p, engine.XP)
		wins := func(c engine.Cell) int { return oracle.List(p).UnderXP(c).WinsAfter(c) }
		for c := range size.All() {
			if wins(c) > wins(moves[0]) {
				t.Errorf("on %v, %v wins %d deals and the solver's %v only %d", size, c, wins(c), moves[0], wins(moves[0]))
			}
		}
	}
}

func TestAFirstClickThatWinsForCertainIsTaken(t *testing.T) {
	var game engine.Game
	for _, sides := range [][2]int{{9, 9}, {30, 16}, {3, 30}, {30, 3}, {4, 4}} {
		for _, safe := range []int{4, 6, 9} {
			size := engine.Size{Width: sides[0], Height: sides[1], Mines: sides[0]*sides[1] - safe}
			for _, name := range []string{"naive", "greedy", "best"} {
				play(t, newSolver(t, name), &game, size, engine.Opening, 1, 0)
				if game.State() != engine.Won || len(game.Moves()) != 1 {
					t.Errorf("%s on %v: %v after %v", name, size, game.State(), game.Moves())
				}
			}
		}
	}
}

func TestAnalysisUnderXPAgreesWithBruteForce(t *testing.T) {
	r, s := rand.New(rand.NewPCG(21, 1)), newSolver(t, "best")
	var o solver.Odds
	for range 400 {
		p, click := oracle.RandomGame(r, 8)
		p.FirstClick = &click
		layouts := oracle.List(p).UnderXP(click)
		share := func(weight int) float64 { return float64(weight) / float64(len(layouts.Masks)) }
		a := analysisOf(t, s, p, solver.AnalysisOptions{Rule: engine.XP})
		if err := o.Load(p, engine.XP); err != nil {
			t.Fatal(err)
		}
		if a.Best != nil && (!a.Best.Optimal || !sameChance(a.Best.WinProbability, share(layouts.Wins()))) {
			t.Fatalf("from %v: got %+v, want %v, in\n%v", click, a.Best, share(layouts.Wins()), p)
		}
		for _, group := range a.FiftyFifties {
			if !sameChance(layouts.Risk(group[0]), 0.5) {
				t.Fatalf("from %v: %v is no 50/50 in\n%v", click, group, p)
			}
		}
		wins := o.WinChances(t.Context(), 1000, 1e9)
		for i, risk := range a.Risk {
			c := p.Size.Cell(i)
			if want := layouts.Risk(c); !sameChance(risk, want) || !sameChance(o.Risk(c), want) {
				t.Fatalf("from %v: %v has risk %v or %v, want %v, in\n%v", click, c, risk, o.Risk(c), want, p)
			}
			if p.At(c) != engine.Hidden {
				continue
			}
			if !sameChance(wins[i], share(layouts.WinsAfter(c))) {
				t.Fatalf("from %v: %v wins %v, want %v, in\n%v", click, c, wins[i], share(layouts.WinsAfter(c)), p)
			}
			outcomes := layouts.Reveal(c) // in the order of their numbers
			for number := range 9 {
				if next, chance := o.If(c, number); next != nil {
					if !sameChance(chance, share(len(outcomes[0].Masks))) || !sameChance(next.Risk(engine.Cell{}), outcomes[0].Risk(engine.Cell{})) {
						t.Fatalf("from %v: %v shows %d with chance %v in\n%v", click, c, number, chance, p)
					}
					outcomes = outcomes[1:]
				}
			}
		}
	}
}

func TestTheChanceOfAnOpeningAgreesWithBruteForce(t *testing.T) {
	s := newSolver(t, "greedy")
	for mines := range 12 {
		p, _ := engine.NewPosition(engine.Size{Width: 4, Height: 3, Mines: mines})
		all := oracle.List(p)
		for _, rule := range []engine.Rule{engine.Safe, engine.XP, engine.None} {
			for i, got := range analysisOf(t, s, p, solver.AnalysisOptions{Rule: rule, OddsOnly: true}).Opening {
				click, dealt := p.Size.Cell(i), all
				area := uint64(1) << i
				for c := range p.Size.Neighbours(click) {
					area |= 1 << p.Size.Index(c)
				}
				if rule == engine.XP {
					dealt = all.UnderXP(click)
				}
				deals, openings := len(dealt.Masks), 0
				if rule == engine.Safe {
					deals -= all.Mined(click)
				}
				for _, mask := range dealt.Masks {
					if mask&area == 0 {
						openings++
					}
				}
				if want := float64(openings) / float64(deals); math.Abs(got-want) > 1e-12 {
					t.Errorf("%v under %v: %v opens %v of the time, want %v", p.Size, rule, click, got, want)
				}
			}
		}
	}
}

func TestOddsUnderXPAreExactOnlyWithTheFirstClick(t *testing.T) {
	layout := &engine.Layout{Size: engine.Size{Width: 5, Height: 4, Mines: 4}, Mined: make([]bool, 20)}
	for _, i := range []int{0, 7, 13, 19} {
		layout.Mined[i] = true
	}
	var played engine.Game
	if err := played.Load(layout, engine.XP); err != nil {
		t.Fatal(err)
	}
	played.Reveal(engine.Cell{X: 1})
	played.Reveal(engine.Cell{X: 2, Y: 3})
	for _, known := range []bool{true, false} {
		position := played.Position()
		if !known {
			position.FirstClick = nil
		}
		var loaded solver.Odds
		var begun engine.Game
		if err := errors.Join(loaded.Load(position, engine.XP), begun.Load(layout, engine.XP), begun.Reach(position)); err != nil {
			t.Fatal(err)
		}
		exact := []bool{loaded.Exact()}
		player := solver.NewPlayer(guesserFunc(func(o *solver.Odds) engine.Cell {
			exact = append(exact, o.Exact())
			return safest(o)
		}))
		if err := player.Play(begun.View()); err != nil || len(exact) < 2 || exact[0] != known || exact[1] != known {
			t.Errorf("first click known: %v; exact when loaded, and then at each guess: %v; error %v", known, exact, err)
		}
	}
}
