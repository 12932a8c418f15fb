// Package screenshot reads a position from a picture of a game. It knows no skin, and learns each from the picture.
//
//  1. Find places where the picture repeats itself (seeds.go), and fit a lattice at each (lattice.go, grid.go).
//  2. Part each cell into a ground and a glyph (cell.go), and grow a board for as long as the cells go on (grow.go).
//  3. See at which sides the picture shows that the board ends (frame.go).
//  4. Group the glyphs that look alike (groups.go), and name them by their shape (reading.go). The rules of the game
//     (rules.go) tell hidden cells from empty ones (blanks.go), and settle what the shapes leave in doubt. They
//     also help with flags and other marks (marks.go), and with numbers that are partly covered (covered.go).
//  5. Ask about each group that is still not named (question.go).
//
// A wrong position would get confident, wrong advice, so every step leaves a doubt open in preference to guessing.
package screenshot

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/glyph"
	"github.com/sapper/sapper/internal/raster"
)

// The limits on the work.
const (
	maxCells    = 40_000       // on a board
	maxMeasured = 4 * maxCells // cells, over all the lattices that are tried
	maxSeeds    = 30
)

// search is the hunt for a board in one picture.
type search struct {
	pyramid raster.Pyramid
	budget  int // how many more cells may be measured
}

// board is a grid that reads as a board.
type board struct {
	*grid
	*reading
	numbers int
	seed    seed // from which it grew
}

// worth ranks boards by how much of the picture they explain.
func (b board) worth() int { return b.size.Cells() + 4*b.numbers - 3*b.doubts() }

func (b board) String() string {
	corner := b.bounds(b.span).Min
	return fmt.Sprintf("%dx%d cells at pixel %d,%d", b.size.Width, b.size.Height, corner.X, corner.Y)
}

var (
	errNoBoard  = errors.New("no board was found in the picture: it needs at least 3 by 3 upright cells, each 12 or more pixels wide")
	errNotAGame = errors.New("the picture has a grid, but it does not read as a board of Minesweeper: " +
		"it has no numbers, or they break the rules, or too much is drawn over it")
	errTooLarge = fmt.Errorf("the picture has a grid of more than %d cells, which is the limit", maxCells)
)

// findBoard finds the one board in a picture.
func findBoard(picture image.Image) (board, error) {
	if size := picture.Bounds().Size(); min(size.X, size.Y) < minSide*minPitch {
		return board{}, errNoBoard
	}
	s := &search{raster.New(picture), maxMeasured}
	var boards []board
	var failed []*grid
	failure := errNoBoard
	seeds := findSeeds(s.pyramid, maxSeeds)
	for _, seed := range seeds {
		isDone := func(b board) bool { return b.answers(seed) }
		hasFailed := func(g *grid) bool { return g.covers(seed) && g.hasPitchOf(seed) }
		if s.budget <= 0 || slices.ContainsFunc(boards, isDone) || countFunc(failed, hasFailed) >= 2 {
			continue
		}
		g := s.gridAt(seed)
		if g == nil {
			continue
		}
		g.grow()
		if g.span.size().Cells() > maxCells || s.budget <= 0 {
			failure = errTooLarge
		} else if !g.hasPitchOf(seed) || !g.hasShapeOf(seed) {
			continue // the fit has slid off the lattice, as it can where the lines are faint
		} else if b, ok := g.board(); ok && (b.numbers >= 4 || !g.cutsAcross(seeds, seed)) {
			b.seed = seed
			boards = append(boards, b)
		} else if failed = append(failed, g); g.hasDividers(g.span) && g.span.size().Cells() >= 25 {
			failure = errNotAGame
		}
	}
	if len(boards) == 0 {
		return board{}, failure
	}
	slices.SortStableFunc(boards, func(a, b board) int { return cmp.Compare(b.worth(), a.worth()) })
	best := boards[0]
	for _, other := range boards[1:] {
		if 4*other.worth() > best.worth() && !other.bounds(other.span).Overlaps(best.bounds(best.span).Inset(minPitch/2)) {
			return board{}, fmt.Errorf("the picture shows more than one board, or a board that something divides (%v, and %v): crop it to one", best, other)
		}
	}
	// A corner of a larger grid that is no board, such as a sudoku, may keep the rules by chance.
	for _, g := range failed {
		if g.bounds(g.span).Overlaps(best.bounds(best.span)) && g.count((*cell).isDigit) > 2*best.numbers+2 {
			return board{}, errNotAGame
		}
	}
	return best, nil
}

// answers reports whether a board leaves no reason to try a seed. Once a board is read with no doubt, all that matters
// is whether there is a second one, which would repeat about as strongly.
func (b board) answers(s seed) bool {
	if b.numbers < 4 || b.doubts() > 0 {
		return b.covers(s) && b.hasPitchOf(s) && s.score < 0.6*b.seed.score
	}
	ratio := s.pitch[xAxis] / b.seed.pitch[xAxis]
	if ratio < 0.55 && b.covers(s) && s.score > 0.5*b.seed.score {
		return false // the board may be only every second cell of the true one
	}
	isNear := image.Pt(int(s.centre[xAxis]), int(s.centre[yAxis])).In(b.bounds(b.span).Inset(-int(s.reach / 2)))
	return isNear || ratio < 0.5 || ratio > 2 || s.score < 0.3*b.seed.score
}

func (g *grid) covers(s seed) bool {
	return image.Pt(int(s.centre[xAxis]), int(s.centre[yAxis])).In(g.bounds(g.span))
}

