package solver_test

import (
	"flag"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/internal/oracle"
)

var fastSolvers = []string{"naive", "greedy", "lookahead", "learned"}

func guessedCells(guesses []solver.Verdict) (cells []engine.Cell) {
	for _, g := range guesses {
		cells = append(cells, g.Cell)
	}
	return cells
}

// moveUnseenMines swaps mines with safe cells at random, keeping only the swaps that no open number would notice.
func moveUnseenMines(r *rand.Rand, layout *engine.Layout, seen *engine.Position) (moved int) {
	noticed := func(c engine.Cell) bool {
		for n := range seen.Size.Neighbours(c) {
			mines := 0
			for other := range seen.Size.Neighbours(n) {
				if layout.IsMine(other) {
					mines++
				}
			}
			if seen.At(n).IsOpen() && int(seen.At(n)) != mines {
				return true
			}
		}
		return seen.At(c).IsOpen()
	}
	for range 1000 {
		i, j := r.IntN(len(layout.Mined)), r.IntN(len(layout.Mined))
		if !layout.Mined[i] || layout.Mined[j] {
			continue
		}
		layout.Mined[i], layout.Mined[j] = false, true
		if noticed(seen.Size.Cell(i)) || noticed(seen.Size.Cell(j)) {
			layout.Mined[i], layout.Mined[j] = true, false
		} else {
			moved++
		}
	}
	return moved
}

func TestMovingUnseenMinesNeverChangesAMove(t *testing.T) {
	r, size := rand.New(rand.NewPCG(1, 2)), engine.Size{Width: 12, Height: 10, Mines: 24}
	for _, name := range fastSolvers {
		s, moved := newSolver(t, name), 0
		var game, other engine.Game
		for index := range uint64(150) {
			play(t, s, &game, size, engine.Safe, trainingSeed, index)
			moves, layout := game.Moves(), game.Layout()
			made := 1 + r.IntN(len(moves)-1)
			if err := other.Load(layout, engine.Safe); err != nil {
				t.Fatal(err)
			}
			for _, move := range moves[:made] {
				other.Reveal(move)
			}
			moved += moveUnseenMines(r, layout, other.Position())
			if err := other.Load(layout, engine.Safe); err != nil {
				t.Fatal(err)
			}
			if err := s.Play(other.View()); err != nil {
				t.Fatal(err)
			}
			if got, want := other.Moves()[:made+1], moves[:made+1]; !slices.Equal(got, want) {
				t.Fatalf("%s, game %d: played %v, and %v with the unseen mines moved", name, index, want, got)
			}
		}
		if moved < 1000 {
			t.Errorf("%s: only %d mines were moved", name, moved)
		}
	}
}

func TestNextAndTheRefereeAgreeWithPlay(t *testing.T) {
	size := engine.Size{Width: 14, Height: 9, Mines: 25}
	for _, name := range fastSolvers {
		s, fresh := newSolver(t, name), newSolver(t, name)
		var played, stepped engine.Game
		for index := range uint64(200) {
			rule := engine.Rule(index % 4)
			play(t, s, &played, size, rule, trainingSeed, index)
			if err := stepped.Deal(size, rule, trainingSeed, index); err != nil {
				t.Fatal(err)
			}
			for stepped.State() == engine.Playing {
				cells, err := fresh.Next(stepped.Position(), rule)
				if err != nil || len(cells) == 0 {
					t.Fatalf("%s: Next gave %v, %v in\n%v", name, cells, err, stepped.Position())
				}
				for _, c := range cells {
					stepped.Reveal(c)
				}
			}
			judged, stated := refereedRisks(t, &stepped), s.Guesses()
			if stepped.State() != played.State() || !slices.EqualFunc(judged, stated, func(a, b solver.Verdict) bool {
				return a.Cell == b.Cell && math.Abs(a.Safety-b.Safety) < 1e-12
			}) {
				t.Fatalf("%s, game %d: Play guessed %v, and Next %v", name, index, stated, judged)
			}
		}
	}
}

