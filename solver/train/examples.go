package train

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/model"
	"github.com/sapper/sapper/solver/internal/odds"
)

// example is a group as the fit sees it.
type example struct {
	rows    []row
	weight  float32
	stratum stratum
	scale   float32 // about the chance of winning here, per unit of score
}

// row is one sibling.
type row struct {
	features guess.Features
	luck     luck
	value    float32 // its chance of winning, given that it is safe
}

// luck is a sibling's own luck, and then its later luck.
type luck [2 * len(guess.Luck{})]float32

// stratum sorts positions by board and by stage of the game. Values and the worth of luck differ between strata.
type stratum struct {
	size  engine.Size // zero for all the boards that are not standard
	stage int
}

func stratumOf(b *deduce.Board) (s stratum) {
	if slices.Contains(standardSizes, b.Size) {
		s.size = b.Size
	}
	for _, percent := range []int{95, 80, 30, 12, 7} {
		if 100*b.Unknowns < percent*b.Size.Cells() {
			s.stage++
		}
	}
	return s
}

var standardSizes = []engine.Size{{Width: 8, Height: 8, Mines: 10}, engine.Beginner, engine.Intermediate, engine.Expert}

// describe works out the features of stored groups, so that a new feature needs no new rollouts.
func describe(groups []group) []example {
	var (
		board    deduce.Board
		o        odds.Odds
		position engine.Position
		count    int
	)
	chooser := guess.Chooser{Settings: guess.Settings{Dead: true, Influence: true, Model: &model.Model{}}}
	for i := range groups {
		count += len(groups[i].Siblings)
	}
	examples, rows := make([]example, 0, len(groups)), make([]row, 0, count)
	for _, g := range groups {
		position.Size, position.Squares = g.Size, position.Squares[:0]
		for _, square := range g.Squares {
			position.Squares = append(position.Squares, engine.Square(square)+engine.Flagged)
		}
		board.Load(&position, true)
		o.Solve(&board)
		chooser.Survey(&board, &o)
		start := len(rows)
		for _, s := range g.Siblings {
			if x, ok := chooser.Describe(board.Index(g.Size.Cell(int(s.Cell)))); ok {
				r := row{features: x, value: s.Value}
				copy(r.luck[copy(r.luck[:], s.Luck[:]):], s.LaterLuck[:])
				rows = append(rows, r)
			}
		}
		if len(rows)-start >= 2 {
			examples = append(examples, example{rows: rows[start:], weight: g.Weight, stratum: stratumOf(&board)})
		}
	}
	return examples
}
