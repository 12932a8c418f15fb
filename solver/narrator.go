package solver

import (
	"github.com/sapper/sapper/engine"
)

// Kind sorts moves by what the player could know. Its value is its text and JSON form.
type Kind string

// The kinds of move.
const (
	First   Kind = "first"   // no cell was open
	Certain Kind = "certain" // the cell was proved safe
	Guessed Kind = "guess"   // no cell was proved safe
	Blunder Kind = "blunder" // a guess while some other cell was proved safe
)

// Move is one reveal, as judged before it was made.
type Move struct {
	Cell    engine.Cell
	Kind    Kind
	Safety  float64 // the chance that the cell was safe; exactly 0 or 1 only where that was proved
	Exact   bool    // whether Safety is exact, not an estimate
	Reason  string
	Numbers []engine.Cell // the numbers that prove a certain move, or the safe cell that a blunder passed over
	Toss    bool          // the guess was a forced 50/50, which no move elsewhere could have settled

	// Best is the solver's own choice in place of a guess or a blunder, which may be the same cell, and
	// Candidates are the guesses that it weighed, best first. Other kinds of move have neither.
	Best       *Advice
	Candidates []Candidate
}

// Narrator follows a game move by move and explains the moves, whoever makes them. It sees only what the
// player saw, and takes no notice of flags. A move that one or two numbers prove costs the same on a board of
// any size; the others cost one analysis each.
//
// For each move, call Explain, make the move, and pass what it opened to Observe.
type Narrator struct{}

// Narrate starts to follow a game from a position, which may be untouched. The narrator borrows the solver for
// each call, so the two must not be used concurrently.
func (s *Solver) Narrate(position *engine.Position, rule engine.Rule) (*Narrator, error) {
	return nil, errPending
}

// Explain judges revealing c in the current position, which it leaves as it is. It is an error if c is open or
// off the board, or if no layout fits the position.
func (n *Narrator) Explain(c engine.Cell) (Move, error) { return Move{}, errPending }

// Observe records the cells that a move opened.
func (n *Narrator) Observe(opened []engine.Opened) {}

// Risk returns each cell's chance of being a mine in the current position, as [Analysis.Risk] does, and
// whether that is exact. It costs time in proportion to the board, so ask only for what will be shown.
func (n *Narrator) Risk() (risk []float64, exact bool, err error) { return nil, false, errPending }
