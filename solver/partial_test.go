package solver_test

import (
	"errors"
	"math"
	"math/bits"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/internal/oracle"
)

// cut returns the part of a position between two corners, of which the second is just outside it. The sides that were
// cut are open.
func cut(p *engine.Position, from, to engine.Cell) *engine.Position {
	part := &engine.Position{Size: engine.Size{Width: to.X - from.X, Height: to.Y - from.Y}, TotalUnknown: true}
	for c := range part.Size.All() {
		part.Squares = append(part.Squares, p.At(engine.Cell{X: from.X + c.X, Y: from.Y + c.Y}))
	}
	for side, isCut := range map[engine.Edges]bool{engine.Left: from.X > 0, engine.Top: from.Y > 0, engine.Right: to.X < p.Size.Width, engine.Bottom: to.Y < p.Size.Height} {
		if isCut {
			part.OpenEdges |= side
		}
	}
	return part
}

// anyTotal lists the layouts of every total that fit a position's numbers.
func anyTotal(p *engine.Position) oracle.Layouts {
	numbers := slices.DeleteFunc(slices.Collect(p.Size.All()), func(c engine.Cell) bool { return !p.At(c).IsOpen() })
	return oracle.Fitting(p, numbers, false)
}

// riskAtDensity is a cell's chance of being a mine, if each cell was made one with the given chance.
func riskAtDensity(layouts oracle.Layouts, c engine.Cell, density float64) float64 {
	var mined, all float64
	for _, mask := range layouts.Masks {
		weight := math.Pow(density/(1-density), float64(bits.OnesCount64(mask)))
		mined, all = mined+weight*float64(mask>>layouts.Size.Index(c)&1), all+weight
	}
	return mined / all
}

var cellName = regexp.MustCompile(`-?\d+,-?\d+`)

// Each position is analysed without its total. Some sides are cut off, and brute force sees them as hidden cells.
func TestAnalysisWithoutATotalAgreesWithBruteForce(t *testing.T) {
	r, s, seen := rand.New(rand.NewPCG(4, 2)), newSolver(t, "best"), map[string]int{}
	for i := range 2500 {
		whole := oracle.Random(r, 8)
		if i%5 == 0 {
			oracle.Spoil(r, whole)
		}
		whole = whole.WithoutFlags()
		from, to := engine.Cell{}, engine.Cell{X: whole.Size.Width, Y: whole.Size.Height}
		if i%3 > 0 && min(to.X, to.Y) > 2 {
			from, to = engine.Cell{X: r.IntN(2), Y: r.IntN(2)}, engine.Cell{X: to.X - r.IntN(2), Y: to.Y - r.IntN(2)}
		}
		part, hidden := cut(whole, from, to), 0
		for c := range whole.Size.All() {
			if !part.Size.Contains(engine.Cell{X: c.X - from.X, Y: c.Y - from.Y}) {
				whole.Set(c, engine.Hidden)
			}
			if whole.At(c) == engine.Hidden {
				hidden++
			}
		}
		if hidden > 14 {
			continue
		}
		layouts := anyTotal(whole)
		a, err := s.Analyze(t.Context(), part, solver.AnalysisOptions{Rule: engine.None})
		if impossible, is := errors.AsType[*solver.ImpossibleError](err); is != (len(layouts.Masks) == 0) {
			t.Fatalf("got %v, but %d layouts fit, with edges %v, in\n%v", err, len(layouts.Masks), part.OpenEdges, part)
		} else if is {
			checkNames(t, part, impossible.Reason, impossible.Numbers)
			seen["impossible"]++
			continue
		}
		checkWithoutATotal(t, a, layouts, from)
		seen["safe"], seen["mines"] = seen["safe"]+len(a.Safe), seen["mines"]+len(a.Mines)
		seen["50/50s"], seen["dead"] = seen["50/50s"]+len(a.FiftyFifties), seen["dead"]+len(a.Dead)
		seen["parts"] += int(min(1, part.OpenEdges))
	}
	for kind, count := range seen {
		if count < 20 {
			t.Errorf("the sample has only %d %s", count, kind)
		}
	}
}

