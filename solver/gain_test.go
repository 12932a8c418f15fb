package solver

import (
	"flag"
	"math"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/rollout"
)

var (
	gainOf   = flag.String("gain-of", "deep", "the solver whose gain BenchmarkGain measures")
	gainOver = flag.String("gain-over", "best", "the solver that BenchmarkGain measures it against")
	gainSeed = flag.Uint64("gain-seed", 1_000_000, "the seed of BenchmarkGain's games")
)

// unracedLayouts is the first index of the layouts that judge a guess. A race draws its own from 0 up, so these are others.
const unracedLayouts = 1 << 30

// BenchmarkGain estimates how many points one solver gains over another on classic expert, from far fewer games than a
// comparison of wins needs. The first solver plays. Wherever the second would guess differently, both cells are valued
// by rollouts in which the second plays on. The sum of those differences over a game has the gain as its mean, which is
// known as the performance difference lemma.
func BenchmarkGain(b *testing.B) {
	meter := newGainMeter(b, *gainOf, *gainOver)
	meter.measure(b, func(o *Odds) int { return meter.rollouts.Chooser.Choose(&o.state.Board, &o.state.Odds).Cell })
}

// gainMeter is a Guesser that plays as one solver, and adds up what its guesses gain over a rival's.
type gainMeter struct {
	own      *guess.Chooser
	early    map[uint64]int // its guesses in the positions that come again and again
	rival    func(*Odds) int
	rollouts rollout.Player
	layout   int // the next one to be drawn
	gain     float64
	differed int
}

func newGainMeter(b *testing.B, own, rival string) *gainMeter {
	return &gainMeter{
		own: chooserOf(b, own), early: map[uint64]int{}, layout: unracedLayouts,
		rollouts: rollout.Player{Chooser: *chooserOf(b, rival), LeadsOnly: true},
	}
}

func (m *gainMeter) measure(b *testing.B, rival func(*Odds) int) {
	m.rival = rival
	var game engine.Game
	var games, sum, squares float64
	for player := NewPlayer(m); b.Loop(); games++ {
		m.gain = 0
		game.Deal(engine.Expert, engine.Safe, *gainSeed, uint64(games))
		if err := player.Play(game.View()); err != nil {
			b.Fatal(err)
		}
		sum, squares = sum+m.gain, squares+m.gain*m.gain
	}
	b.ReportMetric(100*sum/games, "points")
	b.ReportMetric(100*1.96*math.Sqrt(squares-sum*sum/games)/games, "±points")
	b.ReportMetric(float64(m.differed)/games, "differences/game")
}

func (m *gainMeter) Guess(o *Odds) engine.Cell {
	const layouts, earlyCells = 32, 24
	b, odds := &o.state.Board, &o.state.Odds
	own, known := m.early[b.Hash()]
	if !known {
		own = m.own.Choose(b, odds).Cell
	}
	if b.Size.Cells()-b.Unknowns <= earlyCells {
		m.early[b.Hash()] = own
	}
	if cells := []int{own, m.rival(o)}; cells[0] != cells[1] && odds.Exact {
		m.differed++
		m.rollouts.Begin(b, odds)
		var results [2]float64
		for range layouts {
			m.rollouts.Play(m.layout, cells, results[:])
			m.gain += (results[0] - results[1]) / layouts
			m.layout++
		}
	}
	return b.Cell(own)
}
