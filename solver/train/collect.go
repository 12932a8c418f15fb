package train

import (
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/rollout"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// group is a position, and the values of some rival guesses in it. Version 1 had no Rollouts, since each guess was
// played out once. It also stored the first-click rule and measures of luck, which are not needed.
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

// How a position is labelled depends on what a precise label costs there.
const (
	fewestLayouts    = 200    // smaller endgames are always searched in play, so there is nothing to learn
	searchedLayouts  = 30_000 // up to here, a narrow search gives values that are all but exact
	cheapLayouts     = 1500   // past here it is slow, and so is run less often
	labelBreadth     = 3
	searchedSiblings = 7
	endings          = 20

	lateUnknowns = 100 // up to here, rollouts are short and the model's errors large
	lateRate     = 1.0
	lateSiblings = 5
	lateRollouts = 24

	earlyRate     = 0.7
	earlySiblings = 4
	earlyRollouts = 12
)

// collector plays games against itself, and labels the guesses that it meets.
type collector struct {
	explorer   guess.Chooser // proposes the rival guesses
	player     rollout.Player
	endgame    tactics.Endgame
	world      rollout.World
	start      deduce.Board // from which the world was drawn: the first click, and later the fork
	forkOdds   odds.Odds
	forkWeight float64 // the chance of reaching the position from which more endings are played, or 0 before it
	odds       odds.Odds
	groups     []group
}

// newCollector returns a collector that ranks by a model, or by the formula if that is nil.
func newCollector(m *guess.Model) *collector {
	c := &collector{}
	c.player.Chooser.Settings = rollout.Quick(m)
	c.explorer.Settings = guess.Settings{
		Forced: true, Sealed: true, Dead: true, Influence: true, Layouts: fewestLayouts, Work: math.MaxInt32,
		Model: m, Candidates: 16, Margin: 0.35, Shortlist: 32, Gap: 0.12,
	}
	return c
}

// play goes through one game. Labels by search are cheap, so from its first late position it also plays several more
// endings on other layouts, and labels what it can of those by search.
func (c *collector) play(seed, index uint64) {
	stream := random.New(seed, index)
	c.deal(&stream)
	c.forkWeight = 0
	c.playOn(1, false, &stream)
	if c.forkWeight == 0 {
		return
	}
	c.forkOdds.Solve(&c.start)
	for range endings {
		c.world.Draw(&c.start, &c.forkOdds, &stream)
		c.playOn(c.forkWeight/(endings+1), true, &stream)
	}
}

// playOn plays the world to its end, and labels guesses on the way. Its player never dies, so reach keeps track of
// the chance that a mortal one would have come this far.
func (c *collector) playOn(reach float64, forked bool, stream *random.Stream) {
	b, o := &c.world.Board, &c.odds
	for c.world.Advance(o) && o.Exact {
		layouts := o.Layouts().Float64()
		searchable := b.Unknowns <= odds.MaxListed && layouts <= searchedLayouts
		var rate float64 // the chance that this position is labelled
		switch {
		case searchable:
			rate = min(1, cheapLayouts/layouts)
		case forked:
		case b.Unknowns <= lateUnknowns:
			rate = lateRate
		default:
			rate = min(earlyRate, reach) * novelty(b)
		}
		weight := reach / rate
		if searchable && !forked && c.forkWeight > 0 {
			weight /= endings + 1
		}
		chooser, sampled := &c.player.Chooser, stream.Float64() < rate
		if sampled {
			chooser = &c.explorer
		}
		d := chooser.Choose(b, o)
		if d.Why == guess.Solved {
			return
		}
		if sampled && d.Why == guess.Ranked {
			c.label(d.Candidates, float32(weight), stream)
		}
		if c.forkWeight == 0 && !searchable && b.Unknowns <= lateUnknowns {
			c.start.CopyFrom(b)
			c.forkWeight = reach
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

// label values some of the candidates, and adds their group.
func (c *collector) label(ranked []guess.Candidate, weight float32, stream *random.Stream) {
	b := &c.world.Board
	siblings, rollouts := earlySiblings, earlyRollouts
	if c.endgame.SetUp(b, &c.odds, searchedLayouts) {
		siblings, rollouts = searchedSiblings, 0
	} else if b.Unknowns <= lateUnknowns {
		siblings, rollouts = lateSiblings, lateRollouts
	}
	cells := pickSiblings(ranked, siblings, stream)
	if len(cells) < 2 {
		return
	}
	g := group{Size: b.Size, Weight: weight, Rollouts: rollouts}
	for _, square := range c.world.Position().Squares {
		g.Squares = append(g.Squares, byte(square-engine.Flagged))
	}
	var chances []float64
	if rollouts == 0 {
		chances = c.search(cells)
	} else {
		chances = c.rollOut(cells, rollouts, stream)
	}
	for i, cell := range cells {
		g.Siblings = append(g.Siblings, sibling{int32(b.Size.Index(b.Cell(cell))), float32(chances[i] / (1 - c.odds.Risk(cell)))})
	}
	c.groups = append(c.groups, g)
}

// search returns each cell's chance of winning the endgame that is set up.
func (c *collector) search(cells []int) (chances []float64) {
	region, search := &c.endgame.Region, &c.endgame.Search
	search.Narrow(&region.Problem, labelBreadth, math.MaxInt32) // which is far more work than it can take
	for _, cell := range cells {
		wins, _ := search.WinsOver(&region.Problem, slices.Index(region.Cells, int32(cell)), 0)
		chances = append(chances, float64(wins)/float64(len(region.Layouts)))
	}
	return chances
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

// pickSiblings takes the best two candidates, and others at random with a leaning to the better. Of candidates
// with equal scores, which mirror each other, it keeps one.
func pickSiblings(ranked []guess.Candidate, most int, stream *random.Stream) (cells []int) {
	ranked = slices.DeleteFunc(ranked, func(c guess.Candidate) bool { return c.Dead })
	ranked = slices.CompactFunc(ranked, func(a, b guess.Candidate) bool { return max(a.Score-b.Score, b.Score-a.Score) < 1e-6 })
	for len(cells) < most && len(ranked) > 0 {
		pick := 0
		if len(cells) >= 2 {
			reach := 4
			if len(cells) == most-1 { // the last may be any, so that the model learns what a poor guess is
				reach = len(ranked)
			}
			pick = stream.Below(1 + stream.Below(min(len(ranked), reach)))
		}
		cells, ranked = append(cells, ranked[pick].Cell), slices.Delete(ranked, pick, pick+1)
	}
	return cells
}

// drawBoard picks what to play: mostly classic expert, and enough else that the model serves every board.
func drawBoard(stream *random.Stream) (size engine.Size, rule engine.Rule) {
	opening := stream.Below(3) == 0
	switch kind := stream.Below(100); {
	case kind < 60:
		size, opening = engine.Expert, kind < 12
	case kind < 70:
		size = engine.Intermediate
	case kind < 78:
		size = engine.Beginner
	case kind < 86:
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
