package guess

import "github.com/sapper/sapper/solver/internal/model"

// Sieve is one stage of a learned ranking. Each reads more features than the last, which cost more, and is shown
// fewer guesses.
type Sieve int

// The sieves.
const (
	Glance    Sieve = iota // reads the position as it is
	Lookahead              // and what each number would lead to
	Sequel                 // and what the cells so cleared would lead to
	sieveCount
)

// Inputs returns the features that a sieve reads.
func (s Sieve) Inputs(x *Features) []float32 {
	switch s {
	case Glance:
		return x[risk:stalls]
	case Lookahead:
		return x[:stalls]
	}
	return x[:]
}

// Base returns the score, given that the guess is safe, to which a sieve's network adds a correction.
func (s Sieve) Base(x *Features) float32 {
	if s == Glance {
		return 0.9
	}
	return x[formula]
}

// Model is a network for each sieve.
type Model [sieveCount]*model.Network

// Value returns a guess's score, given that it is safe.
func (m *Model) Value(s Sieve, x *Features) float32 { return s.Base(x) + m[s].Apply(s.Inputs(x)) }

// score is never negative or zero, which is the score of a dead cell.
func (m *Model) score(s Sieve, x *Features) float32 {
	return float32(x.Safety() * max(0.01, m.Value(s, x)))
}

// Encode returns the model's file.
func (m *Model) Encode() []byte { return model.Encode(FeatureSet, m[:]) }

// DecodeModel reads a model's file, and refuses one that was made for other features.
func DecodeModel(data []byte) (*Model, error) {
	var inputs []int
	for s := range sieveCount {
		inputs = append(inputs, len(s.Inputs(&Features{})))
	}
	networks, err := model.Decode(data, FeatureSet, inputs)
	if err != nil {
		return nil, err
	}
	return (*Model)(networks), nil
}
