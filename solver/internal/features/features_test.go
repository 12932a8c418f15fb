package features

import (
	"math"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/oracle/stuck"
)

func TestRegionsMatchAPlainFlood(t *testing.T) {
	c := Describer{Dead: true}
	for s := range stuck.Positions(engine.Size{Width: 16, Height: 11, Mines: 44}, 60) {
		b := &s.Board
		c.Attach(b, &s.Odds)
		seen := map[int]bool{}
		var flood func(cell int, region int32) int32
		flood = func(cell int, region int32) (size int32) {
			if t := b.Tiles[cell]; seen[cell] || !t.IsUnknown() && !t.IsShown() {
				return 0
			}
			seen[cell] = true
			ring := b.Tiles[cell].Unknown()
			if b.Tiles[cell].IsUnknown() {
				size, ring = 1, ring|b.Tiles[cell].Safe()
				if c.facts[cell].region != region {
					t.Fatalf("%v is in another region than its neighbour in\n%v", b.Cell(cell), s.Game.Position())
				}
			}
			for ; ring != 0; ring &= ring - 1 {
				size += flood(b.Neighbour(cell, ring), region)
			}
			return size
		}
		for cell := range b.UnknownCells {
			if region := c.facts[cell].region; !seen[cell] && flood(cell, region) != c.regions[region].size {
				t.Fatalf("the region of %v has the wrong size in\n%v", b.Cell(cell), s.Game.Position())
			}
		}
	}
}

func TestCandidatesAreSoundAndFeaturesFinite(t *testing.T) {
	c, checked := Describer{Dead: true, Influence: true}, 0
	for s := range stuck.Positions(engine.Size{Width: 8, Height: 7, Mines: 15}, 150) {
		c.Attach(&s.Board, &s.Odds)
		for _, entry := range c.Shortlist(64, 1) {
			var x Vector
			c.Static(entry.Cell, &x)
			c.OnePly(entry.Cell, &x)
			for i, value := range x {
				if !(math.Abs(float64(value)) < 100) {
					t.Fatalf("feature %d is %v in\n%v", i, value, s.Game.Position())
				}
			}
		}
		if s.Board.Unknowns > 12 {
			continue
		}
		layouts := s.Layouts()
		for cell := range s.Board.UnknownCells {
			if checked++; c.facts[cell].dead && !layouts.Dead(s.Board.Cell(cell)) {
				t.Fatalf("%v is not dead in\n%v", s.Board.Cell(cell), s.Game.Position())
			}
		}
	}
	if checked < 500 {
		t.Errorf("only %d cells were checked", checked)
	}
}

func TestLog2(t *testing.T) {
	for value := float32(1e-4); value < 1e4; value *= 1.07 {
		if got, want := float64(log2(value)), math.Log2(float64(value)); math.Abs(got-want) > 0.01 {
			t.Errorf("log2(%v) = %v, want %v", value, got, want)
		}
	}
}

func TestEveryFeatureHasANameOfItsOwn(t *testing.T) {
	for i, name := range names {
		if name == "" || Index(name) != i {
			t.Errorf("feature %d is called %q", i, name)
		}
	}
}

func TestTheFormulaAloneAgreesWithOnePly(t *testing.T) {
	d, checked := Describer{Dead: true, Influence: true}, 0
	for _, size := range []engine.Size{{Width: 8, Height: 7, Mines: 15}, engine.Expert} {
		for s := range stuck.Positions(size, 60) {
			d.Attach(&s.Board, &s.Odds)
			for _, entry := range d.Shortlist(16, 1) {
				var x Vector
				described := d.OnePly(entry.Cell, &x)
				verdict, ok := d.Formula(entry.Cell)
				want := Verdict{x.Formula() * x.Safety(), x.IsDead()}
				if ok != described || ok && verdict != want || verdict.Score > d.FormulaCeiling(entry.Cell) {
					t.Fatalf("%v gets %v, not %v, in\n%v", s.Board.Cell(entry.Cell), verdict, want, s.Game.Position())
				}
				checked++
			}
		}
	}
	if checked < 1000 {
		t.Errorf("only %d cells were checked", checked)
	}
}
