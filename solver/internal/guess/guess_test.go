package guess

import (
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/oracle/stuck"
)

func TestExactStepsLoseNothing(t *testing.T) {
	for _, settings := range []Settings{{Forced: true}, {Sealed: true, Layouts: 50, Work: 1e9}, {Layouts: 1000, Work: 1e9}} {
		c, met := Chooser{Settings: settings}, map[Why]int{}
		for s := range stuck.Positions(engine.Size{Width: 7, Height: 6, Mines: 11}, 700) {
			if s.Board.Unknowns > 12 {
				continue
			}
			d := c.Choose(&s.Board, &s.Odds)
			if d.Why == Safest || d.Why == Pseudo && len(d.FiftyFifty) == 4 { // such a block is only a good rule of thumb
				continue
			}
			met[d.Why]++
			layouts := s.Layouts()
			best := layouts.Wins()
			if wins := layouts.WinsAfter(s.Board.Cell(d.Cell)); wins != best {
				t.Fatalf("step %d chose %v, which wins %d of a possible %d, in\n%v", d.Why, s.Board.Cell(d.Cell), wins, best, s.Game.Position())
			}
			if d.Why == Solved && d.WinChance != float64(best)/float64(len(layouts.Masks)) {
				t.Fatalf("the win chance is %v, not %d of %d", d.WinChance, best, len(layouts.Masks))
			}
		}
		if settings.Forced && min(met[FiftyFifty], met[Pseudo]) < 10 || settings.Sealed && met[Sealed] < 10 || len(met) == 0 {
			t.Errorf("%+v met too few cases: %v", settings, met)
		}
	}
}

func TestFiftyFiftiesOfEveryShapeAreFound(t *testing.T) {
	type shape struct {
		why   Why
		cells int
	}
	c, met := Chooser{Settings: Settings{Forced: true}}, map[shape]int{}
	for s := range stuck.Positions(engine.Size{Width: 9, Height: 5, Mines: 11}, 2000) {
		d := c.Choose(&s.Board, &s.Odds)
		met[shape{d.Why, min(len(d.FiftyFifty), 6)}]++
	}
	for _, want := range []shape{{FiftyFifty, 2}, {FiftyFifty, 4}, {FiftyFifty, 6}, {Pseudo, 2}, {Pseudo, 4}} {
		if met[want] == 0 {
			t.Errorf("no 50/50 like %+v among %v", want, met)
		}
	}
}
