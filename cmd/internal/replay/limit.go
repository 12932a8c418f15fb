package replay

import (
	"context"
	"fmt"

	"github.com/sapper/sapper/solver"
)

// analysisBudget is the most cells, added up over the moves that each cost an analysis, that a game may have.
const analysisBudget = 1 << 30

// checkWork refuses a game that would take too long to explain, before any analysis is made.
func checkWork(ctx context.Context, record Record, budget int) error {
	moves, most := record.Game.Moves()[record.Given:], budget/max(1, record.Game.Size().Cells())
	if len(moves) <= most {
		return nil
	}
	d, err := newDescriber(record, solver.Spec{})
	if err != nil {
		return err
	}
	hard := 0
	for _, c := range moves {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !d.narrator.Plain(c) {
			hard++
		}
		if hard > most {
			return fmt.Errorf("the game has too many guesses to explain: the limit on this board is %d moves that no nearby numbers prove", most)
		}
		d.narrator.Observe(d.board.View().Reveal(c))
	}
	return nil
}