func TestPlayGoesOnFromAnyPoint(t *testing.T) {
	s := newSolver(t, "learned")
	var game engine.Game
	for index := range uint64(60) {
		play(t, s, &game, engine.Expert, engine.Safe, trainingSeed, index)
		moves, guessed, state := slices.Clone(game.Moves()), guessedCells(s.Guesses()), game.State()
		if err := game.Deal(engine.Expert, engine.Safe, trainingSeed, index); err != nil {
			t.Fatal(err)
		}
		for _, move := range moves[:len(moves)/2] {
			game.Reveal(move)
			guessed = slices.DeleteFunc(guessed, func(c engine.Cell) bool { return c == move })
		}
		if err := s.Play(game.View()); err != nil || game.State() != state || !slices.Equal(guessedCells(s.Guesses()), guessed) {
			t.Errorf("game %d: guessed %v and %v (%v), want %v and %v", index, guessedCells(s.Guesses()), game.State(), err, guessed, state)
		}
	}
}

func TestASmallBoardIsPlayedPerfectly(t *testing.T) {
	size := engine.Size{Width: 4, Height: 3, Mines: 3}
	untouched, err := engine.NewPosition(size)
	if err != nil {
		t.Fatal(err)
	}
	want := oracle.List(untouched).Wins()
	for _, name := range []string{"lookahead", "learned", "deep"} {
		s, wins := newSolver(t, name), 0
		var game engine.Game
		for mask := range uint(1) << size.Cells() {
			if bits.OnesCount(mask) != size.Mines {
				continue
			}
			layout := &engine.Layout{Size: size}
			for i := range size.Cells() {
				layout.Mined = append(layout.Mined, mask>>i&1 != 0)
			}
			if err := game.Load(layout, engine.None); err != nil {
				t.Fatal(err)
			}
			if err := s.Play(game.View()); err != nil {
				t.Fatal(err)
			}
			if game.State() == engine.Won {
				wins++
			}
		}
		if wins != want {
			t.Errorf("%s won %d layouts, and best play wins %d", name, wins, want)
		}
	}
}

func TestNextRefusesAnImpossiblePosition(t *testing.T) {
	p, err := engine.NewPosition(engine.Beginner)
	if err != nil {
		t.Fatal(err)
	}
	p.Set(engine.Cell{}, 4)
	if cells, err := newSolver(t, "best").Next(p, engine.Safe); err == nil {
		t.Errorf("Next gave %v for a 4 in a corner", cells)
	}
}

var (
	soakGames = flag.Int("soak", 4000, "how many games TestRandomBoards plays")
	soakSeed  = flag.Uint64("soak-seed", trainingSeed, "the seed of TestRandomBoards")
)

// TestRandomBoards checks that every game ends, and that only a stated guess ever loses one.
func TestRandomBoards(t *testing.T) {
	const gamesABoard = 20
	r := rand.New(rand.NewPCG(*soakSeed, 0))
	var solvers []*solver.Solver
	for _, name := range append(fastSolvers, "lookahead:forced=off,sealed=off,dead=off", "deep:endgame=300,work=2000,rollouts=500") {
		solvers = append(solvers, newSolver(t, name))
	}
	var game engine.Game
	for index := uint64(0); index < uint64(*soakGames); {
		longest := []int{3, 6, 6, 12, 12, 30}[r.IntN(6)]
		if r.IntN(500) == 0 {
			longest = 150
		}
		size, rule := engine.Size{Width: 3 + r.IntN(longest), Height: 3 + r.IntN(longest)}, engine.Rule(r.IntN(4))
		size.Mines = r.IntN(1 + size.Cells()/[]int{1, 2, 3, 4}[r.IntN(4)])
		if size.Check(rule) != nil {
			continue
		}
		which := r.IntN(len(solvers))
		for range gamesABoard {
			play(t, solvers[which], &game, size, rule, *soakSeed, index)
			if err := checkGuesses(&game, solvers[which].Guesses()); err != nil {
				t.Fatalf("solver %d on %v %v, game %d: %v", which, size, rule, index, err)
			}
			index++
		}
	}
}

func checkGuesses(game *engine.Game, guesses []solver.Verdict) error {
	for _, g := range guesses {
		if !(g.Safety >= 0 && g.Safety < 1) {
			return fmt.Errorf("a guess has safety %v", g.Safety)
		}
	}
	moves := game.Moves()
	switch state := game.State(); {
	case state == engine.Playing:
		return fmt.Errorf("the game is %v", state)
	case state == engine.Lost && (len(guesses) == 0 || guesses[len(guesses)-1].Cell != moves[len(moves)-1]):
		return fmt.Errorf("the mine at %v was not guessed", moves[len(moves)-1])
	}
	return nil
}
