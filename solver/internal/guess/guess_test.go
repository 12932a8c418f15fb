package guess

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/oracle"
)

// stuck is a position in which a guess is needed.
type stuck struct {
	game  engine.Game
	board deduce.Board
	odds  odds.Odds
}

// stuckPositions yields the positions of games in which every guess is a random safe cell.
func stuckPositions(t *testing.T, size engine.Size, games uint64) func(func(*stuck) bool) {
	return func(yield func(*stuck) bool) {
		s, r := &stuck{}, rand.New(rand.NewPCG(7, 7))
		for index := range games {
			if err := s.game.Deal(size, engine.Safe, 1_000_000, index); err != nil {
				t.Fatal(err)
			}
			s.game.Reveal(engine.Cell{})
			for layout := s.game.Layout(); s.advance(); {
				if !yield(s) {
					return
				}
				for {
					if c := size.Cell(r.IntN(size.Cells())); !layout.IsMine(c) && len(s.game.Reveal(c)) > 0 {
						break
					}
				}
			}
		}
	}
}

func (s *stuck) advance() bool {
	for s.game.State() == engine.Playing {
		for s.board.Load(s.game.Position(), false); s.odds.Solve(&s.board) && s.odds.Settle(); {
		}
		if len(s.board.Proved) == 0 {
			return true
		}
		for _, cell := range s.board.Proved {
			s.game.Reveal(s.board.Cell(int(cell)))
		}
	}
	return false
}

func (s *stuck) layouts() oracle.Layouts {
	p := s.game.Position()
	for c := range p.Size.All() {
		if s.board.Tiles[s.board.Index(c)].IsMine() {
			p.Set(c, engine.Flagged)
		}
	}
	return oracle.List(p)
}

func TestExactStepsLoseNothing(t *testing.T) {
	for _, settings := range []Settings{{Forced: true}, {Sealed: true, Layouts: 50, Work: 1e9}, {Layouts: 1000, Work: 1e9}} {
		c, met := Chooser{Settings: settings}, map[Why]int{}
		for s := range stuckPositions(t, engine.Size{Width: 7, Height: 6, Mines: 11}, 700) {
			if s.board.Unknowns > 12 {
				continue
			}
			d := c.Choose(&s.board, &s.odds)
			if d.Why == Safest || d.Why == Pseudo && len(d.Toss) == 4 { // such a block is only a good rule of thumb
				continue
			}
			met[d.Why]++
			layouts := s.layouts()
			best := layouts.Wins()
			if wins := layouts.WinsAfter(s.board.Cell(d.Cell)); wins != best {
				t.Fatalf("step %d chose %v, which wins %d of a possible %d, in\n%v", d.Why, s.board.Cell(d.Cell), wins, best, s.game.Position())
			}
			if d.Why == Solved && d.WinChance != float64(best)/float64(len(layouts.Masks)) {
				t.Fatalf("the win chance is %v, not %d of %d", d.WinChance, best, len(layouts.Masks))
			}
		}
		if settings.Forced && min(met[Forced], met[Pseudo]) < 10 || settings.Sealed && met[Sealed] < 10 || len(met) == 0 {
			t.Errorf("%+v met too few cases: %v", settings, met)
		}
	}
}

func TestTossesOfEveryShapeAreFound(t *testing.T) {
	type shape struct {
		why   Why
		cells int
	}
	c, met := Chooser{Settings: Settings{Forced: true}}, map[shape]int{}
	for s := range stuckPositions(t, engine.Size{Width: 9, Height: 5, Mines: 11}, 2000) {
		d := c.Choose(&s.board, &s.odds)
		met[shape{d.Why, min(len(d.Toss), 6)}]++
	}
	for _, want := range []shape{{Forced, 2}, {Forced, 4}, {Forced, 6}, {Pseudo, 2}, {Pseudo, 4}} {
		if met[want] == 0 {
			t.Errorf("no toss like %+v among %v", want, met)
		}
	}
}

func TestRegionsMatchAPlainFlood(t *testing.T) {
	c := Chooser{Settings: Settings{Dead: true}}
	for s := range stuckPositions(t, engine.Size{Width: 16, Height: 11, Mines: 44}, 60) {
		b := &s.board
		c.Survey(b, &s.odds)
		seen := map[int]bool{}
		var flood func(cell int, region int32) int32
		flood = func(cell int, region int32) (size int32) {
			if t := b.Tiles[cell]; seen[cell] || !t.IsUnknown() && !t.IsShown() {
				return 0
			}
			seen[cell] = true
			ring := b.Tiles[cell].Unknown()
			if b.Tiles[cell].IsUnknown() {
				if size, ring = 1, ring|b.Tiles[cell].Safe(); c.spots[cell].region != region {
					t.Fatalf("%v is in another region than its neighbour in\n%v", b.Cell(cell), s.game.Position())
				}
			}
			for ; ring != 0; ring &= ring - 1 {
				size += flood(b.Neighbour(cell, ring), region)
			}
			return size
		}
		for cell := range b.UnknownCells {
			if region := c.spots[cell].region; !seen[cell] && flood(cell, region) != c.regions[region].size {
				t.Fatalf("the region of %v has the wrong size in\n%v", b.Cell(cell), s.game.Position())
			}
		}
	}
}

func TestCandidatesAreSoundAndFeaturesFinite(t *testing.T) {
	c, checked := Chooser{Settings: Settings{Dead: true, Influence: true, Candidates: 64, Margin: 1}}, 0
	for s := range stuckPositions(t, engine.Size{Width: 8, Height: 7, Mines: 15}, 150) {
		for _, candidate := range c.Rank(&s.board, &s.odds) {
			x, _ := c.Describe(candidate.Cell, Sequel)
			for i, value := range x {
				if !(math.Abs(float64(value)) < 100) {
					t.Fatalf("feature %d is %v in\n%v", i, value, s.game.Position())
				}
			}
		}
		if s.board.Unknowns > 12 {
			continue
		}
		layouts := s.layouts()
		for cell := range s.board.UnknownCells {
			if checked++; c.spots[cell].dead && !layouts.Dead(s.board.Cell(cell)) {
				t.Fatalf("%v is not dead in\n%v", s.board.Cell(cell), s.game.Position())
			}
		}
	}
	if checked < 500 {
		t.Errorf("only %d cells were checked", checked)
	}
}

func TestMemoryChangesNoDecision(t *testing.T) {
	settings := Settings{Forced: true, Dead: true, Influence: true, Candidates: 4, Margin: 0.1}
	remembering, forgetful := Chooser{Settings: settings}, Chooser{Settings: settings}
	for _, mines := range []int{10, 11, 10} {
		for s := range stuckPositions(t, engine.Size{Width: 7, Height: 7, Mines: mines}, 300) {
			if got, want := remembering.ChooseCached(&s.board, &s.odds), forgetful.Choose(&s.board, &s.odds); got.Cell != want.Cell {
				t.Fatalf("remembered %v, not %v, in\n%v", s.board.Cell(got.Cell), s.board.Cell(want.Cell), s.game.Position())
			}
		}
	}
}

func TestLog2(t *testing.T) {
	for value := float32(1e-4); value < 1e4; value *= 1.07 {
		if got, want := float64(log2(value)), math.Log2(float64(value)); math.Abs(got-want) > 0.01 {
			t.Errorf("log2(%v) = %v, want %v", value, got, want)
		}
	}
}
