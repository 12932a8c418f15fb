package runstore

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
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
	Saved *results.Header // of the run being resumed
	Last  []results.Game  // the latest of its games

	env    *cli.Env
	path   string
	header results.Header

	reader   *results.Reader // at the end of the saved run's sound part
	finished bool            // there is nothing more to save

	file    *os.File
	info    fs.FileInfo // of the file when it was opened
	created bool
	writer  *results.Writer // nil until the file belongs to this run
	resumes string          // the file from which the run can go on, if there is one

	// A run that is to replace a file is kept beside it until it is whole. Meanwhile the old file stays locked.
	replaced *os.File

	stopwatch              clock.Stopwatch
	began, flushed, synced time.Time
}

// NewLog returns a log that saves to a path, or nowhere if that is empty. Call Close when done.
func NewLog(e *cli.Env, path string) *Log { return &Log{env: e, path: path} }

// Load reads the run to be resumed. A file that is missing, or that ends inside its header, holds no games,
// and its run starts afresh. With salvage, damage is treated as the file's end.
func (l *Log) Load(salvage bool) error {
	err := l.open(os.O_RDWR)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return cli.FileError(l.path, err)
	case !l.regular():
		return cli.FileError(l.path, errors.New("only an ordinary file can be resumed"))
	}
	run := Saved{Path: l.path, keepLast: true}
	reader, err := run.scan(l.file)
	switch damaged := reader != nil && errors.Is(err, results.ErrDamaged); {
	case errors.Is(err, results.ErrUnfinished):
		return nil
	case damaged && salvage:
		l.env.Warnf("%v; playing the games from there on again", cli.FileError(l.path, err))
		run = Saved{Path: l.path, keepLast: true}
		reader, err = run.scan(io.NewSectionReader(l.file, 0, reader.Offset()))
		if err != nil {
			return cli.FileError(l.path, err)
		}
	case damaged:
		return fmt.Errorf("%w; add --force to play the games from there on again", cli.FileError(l.path, err))
	case err != nil:
		return cli.FileError(l.path, err)
	}
	l.Totals, l.Saved, l.Last, l.reader, l.finished = run.Totals, &run.Header, run.last, reader, run.Unfinished == nil
	return nil
}

func (l *Log) open(mode int) (err error) {
	l.file, l.info, err = l.env.OpenLocked(l.path, mode)
	return err
}

// regular reports whether there is a file, and it is no device or pipe.
func (l *Log) regular() bool { return l.info != nil && l.info.Mode().IsRegular() }

// Begin starts the clock, and claims the file for a run. A resumed file is not touched until the first game has
// been played, and one that is replaced, until the last.
func (l *Log) Begin(header results.Header, force bool) (err error) {
	l.header = header
	switch {
	case l.Saved != nil:
		l.resumes = l.path
	case l.path != "" && l.file == nil:
		err = l.create(force)
	}
	now := time.Now()
	l.stopwatch, l.began, l.flushed, l.synced = clock.Start(), now, now, now
	return cli.FileError(l.path, err)
}

func (l *Log) create(force bool) error {
	info, err := os.Stat(l.path)
	switch {
	case err != nil:
		if err := l.open(os.O_RDWR | os.O_CREATE | os.O_EXCL); err != nil {
			return err
		}
		l.created = true
		return l.startWriting()
	case !info.Mode().IsRegular():
		return l.open(os.O_WRONLY)
	}
	if err := l.open(os.O_RDWR); err != nil {
		return err
	}
	if !force {
		return errors.New("already exists; add --resume to continue it, or --force to replace it")
	}
	l.replaced, l.path = l.file, cli.PartialName(l.path)
	if err := l.create(false); err != nil {
		return err
	}
	_ = l.file.Chmod(info.Mode().Perm()) // some file systems have no modes
	return nil
}

// startWriting cuts off whatever the run does not keep of the file, unless that has been done.
func (l *Log) startWriting() (err error) {
	if l.file == nil || l.writer != nil {
		return nil
	}
	if l.regular() {
		var keep int64
		if l.Saved != nil {
			keep = l.reader.Offset()
		}
		if _, err := l.file.Seek(keep, io.SeekStart); err != nil {
			return err
		}
		if err := l.file.Truncate(keep); err != nil {
			return err
		}
		l.resumes = l.path
	}
	if l.Saved != nil {
		l.writer = results.Continue(l.file, l.reader)
		return nil
	}
	l.writer, err = results.NewWriter(l.file, l.header)
	return err
}

// Record counts the next game, and saves it soon.
func (l *Log) Record(game results.Game) error {
	l.Add(game)
	if err := l.startWriting(); err != nil || l.writer == nil {
		return cli.FileError(l.path, err)
	}
	if err := l.writer.Add(game); err != nil {
		return cli.FileError(l.path, err)
	}
	if time.Since(l.flushed) < min(flushEvery, l.flushed.Sub(l.began)) {
		return nil
	}
	if l.isWhole() {
		return nil // the last block is left to finish, so that it carries the last of the cost
	}
	return l.flush(time.Since(l.synced) >= syncEvery)
}

// Finish stops the clock, and saves what is left.
func (l *Log) Finish() error {
	if l.finished {
		return nil
	}
	if _, count := l.header.Span(); count == 0 { // a shard may have no games, and still needs its file
		if err := l.startWriting(); err != nil {
			return cli.FileError(l.path, err)
		}
	}
	if err := l.flush(true); err != nil || l.replaced == nil || !l.isWhole() {
		return err
	}
	return cli.ReplaceLocked(l.replaced, l.file)
}

func (l *Log) isWhole() bool {
	_, count := l.header.Span()
	return l.Tally.Games() == count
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
	l.flushed = time.Now()
	if err == nil && l.regular() {
		err = l.checkInPlace()
	}
	if err == nil && sync && l.regular() {
		l.synced, err = l.flushed, l.file.Sync()
	}
	return cli.FileError(l.path, err)
}

// checkInPlace fails if the path no longer leads to the open file, whose games would then vanish when it is closed.
// It first tries to copy them to a new file.
func (l *Log) checkInPlace() error {
	now, err := os.Stat(l.path)
	if os.SameFile(now, l.info) || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	const vanished = "the file vanished during the run: it was removed, renamed or replaced"
	l.finished, l.resumes = true, l.path+".rescued"
	err = l.env.WriteFile(l.resumes, false, func(w io.Writer) error {
		_, err := io.Copy(w, io.NewSectionReader(l.file, 0, math.MaxInt64))
		return err
	})
	if err != nil {
		l.resumes = ""
		return fmt.Errorf("%s, and its games could not be copied: %w", vanished, err)
	}
	return fmt.Errorf("%s, so its games were copied to %s", vanished, l.resumes)
}

// ResumeLine returns the command that goes on with the run, or "" if no file holds it.
func (l *Log) ResumeLine() string {
	if l.resumes == "" {
		return ""
	}
	return ResumeLine(l.resumes, l.header)
}

// Close releases the file. One that was made for a run that failed at its first game is removed, so that it
// does not stand in the way of the corrected command.
func (l *Log) Close(failed bool) {
	if l.file == nil {
		return
	}
	l.file.Close()
	l.replaced.Close()
	if failed && l.created && l.Tally.Games() == 0 {
		os.Remove(l.path)
	}
}
