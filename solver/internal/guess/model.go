package guess

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sapper/sapper/solver/internal/features"
	"github.com/sapper/sapper/solver/internal/model"
)

// Model ranks guesses in stages, one for each depth of features. Each stage reads more than the last, which costs
// more, and so is shown fewer guesses.
type Model [len(stageNames)]*Stage

var stageNames = [...]string{features.Static: "static", features.OnePly: "one-ply"}

// unusedStage is the name of a third stage in models of version 1, which looks two guesses ahead. Such a model loads
// without it, since it wins no more games.
const unusedStage = "two-ply"

// Stage is a network that corrects a base score.
type Stage struct {
	model.Named
	Depth  features.Depth
	places []int // where each of the network's inputs is in a features.Vector
	inARow bool  // whether each of those places follows the last
	shapes bool  // whether any of them needs a Describer's Shapes
}

// NewStage binds a network to the features that it names.
func NewStage(depth features.Depth, network *model.Network, inputs []string) (*Stage, error) {
	s := &Stage{Named: model.Named{Network: network, Name: stageNames[depth], Inputs: inputs}, Depth: depth, inARow: len(inputs) > 0}
	for i, name := range inputs {
		if !slices.Contains(features.Names(depth), name) || slices.Contains(inputs[:i], name) {
			return nil, fmt.Errorf("the model's %s stage reads the feature %.40q, which this build cannot give it", s.Name, name)
		}
		place := features.Index(name)
		s.places, s.shapes = append(s.places, place), s.shapes || features.NeedsShapes(place)
		s.inARow = s.inARow && place == s.places[0]+i
	}
	return s, nil
}

// Gather returns the network's inputs, in the memory of scratch.
func (s *Stage) Gather(x *features.Vector, scratch []float32) []float32 {
	inputs := scratch[:len(s.places)]
	for i, place := range s.places {
		inputs[i] = x[place]
	}
	return inputs
}

// Base returns the score, given that the guess is safe, to which the network adds its correction.
func (s *Stage) Base(x *features.Vector) float32 {
	if s.Depth == features.Static {
		return 0.9 // about the formula's mean, which is not known at this depth
	}
	return x.Formula()
}

// Value returns a guess's score, given that it is safe.
func (s *Stage) Value(x *features.Vector) float32 {
	if s.inARow { // as in every model that this build trains
		return s.Base(x) + s.Apply(x[s.places[0]:][:len(s.places)])
	}
	var scratch features.Vector
	return s.Base(x) + s.Apply(s.Gather(x, scratch[:]))
}

// Score is in proportion to a guess's chance of winning, as the stage sees it. It is above zero, which is the score of
// a dead cell.
func (s *Stage) Score(x *features.Vector) float32 {
	return float32(x.Safety() * max(0.01, s.Value(x)))
}

// Encode returns the model's file.
func (m *Model) Encode() []byte {
	var networks []model.Named
	for _, stage := range m {
		networks = append(networks, stage.Named)
	}
	return model.Encode(networks)
}

// DecodeModel reads a model's file. It refuses one that needs a stage or a feature that this build lacks.
func DecodeModel(data []byte) (*Model, error) {
	networks, err := model.Decode(data)
	if err != nil {
		return nil, err
	}
	var m Model
	for _, n := range networks {
		if n.Name == unusedStage {
			continue
		}
		depth := slices.Index(stageNames[:], n.Name)
		if depth < 0 {
			return nil, fmt.Errorf("the model has a stage called %.40q, which this build lacks", n.Name)
		}
		m[depth], err = NewStage(features.Depth(depth), n.Network, n.Inputs)
		if err != nil {
			return nil, err
		}
	}
	if m[features.Static] == nil || m[features.OnePly] == nil {
		return nil, errors.New("the model lacks its static or its one-ply stage")
	}
	return &m, nil
}
