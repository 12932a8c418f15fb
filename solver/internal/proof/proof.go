// Package proof finds the few numbers that prove a cell, or that contradict each other, and puts that in words.
// It takes flags to be mines and knows nothing of the mine total, nor of what lies beyond an open edge.
//
// A proof stands alone: it holds for a reader who sees which cells are open or flagged, and no other number.
// Given enough work, no number can be left out of it.
package proof

import (
	"slices"

	"github.com/sapper/sapper/engine"
)

// Outcome is how a search for a contradiction ended.
type Outcome uint8

// The outcomes.
const (
	Unsettled Outcome = iota // a limit was reached
	Refuted                  // the numbers rule it out
	Possible                 // the numbers allow it
)

// Limit bounds one search.
type Limit struct {
	Numbers int // about how many of the nearest numbers to consider
	Work    int // about how many times to check a number
}

// Proof is some numbers and a sentence about them.
type Proof struct {
	Numbers []engine.Cell // nearest first
	Reason  string
}

// Prover answers questions about one position. Cells may be opened between calls. The cost of a proof does not
// depend on the size of the board.
type Prover struct {
	system
	search search
	frame  Frame // the system's cells are those of frame.Whole, and the caller's are those of the part
}

// New returns a prover that reads the given position, or a copy of it if it has open edges.
func New(position *engine.Position) *Prover {
	frame := Surround(position)
	p := &Prover{frame: frame, system: system{position: frame.Whole, index: make([]int32, len(frame.Whole.Squares))}}
	p.search.system = &p.system
	return p
}

// target is the variable that a proof is about: the first gathered.
const target int32 = 0

// Prove tries to show that the hidden cell c is a mine, or that it is safe, by refuting the opposite. Some layout
// must fit the numbers.
func (p *Prover) Prove(c engine.Cell, mine bool, limit Limit) (Proof, Outcome) {
	p.start(c, limit)
	if proof, found := p.byOneNumber(mine); found {
		return proof, Refuted
	}
	if proof, found := p.byTwoNumbers(mine); found {
		return proof, Refuted
	}
	opposite := claim(target, !mine)
	core, outcome := p.widen(opposite, limit.Numbers)
	if outcome != Refuted {
		return Proof{}, outcome
	}
	core = p.shrink(core, opposite)
	return p.proof(p.cells(core), p.describe(core, mine)), Refuted
}

// proof hands some of the system's numbers to the caller.
func (p *Prover) proof(numbers []engine.Cell, reason string) Proof {
	for i, c := range numbers {
		numbers[i] = p.frame.ToPart(c)
	}
	return Proof{numbers, reason}
}

// Holds is Prove without the proof. It also returns the work that it did.
func (p *Prover) Holds(c engine.Cell, mine bool, limit Limit) (holds bool, work int) {
	p.start(c, limit)
	p.grow(limit.Numbers)
	_, outcome := p.search.refute(p.allConstraints(), claim(target, !mine))
	return outcome == Refuted, limit.Work - p.search.work
}

// WorkLeft returns how much of its limit the last proof did not need.
func (p *Prover) WorkLeft() int { return max(0, p.search.work) }

func (p *Prover) start(c engine.Cell, limit Limit) {
	p.reset()
	p.search.work = limit.Work
	p.addVariable(p.frame.ToWhole(c))
	p.explore()
}

// widen tries ever more of the nearest numbers, so that a local proof is found before a roundabout one.
func (p *Prover) widen(supposed literal, most int) ([]int32, Outcome) {
	for count := 8; ; count *= 3 {
		more := p.grow(min(count, most))
		core, outcome := p.search.refute(p.allConstraints(), supposed)
		switch {
		case outcome != Possible || !more:
			return core, outcome
		case count >= most:
			return nil, Unsettled
		}
	}
}

// shrink drops constraints from a refutation, farthest first, while it still holds and work remains.
func (p *Prover) shrink(core []int32, supposed literal) []int32 {
	var trial []int32
	for needed := 0; needed < len(core) && p.search.work > 0; {
		i := len(core) - 1 - needed
		trial = append(append(trial[:0], core[:i]...), core[i+1:]...)
		if smaller, outcome := p.search.refute(trial, supposed); outcome == Refuted {
			core = smaller
		} else {
			needed++
		}
	}
	return core
}

// Conflict looks for numbers that cannot all be right. Where the outcome is Possible, it returns how many hidden
// cells that touch a number hold a mine in one layout that fits. The work is on top of a pass over the board.
func (p *Prover) Conflict(work int) (conflict Proof, mines int, outcome Outcome) {
	size := p.position.Size
	for c := range size.All() {
		if p.position.At(c).IsOpen() {
			p.reset()
			p.addConstraint(c)
			if r := &p.constraints[0]; r.need < 0 || r.need > int(r.variables.n) {
				return p.proof([]engine.Cell{c}, p.describeMisfit(r)), 0, Refuted
			}
		}
	}
	outcome, p.search.work = Possible, work
	done := make([]bool, size.Cells())
	for i, square := range p.position.Squares {
		if square != engine.Hidden || done[i] {
			continue
		}
		p.reset()
		p.addVariable(size.Cell(i))
		p.grow(size.Cells())
		p.search.work = max(p.search.work, 0) + workPerConstraint*len(p.constraints) + 1
		core, settled := p.search.refute(p.allConstraints(), noLiteral)
		if settled == Refuted {
			numbers := p.cells(p.shrink(core, noLiteral))
			slices.SortFunc(numbers, func(a, b engine.Cell) int { return size.Index(a) - size.Index(b) })
			return p.proof(numbers, p.describeConflict(numbers)), 0, Refuted
		}
		if settled == Unsettled {
			outcome = Unsettled
		}
		for j, variable := range p.variables {
			done[size.Index(variable.cell)] = true
			if p.search.holds(claim(int32(j), true)) {
				mines++
			}
		}
	}
	return Proof{}, mines, outcome
}

// workPerConstraint lets every group of numbers be checked once over, however much work earlier groups took.
const workPerConstraint = 16
