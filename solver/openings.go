package solver

import "github.com/sapper/sapper/solver/internal/deduce"

const (
	openingCells = 12 // games seldom stay alike once more cells than this are settled
	openingBits  = 12
)

// openings remembers the first guesses of games by what each has shown so far, so that the next game to start alike
// needs no odds for them.
type openings []opening

type opening struct {
	history uint64
	guess   Guess
}

// find returns the guess that was kept for a board with the same history, or nil.
func (o openings) find(b *deduce.Board) *Guess {
	if o == nil || !isOpening(b) {
		return nil
	}
	if slot := o.slot(b); slot.history == b.History {
		return &slot.guess
	}
	return nil
}

func (o *openings) keep(b *deduce.Board, g Guess) {
	if !isOpening(b) {
		return
	}
	if *o == nil {
		*o = make(openings, 1<<openingBits)
	}
	*o.slot(b) = opening{b.History, g}
}

func (o openings) slot(b *deduce.Board) *opening { return &o[b.History>>(64-openingBits)] }

func isOpening(b *deduce.Board) bool { return b.Size.Cells()-b.Unknowns <= openingCells }
