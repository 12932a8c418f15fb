package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/sim"
)

// readFile lends an open file to a reader, and names the file in its error.
func readFile[T any](e *env, path string, read func(io.Reader) (T, error)) (value T, err error) {
	file, err := e.open(path)
	if err != nil {
		return value, err
	}
	defer file.Close()
	value, err = read(file)
	return value, fileError(path, err)
}

// readDocument reads a file in any format, and passes on the reader's warnings.
func (e *env) readDocument(path string, with ...notation.Option) (*notation.Document, error) {
	document, err := readFile(e, path, func(r io.Reader) (*notation.Document, error) { return notation.Read(r, with...) })
	if errors.Is(err, notation.ErrNoMineTotal) {
		return nil, fmt.Errorf("%w: give it with --mines", err)
	} else if err != nil {
		return nil, err
	}
	e.warnOfFile(path, document.Warnings...)
	return document, nil
}

// readList is readDocument for the boards of --boards.
func (e *env) readList(path string) (*notation.List, error) {
	list, err := readFile(e, path, notation.ReadList)
	if err != nil {
		return nil, err
	}
	e.warnOfFile(path, list.Warnings...)
	return list, fileError(path, sim.Boards{List: list}.Check())
}

// scanFile hands each game of a file to a function.
func (e *env) scanFile(path string, each func(*notation.Document) error) error {
	_, err := readFile(e, path, func(r io.Reader) (struct{}, error) { return struct{}{}, notation.Scan(r, each) })
	return err
}

// mineTotal returns the reader's option for --mines, if that was given.
func mineTotal(flags *pflag.FlagSet, mines uint64) []notation.Option {
	if !flags.Changed("mines") {
		return nil
	}
	return []notation.Option{notation.WithMines(int(mines))}
}

func (e *env) warnOfFile(path string, warnings ...string) {
	for _, warning := range warnings {
		e.warnf("warning: %v", fileError(path, errors.New(warning)))
	}
}

// warnOfGame prints the doubts about a game whose moves are to be judged.
func (e *env) warnOfGame(path string, d *notation.Document) {
	e.warnOfFile(path, d.Warnings...)
	if d.Replay != nil && !d.Replay.Uniform {
		e.warnOfFile(path, fmt.Sprintf("the odds assume an even deal that the player had not seen, but this game's mode is %q", d.Replay.Mode))
	}
}
