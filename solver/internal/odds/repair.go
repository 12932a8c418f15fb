package odds

import (
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
)

// repairer finds a layout that fits every number, from which a Markov chain can start. It ignores the mine total.
//
// It is Morris's breakout method. It starts from random mines, picks a number that is wrong, and adds or removes
// the mine beside it that does the other numbers least harm. Where no such change is a gain, it raises that number's
// importance, which in time pushes the fault elsewhere.
type repairer struct {
	board      *deduce.Board
	mined      []bool  // for each tile
	excess     []int32 // for each number, the mines around it less those that it needs
	importance []int32
	wrong      []int32 // holds every number whose excess is not zero, and some that have been put right
}

// repair fills mined, which has a place for each tile, and reports whether it fits the numbers within some steps.
func repair(b *deduce.Board, mined []bool, steps int, stream *random.Stream) bool {
	r := repairer{board: b, mined: mined, excess: make([]int32, len(mined)), importance: make([]int32, len(mined))}
	r.wrong = b.Numbers(nil)
	for _, number := range r.wrong {
		r.excess[number], r.importance[number] = -int32(b.Tiles[number].Need()), 1
	}
	clear(mined)
	for c := range b.UnknownCells {
		if stream.Below(b.Unknowns) < b.Mines {
			r.flip(c)
		}
	}
	for ; len(r.wrong) > 0 && steps > 0; steps-- {
		i, last := stream.Below(len(r.wrong)), len(r.wrong)-1
		if number := int(r.wrong[i]); r.excess[number] != 0 {
			r.improve(number, stream)
		} else {
			r.wrong[i], r.wrong = r.wrong[last], r.wrong[:last]
		}
	}
	return len(r.wrong) == 0
}

// One step in this many takes any cell, whatever the harm. Otherwise a few numbers can pass a fault round for ever.
const recklessOneIn = 16

// improve takes one step toward putting a wrong number right.
func (r *repairer) improve(number int, stream *random.Stream) {
	best, leastHarm, ties := -1, int32(0), 0
	reckless := stream.Below(recklessOneIn) == 0
	for ring := r.board.Tiles[number].Unknown(); ring != 0; ring &= ring - 1 {
		c := r.board.Neighbour(number, ring)
		if r.mined[c] != (r.excess[number] > 0) {
			continue
		}
		harm := r.harm(c)
		if reckless {
			harm = 0
		}
		if harm < leastHarm {
			leastHarm, ties = harm, 0
		}
		if harm == leastHarm {
			ties++
			if stream.Below(ties) == 0 {
				best = c
			}
		}
	}
	if leastHarm == 0 {
		r.importance[number]++
	}
	if best >= 0 {
		r.flip(best)
	}
}

// change returns what flipping a cell adds to the numbers around it.
func (r *repairer) change(c int) int32 {
	if r.mined[c] {
		return -1
	}
	return 1
}

// harm returns the importance of the numbers that flipping a cell would make worse, less that of the others. A tile
// that is no number has no importance.
func (r *repairer) harm(c int) (harm int32) {
	for _, step := range r.board.Steps {
		if r.excess[c+step]*r.change(c) < 0 {
			harm -= r.importance[c+step]
		} else {
			harm += r.importance[c+step]
		}
	}
	return harm
}

func (r *repairer) flip(c int) {
	for _, step := range r.board.Steps {
		number := c + step
		if r.importance[number] > 0 && r.excess[number] == 0 {
			r.wrong = append(r.wrong, int32(number))
		}
		r.excess[number] += r.change(c)
	}
	r.mined[c] = !r.mined[c]
}
