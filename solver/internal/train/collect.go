package train

import (
	"math"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/rollout"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// group is a position, and the values of some rival guesses in it. Many positions have none, and only the
// static stage learns from those. Version 1 had no Rollouts, since each guess was played out once.
type group struct {
	Size     engine.Size
	Squares  []byte  // row by row, each square less engine.Flagged
	Weight   float32 // about how many such guesses of real games the group stands for
	Rollouts int     // how many layouts the guesses were played on, or 0 if their values come from a search
	Siblings []sibling
}

// sibling is one guess of a group. The first is the one that the player of its round preferred.
type sibling struct {
	Cell  int32   // its index, row by row
	Value float32 // the chance of winning, given that it is safe
}

// Only a close call can be made better, so only its rivals are labelled. How depends on what a precise label costs.
const (
	closeCall     = 0.025 // how far a rival's score may trail the leader's
	mostRivals    = 4
	labelledShare = 0.5 // of the close calls; the static stage needs more positions than can be labelled

	fewestLayouts   = 200  // smaller endgames are always searched in play, so there is nothing to learn
	searchedLayouts = 2000 // up to here, an exact search is as quick as rollouts

	lateUnknowns  = 100 // up to here, rollouts are short and the model's errors large
	labelRollouts = 24
)

// collector plays games against itself, and labels the guesses that it meets.
type collector struct {
	explorer guess.Chooser // proposes the rival guesses
	player   rollout.Player
	endgame  tactics.Endgame
	start    deduce.Board // after the first click
	world    rollout.World
	odds     odds.Odds
	groups   []group
}

// newCollector returns a collector that ranks by a model, or by the formula if that is nil.
func newCollector(m *guess.Model) *collector {
	c := &collector{}
	c.player.Chooser.Settings, c.player.LeadsOnly = rollout.Quick(m), true
	c.player.Chooser.Gap = 0.01 // a model learns the faults of the player behind its labels, so this one looks ahead at close calls
	c.explorer.Settings = guess.Settings{
		Forced: true, Sealed: true, Dead: true, Influence: true, Layouts: fewestLayouts, Work: math.MaxInt32,
		Model: m, Candidates: 12, Margin: 0.35, Shortlist: 32, Gap: 0.06,
	}
	return c
}

// play goes through one game, and labels guesses on the way. Its player never dies, so reach keeps track of the chance
// that a mortal one would have come this far.
func (c *collector) play(seed, index uint64) {
	stream := random.New(seed, index)
	c.deal(&stream)
	b, o := &c.world.Board, &c.odds
	for reach := 1.0; c.world.Advance(o) && o.Exact; {
		rate := reach * novelty(b) // the chance that this position is kept
		if b.Unknowns <= lateUnknowns {
			rate = min(1, 2*rate)
		}
		chooser, kept := &c.player.Chooser, stream.Float64() < rate
		if kept {
			chooser = &c.explorer
		}
		d := chooser.Choose(b, o)
		if d.Why == guess.Solved {
			return
		}
		if kept && d.Why == guess.Ranked {
			c.groups = append(c.groups, c.label(closeRivals(d.Candidates), float32(reach/rate), &stream))
		}
		reach *= 1 - o.Risk(d.Cell)
		c.world.Guess(o, d.Cell)
	}
}

// deal starts a game on a random board.
func (c *collector) deal(stream *random.Stream) {
	size, rule := drawBoard(stream)
	first, b := tactics.UsualFirst(size, rule), &c.start
	b.Reset(size)
	b.MarkSafe(b.Index(first))
	if rule == engine.Opening {
		for around := range size.Neighbours(first) {
			b.MarkSafe(b.Index(around))
		}
	}
	c.odds.Solve(b)
	c.world.Draw(b, &c.odds, stream)
}

// novelty thins out the first positions of a game, which are few and come again and again.
func novelty(b *deduce.Board) float64 {
	return min(1, 0.02+float64(0.06*float64(b.Size.Cells()-b.Unknowns-1)))
}

// label returns the group of the present position, and perhaps the values of some rival cells in it.
func (c *collector) label(cells []int, weight float32, stream *random.Stream) group {
	b := &c.world.Board
	g := group{Size: b.Size, Weight: weight}
	for _, square := range c.world.Position().Squares {
		g.Squares = append(g.Squares, byte(square-engine.Flagged))
	}
	var chances []float64
	switch {
	case len(cells) < 2 || stream.Float64() >= labelledShare:
	case c.endgame.SetUp(b, &c.odds, searchedLayouts):
		for _, cell := range cells {
			chance, _ := c.endgame.WinChance(cell, math.MaxInt32) // which is far more work than it can take
			chances = append(chances, chance)
		}
	default:
		chances, g.Rollouts = c.rollOut(cells, labelRollouts, stream), labelRollouts
	}
	for i, chance := range chances {
		g.Siblings = append(g.Siblings, sibling{int32(b.Size.Index(b.Cell(cells[i]))), float32(chance / (1 - c.odds.Risk(cells[i])))})
	}
	return g
}

// rollOut estimates each cell's chance of winning.
func (c *collector) rollOut(cells []int, rollouts int, stream *random.Stream) []float64 {
	chances, results := make([]float64, len(cells)), make([]float64, len(cells))
	c.player.Begin(&c.world.Board, &c.odds)
	first := stream.Below(1 << 30) // so that a position which comes again gets new layouts
	for index := range rollouts {
		c.player.Play(first+index, cells, results)
		for i, result := range results {
			chances[i] += result / float64(rollouts)
		}
	}
	return chances
}

// closeRivals returns the leader and the candidates that are close to it. Of those with equal scores, which mirror each
// other, it keeps one.
func closeRivals(ranked []guess.Candidate) (cells []int) {
	for i, c := range ranked {
		isMirror := i > 0 && ranked[i-1].Score-c.Score < 1e-6
		if len(cells) < mostRivals && !c.Dead && !isMirror && c.Score >= ranked[0].Score-closeCall {
			cells = append(cells, c.Cell)
		}
	}
	return cells
}

// drawBoard picks what to play: mostly classic expert, and enough else that the model serves every board.
func drawBoard(stream *random.Stream) (size engine.Size, rule engine.Rule) {
	opening := stream.Below(3) == 0
	switch kind := stream.Below(100); {
	case kind < 72:
		size, opening = engine.Expert, kind < 10
	case kind < 80:
		size = engine.Intermediate
	case kind < 85:
		size = engine.Beginner
	case kind < 90:
		size = engine.Size{Width: 8, Height: 8, Mines: 10}
	default:
		size = engine.Size{Width: 7 + stream.Below(1+stream.Below(34)), Height: 7 + stream.Below(1+stream.Below(24))}
		size.Mines = size.Cells() * (14 + stream.Below(14)) / 100
	}
	if opening {
		return size, engine.Opening
	}
	return size, engine.Safe
}
