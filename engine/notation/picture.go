package notation

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/screenshot"
)

// Picture is what was read from a screenshot, for a person to check and correct.
type Picture struct {
	Position *engine.Position // a doubtful cell holds the best guess
	HasTotal bool             // if false, the mine total is neither given nor standard, and Position has 0

	Grid     image.Rectangle // where the cells are, in pixels from the picture's top left; they divide it evenly
	Doubtful []engine.Cell   // cells that are unclear, or whose numbers break the rules, row by row
	Warnings []string

	doubt string // what is wrong with the doubtful cells, in words
}

// IsPicture reports whether a file begins as a PNG or a JPEG does.
func IsPicture(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\x89PNG")) || bytes.HasPrefix(data, []byte("\xff\xd8\xff"))
}

// ReadPicture reads a PNG or JPEG screenshot of one board, in the classic look or that of Tatham's Mines.
//
// [Read] reads screenshots too, but fails if a cell is doubtful or the mine total is unknown. ReadPicture returns what
// it has in those cases. A picture's mine counter is not read: the total comes from [WithMines], or is assumed, with a
// warning, if the board has a standard size.
func ReadPicture(r io.Reader, with ...Option) (*Picture, error) {
	data, err := readWhole(r)
	if err != nil {
		return nil, err
	}
	if !IsPicture(data) {
		return nil, errors.New("it is not a PNG or JPEG picture")
	}
	return readPicture(data, optionsOf(with))
}

func readPicture(data []byte, o options) (*Picture, error) {
	decoded, err := screenshot.Decode(data)
	if err != nil {
		return nil, err
	}
	board, err := screenshot.Read(decoded)
	if err != nil {
		return nil, err
	}
	p := &Picture{Position: board.Position, Grid: board.Bounds}
	p.noteDoubts(board)
	if err := p.setTotal(board, o); err != nil {
		return nil, err
	}
	return p, nil
}

// noteDoubts sets the doubtful cells, and warns of whatever else the player should check.
func (p *Picture) noteDoubts(board *screenshot.Board) {
	if len(board.Unclear) > 0 {
		p.Doubtful, p.doubt = board.Unclear, "the picture is unclear at "+nameCells(board.Unclear)
	} else if len(board.Impossible) > 0 {
		p.Doubtful = board.Impossible
		p.doubt = "the numbers break the rules at " + nameCells(board.Impossible) +
			", so a cell there or nearby was misread, or part of the board is missing"
	}
	if board.Lost {
		p.warnf("the game in the picture is lost; its mines and crossed-out flags are read as hidden cells")
	}
	// A board that is cut or covered exactly along a line looks like a smaller one.
	size := p.Position.Size
	if board.Unframed {
		p.warnf("the cells reach the border of the picture; check that %dx%d is the whole board", size.Width, size.Height)
	} else if _, isStandard := standardSize(size); !isStandard {
		p.warnf("the picture shows %dx%d cells, which is no standard size; check that this is the whole board", size.Width, size.Height)
	}
	if len(board.Unspread) > 0 {
		p.warnf("the picture is empty at %s, beside hidden cells; a hidden cell looks so while the mouse is held down on it",
			nameCells(board.Unspread))
	}
}

// standardSize returns the standard board of a width and height, if there is one. Beginner was 8x8 in early versions
// of Windows, and still is in the programs that competitive players use. Phones turn expert on its side.
func standardSize(size engine.Size) (standard engine.Size, ok bool) {
	oldBeginner, uprightExpert := engine.Size{Width: 8, Height: 8, Mines: 10}, engine.Size{Width: 16, Height: 30, Mines: 99}
	for _, s := range []engine.Size{oldBeginner, engine.Beginner, engine.Intermediate, engine.Expert, uprightExpert} {
		if s.Width == size.Width && s.Height == size.Height {
			return s, true
		}
	}
	return size, false
}

// setTotal gives the position the mine total of the options, or else that of a standard board of its size, unless
// the numbers plainly rule that out.
func (p *Picture) setTotal(board *screenshot.Board, o options) (err error) {
	size := p.Position.Size
	if o.Mines != nil {
		p.HasTotal = true
		p.Position.Size, err = document.NewSize(size.Width, size.Height, *o.Mines)
		return err
	}
	if standard, ok := standardSize(size); ok && board.FewestMines <= standard.Mines && standard.Mines <= board.MostMines {
		p.Position.Size, p.HasTotal = standard, true
		p.warnf("the mine total is assumed to be %d, which is standard for a %dx%d board", standard.Mines, size.Width, size.Height)
	}
	return nil
}

func (p *Picture) warnf(format string, args ...any) {
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, args...))
}

// pictureDocument reads a screenshot where no one can correct it, so that any doubt is an error.
func pictureDocument(data []byte, o options) (*Document, error) {
	p, err := readPicture(data, o)
	switch {
	case err != nil:
		return nil, err
	case len(p.Doubtful) > 0:
		return nil, fmt.Errorf("%s: take a larger picture with nothing over the board, or paste this one into the editor and correct it", p.doubt)
	case !p.HasTotal:
		return nil, fmt.Errorf("the picture shows a %dx%d board, but %w", p.Position.Size.Width, p.Position.Size.Height, ErrNoMineTotal)
	}
	return &Document{Format: Screenshot, Position: p.Position, Warnings: p.Warnings}, nil
}

// nameCells lists cells for a message, leaving out the end of a long list.
func nameCells(cells []engine.Cell) string {
	const maxNamed = 20
	if len(cells) == 1 {
		return "cell " + cells[0].String()
	}
	var names []string
	for _, c := range cells[:min(len(cells), maxNamed)] {
		names = append(names, c.String())
	}
	if len(cells) > maxNamed {
		names = append(names, fmt.Sprintf("and %d more", len(cells)-maxNamed))
	}
	return "cells " + strings.Join(names, " ")
}
