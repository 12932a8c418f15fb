// Package train makes the model of the learned solver, by self-play.
//
// Each round plays games with the last round's model. At close calls it values the rivals: exactly where the
// endgame can be searched, and otherwise by rollouts. The one-ply stage is then fitted to the differences between rivals,
// over all the rounds so far, and the static stage to the choices of the new one-ply stage.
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

// Shipped returns the plan of the model in the binary, without a Folder. It goes on from an earlier model, which
// learned from the games of the first seed.
func Shipped() Plan {
	return Plan{Seed: firstSeed + 1, Rounds: []int{1_000_000}, Widths: []int{128, 32}, Epochs: 6, Start: slices.Clone(startModel)}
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
	t.Workers, file = cmp.Or(p.Workers, runtime.GOMAXPROCS(0)), p.Start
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
		t.groups = append(t.groups, groups...)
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
	round, games int
	model        *guess.Model // nil while the formula plays
	groups       []group      // of all the rounds so far
	reporting    sync.Mutex
}

func (t *trainer) report(format string, values ...any) {
	if t.Progress != nil {
		t.Progress(fmt.Sprintf("round %d of %d: ", t.round, len(t.Rounds)) + fmt.Sprintf(format, values...))
	}
}

// playRound plays the batches that are not saved yet, and reads them all. The checksum is that of the playing
// model's file.
func (t *trainer) playRound(ctx context.Context, games int, checksum uint32) error {
	count, done := (games+batchGames-1)/batchGames, 0
	batches := make([][]group, count)
	collectors := sync.Pool{New: func() any { return newCollector(t.model) }}
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(t.Workers)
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
			batches[i] = groups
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
	t.games, t.groups = t.games+games, append(t.groups, slices.Concat(batches...)...)
	return nil
}

// describe makes an example of each group, and returns those that have two rows or more.
func (t *trainer) describe(ctx context.Context, groups []group, exampleOf func(*scene, *group) example) ([]*example, error) {
	examples := make([]*example, len(groups))
	var workers sync.WaitGroup
	for first := range t.Workers {
		workers.Go(func() {
			var s scene
			for i := first; i < len(groups) && ctx.Err() == nil; i += t.Workers {
				examples[i] = new(exampleOf(&s, &groups[i]))
			}
		})
	}
	workers.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(examples, func(e *example) bool { return len(e.rows) < 2 }), nil
}

// split holds out runs of examples, so that few games have positions on both sides.
func split(examples []*example) (fitted, kept []*example) {
	const run = 200
	for i, e := range examples {
		if i/run%heldOut == 1 {
			kept = append(kept, e)
		} else {
			fitted = append(fitted, e)
		}
	}
	return fitted, kept
}

// fitRound fits both stages, each of which reads every feature of its depth.
func (t *trainer) fitRound(ctx context.Context) error {
	stream := random.New(t.Seed, math.MaxUint64-uint64(t.round)) // apart from every game's
	var player, m guess.Model
	if t.model != nil {
		player = *t.model
	}
	for depth := range m {
		m[depth], _ = guess.NewStage(features.Depth(depth), nil, features.Names(features.Depth(depth))) // it knows those names
	}
	if err := t.fitOnePly(ctx, m[features.OnePly], player[features.OnePly], &stream); err != nil {
		return err
	}
	t.model = &m
	return t.fitStatic(ctx, m[features.Static], player[features.Static], m[features.OnePly], &stream)
}

// fitOnePly fits the one-ply stage to the labels, and reports what it gains over the one that played, which may be nil.
func (t *trainer) fitOnePly(ctx context.Context, stage, player *guess.Stage, stream *random.Stream) error {
	examples, err := t.describe(ctx, t.groups, func(s *scene, g *group) example { return s.labelled(g, stage, player) })
	if err != nil {
		return err
	}
	fitted, kept := split(examples)
	t.report("fitting the one-ply stage to %d positions", len(fitted))
	f := fitting{loss: valueErrors, widths: t.Widths, epochs: t.Epochs, batch: 1024, afresh: pace{0.003, 0.5}, again: pace{0.0014, 0.15}}
	if err := f.fit(ctx, stage, player, fitted, stream); err != nil {
		return err
	}
	for p, name := range phaseNames {
		own := slices.DeleteFunc(slices.Clone(kept), func(e *example) bool { return e.phase != phase(p) })
		if e := evaluate(stage.Network, own); len(own) > 0 {
			t.report("on %d other %s positions, it gains %.3f ±%.3f points a guess over this round's player, and removes %.2f%% of its error",
				len(own), name, 100*e.gain, 100*e.margin, 100*e.explained)
		}
	}
	return nil
}

// fitStatic fits the static stage to a teacher's choices in the latest positions.
func (t *trainer) fitStatic(ctx context.Context, stage, player, teacher *guess.Stage, stream *random.Stream) error {
	const mostPositions = 200_000 // each takes some kilobytes
	latest := t.groups[max(0, len(t.groups)-mostPositions):]
	examples, err := t.describe(ctx, latest, func(s *scene, g *group) example { return s.shortlisted(g, stage, teacher) })
	if err != nil {
		return err
	}
	t.report("fitting the static stage to %d positions", len(examples))
	f := fitting{loss: choiceErrors, widths: []int{32, 32}, epochs: 6, batch: 64, afresh: pace{rate: 0.003}, again: pace{rate: 0.003}}
	return f.fit(ctx, stage, player, examples, stream)
}
