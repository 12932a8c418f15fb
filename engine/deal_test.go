package engine_test

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
)

func deal(t testing.TB, s engine.Size, rule engine.Rule, seed, index uint64, click engine.Cell) *engine.Game {
	t.Helper()
	g := new(engine.Game)
	if err := g.Deal(s, rule, seed, index); err != nil {
		t.Fatal(err)
	}
	g.Reveal(click)
	return g
}

// These boards are promised for good: if this test fails, the fault is in the code.
func TestTheBoardsOfASeedArePinned(t *testing.T) {
	for _, test := range []struct {
		size        engine.Size
		rule        engine.Rule
		seed, index uint64
		click       engine.Cell
		mines       string
	}{
		{engine.Beginner, engine.Safe, 1, 0, cell(0, 0), "[1,0 4,0 7,1 8,3 8,4 0,7 3,7 7,7 3,8 7,8]"},
		{engine.Beginner, engine.Safe, 1, 1, cell(0, 0), "[1,1 1,3 5,3 0,4 1,4 2,4 8,4 5,6 6,6 4,7]"},
		{engine.Beginner, engine.Safe, 2, 0, cell(0, 0), "[1,0 6,0 1,1 6,2 1,4 7,4 1,6 1,7 2,7 7,8]"},
		{engine.Beginner, engine.Safe, math.MaxUint64, math.MaxUint64, cell(8, 8), "[2,0 7,0 4,1 6,5 8,5 4,6 5,6 8,6 4,8 7,8]"},
		{engine.Beginner, engine.Safe, 1, 0, cell(7, 1), "[0,0 1,0 4,0 8,3 8,4 0,7 3,7 7,7 3,8 7,8]"},
		{engine.Beginner, engine.Opening, 1, 0, cell(7, 1), "[0,0 1,0 4,0 8,3 8,4 0,7 3,7 7,7 3,8 7,8]"},
		{engine.Beginner, engine.XP, 1, 0, cell(7, 1), "[0,0 1,0 2,0 4,0 8,3 8,4 0,7 3,7 7,7 7,8]"},
		{engine.Beginner, engine.None, 1, 0, cell(7, 1), "[0,0 1,0 4,0 7,1 8,3 8,4 0,7 3,7 7,7 7,8]"},
		{engine.Expert, engine.Safe, 1, 0, cell(0, 0), "[8,0 9,0 11,0 12,0 16,0 25,0 26,0 2,1 6,1 25,1 1,2 14,2 19,2 21,2 24,2 4,3 7,3 14,3 21,3 23,3 " +
			"11,4 12,4 21,4 28,4 2,5 7,5 16,5 27,5 5,6 8,6 15,6 18,6 24,6 27,6 29,6 0,7 2,7 3,7 9,7 15,7 " +
			"18,7 22,7 2,8 3,8 11,8 14,8 17,8 19,8 22,8 25,8 26,8 27,8 3,9 4,9 21,9 27,9 4,10 10,10 16,10 17,10 " +
			"27,10 0,11 1,11 7,11 8,11 11,11 19,11 20,11 23,11 25,11 26,11 1,12 7,12 11,12 13,12 15,12 19,12 20,12 22,12 25,12 " +
			"27,12 2,13 7,13 8,13 10,13 23,13 25,13 28,13 2,14 4,14 12,14 14,14 21,14 24,14 26,14 2,15 12,15 18,15 20,15]"},
	} {
		if got := fmt.Sprint(deal(t, test.size, test.rule, test.seed, test.index, test.click).Layout().Mines()); got != test.mines {
			t.Errorf("game %d of seed %d under %v has mines %s", test.index, test.seed, test.rule, got)
		}
	}
}

// chances returns how likely each layout should be, as a bit mask, worked out from the wording of the rule.
func chances(s engine.Size, rule engine.Rule, click engine.Cell) map[uint]float64 {
	clicked := uint(1) << s.Index(click)
	protected := map[engine.Rule]uint{engine.Safe: clicked}[rule]
	for c := range s.All() {
		if rule == engine.Opening && max(c.X-click.X, click.X-c.X, c.Y-click.Y, click.Y-c.Y) <= 1 {
			protected |= 1 << s.Index(c)
		}
	}
	chance, total := map[uint]float64{}, 0.0
	for mask := range uint(1) << s.Cells() {
		if bits.OnesCount(mask) != s.Mines || mask&protected != 0 {
			continue
		}
		if rule == engine.XP && mask&clicked != 0 {
			mask = (mask | (mask + 1)) &^ clicked // the lowest clear bit takes the mine
		}
		chance[mask]++
		total++
	}
	for mask := range chance {
		chance[mask] /= total
	}
	return chance
}

