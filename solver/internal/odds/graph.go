package odds

import (
	"math/bits"

	"github.com/sapper/sapper/solver/internal/deduce"
)

// Box is a group of unknown cells that touch the same numbers, and so share one risk. It is also one layer of
// the graph.
type Box struct {
	Size  int32
	first int32 // where its cells start in graph.cells
	edges span
}

// span is a range of indexes, without its end.
type span struct{ from, to int32 }

// node is one state of the sweep. The ways to reach it form a polynomial in the mines used so far: the
// coefficient for k mines, from low to high, is at index at+k of whichever array a pass fills.
type node struct {
	needs     uint64 // the first word of its state
	low, high int32
	at        int32
}

// edge leads from a state to the next by putting some mines in a box.
type edge struct {
	from, to int32
	mines    int32
	ways     float32 // of choosing those mines from the box
}

// state holds what each half-finished number still needs, four bits a slot. The top bit of each slot is left
// clear as a guard, so that one subtraction updates and checks sixteen numbers.
//
//	word 0: | slot 15 | ... | slot 1 | slot 0 |      slot: | 0 | need, 0 to 7 |
type state [slotCount / slotsPerWord]uint64

const (
	slotCount    = 64
	slotsPerWord = 16
	guards       = 0x8888888888888888
)

func (s *state) put(slot, value int) {
	word, shift := &s[slot/slotsPerWord&3], slot%slotsPerWord*4&63
	*word = *word&^(15<<shift) | uint64(value)<<shift
}

// mark says which slot a number has in the graph being built.
type mark struct {
	build uint32 // the mark is stale unless this is graph.build
	slot  int8   // or forgotten
}

const forgotten = -1

// graph is the layered graph that sweeping the frontier box by box gives when equal states merge. Each path
// through it is a way to put mines in the boxes.
type graph struct {
	board *deduce.Board
	boxes []Box
	cells []int32
	nodes []node
	edges []edge

	layer   span // the nodes after the last box
	marks   []mark
	build   uint32
	started []int32 // the numbers marked in this build

	inUse    uint64 // slots of half-finished numbers
	occupant [slotCount]struct {
		number int32
		left   deduce.Window // its cells that are in no box yet
	}
	fresh state // the needs of numbers that no layer holds yet
	rooms state // how many cells each number has left
	merger
}

func (g *graph) reset(b *deduce.Board) {
	g.board = b
	g.truncate(extent{})
	g.build++
	if len(g.marks) != len(b.Tiles) || g.build == 0 {
		g.marks, g.build = make([]mark, len(b.Tiles)), 1
	}
}

// extent is how far a graph has been built.
type extent struct{ boxes, cells, nodes, edges, started int }

func (g *graph) extent() extent {
	return extent{len(g.boxes), len(g.cells), len(g.nodes), len(g.edges), len(g.started)}
}

func (g *graph) truncate(e extent) {
	g.serial += int64(len(g.nodes))
	g.boxes, g.cells, g.nodes, g.edges = g.boxes[:e.boxes], g.cells[:e.cells], g.nodes[:e.nodes], g.edges[:e.edges]
	g.started, g.inUse, g.fresh, g.wide = g.started[:e.started], 0, state{}, g.wide[:0]
}

// rollBack forgets a sweep that failed.
func (g *graph) rollBack(e extent) {
	for _, number := range g.started[e.started:] {
		g.marks[number].build = 0
	}
	g.truncate(e)
}

// begin adds a first layer, with one node for each need from 0 to most of the number that takes slot 0.
func (g *graph) begin(most int) {
	g.layer.from = int32(len(g.nodes))
	for need := range most + 1 {
		g.nodes = append(g.nodes, node{needs: uint64(need)})
	}
	g.layer.to = int32(len(g.nodes))
}

func (g *graph) isStarted(number int32) bool { return g.marks[number].build == g.build }

// start gives a number a free slot.
func (g *graph) start(number int) int {
	slot, t := bits.TrailingZeros64(^g.inUse)&63, g.board.Tiles[number]
	g.inUse |= 1 << slot
	g.marks[number] = mark{g.build, int8(slot)}
	g.started = append(g.started, int32(number))
	g.occupant[slot].number, g.occupant[slot].left = int32(number), t.Unknown().Window()
	g.fresh.put(slot, t.Need())
	return slot
}

// Cells returns the cells of a box.
func (g *graph) Cells(b *Box) []int32 { return g.cells[b.first : b.first+b.Size] }

// placePolynomials gives each node its place, and returns the length that a pass's array needs.
func (g *graph) placePolynomials() (length int) {
	for i := range g.nodes {
		n := &g.nodes[i]
		n.at = int32(length) - n.low
		length += int(n.high-n.low) + 1
	}
	return length
}

// zeroed returns n zero values, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	clear(s[:n])
	return s[:n]
}

func one(yes bool) int {
	if yes {
		return 1
	}
	return 0
}
