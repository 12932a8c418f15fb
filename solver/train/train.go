// Package train makes the model of the learned solver, by self-play.
//
// Each round plays games with the last round's model, or at first with the fixed formula. At a ranked guess it
// plays a few candidates to the end on the same hidden board, and a new model is then fitted to the differences
// between them, over all the rounds so far.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/adler32"
	"math"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/model"
)

// Plan says what to train. The same Seed, Rounds, Widths and Epochs give the same model, bit for bit.
type Plan struct {
	Seed   uint64 // at least 1,000,000: lower seeds are kept for published results
	Rounds []int  // the games of each round
	Widths []int  // of the last round's hidden layers, each a multiple of 32
	Epochs int    // passes over the rollouts in the last round's fits

	Folder   string            // for the rollouts, from which a later run goes on
	Workers  int               // 0 means one for each CPU
	Progress func(line string) // may be nil; never called concurrently
}

// Shipped returns the plan of the model in the binary, without a Folder.
func Shipped() Plan {
	return Plan{Seed: firstSeed, Rounds: []int{600_000, 1_200_000}, Widths: []int{64, 32}, Epochs: 8}
}

const (
	firstSeed  = 1_000_000
	batchGames = 10_000
	leastGames = 2000
	heldOut    = 25 // one part in this many is kept from the fit, to evaluate it
)

// Check reports whether the plan is malformed.
func (p Plan) Check() error {
	switch {
	case p.Seed < firstSeed:
		return fmt.Errorf("seed %d is kept for published results: train on %d or above", p.Seed, firstSeed)
	case len(p.Rounds) == 0 || slices.Min(p.Rounds) < leastGames:
		return fmt.Errorf("training needs a round, and each round at least %d games", leastGames)
	case p.Epochs < 1:
		return errors.New("training needs at least one epoch")
	case p.Workers < 0:
		return errors.New("the number of workers cannot be negative")
	case p.Folder == "":
		return errors.New("training needs a folder for its rollouts")
	}
	return model.CheckWidths(p.Widths)
}

// Run trains, and returns the model's file.
func Run(ctx context.Context, p Plan) ([]byte, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(p.Folder, 0o777); err != nil {
		return nil, err
	}
	t := trainer{Plan: p}
	for round, games := range p.Rounds {
		t.round = round + 1
		if err := t.playRound(ctx, games); err != nil {
			return nil, err
		}
		if err := t.fitRound(ctx); err != nil {
			return nil, err
		}
	}
	return t.model.Encode(), nil
}

type trainer struct {
	Plan
	round, games         int
	model                *guess.Model
	examples, shortlists []example
	reporting            sync.Mutex
}

func (t *trainer) report(format string, values ...any) {
	if t.Progress != nil {
		t.Progress(fmt.Sprintf("round %d of %d: ", t.round, len(t.Rounds)) + fmt.Sprintf(format, values...))
	}
}

func (t *trainer) playRound(ctx context.Context, games int) error {
	header := batchHeader{Version: batchVersion, Seed: t.Seed}
	if t.model != nil {
		header.Player = adler32.Checksum(t.model.Encode())
	}
	count, done := (games+batchGames-1)/batchGames, 0
	examples, shortlists := make([][]example, count), make([][]example, count)
	rollers := sync.Pool{New: func() any { return newRoller(t.model) }}
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(cmp.Or(t.Workers, runtime.GOMAXPROCS(0)))
	for i := range count {
		h := header
		h.First, h.Games = t.games+i*batchGames, min(batchGames, games-i*batchGames)
		workers.Go(func() error {
			r := rollers.Get().(*roller)
			defer rollers.Put(r)
			if err := h.ensure(ctx, t.Folder, r); err != nil {
				return err
			}
			groups, err := h.read(t.Folder)
			if err != nil {
				return err
			}
			examples[i], shortlists[i] = describe(groups), describeShortlists(groups)
			t.reporting.Lock()
			defer t.reporting.Unlock()
			done += h.Games
			t.report("played %d of %d games", done, games)
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	t.games, t.examples = t.games+games, append(t.examples, slices.Concat(examples...)...)
	t.shortlists = append(t.shortlists, slices.Concat(shortlists...)...)
	return nil
}

// split holds out runs of examples, so that few games have positions on both sides.
func split(examples []example) (fitted, kept []*example) {
	const run = 200
	for i := range examples {
		if i/run%heldOut == 1 {
			kept = append(kept, &examples[i])
		} else {
			fitted = append(fitted, &examples[i])
		}
	}
	return fitted, kept
}

// fitRound fits every sieve afresh. A round before the last needs only a fair player for the next one's rollouts,
// so it fits briefly and leaves out the sequel.
func (t *trainer) fitRound(ctx context.Context) error {
	calm(t.examples)
	fitted, kept := split(t.examples)
	f := fitting{widths: t.Widths, epochs: t.Epochs, batch: 1024, rate: 0.003, decay: 0.1}
	if len(fitted) < f.batch {
		return fmt.Errorf("%d positions are too few to fit to: play more games", len(fitted))
	}
	sieves := []guess.Sieve{guess.Lookahead, guess.Sequel}
	if t.round < len(t.Rounds) {
		sieves, f.widths, f.epochs = sieves[:1], []int{64, 32}, 6
	}
	t.report("fitting to %d positions", len(fitted))
	t.model = &guess.Model{guess.Sequel: model.New(guess.FeatureCount, []int{model.Block})}
	for depth, sieve := range sieves {
		if err := t.fitSieve(ctx, sieve, f, fitted); err != nil {
			return err
		}
		e := evaluate(sieve, t.model[sieve], kept)
		t.report("on %d other positions, looking %d ahead gains %.3f ±%.3f points a guess over the formula, and removes %.2f%% of its error",
			len(kept), depth+1, 100*e.gain, 100*e.margin, 100*e.explained)
	}
	teach(t.shortlists, t.model)
	fitted, _ = split(t.shortlists)
	return t.fitSieve(ctx, guess.Glance, fitting{widths: []int{32, 32}, epochs: 8, batch: 64, rate: 0.003}, fitted)
}

func (t *trainer) fitSieve(ctx context.Context, sieve guess.Sieve, f fitting, examples []*example) (err error) {
	stream := random.New(t.Seed+uint64(sieve), math.MaxUint64-uint64(t.round)) // apart from every game's
	t.model[sieve], err = f.fit(ctx, sieve, slices.Clone(examples), &stream)
	return err
}