func checkWithoutATotal(t *testing.T, a *solver.Analysis, layouts oracle.Layouts, origin engine.Cell) {
	t.Helper()
	p := a.Position
	inWhole := func(c engine.Cell) engine.Cell { return engine.Cell{X: c.X + origin.X, Y: c.Y + origin.Y} }
	if a.Exact || a.Layouts != "" || len(a.Warnings) != 1 || a.Best != nil && (a.Best.Optimal || p.At(a.Best.Cell) != engine.Hidden) {
		t.Fatalf("got %+v and %+v in\n%v", a, a.Best, p)
	}
	for c := range p.Size.All() {
		risk, hidden := riskAtDensity(layouts, inWhole(c), a.Density), p.At(c) == engine.Hidden
		proof, proved := a.Proof(c)
		for claim, holds := range map[string]bool{
			"risk":  math.Abs(a.Risk[p.Size.Index(c)]-risk) < 1e-3,
			"safe":  slices.Contains(a.Safe, c) == (hidden && risk == 0),
			"mines": slices.Contains(a.Mines, c) == (hidden && risk == 1),
			"dead":  slices.Contains(a.Dead, c) == (risk > 0 && layouts.Dead(inWhole(c))),
			"proof": proved == (hidden && (risk == 0 || risk == 1)) && (!proved || !proof.MineCount && len(proof.Numbers) > 0),
			"best":  !hidden || risk == 1 || a.Best.Safety > 1-risk-1e-3,
		} {
			if !holds {
				t.Fatalf("%s is wrong at %v, whose risk is %v: %+v, %+v in\n%v", claim, c, risk, a, proof, p)
			}
		}
		checkNames(t, p, proof.Reason, proof.Numbers)
	}
	whole := solver.Analysis{Position: &engine.Position{Size: layouts.Size}}
	for _, group := range a.FiftyFifties {
		whole.FiftyFifties = append(whole.FiftyFifties, nil)
		for _, c := range group {
			last := &whole.FiftyFifties[len(whole.FiftyFifties)-1]
			*last = append(*last, inWhole(c))
		}
	}
	checkFiftyFifties(t, &whole, layouts)
}

// checkNames checks that a reason speaks in the position's own coordinates, and of no cell outside it.
func checkNames(t *testing.T, p *engine.Position, reason string, numbers []engine.Cell) {
	t.Helper()
	for _, name := range cellName.FindAllString(reason, -1) {
		if c, _ := engine.ParseCell(name); !p.Size.Contains(c) {
			t.Fatalf("%q names a cell outside\n%v", reason, p)
		}
	}
	for _, c := range numbers {
		if !p.At(c).IsOpen() || len(numbers) < 8 && !strings.Contains(reason, string(rune('0'+p.At(c)))+" at "+c.String()) {
			t.Fatalf("%q does not rest on %v in\n%v", reason, numbers, p)
		}
	}
}

func TestATangleWithoutATotalStillProvesOnlyWhatIsTrue(t *testing.T) {
	whole, layout := oracle.Scatter(rand.New(rand.NewPCG(3, 2)), engine.Size{Width: 41, Height: 41, Mines: 400}, oracle.Lattice(2))
	part := cut(whole, engine.Cell{X: 1, Y: 1}, engine.Cell{X: 40, Y: 40})
	a := analysisOf(t, newSolver(t, "best"), part, solver.AnalysisOptions{Effort: 0.01, Rollouts: 10})
	if !a.PastLimit || a.Unreliable == nil || len(a.Safe) == 0 || a.WhyNoRollouts == "" {
		t.Fatalf("got %d safe cells and the warnings %v", len(a.Safe), a.Warnings)
	}
	for _, c := range slices.Concat(a.Safe, a.Mines) {
		if proof, _ := a.Proof(c); proof.Mine != layout.IsMine(engine.Cell{X: c.X + 1, Y: c.Y + 1}) {
			t.Errorf("%v: %+v", c, proof)
		}
	}
}

func TestTheAssumedDensityFollowsTheNumbers(t *testing.T) {
	s := newSolver(t, "greedy")
	for _, mines := range []int{160, 320, 480} {
		p, layout := oracle.Scatter(rand.New(rand.NewPCG(5, 2)), engine.Size{Width: 40, Height: 40, Mines: mines}, oracle.Lattice(4))
		p.TotalUnknown = true
		share := 0.0 // of mines, among the 900 cells that are a number or touch one
		for c := range p.Size.All() {
			if c.X%4 < 3 && c.Y%4 < 3 && layout.IsMine(c) {
				share += 1.0 / 900
			}
		}
		if a := analysisOf(t, s, p, solver.AnalysisOptions{OddsOnly: true}); math.Abs(a.Density-share) > 0.02 {
			t.Errorf("a share of %v is taken for a density of %v", share, a.Density)
		}
	}
}

