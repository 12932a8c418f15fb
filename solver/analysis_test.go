package solver_test

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/internal/oracle"
)

func analysisOf(t testing.TB, s *solver.Solver, p *engine.Position, options solver.AnalysisOptions) *solver.Analysis {
	t.Helper()
	a, err := s.Analyze(t.Context(), p, options)
	if err != nil {
		t.Fatalf("%v in\n%v", err, p)
	}
	return a
}

// sameChance reports whether two chances are close, and are proofs alike.
func sameChance(got, want float64) bool {
	return math.Abs(got-want) < 1e-9 && (got == 0) == (want == 0) && (got == 1) == (want == 1)
}

func TestAnalysisAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	solvers := []*solver.Solver{newSolver(t, "best"), newSolver(t, "lookahead")}
	seen := map[string]int{}
	for i := range 5000 {
		p := oracle.Random(r, 7+i%4)
		if i%4 == 0 {
			oracle.Spoil(r, p)
		}
		layouts := oracle.List(p)
		a, err := solvers[i%3%2].Analyze(t.Context(), p, solver.AnalysisOptions{Rule: engine.None})
		if len(layouts.Masks) == 0 {
			checkConflict(t, p, err)
			seen["impossible"]++
			continue
		}
		if err != nil || !a.Exact || a.Layouts != strconv.Itoa(len(layouts.Masks)) {
			t.Fatalf("got %+v and %v, want %d layouts, in\n%v", a, err, len(layouts.Masks), p)
		}
		checkCells(t, a, layouts)
		checkAdvice(t, a, layouts)
		checkFiftyFifties(t, a, layouts)
		seen["tosses"] += len(a.FiftyFifties)
		seen["dead"] += len(a.Dead)
		seen["warnings"] += len(a.Warnings)
	}
	for kind, count := range seen {
		if count < 100 {
			t.Errorf("the sample has only %d %s", count, kind)
		}
	}
}

func checkConflict(t *testing.T, p *engine.Position, err error) {
	t.Helper()
	e, ok := errors.AsType[*solver.ImpossibleError](err)
	if !ok || e.MineCount == (len(e.Numbers) > 0) || e.WrongFlag != (len(oracle.List(p.WithoutFlags()).Masks) > 0) {
		t.Fatalf("got %#v for the impossible\n%v", err, p)
	}
	if !e.MineCount && len(oracle.Fitting(p, e.Numbers, false).Masks) > 0 {
		t.Fatalf("%v, but they can, in\n%v", err, p)
	}
	if _, offered, found := strings.Cut(e.Reason, "; a count of "); found {
		other := *p
		other.Size.Mines, _ = strconv.Atoi(strings.Fields(offered)[0])
		if len(oracle.List(&other).Masks) == 0 {
			t.Fatalf("%v, but it would not, in\n%v", err, p)
		}
	}
}

func checkCells(t *testing.T, a *solver.Analysis, layouts oracle.Layouts) {
	t.Helper()
	p, bare := a.Position, oracle.List(a.Position.WithoutFlags())
	numbers := slices.DeleteFunc(slices.Collect(p.Size.All()), func(c engine.Cell) bool { return !p.At(c).IsOpen() })
	uncounted := oracle.Fitting(p, numbers, false)
	for c := range p.Size.All() {
		risk, hidden := layouts.Risk(c), p.At(c) == engine.Hidden
		proof, proved := a.Proof(c)
		warned := slices.ContainsFunc(a.Warnings, func(w solver.Warning) bool { return w.Cell != nil && *w.Cell == c })
		for claim, holds := range map[string]bool{
			"risk":       sameChance(a.Risk[p.Size.Index(c)], risk),
			"safe":       slices.Contains(a.Safe, c) == (hidden && risk == 0),
			"mines":      slices.Contains(a.Mines, c) == (hidden && risk == 1),
			"dead":       slices.Contains(a.Dead, c) == (risk > 0 && layouts.Dead(c)),
			"warning":    warned == (p.At(c) == engine.Flagged && bare.Risk(c) < 1),
			"proved":     proved == (hidden && (risk == 0 || risk == 1)),
			"proof":      !proved || proof.Mine == (risk == 1) && (proof.MineCount || oracle.Fitting(p, proof.Numbers, false).Risk(c) == risk),
			"mine count": !proved || proof.MineCount == (uncounted.Risk(c) != risk) && proof.MineCount == strings.Contains(proof.Reason, "mine count"),
		} {
			if !holds {
				t.Fatalf("%s is wrong at %v: %+v, %+v in\n%v", claim, c, a, proof, p)
			}
		}
	}
}

