package positions

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

func builtin(t *testing.T, name string) sim.Entrant {
	spec, err := solver.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return sim.Builtin(spec)
}

func tightJob(entrant sim.Entrant) sim.Job {
	return sim.Job{Boards: sim.Boards{Size: engine.Size{Width: 8, Height: 8, Mines: 14}, Seed: 1}, Entrants: []sim.Entrant{entrant}, Games: 150}
}

func collected(t *testing.T, job sim.Job, mostLayouts int) []byte {
	var file []byte
	err := Collect(t.Context(), job, Selection{MostLayouts: mostLayouts}, func(line Line) error {
		data, err := line.MarshalJSON()
		file = append(append(file, data...), '\n')
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestCollectGivesEveryGuessAtAnyNumberOfWorkers(t *testing.T) {
	for _, name := range []string{"naive", "lookahead"} {
		job := tightJob(builtin(t, name))
		runs, err := job.Run(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		job.Workers = 1
		one := collected(t, job, 0)
		job.Workers = 5
		if lines, want := bytes.Count(one, []byte("\n")), math.Round(runs[0].GuessesPerGame*150); float64(lines) != want {
			t.Errorf("%s gives %d lines for %v guesses", name, lines, want)
		}
		if !bytes.Equal(one, collected(t, job, 0)) {
			t.Errorf("%s gives other lines on five workers", name)
		}
	}
}

// playerFunc makes a player, and an entrant, of a function.
type playerFunc func(engine.View) error

func (f playerFunc) Play(game engine.View) error { return f(game) }

func (f playerFunc) entrant() sim.Entrant {
	return sim.Entrant{Name: "test", New: func(context.Context) (solver.Player, error) { return f, nil }}
}

func playPerfectly(game engine.View) error {
	var odds solver.Odds
	if err := odds.Load(game.Position(), game.Rule()); err != nil {
		return err
	}
	chances := odds.WinChances(context.Background(), 1e6, 1e9)
	game.Reveal(game.Size().Cell(slices.Index(chances, slices.Max(chances))))
	return nil
}

func TestBetterPlayersLoseLess(t *testing.T) {
	file := collected(t, tightJob(builtin(t, "greedy")), 300)
	lastLoss := 1.0
	for _, entrant := range []sim.Entrant{builtin(t, "naive"), builtin(t, "greedy"), builtin(t, "best")} {
		r, err := Grader{Entrant: entrant, Worst: 1000, Workers: 3}.Grade(t.Context(), bytes.NewReader(file))
		if err != nil || r.Positions < 50 || r.MeanLoss >= lastLoss || !r.CI95.Contains(r.MeanLoss) || len(r.Worst) != r.Positions-r.OptimalMoves {
			t.Fatalf("after a loss of %v, %s gets %+v, %v", lastLoss, entrant.Name, r, err)
		}
		lastLoss = r.MeanLoss
		sum := 0.0
		for i, move := range r.Worst {
			sum += move.Loss
			if i > 0 && move.Loss > r.Worst[i-1].Loss {
				t.Errorf("%s: the worst moves are out of order", entrant.Name)
			}
		}
		if math.Abs(sum/float64(r.Positions)-r.MeanLoss) > 1e-12 {
			t.Errorf("%s: the losses add up to %v, but their mean is %v", entrant.Name, sum, r.MeanLoss)
		}
		if alone, _ := (Grader{Entrant: entrant, Worst: 1000, Workers: 1}).Grade(t.Context(), bytes.NewReader(file)); !reflect.DeepEqual(alone, r) {
			t.Errorf("%s gets another grade on one worker", entrant.Name)
		}
	}
	r, err := Grader{Entrant: playerFunc(playPerfectly).entrant(), Worst: 5}.Grade(t.Context(), bytes.NewReader(file))
	if err != nil || r.MeanLoss != 0 || r.Optimal != 1 || len(r.Worst) > 0 {
		t.Errorf("a perfect player gets %+v, %v", r, err)
	}
}

func TestGradeOfAKnownMove(t *testing.T) {
	input := "\n" + wire.Example + "\n" + frozen + "\n"
	grade := func(forfeit bool, player playerFunc, input string) (Report, error) {
		return Grader{Entrant: player.entrant(), Worst: 1, Forfeit: forfeit}.Grade(t.Context(), strings.NewReader(input))
	}
	middle := func(game engine.View) error { game.Reveal(engine.Cell{X: 2, Y: 1}); return nil }
	r, err := grade(false, middle, input)
	if err != nil || r.Positions != 1 || r.Unsolved != 1 || r.MeanLoss != 0.375 || r.Worst[0].Line != 3 || r.Worst[0].Best != (engine.Cell{X: 2}) {
		t.Errorf("got %+v, %v", r, err)
	}
	resigns := func(engine.View) error { return sim.ErrForfeit }
	if r, err := grade(true, resigns, input); err != nil || r.Forfeits != 1 || r.MeanLoss != 0.5 {
		t.Errorf("a forfeit gives %+v, %v", r, err)
	}
	if _, err := grade(false, resigns, input); !errors.Is(err, sim.ErrForfeit) || !strings.Contains(err.Error(), "line 3") {
		t.Errorf("a forfeit that is not allowed gives %v", err)
	}
	if _, err := grade(false, middle, wire.Example); err != ErrNoneSolved {
		t.Errorf("an unsolved position gives %v", err)
	}
}

// The positions of one game share their loss here, so an interval that took them to be independent would be too narrow.
func TestIntervalCoversTheMeanOfClusteredLosses(t *testing.T) {
	random, covered := rand.New(rand.NewPCG(1, 2)), 0
	for range 1000 {
		var losses clusteredMean
		for game := range uint64(300) {
			loss := random.Float64() * float64(random.IntN(2))
			for range 1 + random.IntN(5) {
				losses.add(loss, &game)
			}
		}
		if _, interval := losses.estimate(); interval.Contains(0.25) {
			covered++
		}
	}
	if t.Logf("covered %d of 1,000", covered); covered < 930 || covered > 970 {
		t.Error("want about 950")
	}
}

func TestCollectReportsAPlayerThatPanics(t *testing.T) {
	job := tightJob(playerFunc(func(engine.View) error { panic("out of ideas") }).entrant())
	if err := Collect(t.Context(), job, Selection{}, func(Line) error { return nil }); err == nil || !strings.Contains(err.Error(), "out of ideas") {
		t.Errorf("got %v", err)
	}
}
