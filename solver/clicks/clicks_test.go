package clicks

import (
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver/internal/oracle"
)

func deal(t testing.TB, size engine.Size, seed uint64, index int) *engine.Layout {
	t.Helper()
	var g engine.Game
	if err := g.Deal(size, engine.None, seed, uint64(index)); err != nil {
		t.Fatal(err)
	}
	g.Reveal(engine.Cell{})
	return g.Layout()
}

// checkClears plays the actions, which must flag only mines and win with the last.
func checkClears(t testing.TB, layout *engine.Layout, actions []engine.Action) {
	t.Helper()
	var g engine.Game
	if err := g.Load(layout, engine.None); err != nil {
		t.Fatal(err)
	}
	for _, a := range actions {
		if g.State() != engine.Playing || a.Kind == engine.Flag && !layout.IsMine(a.Cell) {
			t.Fatalf("%v is not allowed in\n%v", a, g.Position())
		}
		g.Do(a)
	}
	if g.State() != engine.Won {
		t.Fatalf("the clicks end in\n%v", g.Position())
	}
}

func publicBoards(t testing.TB) (layouts []*engine.Layout, rows []oracle.Row) {
	rows = oracle.Table(t, "fewest-clicks.tsv")
	for _, row := range rows {
		d, err := notation.Read(strings.NewReader(row["board"]))
		if err != nil {
			t.Fatal(err)
		}
		layouts = append(layouts, d.Layout)
	}
	return layouts, rows
}

func TestPublicBoardsHaveTheirProvedCounts(t *testing.T) {
	layouts, rows := publicBoards(t)
	for i, layout := range layouts {
		result := Fewest(layout)
		checkClears(t, layout, result.Actions)
		if want := int(rows[i].Number(t, "fewest_clicks")); len(result.Actions) != want || !result.Exact || result.LowerBound != want {
			t.Errorf("board %d: %d clicks, exact %v, bound %d; want %d", i, len(result.Actions), result.Exact, result.LowerBound, want)
		}
	}
}

func BenchmarkPublicBoards(b *testing.B) {
	layouts, _ := publicBoards(b)
	for b.Loop() {
		for _, layout := range layouts {
			Fewest(layout)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(layouts)), "ms/board")
}

// bruteForce finds the fewest clicks by a breadth-first search over real games. It knows nothing of chains or 3BV.
func bruteForce(t *testing.T, layout *engine.Layout) int {
	var start engine.Game
	start.SkipLog()
	if err := start.Load(layout, engine.None); err != nil {
		t.Fatal(err)
	}
	key := func(g *engine.Game) (touched uint64) {
		for c := range layout.Size.All() {
			if g.At(c) != engine.Hidden {
				touched |= 1 << layout.Size.Index(c)
			}
		}
		return touched
	}
	seen := map[uint64]bool{}
	games := []*engine.Game{&start}
	for clicks := 0; ; clicks++ {
		var next []*engine.Game
		for _, g := range games {
			if g.State() == engine.Won {
				return clicks
			}
			for c := range layout.Size.All() {
				action := engine.Action{Kind: engine.Open, Cell: c}
				if layout.IsMine(c) {
					action.Kind = engine.Flag
				} else if g.At(c).IsOpen() {
					action.Kind = engine.Chord
				}
				after := g.Clone()
				after.Do(action)
				if k := key(after); !seen[k] {
					seen[k], next = true, append(next, after)
				}
			}
		}
		games = next
	}
}