func TestAnUntouchedBoardWithoutATotalGetsAFirstClick(t *testing.T) {
	for _, size := range []engine.Size{{Width: 1, Height: 1}, {Width: 3, Height: 3}, {Width: 30, Height: 16}} {
		for rule := range engine.None + 1 {
			p, _ := engine.NewPosition(size)
			p.TotalUnknown = true
			a := analysisOf(t, newSolver(t, "best"), p, solver.AnalysisOptions{Rule: rule, Rollouts: 10})
			if a.Exact || len(a.Safe)+len(a.Mines) > 0 || a.Best.Kind != solver.First || a.Best.Optimal || (a.Best.Safety == 1) != (rule != engine.None) {
				t.Errorf("%v under %v: got %+v and %+v", size, rule, a, a.Best)
			}
		}
	}
}

func TestCheckedFlagsProveNothing(t *testing.T) {
	r, s, seen := rand.New(rand.NewPCG(6, 2)), newSolver(t, "greedy"), map[string]int{}
	for range 1000 {
		p := oracle.Random(r, 9)
		layouts := oracle.List(p.WithoutFlags())
		for i, square := range p.Squares {
			if square == engine.Hidden && r.IntN(3) == 0 {
				p.Squares[i] = engine.Flagged
			}
		}
		a := analysisOf(t, s, p, solver.AnalysisOptions{Rule: engine.None, CheckFlags: true})
		for c := range p.Size.All() {
			risk, flagged := layouts.Risk(c), p.At(c) == engine.Flagged
			_, proved := a.Proof(c)
			if !sameChance(a.Risk[p.Size.Index(c)], risk) || proved != (!p.At(c).IsOpen() && (risk == 0 || risk == 1)) ||
				slices.Contains(a.WrongFlags, c) != (flagged && risk == 0) || slices.Contains(a.UnprovedFlags, c) != (flagged && risk > 0 && risk < 1) {
				t.Fatalf("%v has risk %v, but got %+v in\n%v", c, risk, a, p)
			}
		}
		if a.FlagsTrusted || !a.Exact || len(a.Warnings) != len(a.WrongFlags)+len(a.UnprovedFlags) || len(a.WrongFlags) > 0 && a.Best.Safety < 1 {
			t.Fatalf("got %+v and %+v in\n%v", a, a.Best, p)
		}
		seen["wrong"], seen["unproved"] = seen["wrong"]+len(a.WrongFlags), seen["unproved"]+len(a.UnprovedFlags)
	}
	if seen["wrong"] < 100 || seen["unproved"] < 100 {
		t.Errorf("the sample has only %v", seen)
	}
}

func TestOddsThatRestOnAnAssumptionAreNotExact(t *testing.T) {
	const twoOpen = "4x3x4\n2HHH\nHHHH\nHHH1"
	for _, c := range []struct {
		position string
		start    *engine.Cell
		options  solver.AnalysisOptions
		warning  string
	}{
		{twoOpen, nil, solver.AnalysisOptions{Rule: engine.XP}, "need the first click"},
		{twoOpen, nil, solver.AnalysisOptions{NoGuess: true}, "assume an even deal"},
		{twoOpen, nil, solver.AnalysisOptions{}, ""},
		{twoOpen, &engine.Cell{}, solver.AnalysisOptions{Rule: engine.XP}, ""},
		{"4x3x4\n2HHH\nHHHH\nHHHH", nil, solver.AnalysisOptions{Rule: engine.XP}, ""}, // the only open cell was the click
		{"4x3x4\n11HH\nHHHH\nHHHH", nil, solver.AnalysisOptions{Rule: engine.XP}, ""}, // a moved mine cannot pass both
	} {
		p := oracle.Parse(t, c.position)
		p.FirstClick = c.start
		a := analysisOf(t, newSolver(t, "best"), p, c.options)
		exact := c.warning == ""
		if a.Exact != exact || a.Best.Optimal != exact || (len(a.Warnings) == 0) != exact || !exact && !strings.Contains(a.Warnings[0].Message, c.warning) {
			t.Errorf("with %+v, got %+v and %+v in\n%v", c.options, a, a.Best, p)
		}
	}
}
