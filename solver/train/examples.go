package train

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/features"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/odds"
)

// example is a group as the fit sees it.
type example struct {
	rows   []row
	weight float32 // in the loss
	scale  float32 // about the chance of winning here, per unit of score
	worth  float32 // about how many such guesses of real games it stands for
	phase  phase
}

// phase sorts examples by how they were labelled.
type phase int

const (
	early phase = iota
	late
	searched
	phaseCount
)

var phaseNames = [phaseCount]string{"early", "late", "endgame"}

// row is one sibling.
type row struct {
	features features.Vector
	value    float32 // its label: its chance of winning, given that it is safe
	target   float32 // what the fit aims at, which is the label unless a teacher has a say
}

// scene is a stored position, ready to have its guesses described.
type scene struct {
	position  engine.Position
	board     deduce.Board
	odds      odds.Odds
	describer features.Describer
}

func (s *scene) load(g *group) {
	s.position.Size, s.position.Squares = g.Size, s.position.Squares[:0]
	for _, square := range g.Squares {
		s.position.Squares = append(s.position.Squares, engine.Square(square)+engine.Flagged)
	}
	s.board.Load(&s.position, true)
	s.odds.Solve(&s.board)
	s.describer.Dead, s.describer.Influence, s.describer.Shapes = true, true, true
	s.describer.Attach(&s.board, &s.odds)
}

// describe works out a cell's features, or reports that it is too hard to look ahead from.
func (s *scene) describe(cell int) (x features.Vector, ok bool) {
	s.describer.Static(cell, &x)
	ok = s.describer.OnePly(cell, &x)
	return x, ok
}

// describeShortlists describes, in every so many groups, all the cells that the static stage would be shown. Only the
// better guesses are labelled, so that stage learns from the next one instead: see teach.
func describeShortlists(groups []group) (examples []example) {
	const every = 20
	var s scene
	for i := 0; i < len(groups); i += every {
		s.load(&groups[i])
		e := example{weight: 1, scale: 1}
		for _, entry := range s.describer.Shortlist(32, 0.3) {
			if x, ok := s.describe(entry.Cell); ok && !x.IsDead() {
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

// teach sets the targets of an example between its labels and the values that a teacher sees in it. A share of 1 leaves
// only the teacher's.
func (e *example) teach(teacher *guess.Stage, share float32) {
	for i := range e.rows {
		r := &e.rows[i]
		r.target = float32((1-share)*r.value) + float32(share*e.scale*teacher.Value(&r.features))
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
			if x, ok := s.describe(s.board.Index(g.Size.Cell(int(sibling.Cell)))); ok {
				rows = append(rows, row{features: x, value: sibling.Value, target: sibling.Value})
			}
		}
		if len(rows)-start >= 2 {
			examples = append(examples, newExample(&g, rows[start:], s.board.Unknowns))
		}
	}
	return examples
}

// The variance of one rollout, and of the errors that a model cannot help making, in squared chances of winning.
const (
	rolloutVariance = 0.009
	modelVariance   = 0.0003
)

// emphasis makes up for how the phases are sampled. Most of a game's guesses are early ones, yet most labels come from
// the endgame, where they are cheap.
var emphasis = [phaseCount]float32{early: 12, late: 3, searched: 1}

// newExample weighs a group by its phase and the precision of its labels, and sets its scale from their mean.
func newExample(g *group, rows []row, unknowns int) example {
	var values, formulas float32
	for i := range rows {
		values, formulas = values+rows[i].value, formulas+rows[i].features.Formula()
	}
	e := example{rows: rows, weight: 1, scale: values / formulas, worth: g.Weight, phase: searched}
	if g.Rollouts == 0 {
		return e
	}
	e.phase = early
	if unknowns <= lateUnknowns {
		e.phase = late
	}
	// The mean of a few rollouts is noisy, so it is drawn toward a usual value.
	const usualScale, usualRollouts = 0.6, 2
	n := float32(g.Rollouts)
	e.scale = (float32(n*e.scale) + usualRollouts*usualScale) / (n + usualRollouts)
	e.weight = emphasis[e.phase] * modelVariance / (modelVariance + rolloutVariance/n)
	return e
}
