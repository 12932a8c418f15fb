// Package thrift opens the cells that are proved safe with few clicks, by flagging and chording. It sees only what a
// player sees.
//
// It never has to risk anything, so its only questions are which way to open each cell, and in what order. The order
// matters because each number that it opens may show a better chord than any that it knew. So it plays first the
// moves that it is least likely to regret, and puts off a lone click while a chord may yet open that cell.
//
// A move is either one open, or one chord with the flags that it still needs. Two networks choose it:
//
//   - The quick network (quick.go) rates every move from a few numbers (describe.go), which rest on how likely each
//     hidden cell is to need a click of its own (prospects.go). It learned by playing (train_quick_test.go).
//   - The careful network (careful.go) picks among the best few. It reads the cells around them as a graph (graph.go),
//     along with what each safe cell's number would tell (news.go). It learned from trying each of those moves and
//     letting the quick network finish the game (train_careful_test.go).
package thrift

import (
	"cmp"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/odds"
)

// The limits that keep the time of a move from growing with the board. Neither matters on the standard boards.
const (
	maxWaiting      = 64   // only the safe cells that were proved last are considered
	cellsPerRecount = 2000 // the odds are counted again after one move for each so many cells of the board
)

// The careful network picks from a shortlist of the moves that the quick network rates highest.
const (
	maxShortlist = 6
	maxGap       = 25 // how far a move's rating may fall short of the best
)

// move is a chord on an open number, or else a click on a hidden cell.
type move struct {
	cell  int
	chord bool
}

// ratedMove is a move with the quick network's rating.
type ratedMove struct {
	move
	rating float32
}

// Planner chooses the clicks. The zero Planner is ready for Start.
type Planner struct {
	prospects
	moves        []move
	descriptions []description
	ranked       []ratedMove // the best first

	graph graph
	trial odds.Trial
	pass  pass

	// pick returns the index of the move to play, in place of both networks. It is set only to train the quick one.
	pick func([]description) int
}

// Start begins a game, whose knowledge the caller keeps in a state. Any flags that stand already are given by isFlagged.
func (p *Planner) Start(state *infer.State, isFlagged func(engine.Cell) bool) {
	p.reset(state)
	for c := range state.Board.Size.All() {
		p.flagged[state.Board.Index(c)] = isFlagged(c)
	}
}

// Clear opens the cells in the board's Proved, and all that their numbers prove in turn, and tells the board what
// they show. It leaves the odds out of date, and reports whether all that it counted were exact.
func (p *Planner) Clear(game engine.View) (exact bool) {
	b := p.board
	exact = true // an estimate is slow, so it is not repeated for the sake of a click
	for moves := 0; game.State() == engine.Playing && p.anyWaiting(); moves++ {
		recount := exact && moves%(1+b.Size.Cells()/cellsPerRecount) == 0
		if recount {
			exact = !infer.All(b, &p.state.Odds).Estimated
		} else {
			b.Propagate()
		}
		p.play(game, p.choose(recount && exact))
	}
	b.Proved = b.Proved[:0]
	return exact
}

// play makes the clicks of a move, and tells the board what they show.
func (p *Planner) play(game engine.View, m move) {
	b := p.board
	for done := false; !done; {
		var action engine.Action
		action, done = p.nextClick(m)
		if action.Kind == engine.Flag || action.Kind == engine.Unflag {
			p.flagged[b.Index(action.Cell)] = action.Kind == engine.Flag
		}
		for _, o := range game.Do(action) {
			b.Show(b.Index(o.Cell), o.Number)
		}
	}
}

// Next returns the first click that Clear would make, given a state on which [infer.All] has run. It returns false if no
// hidden cell is proved safe.
func (p *Planner) Next() (engine.Action, bool) {
	if !p.anyWaiting() {
		return engine.Action{}, false
	}
	action, _ := p.nextClick(p.choose(p.state.Odds.Exact))
	return action, true
}

