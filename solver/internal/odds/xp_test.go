package odds

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/oracle"
)

func (s *solved) solveUnderXP(p *engine.Position, click engine.Cell) bool {
	s.board.Load(p, true)
	s.board.SetRule(engine.XP, click)
	possible := s.Solve(&s.board)
	s.Weigh()
	return possible
}

func TestXPOddsAgreeWithBruteForce(t *testing.T) {
	r := rand.New(rand.NewPCG(12, 1))
	var s solved
	skewed := 0
	for range 3000 {
		p, click := oracle.RandomGame(r, 12)
		layouts := oracle.List(p).UnderXP(click)
		if !s.solveUnderXP(p, click) || !s.Exact {
			t.Fatalf("no exact odds in\n%v", p)
		}
		for c := range p.Size.All() {
			if !agree(s.risk(c), layouts.Risk(c)) {
				t.Fatalf("from %v, %v has risk %v, want %v, in\n%v", click, c, s.risk(c), layouts.Risk(c), p)
			}
		}
		if got := s.Weight().Float64(); math.Abs(got-float64(len(layouts.Masks))) > 1e-9 {
			t.Fatalf("from %v, the layouts weigh %v, want %d, in\n%v", click, got, len(layouts.Masks), p)
		}
		if _, run := s.Run(); run != nil {
			skewed++
		}
	}
	if skewed < 500 {
		t.Errorf("only %d positions had layouts of unequal weight", skewed)
	}
}

func TestLayoutsAreDrawnWithTheirTrueChances(t *testing.T) {
	const draws = 4000
	r, stream := rand.New(rand.NewPCG(13, 1)), random.Stream(13)
	var s solved
	for range 40 {
		p, click := oracle.RandomGame(r, 7)
		s.solveUnderXP(p, click)
		layouts, want := oracle.List(p).UnderXP(click), map[uint64]float64{}
		for _, mask := range layouts.Masks {
			want[mask] += 1 / float64(len(layouts.Masks))
		}
		mined, got := make([]bool, len(s.board.Tiles)), map[uint64]float64{}
		for range draws {
			s.DrawLayout(mined, &stream)
			var mask uint64
			for c := range p.Size.All() {
				if mined[s.board.Index(c)] {
					mask |= 1 << p.Size.Index(c)
				}
			}
			got[mask] += 1.0 / draws
		}
		for mask, share := range got {
			if math.Abs(share-want[mask]) > 5*math.Sqrt(want[mask]/draws) {
				t.Fatalf("from %v, layout %b was drawn %v of the time, want %v, in\n%v", click, mask, share, want[mask], p)
			}
		}
	}
}

// With one number far from the top left, the mines of the interior are the only ones that can have moved.
func TestXPOddsOnALargeBoardHaveAClosedForm(t *testing.T) {
	p, _ := engine.NewPosition(engine.Expert)
	click := engine.Cell{X: 29, Y: 15}
	p.Set(click, 1)
	const inside, mines = 476.0, 98.0
	// A layout's mean weight is 1 plus the mean length of its first run of mines.
	meanWeight := 1 + mines/(inside-mines+1)
	want := 1 - (1-mines/inside)/meanWeight
	var s solved
	if !s.solveUnderXP(p, click) || !s.Exact || !agree(s.risk(engine.Cell{}), want) {
		t.Errorf("the top left cell has risk %v, want %v", s.risk(engine.Cell{}), want)
	}
	checkIdentities(t, &s, p)
}
