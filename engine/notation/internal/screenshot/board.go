package screenshot

import (
	"fmt"
	"image"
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

	FewestMines, MostMines int // bounds on the mine total, which need not be tight

	Lost     bool // mines show; they and crossed-out flags are read as hidden
	Unframed bool // the cells reach the picture's border, so there might be more beyond it
}

// minReadablePitch is the size in pixels of the smallest cell that is read.
const minReadablePitch = 9.5

// read reads a grid's cells. It returns nil if they are not those of a board in a known skin.
func (g *grid) read() *Board {
	if g.pitch() < minReadablePitch || !g.hasSquareCells() || g.extent().Cells() > maxCells {
		return nil
	}
	verdicts := g.classifyAll()
	if verdicts != nil {
		verdicts = g.trim(verdicts)
	}
	size := g.extent()
	b := &Board{Position: &engine.Position{Size: size, Squares: make([]engine.Square, size.Cells())}, Bounds: g.bounds()}
	b.Unframed = slices.ContainsFunc(sides[:], g.isFlush)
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
	for i, v := range verdicts {
		if v.crossed && b.Lost {
			b.Position.Squares[i] = engine.Hidden
		}
	}
	b.MostMines = size.Cells()
	if len(b.Unclear) == 0 {
		b.checkRules()
		b.Unspread = unspreadZeros(b.Position)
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
	whole, size := *g, g.extent()
	verdictAt := func(cell [2]int) verdict {
		return verdicts[size.Index(engine.Cell{X: cell[xAxis] - whole.rulers[xAxis].first, Y: cell[yAxis] - whole.rulers[yAxis].first})]
	}
	isMostlyDoubtful := func(s side) bool {
		var cell [2]int
		cell[s.axis] = *g.border(s) - max(s.outward, 0)
		across, doubtful := &g.rulers[s.axis.other()], 0
		for n := across.first; n < across.last; n++ {
			cell[s.axis.other()] = n
			if verdictAt(cell).doubtful {
				doubtful++
			}
		}
		return 2*doubtful >= across.cells()
	}
	for {
		i := slices.IndexFunc(sides[:], isMostlyDoubtful)
		if i < 0 {
			break
		}
		*g.border(sides[i]) -= sides[i].outward
		if g.rulers[sides[i].axis].cells() < minSide || 2*g.extent().Cells() < size.Cells() {
			*g = whole
			return verdicts
		}
	}
	for c := range g.extent().All() {
		kept = append(kept, verdictAt([2]int{g.rulers[xAxis].first + c.X, g.rulers[yAxis].first + c.Y}))
	}
	return kept
}

// checkWhole returns an error if the board goes on beyond the cells that were read.
//
// A cut through the middle of cells leaves a part of them to be seen. A cut along a line leaves none, but then one side
// has lost its frame while the opposite side has kept it. A careless crop of a whole board does that too, so a board
// of expert size, which is not likely to be part of a larger one, is let through.
func (g *grid) checkWhole() error {
	size := g.extent()
	isExpert := size.Width == engine.Expert.Width && size.Height == engine.Expert.Height
	for i, s := range sides {
		lostFrame := g.isFlush(s) && g.margin(sides[i^1]) > 3+g.pitch()/4
		if g.runsOn(s) || lostFrame && !isExpert {
			return fmt.Errorf("the picture shows only part of a board: %dx%d cells are whole, and it is cut off or covered at the %s; take a picture of the whole board with its frame",
				size.Width, size.Height, s.name)
		}
	}
	return nil
}
