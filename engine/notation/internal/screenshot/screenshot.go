// Package screenshot reads a position from a picture of a game, in the classic look or that of Tatham's Mines.
//
// It works in four steps:
//
//  1. Find evenly spaced edges (edges.go), and grow a grid from them (grid.go).
//  2. Measure each cell, and learn from all of them how bright this picture's faces and rims are (cell.go).
//  3. Tell each cell by its relief, colour and shape (classify.go, symbols.go).
//  4. Check the numbers against the rules of the game (rules.go).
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

	"github.com/sapper/sapper/engine"
)

// Board is what was read from a picture.
type Board struct {
	Position *engine.Position // its mine total is 0, and a doubtful cell holds the best guess
	Bounds   image.Rectangle  // where the cells are, in pixels from the picture's top left

	Unclear    []engine.Cell // cells that do not clearly show any one thing
	Impossible []engine.Cell // numbers that break the rules; looked for only if no cell is unclear
	Unspread   []engine.Cell // empty cells beside hidden ones, which may really be hidden cells held down

	Lost     bool // mines or crossed-out flags show; they are read as hidden
	Unframed bool // the cells reach the picture's border, so there might be more beyond it
}

// minReadablePitch is the size in pixels of the smallest cell that is read.
const minReadablePitch = 9.5

// Read finds the one board in a picture, and reads it.
func Read(source image.Image) (*Board, error) {
	attempts := newPicture(source).readGrids()
	var boards []attempt
	for i, a := range attempts {
		overlaps := func(better attempt) bool { return better.bounds.Inset(round(a.pitch() / 2)).Overlaps(a.bounds) }
		if a.board != nil && !slices.ContainsFunc(attempts[:i], overlaps) {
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
	return nil, fmt.Errorf("the picture shows more than one board, or a board that something divides (%s, and %s): crop it to one whole board",
		boards[0].board.describe(), boards[1].board.describe())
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
	for _, s := range p.seeds() {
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
			board := g.read()
			attempts = append(attempts, attempt{g, g.bounds(), board})
		}
	}
	slices.SortStableFunc(attempts, func(a, b attempt) int { return cmp.Compare(b.worth(), a.worth()) })
	return attempts
}

// worth ranks attempts by the area that they explain. A grid that could not be read still counts for something, so
// that a corner of it is not taken for a board.
func (a attempt) worth() float64 {
	cells := float64(a.rulers[xAxis].cells() * a.rulers[yAxis].cells())
	if a.board == nil {
		return cells / 4 * a.pitch()
	}
	return (cells - float64(len(a.board.Unclear))) * a.pitch()
}

func (b *Board) describe() string {
	return fmt.Sprintf("%dx%d cells at pixel %d,%d", b.Position.Size.Width, b.Position.Size.Height, b.Bounds.Min.X, b.Bounds.Min.Y)
}

// whyNoBoard explains a picture in which none of the grids could be read.
func whyNoBoard(attempts []attempt) error {
	const skins = "only the classic grey look and Tatham's Mines are read"
	for _, g := range attempts {
		columns, rows, pitch := g.rulers[xAxis].cells(), g.rulers[yAxis].cells(), g.rulers[xAxis].pitch
		switch {
		case min(columns, rows) < 6: // text and ornaments make small grids by chance
		case pitch < minReadablePitch:
			return fmt.Errorf("the picture's cells are only %.0f pixels wide: zoom in until they are at least 12", pitch)
		default:
			return fmt.Errorf("the picture has a grid of %dx%d cells, but in an unknown skin: %s", columns, rows, skins)
		}
	}
	return errors.New("no board was found in the picture: " + skins + ", at 12 or more pixels a cell")
}

// read reads a grid's cells. It returns nil if they are not those of a board in a known skin.
func (g *grid) read() *Board {
	if g.pitch() < minReadablePitch || math.Abs(g.pitch()/g.rulers[yAxis].pitch-1) > 0.1 {
		return nil
	}
	verdicts := g.classifyAll()
	if verdicts != nil && g.trim(verdicts) {
		verdicts = g.classifyAll()
	}
	size := g.extent()
	b := &Board{Position: &engine.Position{Size: size, Squares: make([]engine.Square, size.Cells())}, Bounds: g.bounds()}
	closed := 0
	for i, v := range verdicts {
		b.Position.Squares[i] = v.square
		if v.doubtful {
			b.Unclear = append(b.Unclear, size.Cell(i))
			continue
		}
		b.Lost = b.Lost || v.lost
		if !v.square.IsOpen() {
			closed++
		}
	}
	// A board has mines, so a grid with no closed cell is something else, such as an empty table.
	if closed == 0 || len(b.Unclear) > size.Cells()/4 {
		return nil
	}
	if len(b.Unclear) == 0 {
		b.Impossible, b.Unspread = impossibleNumbers(b.Position), unspreadZeros(b.Position)
	}
	return b
}

// classifyAll says what each cell shows, row by row. It returns nil if the cells are not of a known skin's colour.
func (g *grid) classifyAll() (verdicts []verdict) {
	var looks []look
	for c := range g.extent().All() {
		looks = append(looks, g.lookAt(c.X, c.Y))
	}
	skin, known := learnSkin(looks)
	if !known {
		return nil
	}
	for i := range looks {
		verdicts = append(verdicts, skin.classify(&looks[i]))
	}
	return verdicts
}

// trim takes off an outer row or column that is mostly doubtful, if the grid's lines do not run into it, and reports
// whether it did. The grid has then grown over the board's frame, into something such as the mine counter.
func (g *grid) trim(verdicts []verdict) (trimmed bool) {
	size := g.extent()
	extent := [2]int{size.Width, size.Height}
	for _, s := range sides {
		outermost, doubtful := max(0, s.outward*(extent[s.axis]-1)), 0
		for c := range size.All() {
			if [2]int{c.X, c.Y}[s.axis] == outermost && verdicts[size.Index(c)].doubtful {
				doubtful++
			}
		}
		if 2*doubtful < extent[s.axis.other()] || g.rulers[s.axis].cells() <= minSide {
			continue
		}
		*g.border(s) -= s.outward
		if g.runsOn(s) {
			*g.border(s) += s.outward
		} else {
			trimmed = true
		}
	}
	return trimmed
}

// checkWhole returns an error if the board goes on beyond the cells that were read.
//
// A cut through the middle of cells leaves a part of them to be seen. A cut along a line leaves none, but then one side
// has lost its frame while the opposite side has kept it. A careless crop of a whole board does that too, so a board
// of expert size, which is not likely to be part of a larger one, is let through.
func (a attempt) checkWhole() error {
	b, g := a.board, a.grid
	size := b.Position.Size
	isExpert := size.Width == engine.Expert.Width && size.Height == engine.Expert.Height
	for i, s := range sides {
		if g.runsOn(s) || g.isFlush(s) && !g.isFlush(sides[i^1]) && !isExpert {
			return fmt.Errorf("the picture shows only part of a board: %dx%d cells are whole, and it is cut off or covered at the %s; take a picture of the whole board with its frame",
				size.Width, size.Height, s.name)
		}
		b.Unframed = b.Unframed || g.isFlush(s)
	}
	return nil
}