func TestFewestAgreesWithBruteForce(t *testing.T) {
	sizes := []engine.Size{{Width: 3, Height: 3}, {Width: 4, Height: 3}, {Width: 3, Height: 5}}
	chordsHelp := 0
	for i := range 100 {
		size := sizes[i%len(sizes)]
		size.Mines = i % 4
		layout := deal(t, size, 1_000_000, i)
		result, want := Fewest(layout), bruteForce(t, layout)
		checkClears(t, layout, result.Actions)
		if len(result.Actions) != want || !result.Exact {
			t.Errorf("%v with mines %v: %d clicks, want %d", size, layout.Mines(), len(result.Actions), want)
		}
		if want < layout.BBBV() {
			chordsHelp++
		}
	}
	if chordsHelp < 20 {
		t.Errorf("chords help on only %d boards, which tests little", chordsHelp)
	}
}

// plainSweep is the dynamic programme with no candidate dropped, and in another order.
func plainSweep(t *testing.T, layout *engine.Layout) int {
	b := newBoard(layout)
	chosen, exact := b.sweep(b.lines(false, 0, layout.Size.Width, 1), maxComparisons)
	if !exact {
		t.Fatal("the plain sweep did not finish")
	}
	return len(b.play(chosen))
}

func TestReductionsAndBoundsAreSound(t *testing.T) {
	for i := range 300 {
		layout := deal(t, engine.Size{Width: 5 + i%3, Height: 6 + i%7, Mines: 3 + i%13}, 1_000_001, i)
		fewest := len(Fewest(layout).Actions)
		b := newBoard(layout)
		b.reduce()
		if plain, bound, zini := plainSweep(t, layout), b.lowerBound(), ZiNi(layout); plain != fewest || bound > fewest || zini < fewest {
			t.Errorf("board %d: fewest %d, but %d without reductions, bound %d and ZiNi %d", i, fewest, plain, bound, zini)
		}
	}
}

func TestPastTheLimitTheResultIsMarkedAndBounded(t *testing.T) {
	expert := deal(t, engine.Expert, 1_000_002, 0)
	cut, least := fewest(expert, 1000), len(Fewest(expert).Actions)
	checkClears(t, expert, cut.Actions)
	if cut.Exact || cut.LowerBound > least || cut.LowerBound < least/2 || len(cut.Actions) > ZiNi(expert) {
		t.Errorf("%d clicks, exact %v, bound %d; the fewest is %d", len(cut.Actions), cut.Exact, cut.LowerBound, least)
	}
	wide := deal(t, engine.Size{Width: 70, Height: 70, Mines: 900}, 1_000_002, 0)
	result := fewest(wide, 10_000_000)
	checkClears(t, wide, result.Actions)
	if result.Exact || result.LowerBound > len(result.Actions) || len(result.Actions) > ZiNi(wide) {
		t.Errorf("%d clicks, exact %v, bound %d, ZiNi %d", len(result.Actions), result.Exact, result.LowerBound, ZiNi(wide))
	}
}

func TestZiNiChordsOnlyWherePremiumAllows(t *testing.T) {
	for _, c := range []struct {
		width, height int
		mines         []engine.Cell
		want          int
	}{
		{3, 3, nil, 1},
		{3, 3, []engine.Cell{{X: 1, Y: 1}}, 5}, // an open, the flag and three chords, where 3BV is 8
		{3, 1, []engine.Cell{{X: 1, Y: 0}}, 2},
	} {
		layout, err := engine.NewLayout(c.width, c.height, c.mines)
		if err != nil {
			t.Fatal(err)
		}
		if got := ZiNi(layout); got != c.want {
			t.Errorf("mines %v: ZiNi %d, want %d", c.mines, got, c.want)
		}
	}
}

func TestNearlyAllExpertBoardsAreExact(t *testing.T) {
	if os.Getenv("SAPPER_SLOW") == "" {
		t.Skip("it takes most of a minute; set SAPPER_SLOW=1")
	}
	exact := 0
	for i := range 1000 {
		layout := deal(t, engine.Expert, 1, i)
		result := Fewest(layout)
		checkClears(t, layout, result.Actions)
		if result.Exact {
			exact++
		}
	}
	if t.Logf("%d of 1000 are exact", exact); exact < 990 {
		t.Fail()
	}
}
