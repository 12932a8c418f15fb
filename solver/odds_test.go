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

func TestOddsAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 1))
	var o solver.Odds
	for i := range 1000 {
		p := oracle.Random(r, 7+i%3)
		if i%5 == 0 {
			oracle.Spoil(r, p)
		}
		layouts, err := oracle.List(p), o.Load(p, engine.None)
		if len(layouts.Masks) == 0 {
			if _, impossible := errors.AsType[*solver.ImpossibleError](err); !impossible || len(slices.Collect(o.Unknown())) > 0 {
				t.Fatalf("got %v for the impossible\n%v", err, p)
			}
			continue
		}
		checkOdds(t, &o, p, layouts)
		wins := o.WinChances(t.Context(), 1000, 1<<30)
		for c := range p.Size.All() {
			want := -1.0
			if !p.At(c).IsOpen() {
				want = float64(layouts.WinsAfter(c)) / float64(len(layouts.Masks))
			}
			if got := wins[p.Size.Index(c)]; !sameChance(got, want) {
				t.Fatalf("%v wins %v, want %v, in\n%v", c, got, want, p)
			}
			if p.At(c) == engine.Hidden {
				checkWhatIf(t, &o, p, c, len(layouts.Masks))
			}
		}
	}
}

func checkOdds(t *testing.T, o *solver.Odds, p *engine.Position, layouts oracle.Layouts) {
	t.Helper()
	unknown := slices.Collect(o.Unknown())
	for c := range p.Size.All() {
		risk, square := layouts.Risk(c), p.At(c)
		if risk == 1 {
			square = engine.Flagged
		}
		if !o.Exact() || !sameChance(o.Risk(c), risk) || o.At(c) != square || slices.Contains(unknown, c) != (square == engine.Hidden) {
			t.Fatalf("%v is %v with risk %v, want %v and %v, in\n%v", c, o.At(c), o.Risk(c), square, risk, p)
		}
	}
}

func checkWhatIf(t *testing.T, o *solver.Odds, p *engine.Position, c engine.Cell, total int) {
	t.Helper()
	after := &engine.Position{Size: p.Size, Squares: slices.Clone(p.Squares)}
	for number := range 9 {
		after.Set(c, engine.Square(number))
		layouts := oracle.List(after)
		next, chance := o.If(c, number)
		if (next == nil) != (len(layouts.Masks) == 0) || math.Abs(chance-float64(len(layouts.Masks))/float64(total)) > 1e-9 {
			t.Fatalf("%v shows %d with chance %v, want %d of %d, in\n%v", c, number, chance, len(layouts.Masks), total, p)
		}
		if next != nil {
			checkOdds(t, next, after, layouts)
		}
	}
}

func TestSampledLayoutsAreUniform(t *testing.T) {
	const each = 50
	p := oracle.Parse(t, "5x4x5\n1HHH1\nHHHHH\nHH2HH\nHHHHF")
	var o solver.Odds
	if err := o.Load(p, engine.Safe); err != nil {
		t.Fatal(err)
	}
	masks, counts := oracle.List(p).Masks, map[uint64]float64{}
	var layout engine.Layout
	source := rand.NewPCG(1, 1)
	for range each * len(masks) {
		if err := o.Sample(source, &layout); err != nil {
			t.Fatal(err)
		}
		var mask uint64
		for _, c := range layout.Mines() {
			mask |= 1 << p.Size.Index(c)
		}
		counts[mask]++
	}
	chiSquared, freedom := 0.0, float64(len(masks)-1)
	for _, mask := range masks {
		chiSquared += (counts[mask] - each) * (counts[mask] - each) / each
	}
	if len(counts) != len(masks) || math.Abs(chiSquared-freedom) > 4*math.Sqrt(2*freedom) {
		t.Errorf("drew %d layouts of %d, with a chi-squared of %.0f", len(counts), len(masks), chiSquared)
	}
}

