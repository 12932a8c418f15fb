// Package runstore opens, locks, resumes and merges run files. Their format belongs to package results.
package runstore

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
)

// LoadAll checks the run files of a command line.
func LoadAll(e *cli.Env, paths []string, allowUnfinished bool) (runs []*Saved, err error) {
	if len(paths) == 0 {
		return nil, cli.Usagef(`name at least one run file, as saved by "solve --out FILE"`)
	}
	for _, path := range paths {
		run, err := load(e, path)
		if err != nil {
			return runs, err
		}
		runs = append(runs, run)
		if run.Unfinished != nil && !allowUnfinished {
			return runs, fmt.Errorf("%w\nor add --partial to use the games that it holds", run.Unfinished)
		}
	}
	return runs, nil
}

// Totals is all that a report needs to know of a run's games.
type Totals struct {
	Tally  results.Tally
	Timing results.Timing

	// The first game that was lost on a mine, the first that was lost by a blunder, and the first that was forfeited.
	LostGame, BlunderGame, ForfeitGame *uint64
}

// Add counts the next game in board order.
func (t *Totals) Add(game results.Game) {
	t.Tally.Add(game)
	t.Timing.Add(game)
	noteFirst := func(first **uint64, applies bool) {
		if *first == nil && applies {
			*first = new(game.Index)
		}
	}
	forfeited := game.Outcome == results.Forfeited
	noteFirst(&t.LostGame, !game.Won() && !forfeited)
	noteFirst(&t.BlunderGame, game.LostByBlunder)
	noteFirst(&t.ForfeitGame, forfeited)
}

// Saved is a run file that has been read to its end and found sound.
type Saved struct {
	Totals
	Path       string
	Header     results.Header
	Unfinished error    // nil, or an error that says how much is missing
	spool      *os.File // a temporary copy, if the file can be read only once

	keepLast bool
	last     []results.Game // then all the games, or at least the last mostKept
}

const mostKept = 5000

// load checks a whole run file, or stdin for "-", so that nothing is ever made of half a damaged one. A run
// that is only unfinished loads, and says so in its field.
func load(e *cli.Env, path string) (*Saved, error) {
	source, err := e.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	run := &Saved{Path: path}
	var from io.Reader = source
	if info, err := os.Stat(path); path == "-" || err == nil && !info.Mode().IsRegular() {
		run.spool, err = os.CreateTemp("", "solve-*.run")
		if err != nil {
			return nil, err
		}
		// Unix lets an open file lose its name, so that not even a kill leaves it behind. Windows needs it closed.
		os.Remove(run.spool.Name())
		e.AtEnd(func() {
			run.spool.Close()
			os.Remove(run.spool.Name())
		})
		from = io.TeeReader(source, run.spool)
	}
	if _, err := run.scan(from); err != nil {
		return nil, cli.FileError(path, err)
	}
	return run, nil
}

// scan reads the file as far as it goes. The reader is nil if the header could not be read.
func (r *Saved) scan(source io.Reader) (*results.Reader, error) {
	reader, err := results.NewReader(source)
	if err != nil {
		return nil, err
	}
	r.Header = reader.Header()
	for {
		game, err := reader.Next()
		switch {
		case err == nil:
			r.Add(game)
			if len(r.last) == 2*mostKept {
				r.last = slices.Delete(r.last, 0, mostKept)
			}
			if r.keepLast {
				r.last = append(r.last, game)
			}
			continue
		case errors.Is(err, results.ErrUnfinished):
			r.Unfinished = fmt.Errorf("%w\nto finish it: %s", cli.FileError(r.Path, err), ResumeLine(r.Path, r.Header))
		case err != io.EOF:
			return reader, err
		}
		r.Timing = reader.Timing()
		return reader, nil
	}
}

// ResumeLine returns the command that continues a run.
func ResumeLine(path string, header results.Header) string {
	words := []string{"solve", "--resume", "--out", path}
	if _, external := cli.CutExec(header.Solver); external {
		words = append(words, "--solver", header.Solver)
	}
	return text.ShellLine(words...)
}

// Reopen reads the file again from its first game. The first Tally.Games() games are those that were checked.
func (r *Saved) Reopen(e *cli.Env) (*results.Reader, io.Closer, error) {
	source, err := r.source(e)
	if err != nil {
		return nil, nil, err
	}
	reader, err := results.NewReader(source)
	if err == nil {
		err = r.Header.SameRun(reader.Header()) // the file may have been replaced meanwhile
	}
	if err != nil {
		source.Close()
		return nil, nil, cli.FileError(r.Path, err)
	}
	return reader, source, nil
}

func (r *Saved) source(e *cli.Env) (io.ReadCloser, error) {
	if r.spool == nil {
		return e.Open(r.Path)
	}
	return cli.Interruptible(e.Ctx, io.NopCloser(io.NewSectionReader(r.spool, 0, math.MaxInt64))), nil
}

// Each visits the file's games in board order.
func (r *Saved) Each(e *cli.Env, visit func(results.Game) error) error {
	reader, closer, err := r.Reopen(e)
	if err != nil {
		return err
	}
	defer closer.Close()
	for range r.Tally.Games() {
		game, err := reader.Next()
		if err != nil {
			return cli.FileError(r.Path, err)
		}
		if err := visit(game); err != nil {
			return err
		}
	}
	return nil
}
