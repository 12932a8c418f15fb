package odds

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/oracle"
)

// checkIdentities checks what holds of exact odds on a board too large for brute force: the risks around each
// number add up to it, all of them add up to the mine total, and the two layout counts agree.
func checkIdentities(t *testing.T, s *solved, p *engine.Position) {
	t.Helper()
	if !s.Exact {
		t.Fatalf("the odds are not exact in\n%v", p)
	}
	total := 0.0
	for c := range p.Size.All() {
		total += s.risk(c)
		sum := 0.0
		for n := range p.Size.Neighbours(c) {
			sum += s.risk(n)
		}
		if p.At(c).IsOpen() && !(math.Abs(sum-float64(p.At(c))) < 1e-9) {
			t.Fatalf("the risks around %v add up to %v in\n%v", c, sum, p)
		}
	}
	if !(math.Abs(total-float64(p.Size.Mines)) < 1e-7) {
		t.Fatalf("the risks add up to %v in\n%v", total, p)
	}
	if s.Work() < 1<<18 {
		if share := ratio(s.Layouts().Big(), new(big.Float).SetInt(s.Tally())); math.Abs(share-1) > 1e-10 {
			t.Fatalf("the rounded count is %v times the whole one in\n%v", share, p)
		}
	}
}

func ratio(a, b *big.Float) float64 {
	quotient, _ := new(big.Float).Quo(a, b).Float64()
	return quotient
}

func TestHardPositionsAreExact(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 1))
	share := func(open float64) func(engine.Cell) bool {
		return func(engine.Cell) bool { return r.Float64() < open }
	}
	for name, test := range map[string]struct {
		size engine.Size
		open func(engine.Cell) bool
	}{
		"square lattice":  {engine.Size{Width: 11, Height: 11, Mines: 25}, oracle.Lattice(2)},
		"wide lattice":    {engine.Size{Width: 31, Height: 7, Mines: 45}, oracle.Lattice(2)},
		"tall lattice":    {engine.Size{Width: 7, Height: 31, Mines: 45}, oracle.Lattice(2)},
		"many components": {engine.Size{Width: 40, Height: 40, Mines: 320}, func(c engine.Cell) bool { return c.X%5 == 1 && c.Y%4 == 1 || c.X%5 == 2 && c.Y%4 == 2 }},
		"dense":           {engine.Size{Width: 16, Height: 16, Mines: 110}, share(0.25)},
		"striped":         {engine.Size{Width: 30, Height: 16, Mines: 150}, func(c engine.Cell) bool { return c.Y%3 == 1 }},
		"past 1e308":      {engine.Size{Width: 120, Height: 120, Mines: 2900}, share(0.02)},
	} {
		t.Run(name, func(t *testing.T) {
			p, layout := oracle.Scatter(r, test.size, test.open)
			var s, supposed solved
			if !s.solve(p) {
				t.Fatalf("no layout fits\n%v", p)
			}
			checkIdentities(t, &s, p)
			checkProofs(t, &s, p, layout)
			for range 3 { // a flag leaves the layouts with a mine there
				c := s.board.Cell(int(s.cells[r.IntN(len(s.cells))]))
				p.Set(c, engine.Flagged)
				want := 0.0
				if supposed.solve(p) {
					want = ratio(supposed.Layouts().Big(), s.Layouts().Big())
				}
				if p.Set(c, engine.Hidden); math.Abs(s.risk(c)-want) > 1e-10 {
					t.Errorf("%v has risk %v, but %v of the layouts fit a flag there", c, s.risk(c), want)
				}
			}
		})
	}
}

// checkProofs holds the risks to the layout that was dealt.
func checkProofs(t *testing.T, s *solved, p *engine.Position, layout *engine.Layout) {
	t.Helper()
	for c := range p.Size.All() {
		if risk := s.risk(c); !(risk >= 0 && risk <= 1) || risk == 0 && layout.IsMine(c) || risk == 1 && !layout.IsMine(c) {
			t.Fatalf("%v has risk %v, and mine is %v, in\n%v", c, risk, layout.IsMine(c), p)
		}
	}
}