// anyWaiting reports whether a cell is proved safe and still hidden. It leaves only such cells among those that count.
func (p *Planner) anyWaiting() bool {
	b := p.board
	for {
		older := max(0, len(b.Proved)-maxWaiting)
		waiting := slices.DeleteFunc(b.Proved[older:], func(cell int32) bool { return b.Tiles[cell].IsShown() })
		b.Proved = b.Proved[:older+len(waiting)]
		if older == 0 || len(waiting) == maxWaiting {
			return len(b.Proved) > 0
		}
	}
}

// choose returns the best of the moves that open a waiting cell. It asks the careful network only if the odds are exact
// and up to date.
func (p *Planner) choose(freshOdds bool) move {
	shortlist := p.shortlist()
	if len(shortlist) == 1 || !freshOdds {
		return shortlist[0].move
	}
	p.drawGraph(shortlist)
	ratings := p.pass.rate(shippedCareful(), &p.graph)
	return shortlist[slices.Index(ratings, slices.Max(ratings))].move
}

// shortlist returns the moves that the quick network rates highest, the best first.
func (p *Planner) shortlist() []ratedMove {
	b := p.board
	waiting := b.Proved[max(0, len(b.Proved)-maxWaiting):]
	p.listMoves(waiting)
	if len(p.moves) == 1 {
		return append(p.ranked[:0], ratedMove{move: p.moves[0]})
	}
	p.survey(waiting)
	p.descriptions = zeroed(p.descriptions, len(p.moves))
	for i, m := range p.moves {
		p.describe(&p.descriptions[i], m)
	}
	if p.pick != nil {
		return append(p.ranked[:0], ratedMove{move: p.moves[p.pick(p.descriptions)]})
	}
	p.ranked = p.ranked[:0]
	for i, m := range p.moves {
		p.ranked = append(p.ranked, ratedMove{m, shippedQuick().Apply(p.descriptions[i][:])})
	}
	slices.SortStableFunc(p.ranked, func(a, b ratedMove) int { return cmp.Compare(b.rating, a.rating) })
	n := 1
	for n < min(len(p.ranked), maxShortlist) && p.ranked[0].rating-p.ranked[n].rating < maxGap {
		n++
	}
	return p.ranked[:n]
}

// listMoves leaves out two kinds that cannot be best: a chord that opens only one cell, and a click on a cell that a
// chord would open along with others and with no new flag.
func (p *Planner) listMoves(waiting []int32) {
	b := p.board
	p.moves = p.moves[:0]
	for _, cell := range waiting {
		hasFreeChord := false
		for _, step := range &b.Steps {
			chord := move{int(cell) + step, true}
			if !isReady(b.Tiles[chord.cell]) {
				continue
			}
			opens, flags := 0, 0
			for _, step := range &b.Steps {
				t := b.Tiles[chord.cell+step]
				if mayOpen(t) {
					opens++
				}
				if t.IsMine() != p.flagged[chord.cell+step] {
					flags++
				}
			}
			hasFreeChord = hasFreeChord || opens > 1 && flags == 0
			if opens > 1 && !slices.Contains(p.moves, chord) {
				p.moves = append(p.moves, chord)
			}
		}
		if !hasFreeChord {
			p.moves = append(p.moves, move{cell: int(cell)})
		}
	}
}

// isReady reports whether a tile is an open number with all its neighbours settled, so that it can be chorded.
func isReady(t deduce.Tile) bool { return t.IsShown() && t.Unknown() == 0 }

// nextClick returns the click that carries a move on, and whether it is the last. The flags must be put right first.
func (p *Planner) nextClick(m move) (action engine.Action, last bool) {
	b := p.board
	if !m.chord {
		if p.flagged[m.cell] {
			return engine.Action{Kind: engine.Unflag, Cell: b.Cell(m.cell)}, false
		}
		return engine.Action{Kind: engine.Open, Cell: b.Cell(m.cell)}, true
	}
	for _, step := range b.Steps {
		switch n := m.cell + step; {
		case b.Tiles[n].IsMine() && !p.flagged[n]:
			return engine.Action{Kind: engine.Flag, Cell: b.Cell(n)}, false
		case !b.Tiles[n].IsMine() && p.flagged[n]:
			return engine.Action{Kind: engine.Unflag, Cell: b.Cell(n)}, false
		}
	}
	return engine.Action{Kind: engine.Chord, Cell: b.Cell(m.cell)}, true
}
