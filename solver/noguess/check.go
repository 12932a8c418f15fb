package noguess

import (
	"context"
	"errors"
	"fmt"

	"github.com/sapper/sapper/engine"
)

// ErrUndecided means that play reached a position whose layouts are too tangled to count within the solver's work
// limit, so that a proof may have been missed.
var ErrUndecided = errors.New("a position is too tangled to tell whether it needs a guess")

// Verdict says how far logic gets on a board.
type Verdict struct {
	NeedsGuess bool

	// Level is that of the hardest proof that the board needs. It is empty if the board needs a guess.
	Level Level

	// Position is where logic runs out: every cell that can be proved safe is open, and every cell that can be proved
	// a mine has a flag. Nothing is open if the first click is on a mine. It is nil if the board needs no guess.
	Position *engine.Position
}

// Check plays a board from its first click by proofs alone, and reports whether that clears it. The error is
// [ErrUndecided] if neither answer could be proved.
func Check(ctx context.Context, layout *engine.Layout, start engine.Cell) (Verdict, error) {
	if !layout.Size.Contains(start) {
		return Verdict{}, fmt.Errorf("the first click, %v, is off board %v", start, layout.Size)
	}
	p := provers.Get().(*prover)
	defer provers.Put(p)
	if err := p.game.Load(layout, engine.None); err != nil {
		return Verdict{}, err
	}
	p.begin(start)
	level, err := p.rate(ctx, MineTotal)
	if err != nil || level != "" {
		return Verdict{Level: level}, err
	}
	position := p.game.Position()
	for c := range layout.Size.All() {
		if p.tile(c).IsMine() {
			position.Squares[layout.Size.Index(c)] = engine.Flagged
		}
	}
	return Verdict{NeedsGuess: true, Position: position}, nil
}
