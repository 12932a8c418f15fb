package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/sim"
)

// ReadFile lends an open file to a reader, and names the file in its error.
func ReadFile[T any](e *Env, path string, read func(io.Reader) (T, error)) (value T, err error) {
	file, err := e.Open(path)
	if err != nil {
		return value, err
	}
	defer file.Close()
	value, err = read(file)
	return value, FileError(path, e.OfferReadings(err))
}

// ReadDocument reads a file in any format, and passes on the reader's warnings.
func (e *Env) ReadDocument(path string, with ...notation.Option) (*notation.Document, error) {
	document, err := ReadFile(e, path, func(r io.Reader) (*notation.Document, error) { return notation.Read(r, e.ReadOptions(with...)...) })
	if errors.Is(err, notation.ErrNoMineTotal) {
		return nil, fmt.Errorf("%w: give it with --mines", err)
	} else if errors.Is(err, notation.ErrSeveralGames) {
		return nil, fmt.Errorf(`%w: take one out with "solve convert --game I"`, err)
	} else if err != nil {
		return nil, err
	}
	e.WarnOfFile(path, document.Warnings...)
	return document, nil
}

// ReadList is ReadDocument for the boards of --boards.
func (e *Env) ReadList(path string) (*notation.List, error) {
	list, err := ReadFile(e, path, func(r io.Reader) (*notation.List, error) { return notation.ReadList(r, e.reading...) })
	if err != nil {
		return nil, err
	}
	e.WarnOfFile(path, list.Warnings...)
	return list, FileError(path, sim.Boards{List: list}.Check())
}

// ScanFile hands each game of a file to a function.
func (e *Env) ScanFile(path string, each func(*notation.Document) error) error {
	_, err := ReadFile(e, path, func(r io.Reader) (struct{}, error) { return struct{}{}, notation.Scan(r, each, e.reading...) })
	return err
}

// MineTotal returns the reader's option for --mines, if that was given.
func MineTotal(flags *pflag.FlagSet, mines uint64) []notation.Option {
	if !flags.Changed("mines") {
		return nil
	}
	return []notation.Option{notation.WithMines(int(mines))}
}

// WarnOfFile prints warnings that each name a file.
func (e *Env) WarnOfFile(path string, warnings ...string) {
	for _, warning := range warnings {
		e.Qualify("%v", FileError(path, errors.New(warning)))
	}
}
