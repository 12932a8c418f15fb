package notation

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

// ErrSeveralGames is the error of [Read] for a file that holds more than one game.
var ErrSeveralGames = errors.New("it holds several games")

// Read reads a file of any format that holds one game.
func Read(r io.Reader, with ...Option) (*Document, error) {
	var only *Document
	err := Scan(r, func(d *Document) error {
		if only != nil {
			return ErrSeveralGames
		}
		only = d
		return nil
	}, with...)
	if err != nil {
		return nil, err
	}
	return only, nil
}

// Scan is Read for every game of a file: a board list of any length, a set of replays, or several links, hex
// boards or .mine positions. It hands each game to a function as it is read. If that returns an error, Scan stops and returns it.
func Scan(r io.Reader, each func(*Document) error, with ...Option) error {
	o := optionsOf(with)
	adjusted := func(d *Document) error { return document.Sink(each).One(d, o.Apply(d)) }
	return scan(r, o, adjusted, func(layout *engine.Layout, start engine.Cell, marks document.Marks) error {
		d := document.OfLayout(BoardList, &engine.Layout{Size: layout.Size, Mined: slices.Clone(layout.Mined)})
		d.Start, d.Rule, d.NoGuess, d.NoGuessKind = &start, marks.Rule, marks.NoGuess, marks.NoGuessKind
		if d.Rule == nil && d.NoGuess && isOpening(layout, start) {
			d.Rule = new(engine.Opening)
		}
		return adjusted(d)
	})
}

// readWhole reads a file that must fit in memory.
func readWhole(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, textline.MaxFileSize+1))
	if len(data) > textline.MaxFileSize {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB", textline.MaxFileSize>>20)
	}
	return data, err
}
