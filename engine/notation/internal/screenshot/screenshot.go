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
		if a.board != nil && !slices.ContainsFunc(attempts[:i], a.isPartOf) {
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

// worth ranks attempts by the number of cells that they explain. A grid that could not be read still counts for
// something, so that a corner of it is not taken for a board.
func (a attempt) worth() int {
	if a.board == nil {
		return a.extent().Cells() / 4
	}
	return a.extent().Cells() - len(a.board.Unclear)
}

// isPartOf reports whether a better attempt has already covered the same cells.
func (a attempt) isPartOf(better attempt) bool {
	return (better.board != nil || isNear(a.pitch(), better.pitch())) && better.bounds.Overlaps(a.bounds.Inset(round(a.pitch()/2)))
}

// isNear reports whether two lengths are within a tenth of each other.
func isNear(a, b float64) bool { return math.Abs(a/b-1) <= 0.1 }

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
			return fmt.Errorf("the picture has a grid of %dx%d cells, but in an unknown skin, or with marks drawn over it: %s", columns, rows, skins)
		}
	}
	return errors.New("no board was found in the picture: " + skins + ", at 12 or more pixels a cell")
}

// read reads a grid's cells. It returns nil if they are not those of a board in a known skin.
func (g *grid) read() *Board {
	if g.pitch() < minReadablePitch || !isNear(g.pitch(), g.rulers[yAxis].pitch) {
		return nil
	}
	verdicts := g.classifyAll()
	if verdicts != nil {
		verdicts = g.trim(verdicts)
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
	// A board has mines, so a grid with no closed cell is something else, such as an empty table. A small
	// grid must read perfectly, since a few buttons may look like one.
	if closed == 0 || len(b.Unclear) > max(0, size.Cells()-20)/4 {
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

// trim takes off outer rows and columns that are mostly doubtful, and returns the verdicts of the cells that are left.
// JPEG noise can carry a grid over the board's frame, into a mine counter or a table. If they were real cells after
// all, checkWhole finds that the lines run on. A grid that would lose half its cells is left alone.
func (g *grid) trim(verdicts []verdict) (kept []verdict) {
	size := g.extent()
	inner := image.Rect(0, 0, size.Width, size.Height)
	mostlyDoubtful := func(strip image.Rectangle) bool {
		doubtful := 0
		for y := strip.Min.Y; y < strip.Max.Y; y++ {
			for x := strip.Min.X; x < strip.Max.X; x++ {
				if verdicts[y*size.Width+x].doubtful {
					doubtful++
				}
			}
		}
		return 2*doubtful >= strip.Dx()*strip.Dy()
	}
	for before := (image.Rectangle{}); before != inner; {
		before = inner
		if mostlyDoubtful(image.Rect(inner.Min.X, inner.Min.Y, inner.Max.X, inner.Min.Y+1)) {
			inner.Min.Y++
		} else if mostlyDoubtful(image.Rect(inner.Min.X, inner.Max.Y-1, inner.Max.X, inner.Max.Y)) {
			inner.Max.Y--
		} else if mostlyDoubtful(image.Rect(inner.Min.X, inner.Min.Y, inner.Min.X+1, inner.Max.Y)) {
			inner.Min.X++
		} else if mostlyDoubtful(image.Rect(inner.Max.X-1, inner.Min.Y, inner.Max.X, inner.Max.Y)) {
			inner.Max.X--
		}
		if min(inner.Dx(), inner.Dy()) < minSide || 2*inner.Dx()*inner.Dy() < size.Cells() {
			return verdicts
		}
	}
	x, y := &g.rulers[xAxis], &g.rulers[yAxis]
	x.first, x.last = x.first+inner.Min.X, x.first+inner.Max.X
	y.first, y.last = y.first+inner.Min.Y, y.first+inner.Max.Y
	for row := inner.Min.Y; row < inner.Max.Y; row++ {
		kept = append(kept, verdicts[row*size.Width:][inner.Min.X:inner.Max.X]...)
	}
	return kept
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
		lostFrame := g.isFlush(s) && g.margin(sides[i^1]) > 3+g.pitch()/4
		if g.runsOn(s) || lostFrame && !isExpert {
			return fmt.Errorf("the picture shows only part of a board: %dx%d cells are whole, and it is cut off or covered at the %s; take a picture of the whole board with its frame",
				size.Width, size.Height, s.name)
		}
		b.Unframed = b.Unframed || g.isFlush(s)
	}
	return nil
}
