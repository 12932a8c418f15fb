package engine_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
)

func TestTheLogHoldsEveryActionWithWhatItChanged(t *testing.T) {
	g := load(t, drawn(t, "*... ...* ...."))
	view := g.View()
	view.Reveal(cell(1, 1))
	view.Do(engine.Action{Kind: engine.Chord, Cell: cell(1, 1)})
	view.Do(engine.Action{Kind: engine.Flag, Cell: cell(0, 0)})
	view.Do(engine.Action{Kind: engine.Flag, Cell: cell(0, 0)})
	view.Do(engine.Action{Kind: engine.Open, Cell: cell(0, 0)})
	view.Do(engine.Action{Kind: engine.Chord, Cell: cell(1, 1)})
	view.Reveal(cell(0, 0))
	view.Reveal(cell(3, 0)) // after the end
	var got []string
	for _, e := range g.Log() {
		got = append(got, fmt.Sprint(e.Action, " ", e.Changed, " ", e.Revealed, " ", len(e.Opened)))
	}
	want := []string{
		"open 1,1 true [1,1] 1", "chord 1,1 false [] 0", "flag 0,0 true [] 0", "flag 0,0 false [] 0", "open 0,0 false [] 0",
		"chord 1,1 true [1,0 2,0 0,1 2,1 0,2] 7", "unflag 0,0 true [] 0", "open 0,0 true [0,0] 0",
	}
	if !slices.Equal(got, want) || g.Clicks() != len(want) {
		t.Errorf("%d clicks:\n%s", g.Clicks(), strings.Join(got, "\n"))
	}
}

func TestRewindingGivesEveryEarlierGame(t *testing.T) {
	var past []string
	randomPlay(t, 30, func(g *engine.Game, _ *oracle, _ []engine.Opened) {
		n := len(g.Actions())
		past = append(past[:n-1], summary(g))
		if got := summary(g.Rewound(n/2 + 1)); got != past[n/2] {
			t.Fatalf("after %d of %v:\n got %s\nwant %s", n/2+1, g.Actions(), got, past[n/2])
		}
	})
}

func TestAGameWithoutALogCountsClicksAndAllocatesNothing(t *testing.T) {
	var g engine.Game
	g.SkipLog()
	allocations := testing.AllocsPerRun(10, func() {
		_ = g.Deal(engine.Expert, engine.Opening, 1, 0)
		g.Reveal(cell(5, 5))
		g.Reveal(cell(5, 5))
		g.Flag(cell(5, 5))
		g.Chord(cell(5, 5))
	})
	if allocations != 0 || g.Clicks() != 4 || len(g.Log()) != 0 {
		t.Errorf("%v allocations, %d clicks, log %v", allocations, g.Clicks(), g.Log())
	}
}

func TestAnyPositionOfAGameIsReached(t *testing.T) {
	randomPlay(t, 50, func(g *engine.Game, _ *oracle, _ []engine.Opened) {
		if g.Layout() == nil {
			return
		}
		again := load(t, g.Layout())
		if err := again.Reach(g.Position()); err != nil {
			t.Fatal(err)
		}
		if again.Position().String() != g.Position().String() || again.Clicks() != 0 || again.Given() != len(again.Log()) {
			t.Fatalf("%s\nis reached as\n%s, with %d clicks", summary(g), summary(again), again.Clicks())
		}
	})
}

func TestAGameWithoutALogPlaysAlike(t *testing.T) {
	size, choices := engine.Size{Width: 7, Height: 5, Mines: 5}, rand.New(rand.NewPCG(1, 2))
	var logged, unlogged engine.Game
	unlogged.SkipLog()
	for index := range uint64(300) {
		if err := errors.Join(logged.Deal(size, engine.Safe, 1, index), unlogged.Deal(size, engine.Safe, 1, index)); err != nil {
			t.Fatal(err)
		}
		for range 40 {
			c := engine.Cell{X: choices.IntN(size.Width+2) - 1, Y: choices.IntN(size.Height+2) - 1}
			if choices.IntN(4) == 0 {
				logged.Flag(c)
				unlogged.Flag(c)
			} else if want, got := logged.View().Reveal(c), unlogged.View().Reveal(c); !slices.Equal(got, want) {
				t.Fatalf("game %d: %v opens %v, not %v", index, c, got, want)
			}
			if summary(&unlogged) != summary(&logged) || unlogged.Clicks() != logged.Clicks() {
				t.Fatalf("game %d: without a log it is\n%s\nnot\n%s", index, summary(&unlogged), summary(&logged))
			}
		}
	}
}

func TestABegunGameKnowsOnlyTheFirstClickThatItWasTold(t *testing.T) {
	played, click := load(t, drawn(t, "*... ...* ....")), engine.Cell{X: 1, Y: 1}
	played.Reveal(click)
	played.Reveal(engine.Cell{X: 1})
	for _, told := range []*engine.Cell{nil, &click} {
		position, begun := played.Position(), load(t, played.Layout())
		position.FirstClick = told
		if err := begun.Reach(position); err != nil {
			t.Fatal(err)
		}
		for _, g := range []*engine.Game{begun, begun.Rewound(begun.Given())} {
			if got, known := g.View().FirstClick(); known != (told != nil) || known && got != click {
				t.Errorf("told %v, the game gives %v, %v", told, got, known)
			}
		}
	}
}
