package train

import (
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/odds"
)

// siblingCount is the most guesses that are tried in one position.
const siblingCount = 4

// group is a position, and some guesses that were each played to the end on the same hidden board.
type group struct {
	Size     engine.Size
	Rule     engine.Rule
	Squares  []byte  // row by row, each square less engine.Flagged
	Weight   float32 // in the loss
	Siblings []sibling
}

// sibling is one guess of a group. The first is the one that the player of its round preferred.
type sibling struct {
	Cell      int32      // its index, row by row
	Value     float32    // the product of the safeties of all later guesses
	Luck      guess.Luck // of the number that it showed
	LaterLuck guess.Luck // of the numbers that later guesses showed, weighed by the chance of getting there
}

// result is the rest of one game.
type result struct {
	value float32
	luck  guess.Luck
}

// roller plays games against itself, and collects groups.
type roller struct {
	player, explorer guess.Chooser
	main, side       world
	odds, sideOdds   odds.Odds
	known            map[uint64]result // of this game; siblings often come to the same position
	path             []pathStep
	redeal           redeal
	salt             uint64
	groups           []group
}

type pathStep struct {
	key    uint64
	safety float32
	luck   guess.Luck
}

// newRoller returns a roller that ranks by a model, or by the formula if that is nil. Its budgets are small, since
// more rollouts teach more than better ones.
func newRoller(m *guess.Model) *roller {
	r := &roller{known: map[uint64]result{}}
	r.player.Settings = guess.Settings{
		Forced: true, Sealed: true, Dead: true, Influence: true, Layouts: 300, Work: 1 << 30, Candidates: 7, Margin: 0.12, Model: m,
	}
	r.explorer.Settings = r.player.Settings
	r.explorer.Candidates, r.explorer.Margin = 20, 0.25
	if m != nil { // whose first sieve makes up for fewer candidates
		r.player.Candidates, r.player.Margin, r.explorer.Candidates, r.explorer.Margin = 5, 0.25, 12, 0.3
	}
	return r
}

// play goes through one game, and samples its ranked guesses about as often as a mortal player would meet them.
func (r *roller) play(seed, index uint64) {
	stream := random.New(seed, index)
	size, rule, first := drawBoard(&stream)
	w := &r.main
	w.deal(size, rule, first, &stream)
	clear(r.known)
	r.salt = stream.Uint64()
	for reach := 1.0; w.advance(&r.odds) && r.odds.Exact; {
		d := r.player.ChooseCached(&w.board, &r.odds)
		if d.Why == guess.Solved {
			return
		}
		novelty := noveltyOf(&w.board)
		rate := min(1, 1.5*reach) * novelty
		weight := reach / rate * math.Sqrt(novelty)
		if r.player.Model != nil { // the first round has taught nearly all there is to know of those
			rate *= novelty
		}
		if d.Why == guess.Ranked && stream.Float64() < rate {
			r.sample(rule, float32(weight), &stream)
		}
		reach *= 1 - r.odds.Risk(d.Cell)
		r.survive(w, &r.odds, d.Cell)
		w.open(d.Cell)
	}
}

// noveltyOf thins out the first positions of a game, which are few and come again and again.
func noveltyOf(b *deduce.Board) float64 {
	return min(1, 0.05+float64(0.1*float64(b.Size.Cells()-b.Unknowns)))
}

// survive makes sure that a cell is safe, in the same way whenever a game meets the same case.
func (r *roller) survive(w *world, o *odds.Odds, cell int) {
	if w.mined[cell] {
		stream := random.New(r.salt+w.key(), uint64(cell))
		r.redeal.spare(w, o, cell, &stream)
	}
}

func (r *roller) sample(rule engine.Rule, weight float32, stream *random.Stream) {
	b := &r.main.board
	cells := pickSiblings(r.explorer.Rank(b, &r.odds), stream)
	if len(cells) < 2 {
		return
	}
	g := group{Size: b.Size, Rule: rule, Weight: weight}
	for _, square := range r.main.position().Squares {
		g.Squares = append(g.Squares, byte(square-engine.Flagged))
	}
	for _, cell := range cells {
		r.side.copyFrom(&r.main)
		r.survive(&r.side, &r.odds, cell)
		luck := r.explorer.LuckOf(cell, r.side.minesAround(cell))
		r.side.open(cell)
		rest, finished := r.finish()
		if !finished {
			return
		}
		g.Siblings = append(g.Siblings, sibling{int32(b.Size.Index(b.Cell(cell))), rest.value, luck, rest.luck})
	}
	r.groups = append(r.groups, g)
}

// pickSiblings takes the best two candidates, and others at random with a leaning to the better. Of candidates
// with equal scores, which mirror each other, it keeps one.
func pickSiblings(ranked []guess.Candidate, stream *random.Stream) (cells []int) {
	ranked = slices.DeleteFunc(ranked, func(c guess.Candidate) bool { return c.Dead })
	ranked = slices.CompactFunc(ranked, func(a, b guess.Candidate) bool { return max(a.Score-b.Score, b.Score-a.Score) < 1e-6 })
	for len(cells) < siblingCount && len(ranked) > 0 {
		pick := 0
		if len(cells) >= 2 {
			pick = stream.Below(1 + stream.Below(min(len(ranked), 6<<(2*(len(cells)-2)))))
		}
		cells, ranked = append(cells, ranked[pick].Cell), slices.Delete(ranked, pick, pick+1)
	}
	return cells
}

// finish plays the side world to its end, or to a position whose result is known. It gives up on odds that are
// not exact.
func (r *roller) finish() (rest result, finished bool) {
	w, o := &r.side, &r.sideOdds
	rest, r.path = result{value: 1}, r.path[:0]
	for w.advance(o) {
		step := pathStep{key: w.key()}
		if known, found := r.known[step.key]; found {
			rest = known
			break
		}
		if !o.Exact {
			return rest, false
		}
		d := r.player.ChooseCached(&w.board, o)
		if d.Why == guess.Solved {
			rest.value = float32(d.WinChance)
			r.known[step.key] = rest
			break
		}
		step.safety = float32(1 - o.Risk(d.Cell))
		if r.survive(w, o, d.Cell); d.Why == guess.Ranked {
			step.luck = r.player.LuckOf(d.Cell, w.minesAround(d.Cell))
		}
		w.open(d.Cell)
		r.path = append(r.path, step)
	}
	for _, step := range slices.Backward(r.path) {
		rest.value *= step.safety
		for i := range rest.luck {
			rest.luck[i] = float32(step.safety * (rest.luck[i] + step.luck[i]))
		}
		r.known[step.key] = rest
	}
	return rest, true
}

// drawBoard picks what to play: mostly classic expert, and enough else that the model serves every board.
func drawBoard(stream *random.Stream) (size engine.Size, rule engine.Rule, first engine.Cell) {
	opening := stream.Below(3) == 0
	switch kind := stream.Below(100); {
	case kind < 58:
		size, opening = engine.Expert, kind < 9
	case kind < 70:
		size = engine.Intermediate
	case kind < 82:
		size = engine.Beginner
	case kind < 95:
		size = engine.Size{Width: 8, Height: 8, Mines: 10}
	default:
		size = engine.Size{Width: 7 + stream.Below(30), Height: 7 + stream.Below(16)}
		size.Mines = size.Cells() * (12 + stream.Below(15)) / 100
	}
	if opening {
		return size, engine.Opening, engine.Cell{X: 2 + stream.Below(2), Y: 2 + stream.Below(2)}
	}
	return size, engine.Safe, engine.Cell{}
}
