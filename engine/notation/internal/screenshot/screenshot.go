// Package screenshot reads a position from a picture of a game, in the classic look or that of Tatham's Mines.
//
// It works in four steps:
//
//  1. Find evenly spaced edges (edges.go), and grow a grid from them (grid.go).
//  2. Measure each cell, and learn from all of them how bright this picture's faces and rims are (cell.go).
//  3. Tell each cell by its relief, colour and shape (classify.go, symbols.go).
//  4. Check that the board is whole (board.go), and that its numbers keep the rules of the game (rules.go).
//
// A wrong position would get confident, wrong advice, so every step reports a doubt in preference to guessing.
package screenshot

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
)

// Read finds the one board in a picture, and reads it.
func Read(source image.Image) (*Board, error) {
	attempts := newPicture(source).readGrids()
	var boards []attempt
	for i, a := range attempts {
		// Beside a real board, a few cells' worth of squares are a stray pattern and not a second board.
		isStray := len(boards) > 0 && a.extent().Cells() <= 16
		if a.board != nil && !isStray && !slices.ContainsFunc(attempts[:i], a.isPartOf) {
			boards = append(boards, a)
		}
	}
	switch len(boards) {
	case 0:
		return nil, whyNoBoard(attempts)
	case 1:
		if err := boards[0].checkWhole(); err != nil {
			return nil, err
		}
		return boards[0].board, nil
	}
	return nil, fmt.Errorf("the picture shows more than one board, or a board that something divides (%v, and %v): crop it to one whole board",
		boards[0], boards[1])
}

// attempt is a grid and what came of reading it.
type attempt struct {
	*grid
	bounds image.Rectangle
	board  *Board // nil if the grid is no board in a known skin
}

// readGrids reads every grid in a picture, and returns the best attempts first. A grid may have followed the wrong
// edges, so unless it reads perfectly, its area gets a few more tries from other seeds.
func (p *picture) readGrids() (attempts []attempt) {
	const maxTries = 4
	budget := maxTries * maxCells // so that a picture full of patterns takes no longer than the largest board
	for _, s := range p.seeds() {
		if budget <= 0 {
			break
		}
		tries := 0
		for _, a := range attempts {
			if !image.Pt(round(s.x), round(s.y)).In(a.bounds) {
				continue
			}
			tries++
			if a.board != nil && len(a.board.Unclear) == 0 && !slices.ContainsFunc(sides[:], a.runsOn) {
				tries = maxTries
			}
		}
		if tries >= maxTries {
			continue
		}
		if g := p.gridAt(s); g != nil {
			budget -= g.extent().Cells()
			board := g.read() // which may trim the grid
			attempts = append(attempts, attempt{g, g.bounds(), board})
		}
	}
	slices.SortStableFunc(attempts, func(a, b attempt) int { return cmp.Compare(b.worth(), a.worth()) })
	return attempts
}

// worth ranks attempts by the number of cells that they explain. A grid that could not be read still counts for
// something, so that a corner of it is not taken for a board.
func (a attempt) worth() int {
	if a.board == nil {
		return a.extent().Cells() / 3
	}
	return a.extent().Cells() - len(a.board.Unclear)
}

// isPartOf reports whether a better attempt has already covered the same cells. Every second or third line of a grid
// makes a grid too.
func (a attempt) isPartOf(better attempt) bool {
	ratio := a.pitch() / better.pitch()
	sharesLines := math.Abs(ratio-math.Round(ratio)) < 0.1
	return (better.board != nil || sharesLines) && better.bounds.Overlaps(a.bounds.Inset(round(a.pitch()/2)))
}

func (a attempt) String() string {
	return fmt.Sprintf("%dx%d cells at pixel %d,%d", a.extent().Width, a.extent().Height, a.bounds.Min.X, a.bounds.Min.Y)
}

// whyNoBoard explains a picture in which none of the grids could be read.
func whyNoBoard(attempts []attempt) error {
	const skins = "only the classic grey look and Tatham's Mines are read, at 12 or more pixels a cell"
	for _, a := range attempts {
		switch size := a.extent(); {
		case !a.isPlausible():
		case size.Cells() > maxCells:
			return fmt.Errorf("the picture has a grid of more than %d cells, which is the limit", maxCells)
		case a.pitch() < minReadablePitch:
			return fmt.Errorf("the picture's cells are only %.0f pixels wide: zoom in until they are at least 12", a.pitch())
		default:
			return fmt.Errorf("the picture has a grid of %dx%d cells, but in an unknown skin, or with marks drawn over it: %s",
				size.Width, size.Height, skins)
		}
	}
	return errors.New("no board was found in the picture: " + skins)
}
