package review

import (
	"context"
	"errors"
	"iter"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/figures"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/solver"
)

// game is one game on its way through a review: it is read, then judged by a worker, and then reported.
type game struct {
	input
	file     int  // the index of its input
	isFirst  bool // of the whole review
	document *notation.Document

	player  string    // the name in the file, if there is one
	date    time.Time // when it was played, or zero
	judged  *replay.Game
	figures figures.Figures
}

// uniform reports whether the mines were dealt evenly and unseen, as the odds assume.
func (g *game) uniform() bool {
	return !g.document.NoGuess && !g.document.Game.MinesInView() && (g.document.Replay == nil || g.document.Replay.Uniform)
}

// cellsInFlight bounds the cells of all the games that have been read and not yet reported, and with them the memory of
// a review. A board that is larger still goes through alone.
const cellsInFlight = 1 << 18

func (g *game) weight() int64 {
	if g.document == nil {
		return 0
	}
	return int64(min(g.document.Position.Size.Cells(), cellsInFlight))
}

// judgeAll reviews the games of some files on many cores, and hands them to report in order. A game or a file that
// fails is handed over too, with its error.
func judgeAll(e *cli.Env, inputs []input, workers int, j judge, report func(*game) error) error {
	ctx, cancel := context.WithCancel(e.Ctx)
	defer cancel()
	room := semaphore.NewWeighted(cellsInFlight)
	games := func(yield func(*game) bool) {
		for g := range readAll(e, inputs) {
			if room.Acquire(ctx, g.weight()) != nil || !yield(g) {
				return
			}
		}
	}
	return ordered.Map(ctx, games, workers, func() judge { return j }, func(g *game) error {
		defer room.Release(g.weight())
		return report(g)
	})
}

var errNoClicks = errors.New("it has no clicks to grade: review reads AVF, RMV, EVF, MVF and RAWVF replays, and saved games")

// readAll yields each game of each file, and then the file's error if it has one.
func readAll(e *cli.Env, inputs []input) iter.Seq[*game] {
	return func(yield func(*game) bool) {
		wanted, isFirst := true, true
		for i, in := range inputs {
			if in.err == nil {
				in.err = e.ScanFile(in.path, func(d *notation.Document) error {
					if d.Game == nil {
						return errNoClicks
					}
					if wanted, isFirst = yield(&game{input: in, file: i, isFirst: isFirst, document: d}), false; !wanted {
						return context.Canceled
					}
					return nil
				})
			}
			if errors.Is(in.err, notation.ErrNoMineTotal) { // it is a position, and no total would give it clicks
				in.err = cli.FileError(in.path, errNoClicks)
			}
			if !wanted || in.err != nil && !yield(&game{input: in, file: i}) {
				return
			}
		}
	}
}

// judge is a worker of a review.
type judge struct {
	solver   solver.Spec
	rollouts int
	bar      *cli.Env // if not nil, the first game shows its progress there
}

// Do grades a game and works out its figures. Only an interruption is an error, since a bad game must not end the review.
func (j judge) Do(ctx context.Context, g *game) (*game, error) {
	if g.err != nil {
		return g, nil
	}
	d := g.document
	err := cli.CheckMemory(d.Position.Size, cli.BytesToReplay)
	record := replay.Record{Game: d.Game, Player: replay.Human, Rollouts: j.rollouts}
	if doubt := replay.DoubtOfMode(d); doubt != "" {
		record.OddsNote = phrase.Sentence(doubt)
	}
	if err == nil && j.bar != nil && g.isFirst {
		g.judged, err = j.bar.DescribeRecord(record, j.solver)
	} else if err == nil {
		g.judged, err = replay.Describe(ctx, record, j.solver, nil)
	}
	if err != nil {
		g.err = cli.FileError(g.path, err)
		return g, ctx.Err()
	}
	g.figures = figures.Of(d.Game)
	g.figures.AddFewest(d.Layout)
	if d.Replay != nil {
		g.player, g.date, g.figures.Path = d.Replay.Player, d.Replay.Date, d.Replay.Path
	}
	return g, nil
}