// Pearson's test over whole layouts, both along the games of a seed and across seeds.
func TestDealsAreUniformUnderEachRule(t *testing.T) {
	const games = 20_000
	s := size(4, 3, 3)
	var g engine.Game
	for _, rule := range []engine.Rule{engine.Safe, engine.Opening, engine.XP, engine.None} {
		for i, click := range []engine.Cell{cell(0, 0), cell(3, 1), cell(1, 2), cell(3, 2)} {
			want, seen := chances(s, rule, click), map[uint]float64{}
			for n := range uint64(games) {
				pair := [2]uint64{1, 1}
				pair[i%2] = n
				if err := g.Deal(s, rule, pair[0], pair[1]); err != nil {
					t.Fatal(err)
				}
				g.Reveal(click)
				var mask uint
				for _, mine := range g.Layout().Mines() {
					mask |= 1 << s.Index(mine)
				}
				if seen[mask]++; want[mask] == 0 {
					t.Fatalf("%v at %v dealt %v", rule, click, g.Layout().Mines())
				}
			}
			chi, freedom := 0.0, float64(len(want)-1)
			for mask, chance := range want {
				chi += math.Pow(seen[mask]-chance*games, 2) / (chance * games)
			}
			if chi > freedom+4.5*math.Sqrt(2*freedom) {
				t.Errorf("%v at %v: chi-squared is %.0f with %.0f degrees of freedom", rule, click, chi, freedom)
			}
		}
	}
}

func TestTwoFirstClicksShareALayout(t *testing.T) {
	a, b := cell(0, 0), cell(15, 8)
	for rule, reach := range map[engine.Rule]int{engine.Safe: 0, engine.Opening: 1, engine.XP: 0, engine.None: -1} {
		for index := range uint64(300) {
			free := deal(t, engine.Expert, engine.None, 1, index, a).Layout()
			for _, click := range []engine.Cell{a, b} {
				layout := deal(t, engine.Expert, rule, 1, index, click).Layout()
				for _, mine := range free.Mines() {
					if protected := max(mine.X-click.X, click.X-mine.X, mine.Y-click.Y, click.Y-mine.Y) <= reach; protected == layout.IsMine(mine) {
						t.Fatalf("game %d under %v at %v: the mine at %v should move only if protected", index, rule, click, mine)
					}
				}
			}
		}
	}
}

func TestFlagsAndEarlierGamesLeaveTheDealAlone(t *testing.T) {
	g := deal(t, size(40, 3, 60), engine.Opening, 5, 5, cell(7, 1))
	if err := g.Deal(engine.Beginner, engine.Safe, 1, 0); err != nil {
		t.Fatal(err)
	}
	g.Flag(cell(4, 4))
	if g.Reveal(cell(4, 4)); g.Layout() != nil {
		t.Fatal("revealing a flag dealt the mines")
	}
	g.Reveal(cell(0, 0))
	if want := deal(t, engine.Beginner, engine.Safe, 1, 0, cell(0, 0)); !slices.Equal(g.Layout().Mines(), want.Layout().Mines()) {
		t.Errorf("got %v", g.Layout().Mines())
	}
}

func TestOddBoardsAreDealt(t *testing.T) {
	for _, s := range []engine.Size{size(3, 3, 0), size(3, 3, 5), size(3, 3, 8), size(3, 200, 100), size(9, 9, 77), size(engine.MaxSide, 3, 9)} {
		for _, rule := range []engine.Rule{engine.Safe, engine.Opening, engine.XP} {
			if s.Check(rule) != nil {
				continue
			}
			for _, click := range []engine.Cell{cell(0, 0), cell(1, 1), cell(2, 1)} {
				g := deal(t, s, rule, 1, 0, click)
				roomy := rule == engine.Opening && s.CheckStart(rule, click) == nil
				if len(g.Layout().Mines()) != s.Mines || int(g.At(click)) != g.Layout().Number(click) || roomy && g.At(click) != 0 {
					t.Errorf("%v under %v at %v: %s", s, rule, click, summary(g))
				}
			}
		}
	}
}
