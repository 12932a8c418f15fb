package thrift

import (
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
)

// lesson is a position in which the moves of the shortlist did not all turn out alike.
type lesson struct {
	graph  graph              // without its inputs, and with only the cells that have a fate
	inputs [][nodeInputs]int8 // in steps of inputStep, so that a million lessons fit in memory
	clicks []int              // of the whole game after each move, if the quick network plays the rest
	fates  []fate             // of the moves' cells and their neighbours
}

const inputStep = 0.02

func newLesson(g *graph, clicks []int) *lesson {
	l := &lesson{
		graph:  graph{cells: slices.Clone(g.cells[:g.within[1]]), links: slices.Clone(g.links), within: g.within},
		inputs: make([][nodeInputs]int8, len(g.inputs)), clicks: clicks,
	}
	for i := range g.inputs {
		for j, input := range &g.inputs[i] {
			if input != 0 {
				l.inputs[i][j] = int8(math.RoundToEven(float64(max(math.MinInt8, min(input/inputStep, math.MaxInt8)))))
			}
		}
	}
	return l
}

// unpack makes g the lesson's graph.
func (l *lesson) unpack(g *graph) {
	g.links, g.within, g.inputs = l.graph.links, l.graph.within, zeroed(g.inputs, len(l.inputs))
	for i := range l.inputs {
		x := &g.inputs[i]
		for j, steps := range &l.inputs[i] {
			x[j] = float32(steps) * inputStep
		}
	}
}

// fate is what became of a cell in the quick network's game, as a bit for each of the outputs below that came true.
type fate uint8

// The outputs of a careful network in training. Only the rating is shipped. The others foretell a cell's fate, which
// gives the network much more to learn from in each lesson than the clicks alone do.
const (
	rating = iota
	chorded
	clicked
	flagged
	outputs
)

// teacher makes lessons. It lets the quick network play a board, and at each turn plays out every move of the
// shortlist on the same mines.
type teacher struct {
	main, branch practice
	left         map[uint64]int // the clicks that it took to finish from each position seen, by its key
	hiddenAround []int
}

func (t *teacher) lessons(size engine.Size, seed uint64, index int) (lessons []*lesson) {
	t.main.start(size, seed, index)
	t.left = map[uint64]int{}
	p := &t.main.planner
	fates := map[int32]fate{}
	for t.main.advance() {
		shortlist := p.shortlist()
		if clicks := t.playOut(shortlist); slices.Min(clicks) < slices.Max(clicks) {
			p.drawGraph(shortlist)
			lessons = append(lessons, newLesson(&p.graph, clicks))
		}
		m := shortlist[0].move
		p.play(t.main.game.View(), m)
		if m.chord {
			fates[int32(m.cell)] |= 1 << chorded
		} else {
			fates[int32(m.cell)] |= 1 << clicked
		}
	}
	for _, l := range lessons {
		for _, cell := range l.graph.cells {
			if p.flagged[cell] {
				fates[cell] = 1 << flagged
			}
			l.fates = append(l.fates, fates[cell])
		}
	}
	return lessons
}

// playOut returns the clicks of the whole game after each of some moves.
func (t *teacher) playOut(moves []ratedMove) (clicks []int) {
	for _, m := range moves {
		t.branch.copyFrom(&t.main)
		t.branch.planner.play(t.branch.game.View(), m.move)
		clicks = append(clicks, t.finish())
	}
	return clicks
}

// finish returns the clicks that the branch will have taken once it is won. Most branches come to a position that has
// been seen within a few moves, and need go no further.
func (t *teacher) finish() (clicks int) {
	p := &t.branch
	key, before := t.key(), p.game.Clicks()
	if left, seen := t.left[key]; seen {
		return before + left
	}
	if p.advance() {
		p.planner.play(p.game.View(), p.planner.choose(false))
		clicks = t.finish()
	} else {
		clicks = p.game.Clicks()
	}
	t.left[key] = clicks - before
	return clicks
}

// key hashes what the rest of the branch's game depends on: the safe cells that are hidden, and the flags that a chord
// could still use to open several of them.
func (t *teacher) key() (key uint64) {
	b := &t.branch.state.Board
	isSafe := func(c engine.Cell) bool { return b.Size.Contains(c) && !t.branch.layout.IsMine(c) }
	t.hiddenAround = zeroed(t.hiddenAround, len(b.Tiles))
	for cell, tile := range b.Tiles {
		if mayOpen(tile) && isSafe(b.Cell(cell)) {
			key += random.Mix(uint64(cell))
			for _, step := range &b.Steps {
				t.hiddenAround[cell+step]++
			}
		}
	}
	for cell, isFlagged := range t.branch.planner.flagged {
		useful := func(step int) bool { return t.hiddenAround[cell+step] > 1 && isSafe(b.Cell(cell+step)) }
		if isFlagged && slices.ContainsFunc(b.Steps[:], useful) {
			key += random.Mix(uint64(cell))
		}
	}
	return key
}