func TestOddsAnswerQuestionsThatHaveNoAnswer(t *testing.T) {
	var o solver.Odds
	if o.Risk(engine.Cell{}) != 0 || o.Exact() || o.Sample(rand.NewPCG(1, 1), new(engine.Layout)) == nil || o.WinChances(t.Context(), 9, 9) != nil {
		t.Error("the zero Odds describes a position")
	}
	if err := o.Load(oracle.Parse(t, "4x4x4\n1HHH\nHHHH\nHHHH\nHHHH"), engine.Safe); err != nil {
		t.Fatal(err)
	}
	for c, number := range map[engine.Cell]int{{}: 1, {X: -9}: 1, {X: 1}: 9, {Y: 1}: -1} {
		if next, chance := o.If(c, number); next != nil || chance != 0 {
			t.Errorf("%v shows %d with chance %v", c, number, chance)
		}
	}
	const layouts = 3 * 220
	if o.WinChances(t.Context(), layouts-1, 1<<30) != nil || o.WinChances(t.Context(), layouts, 100) != nil || o.WinChances(t.Context(), layouts, 1<<30) == nil {
		t.Error("WinChances does not keep to its limits")
	}
}

type guesserFunc func(*solver.Odds) engine.Cell

func (f guesserFunc) Guess(o *solver.Odds) engine.Cell { return f(o) }

func safest(o *solver.Odds) (best engine.Cell) {
	least := 2.0
	for c := range o.Unknown() {
		if risk := o.Risk(c); risk < least {
			best, least = c, risk
		}
	}
	return best
}

func TestAGuesserIsAskedOnlyWhenItMustAndIsReportedTruly(t *testing.T) {
	asked := 0
	player := solver.NewPlayer(guesserFunc(func(o *solver.Odds) engine.Cell {
		asked++
		c := safest(o)
		if o.Risk(c) == 0 {
			t.Fatalf("%v is proved safe", c)
		}
		o.If(c, 1) // which must leave the game's own odds alone
		return c
	})).(*solver.Solver)
	var game engine.Game
	for index := range uint64(300) {
		asked = 0
		play(t, player, &game, engine.Size{Width: 9, Height: 8, Mines: 16}, engine.Safe, trainingSeed, index)
		want := refereedRisks(t, &game)
		if asked != len(want) || !sameVerdicts(player.Guesses(), want) {
			t.Fatalf("game %d: asked %d times, and reported %+v, want %+v", index, asked, player.Guesses(), want)
		}
	}
}

func TestAGuessersIllegalMoveIsAnError(t *testing.T) {
	var game engine.Game
	for _, c := range []engine.Cell{{}, {X: -1}, {Y: 99}} {
		game.Deal(engine.Size{Width: 9, Height: 9, Mines: 40}, engine.Safe, trainingSeed, 0)
		if err := solver.NewPlayer(guesserFunc(func(*solver.Odds) engine.Cell { return c })).Play(game.View()); err == nil {
			t.Errorf("%v was accepted", c)
		}
	}
}

func TestAWarmGuesserAndWarmOddsAllocateNothing(t *testing.T) {
	player := solver.NewPlayer(guesserFunc(safest)).(*solver.Solver)
	var game engine.Game
	var o solver.Odds
	var layout engine.Layout
	p, source := oracle.Parse(t, "6x5x7\n001HHH\n222HHH\nHH32HH\nHHHHHH\nHHHHHH"), rand.NewPCG(1, 1)
	work := func() {
		for index := range uint64(50) {
			play(t, player, &game, engine.Expert, engine.Safe, trainingSeed, index)
		}
		o.Load(p, engine.Safe)
		o.If(engine.Cell{X: 3}, 2)
		o.Sample(source, &layout)
	}
	work()
	work()
	if allocations := testing.AllocsPerRun(1, work); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// BenchmarkOdds loads the last positions of lost expert games.
func BenchmarkOdds(b *testing.B) {
	var positions []*engine.Position
	var game engine.Game
	for s, index := newSolver(b, "greedy"), uint64(0); len(positions) < 200; index++ {
		play(b, s, &game, engine.Expert, engine.Safe, trainingSeed, index)
		if game.State() == engine.Lost {
			positions = append(positions, game.Position())
		}
	}
	var o solver.Odds
	for i := 0; b.Loop(); i++ {
		o.Load(positions[i%len(positions)], engine.Safe)
	}
}
