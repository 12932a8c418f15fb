// Package train makes the model of the learned solver, by self-play.
//
// Each round plays games with the last round's model. At some guesses it values a few rival cells: exactly where the
// endgame can be searched, and otherwise by rollouts. A new model is then fitted to the differences between rivals,
// over all the rounds so far.
package train

import (
	"cmp"
	"context"
	_ "embed"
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
	"github.com/sapper/sapper/solver/internal/features"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/model"
)

// Plan says what to train. The same Seed, Rounds, Widths, Epochs, Start and Also give the same model, bit for bit.
type Plan struct {
	Seed   uint64 // at least 1,000,000: lower seeds are kept for published results
	Rounds []int  // the games of each round
	Widths []int  // of the one-ply network's hidden layers, each a multiple of 32
	Epochs int    // passes over the labelled positions in each fit

	Start []byte   // the file of the model that plays the first round; without one, the fixed formula plays
	Also  []string // rollouts files of other runs, of any version, to learn from as well

	Folder   string            // for the rollouts, from which a later run goes on
	Workers  int               // 0 means one for each CPU
	Progress func(line string) // may be nil; never called concurrently
}

//go:embed start.model
var startModel []byte

// Shipped returns the plan of the model in the binary, without a Folder. It starts from an earlier model, which saves
// a round.
func Shipped() Plan {
	return Plan{Seed: firstSeed, Rounds: []int{500_000}, Widths: []int{128, 32}, Epochs: 6, Start: slices.Clone(startModel)}
}

const (
	firstSeed  = 1_000_000
	batchGames = 2000
	leastGames = 200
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
func Run(ctx context.Context, p Plan) (file []byte, err error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	t := trainer{Plan: p}
	file = p.Start
	if file != nil {
		t.model, err = guess.DecodeModel(file)
		if err != nil {
			return nil, fmt.Errorf("the model to start from: %w", err)
		}
	}
	for _, path := range p.Also {
		_, groups, err := readBatch(path)
		if err != nil {
			return nil, err
		}
		t.examples = append(t.examples, describe(groups)...)
	}
	if err := os.MkdirAll(p.Folder, 0o777); err != nil {
		return nil, err
	}
	for round, games := range p.Rounds {
		t.round = round + 1
		if err := t.playRound(ctx, games, adler32.Checksum(file)); err != nil {
			return nil, err
		}
		if err := t.fitRound(ctx); err != nil {
			return nil, err
		}
		file = t.model.Encode()
	}
	return file, nil
}

type trainer struct {
	Plan
	round, games         int
	model                *guess.Model // nil while the formula plays
	examples, shortlists []example
	reporting            sync.Mutex
}

func (t *trainer) report(format string, values ...any) {
	if t.Progress != nil {
		t.Progress(fmt.Sprintf("round %d of %d: ", t.round, len(t.Rounds)) + fmt.Sprintf(format, values...))
	}
}

// playRound plays the batches that are not saved yet, and describes them all. The checksum is that of the playing
// model's file.
func (t *trainer) playRound(ctx context.Context, games int, checksum uint32) error {
	count, done := (games+batchGames-1)/batchGames, 0
	examples, shortlists := make([][]example, count), make([][]example, count)
	collectors := sync.Pool{New: func() any { return newCollector(t.model) }}
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(cmp.Or(t.Workers, runtime.GOMAXPROCS(0)))
	for i := range count {
		h := batchHeader{batchVersion, t.Seed, t.games + i*batchGames, min(batchGames, games-i*batchGames), checksum}
		workers.Go(func() error {
			c := collectors.Get().(*collector)
			defer collectors.Put(c)
			if err := h.ensure(ctx, t.Folder, c); err != nil {
				return err
			}
			found, groups, err := readBatch(h.path(t.Folder))
			if err != nil {
				return err
			}
			if found != h {
				return fmt.Errorf("%s holds another batch than its name says: delete it, and it will be made again", h.path(t.Folder))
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

// teacherShare is how much of an early position's target comes from the model that played. Labels there are so noisy
// that a new model needs many more of them to match the old one, unless it can start from what the old one knows.
const teacherShare = 0.4

// fitRound fits both stages afresh, and reports what the new model gains over the one that played.
func (t *trainer) fitRound(ctx context.Context) error {
	stream := random.New(t.Seed, math.MaxUint64-uint64(t.round)) // apart from every game's
	fitted, kept := split(t.examples)
	for _, e := range fitted {
		if e.phase == early && t.model != nil {
			e.teach(t.model[features.OnePly], teacherShare)
		}
	}
	t.report("fitting to %d positions", len(fitted))
	f := fitting{widths: t.Widths, epochs: t.Epochs, batch: min(256, len(fitted)), rate: 0.003, decay: 0.5}
	onePly, err := f.fit(ctx, features.OnePly, features.Names(features.OnePly), fitted, &stream)
	if err != nil {
		return err
	}
	rival := formulaStage()
	if t.model != nil {
		rival = t.model[features.OnePly]
	}
	for p, name := range phaseNames {
		own := slices.DeleteFunc(slices.Clone(kept), func(e *example) bool { return e.phase != phase(p) })
		if e := evaluate(onePly, rival, own); len(own) > 0 {
			t.report("on %d other %s positions, it gains %.3f ±%.3f points a guess over this round's player, and removes %.2f%% of its error",
				len(own), name, 100*e.gain, 100*e.margin, 100*e.explained)
		}
	}

	for i := range t.shortlists {
		t.shortlists[i].teach(onePly, 1)
	}
	fitted, _ = split(t.shortlists)
	f = fitting{widths: []int{32, 32}, epochs: 8, batch: min(64, len(fitted)), rate: 0.003}
	static, err := f.fit(ctx, features.Static, features.Names(features.Static), fitted, &stream)
	t.model = &guess.Model{features.Static: static, features.OnePly: onePly}
	return err
}
