package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
)

func cell(x, y int) engine.Cell { return engine.Cell{X: x, Y: y} }

func size(width, height, mines int) engine.Size {
	return engine.Size{Width: width, Height: height, Mines: mines}
}

// drawn returns the layout of rows of . and *, parted by spaces.
func drawn(t testing.TB, picture string) *engine.Layout {
	t.Helper()
	rows := strings.Fields(picture)
	var mines []engine.Cell
	for y, row := range rows {
		for x := range row {
			if row[x] == '*' {
				mines = append(mines, cell(x, y))
			}
		}
	}
	layout, err := engine.NewLayout(len(rows[0]), len(rows), mines)
	if err != nil {
		t.Fatal(err)
	}
	return layout
}

func load(t testing.TB, layout *engine.Layout) *engine.Game {
	t.Helper()
	g := new(engine.Game)
	if err := g.Load(layout, engine.None); err != nil {
		t.Fatal(err)
	}
	return g
}

// summary is all that a game shows.
func summary(g *engine.Game) string {
	return fmt.Sprintf("%s %v open %d flags %d moves %v",
		strings.Fields(g.Position().String())[1:], g.State(), g.OpenCount(), g.FlagCount(), g.Moves())
}

func checkSummary(t *testing.T, g *engine.Game, want string) {
	t.Helper()
	if got := summary(g); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

// oracle is the rules written as plainly as they can be.
type oracle struct {
	size              engine.Size
	mine, open, flags map[engine.Cell]bool
	lost              bool
}

func (o *oracle) around(c engine.Cell) (cells []engine.Cell) {
	for y := max(c.Y-1, 0); y <= min(c.Y+1, o.size.Height-1); y++ {
		for x := max(c.X-1, 0); x <= min(c.X+1, o.size.Width-1); x++ {
			if cell(x, y) != c {
				cells = append(cells, cell(x, y))
			}
		}
	}
	return cells
}

func (o *oracle) count(set map[engine.Cell]bool, c engine.Cell) int {
	return len(slices.DeleteFunc(o.around(c), func(n engine.Cell) bool { return !set[n] }))
}

func (o *oracle) state() engine.State {
	if o.lost {
		return engine.Lost
	} else if len(o.open)+len(o.mine) == o.size.Cells() {
		return engine.Won
	}
	return engine.Playing
}

func (o *oracle) closed(c engine.Cell) bool {
	return o.state() == engine.Playing && c.X >= 0 && c.Y >= 0 && c.X < o.size.Width && c.Y < o.size.Height && !o.open[c]
}

func (o *oracle) reveal(c engine.Cell) {
	if !o.closed(c) || o.flags[c] {
		return
	}
	o.lost = o.mine[c]
	if o.lost {
		return
	}
	o.open[c] = true
	if o.count(o.mine, c) == 0 {
		for _, n := range o.around(c) {
			o.reveal(n)
		}
	}
}

func (o *oracle) flag(c engine.Cell) {
	if o.closed(c) && o.flags[c] {
		delete(o.flags, c)
	} else if o.closed(c) {
		o.flags[c] = true
	}
}

func (o *oracle) chord(c engine.Cell) {
	if o.open[c] && o.count(o.flags, c) == o.count(o.mine, c) {
		for _, n := range o.around(c) {
			o.reveal(n)
		}
	}
}

func (o *oracle) at(c engine.Cell) engine.Square {
	if o.open[c] {
		return engine.Square(o.count(o.mine, c))
	} else if o.flags[c] {
		return engine.Flagged
	}
	return engine.Hidden
}

// randomPlay makes moves of every kind, some off the board, on both a game and the oracle, and calls check after
// each with the cells that the game says it opened. It reuses one game for all boards.
func randomPlay(t *testing.T, games uint64, check func(g *engine.Game, o *oracle, opened []engine.Opened)) {
	var g engine.Game
	for index := range games {
		stream := random.New(2, index)
		s := size(3+stream.Below(7), 3+stream.Below(7), 0)
		s.Mines = stream.Below(1 + stream.Below(s.Cells()-4))
		if err := g.Deal(s, engine.Rule(stream.Below(4)), 1, index); err != nil {
			t.Fatal(err)
		}
		o := &oracle{size: s, open: map[engine.Cell]bool{}, flags: map[engine.Cell]bool{}}
		for range 50 {
			check(&g, o, o.randomMove(&g, &stream))
		}
	}
}

func (o *oracle) randomMove(g *engine.Game, stream *random.Stream) (opened []engine.Opened) {
	c := cell(stream.Below(o.size.Width+2)-1, stream.Below(o.size.Height+2)-1)
	switch kind := stream.Below(3); {
	case kind == 0 || o.mine[c] && stream.Below(10) > 0:
		g.Flag(c)
		o.flag(c)
	case kind == 1:
		opened = g.Chord(c)
		o.chord(c)
	default:
		opened = g.Reveal(c)
		if o.mine == nil && g.Layout() != nil {
			o.mine = map[engine.Cell]bool{}
			for _, mine := range g.Layout().Mines() {
				o.mine[mine] = true
			}
		}
		o.reveal(c)
	}
	return opened
}

func TestPlayAgreesWithTheOracle(t *testing.T) {
	var last *oracle
	var reported map[engine.Cell]bool
	ends := map[engine.State]int{}
	randomPlay(t, 400, func(g *engine.Game, o *oracle, opened []engine.Opened) {
		if o != last {
			last, reported = o, map[engine.Cell]bool{}
		}
		for _, c := range opened {
			if reported[c.Cell] || engine.Square(c.Number) != o.at(c.Cell) {
				t.Fatalf("%v is reported twice, or wrongly, in %s", c, summary(g))
			}
			reported[c.Cell] = true
		}
		for c := range o.size.All() {
			if g.At(c) != o.at(c) {
				t.Fatalf("%v should show %d in %s", c, o.at(c), summary(g))
			}
		}
		if g.State() != o.state() || g.OpenCount() != len(o.open) || len(reported) != len(o.open) || g.FlagCount() != len(o.flags) {
			t.Fatalf("want %v, %d open and %d flags in %s", o.state(), len(o.open), len(o.flags), summary(g))
		}
		ends[g.State()]++
	})
	if len(ends) != 3 {
		t.Errorf("the games reached only %v", ends)
	}
}

func TestFloodIsBreadthFirst(t *testing.T) {
	layout, _ := engine.NewLayout(9, 7, nil)
	last := 0
	for _, opened := range load(t, layout).Reveal(cell(0, 0)) {
		distance := max(opened.Cell.X, opened.Cell.Y)
		if distance < last {
			t.Fatalf("%v comes after a cell %d away", opened.Cell, last)
		}
		last = distance
	}
}

func TestFloodOfTheLargestBoard(t *testing.T) {
	var g engine.Game
	if err := g.Deal(size(2048, 2048, 1), engine.Opening, 1, 0); err != nil {
		t.Fatal(err)
	}
	if opened := len(g.Reveal(cell(0, 0))); opened != engine.MaxCells-1 || g.State() != engine.Won {
		t.Errorf("opened %d cells, and the game is %v", opened, g.State())
	}
}

func TestFlagsStopTheFlood(t *testing.T) {
	g := load(t, drawn(t, ".....*"))
	g.Flag(cell(2, 0))
	g.Reveal(cell(0, 0))
	checkSummary(t, g, "[00FHHH] playing open 2 flags 1 moves [0,0]")
	g.Flag(cell(2, 0))
	g.Chord(cell(1, 0))
	checkSummary(t, g, "[00001H] won open 5 flags 0 moves [0,0 2,0]")
}

func TestChordOnAWrongFlagLoses(t *testing.T) {
	g := load(t, drawn(t, "..* ... ..."))
	g.Reveal(cell(1, 1))
	g.Flag(cell(0, 0))
	g.Chord(cell(1, 1))
	checkSummary(t, g, "[F1H H1H HHH] lost open 2 flags 1 moves [1,1 1,0 2,0]")
}

func TestHarmlessMoves(t *testing.T) {
	const huge = 1<<31 - 1
	g := load(t, drawn(t, "*.. ... ..*"))
	g.Reveal(cell(1, 1))
	g.Flag(cell(0, 0))
	before := summary(g)
	for _, c := range []engine.Cell{cell(1, 1), cell(0, 0), cell(-1, 0), cell(3, 0), cell(0, 3), cell(huge, huge), cell(-huge, 1)} {
		if len(g.Reveal(c)) > 0 || len(g.Chord(c)) > 0 || c != cell(0, 0) && g.Flag(c) {
			t.Errorf("a move at %v did something", c)
		}
	}
	checkSummary(t, g, before)

	g.Reveal(cell(2, 2))
	for c := range g.Size().All() {
		g.Reveal(c)
		g.Chord(c)
		g.Flag(c)
	}
	checkSummary(t, g, "[FHH H2H HHH] lost open 1 flags 1 moves [1,1 2,2]")
}

func TestTheZeroGameIsHarmless(t *testing.T) {
	var g engine.Game
	if len(g.Reveal(cell(0, 0))) > 0 || len(g.Chord(cell(0, 0))) > 0 || g.Flag(cell(0, 0)) || g.Layout() != nil {
		t.Error("a move did something")
	}
}

func TestBBBVCountsTheRevealsThatClearABoard(t *testing.T) {
	var g engine.Game
	for i := range 2000 {
		size := engine.Size{Width: 3 + i%29, Height: 3 + i%11}
		size.Mines = i % (size.Cells() / 3)
		if err := g.Deal(size, engine.Safe, 1_000_000, uint64(i)); err != nil {
			t.Fatal(err)
		}
		g.Reveal(engine.Cell{})
		g.Flag(engine.Cell{X: 2, Y: 2})
		layout, plain := g.Layout(), new(engine.Game)
		if err := plain.Load(layout, engine.None); err != nil {
			t.Fatal(err)
		}
		for _, zerosOnly := range []bool{true, false} {
			for c := range size.All() {
				if !layout.IsMine(c) && (!zerosOnly || layout.Number(c) == 0) {
					plain.Reveal(c)
				}
			}
		}
		if got, want := g.BBBV(), len(plain.Moves()); got != want {
			t.Fatalf("%v with mines %v: 3BV %d, want %d", size, layout.Mines(), got, want)
		}
	}
}

func TestBBBV(t *testing.T) {
	for picture, want := range map[string]int{
		".": 1, "*": 0, "... .*. ...": 8, "*.. ... ...": 1, "..*..": 2, "..*. .... ...*": 3, "*... .... .... ...*": 1,
	} {
		if got := drawn(t, picture).BBBV(); got != want {
			t.Errorf("%s has a 3BV of %d, want %d", picture, got, want)
		}
	}
}

func playBlindly(g *engine.Game, s engine.Size, index uint64) {
	_ = g.Deal(s, engine.Safe, 1, index)
	for i := 0; g.State() == engine.Playing; i++ {
		g.Reveal(s.Cell(i))
	}
}

func TestAWarmGameAllocatesNothing(t *testing.T) {
	var g engine.Game
	play := func() {
		for index := range uint64(50) {
			playBlindly(&g, engine.Expert, index)
		}
	}
	if allocations := testing.AllocsPerRun(2, play); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkDeal(b *testing.B) {
	var g engine.Game
	for index := uint64(0); b.Loop(); index++ {
		_ = g.Deal(engine.Expert, engine.Safe, 1, index)
		g.Reveal(cell(0, 0))
	}
}

// BenchmarkClear deals an expert board and reveals all its safe cells.
func BenchmarkClear(b *testing.B) {
	g := deal(b, engine.Expert, engine.Safe, 1, 0, cell(0, 0))
	layout := g.Layout()
	b.ReportAllocs()
	for b.Loop() {
		_ = g.Deal(engine.Expert, engine.Safe, 1, 0)
		for c := range engine.Expert.All() {
			if !layout.IsMine(c) {
				g.Reveal(c)
			}
		}
	}
}

func TestACloneIsIndependent(t *testing.T) {
	var game engine.Game
	if err := game.Deal(engine.Expert, engine.Opening, 5, 9); err != nil {
		t.Fatal(err)
	}
	undealt := game.Clone()
	game.Reveal(engine.Cell{X: 3, Y: 3})
	before, clone := game.Position().String(), game.Clone()
	clone.Reveal(game.Layout().Mines()[0])
	if clone.State() != engine.Lost || game.State() != engine.Playing || len(game.Moves()) != 1 || len(clone.Moves()) != 2 {
		t.Errorf("the game is %v after %v, and its clone %v after %v", game.State(), game.Moves(), clone.State(), clone.Moves())
	}
	if err := clone.Deal(engine.Expert, engine.Safe, 6, 0); err != nil {
		t.Fatal(err)
	}
	clone.Reveal(engine.Cell{})
	undealt.Reveal(engine.Cell{X: 3, Y: 3})
	if game.Position().String() != before || undealt.Position().String() != before || game.Moves()[0] != undealt.Moves()[0] {
		t.Errorf("got\n%vand\n%vwant both to be\n%v", game.Position(), undealt.Position(), before)
	}
}
