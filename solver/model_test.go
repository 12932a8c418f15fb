package solver

import (
	"errors"
	"testing"

	"github.com/sapper/sapper/engine"
)

func TestAModelThatFailsToLoadIsAlwaysAnError(t *testing.T) {
	damaged, whole := errors.New("damaged"), shipped
	shipped = failing(whole, damaged)
	defer func() { shipped = whole }()

	var game engine.Game
	if err := game.Deal(engine.Beginner, engine.Safe, 1, 0); err != nil {
		t.Fatal(err)
	}
	s := Spec{}.New()
	_, parseErr := Parse("best")
	_, nextErr := s.Next(game.Position(), engine.Safe)
	_, analyzeErr := s.Analyze(t.Context(), game.Position(), AnalysisOptions{})
	_, judgeErr := s.Judge(t.Context(), game.Position(), engine.Safe, engine.Action{}, Budget{})
	for i, err := range []error{parseErr, nextErr, analyzeErr, judgeErr, s.Play(game.View())} {
		if !errors.Is(err, damaged) {
			t.Errorf("call %d returned %v", i, err)
		}
	}
}

// failing returns a loader of the same type as the one given, which always fails.
func failing[M any](_ func() (M, error), err error) func() (M, error) {
	return func() (none M, _ error) { return none, err }
}
