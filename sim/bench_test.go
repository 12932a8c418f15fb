package sim

import (
	"runtime"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
)

// BenchmarkJob plays expert games as "solve run" does, on one worker whose scratch memory is already warm. It
// reports allocations as a fraction, since the usual figure is rounded down.
func BenchmarkJob(b *testing.B) {
	const warmUp = 5000
	for _, name := range []string{"naive", "greedy", "lookahead", "best"} {
		b.Run(name, func(b *testing.B) {
			job := Job{
				Boards: Boards{Size: engine.Expert, Seed: 1}, Entrants: []Entrant{builtin(b, name)},
				Games: warmUp + uint64(b.N), Workers: 1,
			}
			var tally results.Tally
			var warm, end runtime.MemStats
			err := job.Each(b.Context(), func(games []results.Game) error {
				if tally.Add(games[0]); tally.Games() == warmUp {
					runtime.ReadMemStats(&warm)
					b.ResetTimer()
				}
				return nil
			})
			if err != nil {
				b.Fatal(err)
			}
			runtime.ReadMemStats(&end)
			b.ReportMetric(float64(end.Mallocs-warm.Mallocs)/float64(b.N), "allocs/game")
			b.ReportMetric(float64(end.TotalAlloc-warm.TotalAlloc)/float64(b.N), "B/game")
		})
	}
}

// BenchmarkOverhead plays the smallest of games with and without a job. The difference is what a job costs.
func BenchmarkOverhead(b *testing.B) {
	greedy := builtin(b, "greedy")
	b.Run("bare", func(b *testing.B) {
		player, err := greedy.New(b.Context())
		var game engine.Game
		for i := uint64(0); err == nil && b.Loop(); i++ {
			err = game.Deal(tiny.Size, tiny.Rule, tiny.Seed, i)
			if err == nil {
				err = player.Play(game.View())
			}
		}
		if err != nil {
			b.Fatal(err)
		}
	})
	b.Run("job", func(b *testing.B) {
		job := Job{Boards: tiny, Entrants: []Entrant{greedy}, Games: uint64(b.N), Workers: 1}
		if _, err := job.Run(b.Context()); err != nil {
			b.Fatal(err)
		}
	})
}
