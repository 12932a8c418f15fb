package solver_test

import (
	"testing"

	"github.com/sapper/sapper/engine"
)

// trainingSeed is the first seed that may be used for tuning.
const trainingSeed = 1_000_000

func benchmarkGames(b *testing.B, name string, size engine.Size, rule engine.Rule) {
	s := newSolver(b, name)
	var game engine.Game
	b.ReportAllocs()
	for index := uint64(0); b.Loop(); index++ {
		play(b, s, &game, size, rule, trainingSeed, index)
	}
}

func BenchmarkExpert(b *testing.B) {
	for _, name := range []string{"naive", "greedy", "lookahead", "learned"} {
		b.Run(name, func(b *testing.B) { benchmarkGames(b, name, engine.Expert, engine.Safe) })
	}
}

func BenchmarkScale(b *testing.B) {
	for _, size := range []engine.Size{
		{Width: 30, Height: 16, Mines: 170}, {Width: 100, Height: 100, Mines: 2500}, {Width: 1000, Height: 1000, Mines: 150_000},
	} {
		b.Run(size.String(), func(b *testing.B) { benchmarkGames(b, "best", size, engine.Opening) })
	}
}