func checkAdvice(t *testing.T, a *solver.Analysis, layouts oracle.Layouts) {
	t.Helper()
	p, total := a.Position, float64(len(layouts.Masks))
	safest := 0.0
	for c := range p.Size.All() {
		if p.At(c) == engine.Hidden {
			safest = max(safest, 1-layouts.Risk(c))
		}
	}
	best := a.Best
	if (best == nil) != (safest == 0) {
		t.Fatalf("the best move is %+v in\n%v", best, p)
	} else if best == nil {
		return
	}
	wins := layouts.Wins()
	if !best.Optimal || !sameChance(best.WinProbability, float64(wins)/total) || layouts.WinsAfter(best.Cell) != wins ||
		p.At(best.Cell) != engine.Hidden || !sameChance(best.Safety, 1-layouts.Risk(best.Cell)) || (safest == 1) != (best.Safety == 1) {
		t.Fatalf("got %+v, but best play wins %d of %v, in\n%v", best, wins, total, p)
	}
	if best.Kind == solver.Guessed && (a.Candidates[0].Cell != best.Cell || !strings.Contains(best.Reason, "forced") ||
		!slices.ContainsFunc(a.Candidates, func(c solver.Candidate) bool { return sameChance(c.Safety, safest) })) {
		t.Fatalf("got %+v among %+v in\n%v", best, a.Candidates, p)
	}
	for _, c := range a.Candidates {
		if !sameChance(c.WinProbability, float64(layouts.WinsAfter(c.Cell))/total) || !sameChance(c.Safety, 1-layouts.Risk(c.Cell)) ||
			best.Kind == solver.Guessed && (c.Dead != layouts.Dead(c.Cell) || !sameChance(c.Progress, progressOf(p, layouts, c.Cell))) {
			t.Fatalf("candidate %+v is wrong in\n%v", c, p)
		}
	}
}

func progressOf(p *engine.Position, layouts oracle.Layouts, c engine.Cell) float64 {
	count := 0
	for _, outcome := range layouts.Reveal(c) {
		freed := func(other engine.Cell) bool { return other != c && !p.At(other).IsOpen() && outcome.Mined(other) == 0 }
		if len(outcome.Masks) == 1 || slices.ContainsFunc(slices.Collect(p.Size.All()), freed) {
			count += len(outcome.Masks)
		}
	}
	return float64(count) / float64(len(layouts.Masks))
}

// checkFiftyFifties holds each 50/50 to its meaning: every layout has a twin that differs in just those cells, and
// that shows the same number in every other.
func checkFiftyFifties(t *testing.T, a *solver.Analysis, layouts oracle.Layouts) {
	t.Helper()
	size := a.Position.Size
	for _, toss := range a.FiftyFifties {
		var group uint64
		for _, c := range toss {
			group |= 1 << size.Index(c)
		}
		for c := range size.All() {
			if slices.Contains(toss, c) {
				continue
			}
			for _, outcome := range layouts.Reveal(c) {
				if slices.ContainsFunc(outcome.Masks, func(mask uint64) bool { return !slices.Contains(outcome.Masks, mask^group) }) {
					t.Fatalf("%v can settle the 50/50 %v in\n%v", c, toss, a.Position)
				}
			}
		}
	}
}

func TestAnalysisOfPublicPositions(t *testing.T) {
	positions, s := oracle.Positions(t), newSolver(t, "lookahead:endgame=0")
	analyses := map[string]*solver.Analysis{}
	for _, row := range oracle.Table(t, "expected-positions.tsv") {
		name := row["file"]
		a, err := s.Analyze(t.Context(), positions[name], solver.AnalysisOptions{Rule: engine.None})
		if _, impossible := errors.AsType[*solver.ImpossibleError](err); impossible && row["layouts"] == "0" {
			continue
		} else if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		analyses[name] = a
		least := 1.0
		for i, square := range a.Position.Squares {
			if square == engine.Hidden {
				least = min(least, a.Risk[i])
			}
		}
		if !a.Exact || a.Layouts != row["layouts"] || !sameChance(least, row.Number(t, "min_mine_prob")) ||
			strconv.Itoa(len(a.Safe)) != row["safe_cells"] || strconv.Itoa(len(a.Mines)) != row["unflagged_certain_mines"] {
			t.Errorf("got %s layouts, %d safe, %d mines and a least risk of %v, want %v", a.Layouts, len(a.Safe), len(a.Mines), least, row)
		}
	}
	for _, row := range oracle.Table(t, "expected-cells.tsv") {
		a, c := analyses[row["file"]], engine.Cell{X: int(row.Number(t, "x")), Y: int(row.Number(t, "y"))}
		if got := a.Risk[a.Position.Size.Index(c)]; !sameChance(got, row.Number(t, "mine_prob_recomputed")) {
			t.Errorf("got %v, want %v", got, row)
		}
	}
}

