package sim

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/noguess"
)

func TestSolversWinNoGuessBoardsWithoutGuessing(t *testing.T) {
	for _, boards := range []Boards{
		{Size: engine.Expert, Rule: engine.Opening},
		{Size: engine.Beginner, Rule: engine.Safe, Start: &engine.Cell{X: 8, Y: 3}},
		{Size: engine.Size{Width: 12, Height: 9, Mines: 45}, Rule: engine.Opening},
		{Size: engine.Size{Width: 4, Height: 4, Mines: 5}, Rule: engine.Safe},
	} {
		boards.NoGuess = true
		job := Job{Boards: boards, Entrants: []Entrant{builtin(t, "greedy"), builtin(t, "best")}, Games: 100}
		var signatures []string
		for _, job.Workers = range []int{1, 3} {
			summaries, err := job.Run(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			for _, s := range summaries {
				if s.Wins != job.Games || s.GuessesPerGame != 0 || s.Adjusted != nil || s.NoGuess != string(noguess.Series{Size: boards.Size}.ChosenKind()) {
					t.Errorf("%v: %+v", boards.Size, s)
				}
			}
			signatures = append(signatures, summaries[0].Signature)
		}
		if signatures[0] != signatures[1] {
			t.Errorf("%v: the number of workers changed the games", boards.Size)
		}
	}
}

// A prepared board must never stand in for another, whatever is changed afterwards.
func TestSetupDealsTheSeriesWhateverWasPrepared(t *testing.T) {
	boards, err := Boards{Size: engine.Beginner, Rule: engine.Opening, NoGuess: true}.Prepare(t.Context(), 5)
	if err != nil {
		t.Fatal(err)
	}
	for _, boards.Seed = range []uint64{0, 1} {
		for _, index := range []uint64{5, 6} {
			series := noguess.Series{Size: boards.Size, Rule: boards.Rule, Start: engine.Cell{X: 4, Y: 4}, Seed: boards.Seed}
			want, err := noguess.Deal(t.Context(), series, index)
			if err != nil {
				t.Fatal(err)
			}
			var game engine.Game
			start, err := boards.Setup(&game, index)
			if err != nil || start == nil || *start != series.Start || !slices.Equal(game.Layout().Mined, want.Mined) {
				t.Errorf("game %d of seed %d: start %v, error %v, or other mines", index, boards.Seed, start, err)
			}
		}
	}
}

func TestJobStopsWhileABoardIsBeingDealt(t *testing.T) {
	hopeless := Boards{Size: engine.Size{Width: 30, Height: 16, Mines: 220}, Rule: engine.Opening, NoGuess: true, NoGuessKind: noguess.Uniform}
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	_, err := Job{Boards: hopeless, Entrants: []Entrant{builtin(t, "greedy")}, Games: 2}.Run(ctx)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
