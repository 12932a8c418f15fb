package odds

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/oracle"
)

// solved is a board and its odds.
type solved struct {
	Odds
	board deduce.Board
}

func (s *solved) solve(p *engine.Position) bool {
	s.board.Load(p, true)
	return s.Solve(&s.board)
}

func (s *solved) risk(c engine.Cell) float64 {
	switch t := s.board.Tiles[s.board.Index(c)]; {
	case t.IsUnknown():
		return s.Risk(s.board.Index(c))
	case t.IsMine():
		return 1
	}
	return 0
}

// agree reports whether two chances are close, and are proofs alike.
func agree(got, want float64) bool {
	return math.Abs(got-want) < 1e-11 && (got == 0) == (want == 0) && (got == 1) == (want == 1)
}

// eachSmall solves random small positions, and visits the possible ones.
func eachSmall(t *testing.T, count int, visit func(*solved, *engine.Position, oracle.Layouts)) {
	r := rand.New(rand.NewPCG(uint64(count), 1))
	var s solved
	for i := range count {
		p := oracle.Random(r, 8+i%6)
		if i%4 == 0 {
			oracle.Spoil(r, p)
		}
		layouts := oracle.List(p)
		if possible := s.solve(p); possible != (len(layouts.Masks) > 0) || possible && !s.Exact {
			t.Fatalf("possible is %v and exact %v, with %d layouts, in\n%v", possible, s.Exact, len(layouts.Masks), p)
		} else if possible {
			visit(&s, p, layouts)
		}
	}
}

func TestOddsAgreeWithBruteForce(t *testing.T) {
	eachSmall(t, 8000, func(s *solved, p *engine.Position, layouts oracle.Layouts) {
		want := len(layouts.Masks)
		if got := s.Layouts().Float64(); math.Abs(got-float64(want)) > 1e-9 || s.Tally().Int64() != int64(want) {
			t.Fatalf("%v or %v layouts, want %d, in\n%v", got, s.Tally(), want, p)
		}
		for c := range p.Size.All() {
			if !agree(s.risk(c), layouts.Risk(c)) {
				t.Fatalf("%v has risk %v, want %v, in\n%v", c, s.risk(c), layouts.Risk(c), p)
			}
		}
		s.Settle()
		for c := range p.Size.All() {
			if tile, risk := s.board.Tiles[s.board.Index(c)], layouts.Risk(c); tile.IsSafe() != (risk == 0) || tile.IsMine() != (risk == 1) {
				t.Fatalf("%v has risk %v, but was settled as %b, in\n%v", c, risk, tile, p)
			}
		}
	})
}

// project returns the layouts as bits for the given cells, sorted and without repeats.
func project(b *deduce.Board, layouts oracle.Layouts, cells []int32) (masks []uint64) {
	for _, layout := range layouts.Masks {
		var mask uint64
		for bit, c := range cells {
			mask |= layout >> b.Size.Index(b.Cell(int(c))) & 1 << bit
		}
		masks = append(masks, mask)
	}
	slices.Sort(masks)
	return slices.Compact(masks)
}

func TestListsAgreeWithBruteForce(t *testing.T) {
	eachSmall(t, 4000, func(s *solved, p *engine.Position, layouts oracle.Layouts) {
		got, cells := s.List(nil, nil)
		if slices.Sort(got); len(cells) != s.board.Unknowns || !slices.Equal(got, project(&s.board, layouts, cells)) {
			t.Fatalf("listed %b over %v in\n%v", got, cells, p)
		}
		for i := range s.ComponentCount() {
			got, want := s.ListComponent(nil, i), project(&s.board, layouts, s.ComponentCells(i))
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("component %d has layouts %b, want %b, in\n%v", i, got, want, p)
			}
			fixed := float64(len(want))
			if slices.ContainsFunc(want, func(mask uint64) bool { return bits.OnesCount64(mask) != bits.OnesCount64(want[0]) }) {
				fixed = 0
			}
			if s.FixedLayouts(i) != fixed {
				t.Fatalf("component %d has %v fixed layouts, want %v, in\n%v", i, s.FixedLayouts(i), fixed, p)
			}
		}
	})
}

func (s *solved) hasOneCount(component int) bool {
	ways, _ := s.ways(&s.components[component])
	return len(ways) == 1
}

// Chance is exact for one claim, and for claims on components whose numbers alone fix their mine counts.
func TestChanceAgreesWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 1))
	eachSmall(t, 4001, func(s *solved, p *engine.Position, layouts oracle.Layouts) {
		unknown := slices.Collect(s.board.UnknownCells)
		for count := 1; count <= min(4, len(unknown)); count++ {
			var claims []Claim
			var mask, mines uint64
			exact := true
			for _, i := range r.Perm(len(unknown))[:count] {
				c, mine := unknown[i], r.Uint64N(2)
				claims = append(claims, Claim{int32(c), mine == 1})
				bit := p.Size.Index(s.board.Cell(c))
				mask, mines = mask|1<<bit, mines|mine<<bit
				exact = exact && s.BoxOf(c) >= 0 && s.hasOneCount(s.ComponentOf(s.BoxOf(c)))
			}
			want := 0.0
			for _, layout := range layouts.Masks {
				if layout&mask == mines {
					want += 1 / float64(len(layouts.Masks))
				}
			}
			got := s.Chance(claims)
			if !(got >= 0 && got < 1+1e-9) || got == 0 && want > 0 || (exact || count == 1) && math.Abs(got-want) > 1e-9 {
				t.Fatalf("claims %v have chance %v, want %v, in\n%v", claims, got, want, p)
			}
		}
	})
}

func TestPublicPositions(t *testing.T) {
	positions, cells := oracle.Positions(t), oracle.Table(t, "expected-cells.tsv")
	var s solved
	for _, row := range oracle.Table(t, "expected-positions.tsv") {
		name := row["file"]
		if !s.solve(positions[name]) {
			if row["layouts"] != "0" {
				t.Errorf("%s was called impossible", name)
			}
			continue
		}
		if got := s.Tally().String(); !s.Exact || got != row["layouts"] {
			t.Errorf("%s has %s layouts, want %s", name, got, row["layouts"])
		}
		checkIdentities(t, &s, positions[name])
		for _, cell := range cells {
			if cell["file"] != name {
				continue
			}
			c := engine.Cell{X: int(cell.Number(t, "x")), Y: int(cell.Number(t, "y"))}
			if want := cell.Number(t, "mine_prob_recomputed"); math.Abs(s.risk(c)-want) > 1e-9 {
				t.Errorf("%s: %v has risk %v, want %v", name, c, s.risk(c), want)
			}
		}
	}
}

func TestSolvingAgainAllocatesNothing(t *testing.T) {
	p, _ := oracle.Scatter(rand.New(rand.NewPCG(6, 1)), engine.Size{Width: 9, Height: 9, Mines: 20}, oracle.Lattice(2))
	var s solved
	s.solve(p)
	if allocations := testing.AllocsPerRun(5, func() { s.solve(p) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