func checkOptimal(t *testing.T, best *solver.Advice, row oracle.Row, winsColumn string) {
	t.Helper()
	if !best.Optimal || !sameChance(best.WinProbability, row.Number(t, winsColumn)/row.Number(t, "layouts")) {
		t.Errorf("got %+v, want %v", best, row)
	}
}

func TestAnalysisSolvesPublicEndgames(t *testing.T) {
	positions, s := oracle.Positions(t), newSolver(t, "best")
	for _, row := range oracle.Table(t, "expected-endgames.tsv") {
		checkOptimal(t, analysisOf(t, s, positions[row["file"]], solver.AnalysisOptions{Rule: engine.None}).Best, row, "layouts_won_by_best_play")
	}
}

// SAPPER_SLOW=1 adds the boards that take seconds.
func TestAnalysisSolvesPublicSmallBoards(t *testing.T) {
	s := newSolver(t, "deep")
	for _, row := range oracle.Table(t, "optimal-small-boards.tsv") {
		if row.Number(t, "layouts") > 5000 && os.Getenv("SAPPER_SLOW") == "" {
			continue
		}
		t.Run(row["board"]+" "+row["first_click"], func(t *testing.T) {
			size, _ := engine.ParseSize(row["board"])
			rule, _ := engine.ParseRule(row["first_click"])
			p, _ := engine.NewPosition(size)
			checkOptimal(t, analysisOf(t, s, p, solver.AnalysisOptions{Rule: rule}).Best, row, "wins")
		})
	}
}

func TestAnalysisOfAnUntouchedBoardFollowsTheRule(t *testing.T) {
	s := newSolver(t, "best")
	p, _ := engine.NewPosition(engine.Size{Width: 3, Height: 3, Mines: 3})
	for rule, want := range map[engine.Rule]solver.Advice{
		engine.Safe: {Safety: 1, Optimal: true, WinProbability: 33.0 / 56},
		engine.None: {Safety: 2.0 / 3, Optimal: true, WinProbability: 33.0 / 84},
		engine.XP:   {Safety: 1, Optimal: true, WinProbability: float64(oracle.List(p).UnderXP(engine.Cell{X: 1}).WinsAfter(engine.Cell{X: 1})) / 84},
	} {
		got := analysisOf(t, s, p, solver.AnalysisOptions{Rule: rule}).Best
		if got.Kind != solver.First || got.Optimal != want.Optimal || !sameChance(got.Safety, want.Safety) || !sameChance(got.WinProbability, want.WinProbability) {
			t.Errorf("under %v: got %+v, want %+v", rule, got, want)
		}
	}
}

// Forty sealed 50/50s have far more layouts than any search could list.
func TestAnalysisMultipliesIndependentRegions(t *testing.T) {
	const tosses = 40
	row := strings.Repeat("F3H3F", tosses)
	p := oracle.Parse(t, "200x2x200\n"+row+"\n"+row)
	a := analysisOf(t, newSolver(t, "best"), p, solver.AnalysisOptions{})
	if len(a.FiftyFifties) != tosses || !a.Best.Optimal || a.Best.WinProbability != math.Ldexp(1, -tosses) || !strings.Contains(a.Best.Reason, "50/50") {
		t.Errorf("got %d 50/50s and %+v", len(a.FiftyFifties), a.Best)
	}
}

func TestAnalysisPastTheLimitIsALabelledEstimate(t *testing.T) {
	p, layout := oracle.Scatter(rand.New(rand.NewPCG(3, 2)), engine.Size{Width: 41, Height: 41, Mines: 400}, oracle.Lattice(2))
	a := analysisOf(t, newSolver(t, "greedy"), p, solver.AnalysisOptions{Effort: 0.02})
	if a.Exact || a.Best.Optimal || len(a.Safe) == 0 {
		t.Fatalf("exact is %v, with %s layouts, %d safe cells and %+v", a.Exact, a.Layouts, len(a.Safe), a.Best)
	}
	for _, c := range slices.Concat(a.Safe, a.Mines) {
		if proof, ok := a.Proof(c); !ok || proof.Mine != layout.IsMine(c) || proof.Reason == "" {
			t.Errorf("%v: %+v", c, proof)
		}
	}
}

func TestAnalysisCountsPastTheRangeOfAFloat(t *testing.T) {
	p, _ := engine.NewPosition(engine.Size{Width: 120, Height: 120, Mines: 2900})
	want := new(big.Float).SetInt(new(big.Int).Binomial(120*120, 2900)).Text('e', 11)
	if a := analysisOf(t, newSolver(t, "best"), p, solver.AnalysisOptions{}); !a.Exact || a.Layouts != strings.Replace(want, "+", "", 1) {
		t.Errorf("got %s layouts, want %s", a.Layouts, want)
	}
}