func (g *grid) hasPitchOf(s seed) bool {
	isOff := func(a axis) bool { return math.Abs(s.pitch[a]/g.rulers[a].pitch-1) > 0.07 }
	return !isOff(xAxis) && !isOff(yAxis)
}

// cutsAcross reports whether the picture under the span repeats far more strongly at another pitch than at its own
// seed's. A pattern on the true cells may then pass for dividers, and a digit or two may fit by chance.
func (g *grid) cutsAcross(seeds []seed, own seed) bool {
	return slices.ContainsFunc(seeds, func(s seed) bool { return g.covers(s) && !g.hasPitchOf(s) && s.score > 2*own.score })
}

// hasShapeOf reports whether the cells are square, or else as oblong as the seed's. Very oblong ones need dividers to
// show it, since a few digits fit many pitches.
func (g *grid) hasShapeOf(s seed) bool {
	const tolerance = 0.035
	aspect := g.rulers[xAxis].pitch / g.rulers[yAxis].pitch
	return math.Abs(aspect-1) < tolerance ||
		math.Abs(aspect-s.pitch[xAxis]/s.pitch[yAxis]) < tolerance && (math.Abs(aspect-1) < 4*tolerance || g.hasDividers(g.span))
}

// count counts the cells of the span that pass a test.
func (g *grid) count(is func(*cell) bool) (n int) {
	for p := range g.span.all() {
		if is(g.at(p)) {
			n++
		}
	}
	return n
}

// board reads the span, and reports whether it is a board.
func (g *grid) board() (b board, ok bool) {
	size := g.span.size()
	if min(size.Width, size.Height) < minSide {
		return b, false
	}
	r := g.read(g.openEdges())
	if r == nil {
		return b, false
	}
	var trimmed engine.Edges
	for _, trim := range []func(*reading) engine.Edges{g.trimPlain, g.trimCovered} {
		if edges := trim(r); edges != 0 {
			trimmed |= edges
			if r = g.read(g.openEdges() | trimmed); r == nil {
				return b, false
			}
		}
	}
	b = board{grid: g, reading: r, numbers: countFunc(r.position.Squares, func(s engine.Square) bool { return s > 0 })}
	closed := countFunc(r.position.Squares, func(s engine.Square) bool { return !s.IsOpen() })
	switch cells := r.size.Cells(); {
	case closed == 0 || 4*b.doubts() > cells || len(r.broken) > 1+b.numbers/8:
		return b, false
	case b.numbers == 0: // only a bevel tells an untouched board from an empty table
		return b, cells >= 16 && 10*g.count(func(c *cell) bool { return c.ground.isRaised() }) >= 9*cells
	case b.numbers < 4:
		return b, cells >= 16 && g.hasDividers(g.span) && len(r.broken) == 0
	}
	return b, true
}

// trimPlain takes off the outer lines at an open side if they seem hidden, but have no dividers, and lack the texture of
// the hidden cells beside numbers. They are a toolbar or a page of the same colour. It returns the sides that it trims.
func (g *grid) trimPlain(r *reading) (trimmed engine.Edges) {
	var textures []float32
	for c := range r.size.All() {
		if r.position.At(c) == engine.Hidden && r.at(c).isBlank() && r.touchesNumber(c) {
			textures = append(textures, r.at(c).texture)
		}
	}
	usual, whole := quantile(textures, 0.25), g.span
	isPlain := func(line span, along axis) bool {
		var own []float32
		for p := range line.all() {
			c := engine.Cell{X: p[xAxis] - whole[xAxis][0], Y: p[yAxis] - whole[yAxis][0]}
			if r.position.At(c) != engine.Hidden || !r.at(c).isBlank() {
				return false
			}
			own = append(own, r.at(c).texture)
		}
		return usual >= minDivider && median(own) < usual/4 && median(g.dividersAlong(line, along)) < minDivider/2
	}
	for _, s := range sides {
		rest := g.span.extended(s, -1)
		for r.position.OpenEdges.Has(s.edge) && rest.length(s.axis) > minSide && isPlain(rest.beyond(s), s.axis.other()) {
			rest = rest.extended(s, -1) // the line inside a plain one may be partly covered
			g.span, trimmed = rest, trimmed|s.edge
		}
	}
	return trimmed
}

// trimCovered takes off the outer lines at an open side if something, such as a button, covers cells in them. It returns
// that side, if there is one. A line that is wholly unclear is taken off at any side, since it may be the frame.
func (g *grid) trimCovered(r *reading) (trimmed engine.Edges) {
	const maxLines = 3
	whole := g.span
	var covered []place
	for _, group := range r.unnamed() {
		for _, c := range group.cells {
			if group.isOdd || group.chances[glyph.Other] > 0.6 || group.chances[group.chances.Likeliest()] < 0.5 {
				covered = append(covered, g.placeOf(c))
			}
		}
	}
	for _, c := range r.broken {
		if len(covered) > 0 {
			covered = append(covered, g.placeOf(c))
		}
	}
	// A cover is all in one piece, and one that hides several lines is several cells wide.
	for _, p := range covered {
		if len(covered) > 1 && countFunc(covered, spanAround(p, 2).contains) == 1 {
			return 0
		}
	}
	var best span
	for _, s := range sides {
		mayGoOn := r.position.OpenEdges.Has(s.edge) || len(covered) == whole.length(s.axis.other())
		for lines := 1; lines <= min(maxLines, (len(covered)+1)/2) && mayGoOn; lines++ {
			rest := whole.extended(s, -lines)
			if rest.length(s.axis) >= minSide && !slices.ContainsFunc(covered, rest.contains) && rest.size().Cells() > best.size().Cells() {
				best, g.span, trimmed = rest, rest, s.edge
			}
		}
	}
	return trimmed
}
