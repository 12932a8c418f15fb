package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/sapper/sapper/results"
)

// runTotals is all that a report needs to know of a run's games.
type runTotals struct {
	tally    results.Tally
	timing   results.Timing
	lostGame *uint64 // the first
}

// add counts the next game in board order.
func (t *runTotals) add(game results.Game) {
	t.tally.Add(game)
	t.timing.Add(game)
	if t.lostGame == nil && !game.Won() {
		t.lostGame = new(game.Index)
	}
}

// savedRun is a run file that has been read to its end and found sound.
type savedRun struct {
	runTotals
	path       string
	header     results.Header
	unfinished error    // nil, or an error that says how much is missing
	spool      *os.File // a temporary copy, if the file can be read only once
}

// loadRun checks a whole run file, or stdin for "-", so that nothing is ever made of half a damaged one. A run
// that is only unfinished loads, and says so in its field. Close it when done.
func (e *env) loadRun(path string) (*savedRun, error) {
	source, err := e.open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	run := &savedRun{path: path}
	var from io.Reader = source
	if info, err := os.Stat(path); path == "-" || err == nil && !info.Mode().IsRegular() {
		if run.spool, err = os.CreateTemp("", "solve-*.run"); err != nil {
			return nil, err
		}
		os.Remove(run.spool.Name()) // where an open file can lose its name, not even a kill leaves it behind
		from = io.TeeReader(source, run.spool)
	}
	if _, err := run.scan(from); err != nil {
		run.close()
		return nil, fileError(path, err)
	}
	return run, nil
}

// scan reads the file as far as it goes. The reader is nil if the header could not be read.
func (r *savedRun) scan(source io.Reader) (*results.Reader, error) {
	reader, err := results.NewReader(source)
	if err != nil {
		return nil, err
	}
	r.header = reader.Header()
	for {
		game, err := reader.Next()
		switch {
		case err == nil:
			r.add(game)
			continue
		case errors.Is(err, results.ErrUnfinished):
			r.unfinished = fmt.Errorf("%w\nto finish it: %s", fileError(r.path, err), resumeLine(r.path, r.header))
		case err != io.EOF:
			return reader, err
		}
		r.timing = reader.Timing()
		return reader, nil
	}
}

// resumeLine returns the command that continues a run.
func resumeLine(path string, header results.Header) string {
	words := []string{"solve", "--resume", "--out", path}
	if _, external := cutExec(header.Solver); external {
		words = append(words, "--solver", header.Solver)
	}
	return shellLine(words...)
}

// reopen reads the file again from its first game. The first tally.Games() games are those that were checked.
func (r *savedRun) reopen(e *env) (*results.Reader, io.Closer, error) {
	source, err := r.source(e)
	if err != nil {
		return nil, nil, err
	}
	reader, err := results.NewReader(source)
	if err == nil {
		err = r.header.SameRun(reader.Header()) // the file may have been replaced meanwhile
	}
	if err != nil {
		source.Close()
		return nil, nil, fileError(r.path, err)
	}
	return reader, source, nil
}

func (r *savedRun) source(e *env) (io.ReadCloser, error) {
	if r.spool == nil {
		return e.open(r.path)
	}
	return interruptible(e.ctx, io.NopCloser(io.NewSectionReader(r.spool, 0, math.MaxInt64))), nil
}

// each visits the file's games in board order.
func (r *savedRun) each(e *env, visit func(results.Game) error) error {
	reader, closer, err := r.reopen(e)
	if err != nil {
		return err
	}
	defer closer.Close()
	for range r.tally.Games() {
		game, err := reader.Next()
		if err != nil {
			return fileError(r.path, err)
		}
		if err := visit(game); err != nil {
			return err
		}
	}
	return nil
}

func (r *savedRun) close() {
	if r.spool != nil {
		r.spool.Close()
		os.Remove(r.spool.Name())
	}
}
