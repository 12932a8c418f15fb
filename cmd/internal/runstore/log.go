package runstore

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/internal/clock"
	"github.com/sapper/sapper/results"
)

// A killed process loses the games of the last flushEvery, and a crashed machine those of the last syncEvery.
// The first flushes come sooner, so that a process that never lives long still gets on.
const (
	flushEvery = 200 * time.Millisecond
	syncEvery  = 10 * time.Second
)

// Log adds up a run's games and, if it has a path, keeps them in a run file as the run goes.
type Log struct {
	Totals
	Path   string
	header results.Header

	Saved    *results.Header // of the run being resumed
	reader   *results.Reader // at the end of its sound part
	finished bool            // it had no games left to play

	file                   *os.File
	regular                bool // not a device or a pipe
	created                bool
	writer                 *results.Writer
	stopwatch              clock.Stopwatch
	began, flushed, synced time.Time
}

// Load reads the run to be resumed. A file that is missing, or that ends inside its header, holds no games,
// and its run starts afresh. With salvage, damage is treated as the file's end.
func (l *Log) Load(e *cli.Env, salvage bool) error {
	if err := l.open(os.O_RDWR); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return cli.FileError(l.Path, err)
	}
	if !l.regular {
		return cli.FileError(l.Path, errors.New("only an ordinary file can be resumed"))
	}
	run := Saved{Path: l.Path}
	reader, err := run.scan(l.file)
	switch damaged := reader != nil && errors.Is(err, results.ErrDamaged); {
	case errors.Is(err, results.ErrUnfinished):
		return nil
	case damaged && salvage:
		e.Warnf("%v; playing the games from there on again", cli.FileError(l.Path, err))
		run = Saved{Path: l.Path}
		if reader, err = run.scan(io.NewSectionReader(l.file, 0, reader.Offset())); err != nil {
			return cli.FileError(l.Path, err)
		}
	case damaged:
		return fmt.Errorf("%w; add --force to play the games from there on again", cli.FileError(l.Path, err))
	case err != nil:
		return cli.FileError(l.Path, err)
	}
	l.Totals, l.Saved, l.reader, l.finished = run.Totals, &run.Header, reader, run.Unfinished == nil
	return nil
}

func (l *Log) open(mode int) error {
	file, err := os.OpenFile(l.Path, mode, 0o666)
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err == nil && info.Mode().IsRegular() && !cli.TryLock(file) {
		err = errors.New("another run is writing to it")
	}
	if err != nil {
		file.Close()
		return err
	}
	l.file, l.regular = file, info.Mode().IsRegular()
	return nil
}

// Begin starts the clock, and readies the file for the games of a run.
func (l *Log) Begin(header results.Header, force bool) (err error) {
	l.header = header
	switch {
	case l.Saved != nil:
		err = l.resume()
	case l.Path != "":
		err = l.create(force)
	}
	now := time.Now()
	l.stopwatch, l.began, l.flushed, l.synced = clock.Start(), now, now, now
	return cli.FileError(l.Path, err)
}

func (l *Log) resume() error {
	err := l.Saved.SameRun(l.header)
	if err == nil && l.Saved.Shard.String() != l.header.Shard.String() {
		err = fmt.Errorf("the shards differ: %v and %v", l.Saved.Shard, l.header.Shard)
	}
	if err != nil {
		return fmt.Errorf("it holds another run than this one: %w", err)
	}
	l.writer = results.Continue(l.file, l.reader)
	return l.cut(l.reader.Offset())
}

func (l *Log) create(force bool) (err error) {
	if l.file == nil {
		err = l.open(os.O_WRONLY | os.O_CREATE | os.O_EXCL)
		l.created = err == nil
	}
	if errors.Is(err, fs.ErrExist) {
		if err = l.open(os.O_WRONLY); l.regular && !force {
			err = errors.New("already exists; add --resume to continue it, or --force to replace it")
		}
	}
	if err == nil && l.regular {
		err = l.cut(0)
	}
	if err == nil {
		l.writer, err = results.NewWriter(l.file, l.header)
	}
	return err
}

// cut shortens the file, and goes on from its new end.
func (l *Log) cut(length int64) error {
	_, err := l.file.Seek(length, io.SeekStart)
	return cmp.Or(err, l.file.Truncate(length))
}

// Record counts the next game, and saves it soon.
func (l *Log) Record(game results.Game) error {
	l.Add(game)
	if l.writer == nil {
		return nil
	}
	if err := l.writer.Add(game); err != nil {
		return cli.FileError(l.Path, err)
	}
	if time.Since(l.flushed) < min(flushEvery, l.flushed.Sub(l.began)) {
		return nil
	}
	if _, count := l.header.Span(); l.Tally.Games() == count {
		return nil // the last block is left to finish, so that it carries the last of the cost
	}
	return l.flush(time.Since(l.synced) >= syncEvery)
}

// Finish stops the clock, and saves what is left.
func (l *Log) Finish() error {
	if l.finished {
		return nil
	}
	return l.flush(true)
}

func (l *Log) flush(sync bool) error {
	var cost results.Timing
	cost.Wall, cost.CPU = l.stopwatch.Lap()
	l.Timing.Merge(cost)
	if l.writer == nil {
		return nil
	}
	l.writer.Spend(cost)
	err := l.writer.Flush()
	if l.flushed = time.Now(); err == nil && sync && l.regular {
		l.synced, err = l.flushed, l.file.Sync()
	}
	return cli.FileError(l.Path, err)
}

// Explain adds to a failure how the run can go on.
func (l *Log) Explain(err error) error {
	if !l.regular || l.Tally.Games() == 0 {
		return err
	}
	return fmt.Errorf("%w\nthe games saved so far are kept; to go on: %s", err, ResumeLine(l.Path, l.header))
}

// Release closes the file. One that was made for a run that failed at its first game is removed, so that it
// does not stand in the way of the corrected command.
func (l *Log) Release(failed bool) {
	if l.file == nil {
		return
	}
	l.file.Close()
	if failed && l.created && l.Tally.Games() == 0 {
		os.Remove(l.Path)
	}
}
