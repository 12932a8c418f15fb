package train

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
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

// scene is a stored position, ready to have its guesses described.
type scene struct {
	position engine.Position
	board    deduce.Board
	odds     odds.Odds
	chooser  guess.Chooser
}

func (s *scene) load(g *group) {
	s.position.Size, s.position.Squares = g.Size, s.position.Squares[:0]
	for _, square := range g.Squares {
		s.position.Squares = append(s.position.Squares, engine.Square(square)+engine.Flagged)
	}
	s.board.Load(&s.position, true)
	s.odds.Solve(&s.board)
	s.chooser.Settings = guess.Settings{Dead: true, Influence: true, Margin: 0.3}
	s.chooser.Survey(&s.board, &s.odds)
}

// describeShortlists describes, in every so many groups, all the cells that the first sieve would be shown. Rollouts
// try only the better guesses, so that sieve learns from the next one instead: see teach.
func describeShortlists(groups []group) (examples []example) {
	const every = 20
	var s scene
	for i := 0; i < len(groups); i += every {
		s.load(&groups[i])
		e := example{weight: groups[i].Weight, scale: 1}
		for _, cell := range s.chooser.Shortlist() {
			if x, ok := s.chooser.Describe(cell, guess.Lookahead); ok && !x.IsDead() {
				e.rows = append(e.rows, row{features: x})
			}
		}
		if len(e.rows) >= 2 {
			e.rows = slices.Clone(e.rows) // without its spare room
			examples = append(examples, e)
		}
	}
	return examples
}

// teach gives shortlists the values that a model's second sieve sees in them.
func teach(shortlists []example, m *guess.Model) {
	for _, e := range shortlists {
		for i := range e.rows {
			e.rows[i].value = m.Value(guess.Lookahead, &e.rows[i].features)
		}
	}
}

// describe works out the features of stored groups.
func describe(groups []group) []example {
	var s scene
	var count int
	for i := range groups {
		count += len(groups[i].Siblings)
	}
	examples, rows := make([]example, 0, len(groups)), make([]row, 0, count)
	for _, g := range groups {
		s.load(&g)
		start := len(rows)
		for _, sibling := range g.Siblings {
			if x, ok := s.chooser.Describe(s.board.Index(g.Size.Cell(int(sibling.Cell))), guess.Sequel); ok {
				r := row{features: x, value: sibling.Value}
				copy(r.luck[copy(r.luck[:], sibling.Luck[:]):], sibling.LaterLuck[:])
				rows = append(rows, r)
			}
		}
		if len(rows)-start >= 2 {
			examples = append(examples, example{rows: rows[start:], weight: g.Weight, stratum: stratumOf(&s.board)})
		}
	}
	return examples
}