func TestAnalysisRefusesBadInput(t *testing.T) {
	s := newSolver(t, "best")
	good, _ := engine.NewPosition(engine.Beginner)
	for _, options := range []solver.AnalysisOptions{{Effort: -1}, {Effort: math.NaN()}, {Effort: solver.MaxEffort + 1}, {Rule: 9}} {
		if _, err := s.Analyze(t.Context(), good, options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
	if _, err := s.Analyze(t.Context(), &engine.Position{Size: engine.Beginner}, solver.AnalysisOptions{}); err == nil {
		t.Error("a position without squares was accepted")
	}
}

// An endingContext ends once it has been asked a few times.
type endingContext struct {
	context.Context
	asked int
}

func (c *endingContext) Err() error {
	if c.asked++; c.asked > 100 {
		return context.Canceled
	}
	return nil
}

func TestAnalysisStopsInTheMiddleOfASearch(t *testing.T) {
	p, _ := engine.NewPosition(engine.Size{Width: 5, Height: 5, Mines: 5})
	ctx := &endingContext{Context: t.Context()}
	if _, err := newSolver(t, "deep").Analyze(ctx, p, solver.AnalysisOptions{}); !errors.Is(err, context.Canceled) || ctx.asked > 200 {
		t.Errorf("got %v after %d checks", err, ctx.asked)
	}
}

func TestAnAnalysisCutShortStillHasTheOddsAndAMove(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := newSolver(t, "best")
	for _, text := range []string{"6x5x7\n001HHH\n222HHH\nFH32HH\nHHHHHH\nHHHHHH", "3x3x1\n0HH\nHHH\nHHH", "3x3x3\nHHH\nHHH\nHHH"} {
		p := oracle.Parse(t, text)
		whole := analysisOf(t, s, p, solver.AnalysisOptions{})
		a, err := s.Analyze(ctx, p, solver.AnalysisOptions{})
		if !errors.Is(err, context.Canceled) || a == nil || !a.Unfinished || whole.Unfinished || !slices.Equal(a.Risk, whole.Risk) {
			t.Fatalf("got %+v and %v in\n%v", a, err, p)
		}
		if best := a.Best; best.Kind != whole.Best.Kind || best.Safety < 0.7 || best.Optimal && best.WinProbability != whole.Best.WinProbability {
			t.Errorf("got %+v, and with more time %+v, in\n%v", best, whole.Best, p)
		}
	}
}

func BenchmarkAnalyzePublicPositions(b *testing.B) {
	s := newSolver(b, "best:endgame=0")
	for name, p := range oracle.Positions(b) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				s.Analyze(b.Context(), p, solver.AnalysisOptions{Rule: engine.None})
			}
		})
	}
}

// FuzzAnalyze tries positions too large for brute force, possible or not, at limits that force estimates.
func FuzzAnalyze(f *testing.F) {
	f.Add(uint64(1), uint8(30), uint8(0))
	f.Add(uint64(2), uint8(70), uint8(1))
	s := newSolver(f, "lookahead")
	f.Fuzz(func(t *testing.T, seed uint64, open, faults uint8) {
		r := rand.New(rand.NewPCG(seed, 5))
		size := engine.Size{Width: 1 + r.IntN(14), Height: 1 + r.IntN(14)}
		opened := map[engine.Cell]bool{}
		for c := range size.All() {
			if r.IntN(256) < int(open) {
				opened[c] = true
			}
		}
		size.Mines = r.IntN(size.Cells() - len(opened) + 1)
		p, layout := oracle.Scatter(r, size, func(c engine.Cell) bool { return opened[c] })
		for range faults % 3 {
			oracle.Spoil(r, p)
		}
		a, err := s.Analyze(t.Context(), p, solver.AnalysisOptions{Rule: engine.Rule(r.IntN(4)), Effort: math.Ldexp(1, -6-r.IntN(14))})
		if _, impossible := errors.AsType[*solver.ImpossibleError](err); impossible && faults%3 > 0 {
			return
		} else if err != nil {
			t.Fatalf("%v in\n%v", err, p)
		}
		for _, c := range slices.Concat(a.Safe, a.Mines) {
			if proof, ok := a.Proof(c); !ok || faults%3 == 0 && proof.Mine != layout.IsMine(c) {
				t.Fatalf("%v: %+v in\n%v", c, proof, p)
			}
		}
		if best := a.Best; best != nil && (p.At(best.Cell) != engine.Hidden || !(best.Safety > 0 && best.Safety <= 1)) {
			t.Fatalf("got %+v in\n%v", best, p)
		}
	})
}
