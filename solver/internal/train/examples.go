package train

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/features"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/odds"
)

// example is a position as the fit of one stage sees it.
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

// row is one guess of an example.
type row struct {
	inputs       []float32 // of the stage's network
	base, safety float32   // its score is safety × (base + the network's output)
	target       float32   // what the fit aims at: see valueErrors and choiceErrors

	// A labelled guess also has these, both given that it is safe.
	label  float32 // its chance of winning
	played float32 // its score by the model that played
}

func newRow(stage *guess.Stage, x *features.Vector) row {
	return row{inputs: stage.Gather(x, make([]float32, len(stage.Inputs))), base: stage.Base(x), safety: x.Safety()}
}

// scene is a stored position, ready to have its guesses described.
type scene struct {
	position  engine.Position
	board     deduce.Board
	odds      odds.Odds
	describer features.Describer
	vector    features.Vector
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

// describe works out a cell's features, or returns nil if it is too hard to look ahead from.
func (s *scene) describe(cell int) *features.Vector {
	s.describer.Static(cell, &s.vector)
	if !s.describer.OnePly(cell, &s.vector) {
		return nil
	}
	return &s.vector
}

// teacherShare is how much of a target comes from the model that played. Labels are so noisy, or late in a game so few,
// that a new model would need far more of them to match the old one, if it did not start from what that knows.
var teacherShare = [phaseCount]float32{early: 0.27, late: 0.55, searched: 0.5}

// labelled returns the one-ply stage's example of a group, which has no rows unless the group has labels. The player is
// the one-ply stage that played, or nil for the formula.
func (s *scene) labelled(g *group, stage, player *guess.Stage) example {
	if len(g.Siblings) == 0 {
		return example{}
	}
	s.load(g)
	var rows []row
	for _, sibling := range g.Siblings {
		if x := s.describe(s.board.Index(g.Size.Cell(int(sibling.Cell)))); x != nil {
			r := newRow(stage, x)
			r.label, r.target, r.played = sibling.Value, sibling.Value, r.base
			if player != nil {
				r.played = player.Value(x)
			}
			rows = append(rows, r)
		}
	}
	e := newExample(g, rows, s.board.Unknowns)
	if share := teacherShare[e.phase]; player != nil {
		for i := range rows {
			rows[i].target = float32((1-share)*rows[i].label) + float32(share*e.scale*rows[i].played)
		}
	}
	return e
}

// The variance of one rollout, and of the errors that a model cannot help making, in squared chances of winning.
const (
	rolloutVariance = 0.009
	modelVariance   = 0.0003
)

// emphasis makes up for the sizes of the errors. Those of an endgame are the largest, yet a search mends most of them.
var emphasis = [phaseCount]float32{early: 6, late: 3, searched: 2}

// newExample weighs a group by its phase and the precision of its labels, and sets its scale from their mean.
func newExample(g *group, rows []row, unknowns int) example {
	var labels, scores float32
	for i := range rows {
		labels, scores = labels+rows[i].label, scores+rows[i].played
	}
	e := example{rows: rows, weight: emphasis[searched], scale: labels / scores, worth: g.Weight, phase: searched}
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

// shortlisted returns the static stage's example of a group: every cell that the stage would be shown there. That stage's
// task is to pass on the cell that the one-ply stage will choose, so it needs no labels. Each target is about the chance
// that the cell is the best, as that teacher sees it.
func (s *scene) shortlisted(g *group, stage, teacher *guess.Stage) example {
	const (
		cells, margin = 28, 0.35
		teacherError  = 0.004
		mostWeight    = 4 // the first positions of a game stand for many guesses, but are soon learned
	)
	s.load(g)
	var rows []row
	var scores []float32
	for _, entry := range s.describer.Shortlist(cells, margin) {
		if x := s.describe(entry.Cell); x != nil {
			rows, scores = append(rows, newRow(stage, x)), append(scores, 0)
			if !x.IsDead() {
				scores[len(scores)-1] = teacher.Score(x)
			}
		}
	}
	for i, chance := range softmax(scores, teacherError) {
		rows[i].target = chance
	}
	return example{rows: slices.Clone(rows), weight: min(g.Weight, mostWeight)} // the clone has no spare room
}
