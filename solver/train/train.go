// Package train makes the model of the learned solver, by self-play.
//
// Each round plays games with the last round's model, or at first with the hand-made formula. At a ranked guess it
// plays a few candidates to the end on the same hidden board, and a new model is then fitted to the differences
// between them, over all the rounds so far.
package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/adler32"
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
	Widths []int  // of the hidden layers, each a multiple of 32
	Epochs int    // passes over the rollouts in each fit

	Folder   string            // for the rollouts, from which a later run goes on
	Workers  int               // 0 means one for each CPU
	Progress func(line string) // may be nil; never called concurrently
}

// Shipped returns the plan of the model in the binary, without a Folder.
func Shipped() Plan {
	return Plan{Seed: firstSeed, Rounds: []int{500_000}, Widths: []int{64, 32}, Epochs: 8}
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
	case p.Epochs < 1 || p.Workers < 0:
		return errors.New("training needs at least one epoch and one worker")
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
	return t.model.Encode(guess.FeatureSet), nil
}

type trainer struct {
	Plan
	round, games int
	model        *model.Model
	examples     []example
	reporting    sync.Mutex
}

func (t *trainer) report(format string, values ...any) {
	if t.Progress != nil {
		t.Progress(fmt.Sprintf("round %d of %d: ", t.round, len(t.Rounds)) + fmt.Sprintf(format, values...))
	}
}

func (t *trainer) playRound(ctx context.Context, games int) error {
	header := batchHeader{Version: batchVersion, Seed: t.Seed}
	if t.model != nil {
		header.Player = adler32.Checksum(t.model.Encode(guess.FeatureSet))
	}
	batches, done := make([][]example, (games+batchGames-1)/batchGames), 0
	rollers := sync.Pool{New: func() any { return newRoller(t.model) }}
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(cmp.Or(t.Workers, runtime.GOMAXPROCS(0)))
	for i := range batches {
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
			batches[i] = describe(groups)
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
	t.games, t.examples = t.games+games, append(t.examples, slices.Concat(batches...)...)
	return nil
}

// split holds out runs of examples, so that few games have positions on both sides.
func (t *trainer) split() (fitted, kept []*example) {
	const run = 200
	for i := range t.examples {
		if i/run%heldOut == 0 {
			kept = append(kept, &t.examples[i])
		} else {
			fitted = append(fitted, &t.examples[i])
		}
	}
	return fitted, kept
}

func (t *trainer) fitRound(ctx context.Context) (err error) {
	calm(t.examples)
	fitted, kept := t.split()
	if len(fitted) < stepItems {
		return fmt.Errorf("%d positions are too few to fit to: play more games", len(fitted))
	}
	t.report("fitting to %d positions", len(fitted))
	stream := random.New(t.Seed, uint64(t.games))
	if t.model, err = (fitting{t.Widths, t.Epochs, 0.003, 0.1}).fit(ctx, fitted, &stream); err != nil {
		return err
	}
	e := evaluate(t.model, kept)
	t.report("on %d other positions, the model gains %.3f ±%.3f points a guess over the formula, and removes %.2f%% of its error",
		len(kept), 100*e.gain, 100*e.margin, 100*e.explained)
	return nil
}