func TestLoneNumbersHaveAClosedForm(t *testing.T) {
	size := engine.Size{Width: 120, Height: 120, Mines: 3000}
	p, _ := oracle.Scatter(rand.New(rand.NewPCG(8, 1)), size, oracle.Lattice(6))
	want, inside, left := big.NewInt(1), int64(size.Cells()), int64(size.Mines)
	for _, square := range p.Squares {
		if square.IsOpen() {
			want.Mul(want, new(big.Int).Binomial(8, int64(square)))
			inside, left = inside-9, left-int64(square)
		}
	}
	want.Mul(want, new(big.Int).Binomial(inside, left))
	var s solved
	if !s.solve(p) || s.Tally().Cmp(want) != 0 || !agree(s.InteriorRisk, float64(left)/float64(inside)) {
		t.Fatalf("the count or the interior's risk %v is wrong", s.InteriorRisk)
	}
	if got := s.Layouts().Bits(); math.Abs(got-float64(want.BitLen())) > 1.1 {
		t.Errorf("the count has %v bits, want about %d", got, want.BitLen())
	}
	checkIdentities(t, &s, p)
}

// Two 1s share one mine, or have one each. With one mine to spare on a large board, the second is all but ruled out.
func TestATinyRiskIsNoProof(t *testing.T) {
	p, _ := engine.NewPosition(engine.Size{Width: 300, Height: 300, Mines: 2})
	p.Set(engine.Cell{X: 1, Y: 1}, 1)
	p.Set(engine.Cell{X: 3, Y: 3}, 1)
	var s solved
	inside := float64(300*300 - 17)
	if want := 7 / (49 + inside); !s.solve(p) || math.Abs(s.risk(engine.Cell{})/want-1) > 1e-12 {
		t.Errorf("the risk is %v, want %v", s.risk(engine.Cell{}), want)
	}
	if got := share(1e-320, 1e10); got <= 0 {
		t.Errorf("a share of almost nothing is %v", got)
	}
	if got := share(1, 1e-30); got >= 1 {
		t.Errorf("a share of almost everything is %v", got)
	}
}

func TestEstimatesProveOnlyWhatExactOddsDo(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 1))
	var exact, rough solved
	var estimates int
	var off, blind float64 // the errors of the estimates, and of the mine density alone
	for i := range 150 {
		size, open := engine.Size{Width: 9 + 2*r.IntN(2), Height: 9, Mines: 12 + r.IntN(25)}, oracle.Lattice(2)
		if i%2 == 0 {
			open = func(engine.Cell) bool { return r.IntN(4) == 0 }
		}
		p, _ := oracle.Scatter(r, size, open)
		rough.Limit = 1 << r.IntN(10)
		if !exact.solve(p) || !rough.solve(p) {
			t.Fatalf("no layout fits\n%v", p)
		}
		for c := range size.All() {
			got, want := rough.risk(c), exact.risk(c)
			if !(got >= 0 && got <= 1) || (got == 0 || got == 1 || rough.Exact) && !agree(got, want) {
				t.Fatalf("at limit %d, %v has risk %v, want %v, in\n%v", rough.Limit, c, got, want, p)
			}
			if !rough.Exact && rough.board.Tiles[rough.board.Index(c)].IsUnknown() {
				off += math.Abs(got - want)
				blind += math.Abs(float64(rough.board.Mines)/float64(rough.board.Unknowns) - want)
			}
		}
		if !rough.Exact {
			estimates++
		}
	}
	if estimates < 50 || off > blind/3 {
		t.Errorf("%d estimates were off by %v in all, and the density alone by %v", estimates, off, blind)
	}
}

func TestPositionsPastTheLimitAreEstimated(t *testing.T) {
	r := rand.New(rand.NewPCG(10, 1))
	s := solved{Odds: Odds{Limit: 1 << 14}}
	for _, open := range []func(engine.Cell) bool{oracle.Lattice(2), func(engine.Cell) bool { return r.IntN(4) == 0 }} {
		p, layout := oracle.Scatter(r, engine.Size{Width: 141, Height: 61, Mines: 2400}, open)
		if !s.solve(p) || s.Exact {
			t.Fatalf("exact is %v", s.Exact)
		}
		checkProofs(t, &s, p, layout)
		if s.Settle(); !s.Solve(&s.board) {
			t.Fatal("no layout fits what the estimate proved")
		}
		checkProofs(t, &s, p, layout)
	}
}

// Late in a sweep of a dense web more numbers are half-finished than one word holds.
func TestWideStatesAreExact(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 1))
	var s solved
	wide := 0
	for range 12 {
		p, layout := oracle.Scatter(r, engine.Size{Width: 18, Height: 18, Mines: 90}, func(engine.Cell) bool { return r.IntN(5) < 2 })
		if !s.solve(p) {
			t.Fatalf("no layout fits\n%v", p)
		}
		checkProofs(t, &s, p, layout)
		checkIdentities(t, &s, p)
		if slices.ContainsFunc(s.started, func(number int32) bool { return s.marks[number].slot >= slotsPerWord }) {
			wide++
		}
	}
	if wide == 0 {
		t.Error("no position needed a second word")
	}
}
