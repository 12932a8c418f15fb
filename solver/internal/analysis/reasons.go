package analysis

import (
	"fmt"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver/internal/proof"
)

// One proof gets fullProof until the proofs of a position have used reasonsWork, and quickProof from then on.
var (
	fullProof  = proof.Limit{Numbers: 2000, Work: 1 << 19}
	quickProof = proof.Limit{Numbers: 60, Work: 1 << 12}
)

const reasonsWork = 1 << 25

// Reasons words the proofs of a position's proved cells. It does not need the survey that made it.
type Reasons struct {
	position      *engine.Position
	prover        *proof.Prover
	hidden, mines int // the cells that are neither open nor flagged, and the mines among them
	budget        int
}

// Reasons returns the reasons of the position last solved.
func (s *Survey) Reasons() *Reasons {
	p := s.position
	return &Reasons{position: p, hidden: count(p, engine.Hidden), mines: p.Size.Mines - count(p, engine.Flagged), budget: s.scaled(reasonsWork)}
}

// Prove explains a hidden cell that the survey proved, and reports whether that takes the mine total.
func (r *Reasons) Prove(c engine.Cell, mine bool) (_ proof.Proof, mineCount bool) {
	if r.prover == nil {
		r.prover = proof.New(r.position)
	}
	limit := fullProof
	if r.budget <= 0 {
		limit = quickProof
	}
	found, outcome := r.prover.Prove(c, mine, limit)
	r.budget -= limit.Work - r.prover.WorkLeft()
	if outcome == proof.Refuted {
		return found, false
	}
	if !r.position.TotalKnown() {
		return proof.Proof{Reason: "Every layout that fits the numbers agrees on it, but no short proof was found."}, false
	}
	return proof.Proof{Reason: r.byMineCount(c, mine, outcome)}, true
}

func (r *Reasons) byMineCount(c engine.Cell, mine bool, outcome proof.Outcome) string {
	const lead = "The mine count proves it: "
	left, inside := text.Counted(r.mines, "mine"), true
	for n := range r.position.Size.Neighbours(c) {
		inside = inside && !r.position.At(n).IsOpen()
	}
	switch {
	case r.position.Size.Mines == 0:
		return lead + "the board has no mines."
	case r.mines == 0:
		return lead + "every mine is flagged."
	case r.mines == r.hidden:
		return lead + fmt.Sprintf("the board has %s left, and only %s.", left, text.Counted(r.hidden, "hidden cell"))
	case inside && mine:
		return lead + fmt.Sprintf("with %s left, the numbers leave enough over to fill every cell that touches none of them.", left)
	case inside:
		return lead + fmt.Sprintf("with %s left, the numbers leave none over for a cell that touches none of them.", left)
	case outcome == proof.Unsettled:
		return "Every layout that fits the numbers and the mine count agrees on it, but no short proof was found."
	case mine:
		return lead + fmt.Sprintf("the numbers alone would let it be safe, but not with exactly %s left.", left)
	}
	return lead + fmt.Sprintf("the numbers alone would allow a mine here, but not with exactly %s left.", left)
}
