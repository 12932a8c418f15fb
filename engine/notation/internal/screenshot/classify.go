package screenshot

import (
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
)

// verdict is what one cell is taken to show.
type verdict struct {
	square   engine.Square
	lost     bool // the cell shows that the game is lost
	crossed  bool // the flag is crossed out, if the game is lost; otherwise it only looks so
	doubtful bool
}

// Tatham's Mines paints a cell's face pink under the keyboard's cursor, and behind a number with too many flags.
var pinks = []colour{rgb(255, 128, 128), rgb(255, 153, 153)}

// classify says what a cell shows.
func (s skin) classify(l *look) verdict {
	mayBePink := s.isLight() && l.face.grey < s.face.grey-20
	switch {
	case l.isBlast():
		return verdict{square: engine.Hidden, lost: true}
	case l.isBlank(s.face):
		return s.classifyBlank(l)
	case mayBePink && l.isPlain(pinks[0]):
		// Pink is so dark that the rim is judged against the cell's own face.
		if l.highlight > l.centre+30 {
			return verdict{square: engine.Hidden}
		}
		return verdict{square: 0, doubtful: l.highlight > l.centre+12}
	case mayBePink:
		return s.classifySymbol(l, s.face, pinks[0], pinks[1])
	}
	return s.classifySymbol(l, s.face)
}

// isBlast reports whether the cell shows the mine that lost the game, which is black on red.
func (l *look) isBlast() bool {
	return l.face.grey < 100 && l.mean.red > 20 && l.centre < min(60, l.dimmest-8)
}

// isPlain reports whether the cell is of one colour all over.
func (l *look) isPlain(face colour) bool {
	return l.isBlank(face) && l.depth(face) < 30 && l.mean.hueDistance(face) < 35
}

// classifyBlank tells a hidden cell from an empty open one.
func (s skin) classifyBlank(l *look) verdict {
	relief := s.relief(l)
	discoloured := !l.isBlank(l.face) || l.face.grey > s.face.grey+25 || l.mean.hueDistance(s.face) > 25
	v := verdict{square: 0, doubtful: discoloured || !l.outlined || math.Abs(relief-0.5) < 0.1}
	// A dark speck may be all that shows of a symbol under the mouse pointer. A hidden cell's own shadow is not one.
	deepest := 60.0
	if relief > 0.5 {
		v.square, deepest = engine.Hidden, 0.65*s.face.grey
	}
	v.doubtful = v.doubtful || l.depth(s.face) > deepest
	return v
}

// classifySymbol finds the symbol that fits a cell best, on any of the faces that it may have. Each symbol gets a cost
// for how far the cell's relief, colour and shape are from its own. The cell is doubtful if even the best fits badly,
// or if another reading fits almost as well.
func (s skin) classifySymbol(l *look, faces ...colour) verdict {
	const worstFit, leastLead = 7, 1.5
	costs := slices.Repeat([]float64{math.Inf(1)}, len(symbols))
	for _, face := range faces {
		seen, depth := l.shape(face), l.depth(face)
		for i := range symbols {
			candidate := &symbols[i]
			if !s.mayShow(candidate, l) {
				continue
			}
			cost := candidate.reliefCost(s.relief(l)) + candidate.colourCost(face, l.mean, depth) + candidate.shapeCost(&seen)
			costs[i] = min(costs[i], cost)
		}
	}
	least := slices.Min(costs)
	best := &symbols[slices.Index(costs, least)]
	isCovered := l.dimmest < 0.4*s.face.grey // no symbol reaches the rim
	v := verdict{square: best.square, lost: best.lost, crossed: best.crossed, doubtful: least > worstFit || isCovered}
	for i := range symbols {
		v.doubtful = v.doubtful || symbols[i].square != best.square && costs[i] < least+leastLead
	}
	return v
}

// mayShow rules out symbols that the costs do not tell well from others.
func (s skin) mayShow(candidate *symbol, l *look) bool {
	switch {
	case candidate.crossed: // Tatham's Mines has no crossed flag, but a plain one much like it
		return !s.isLight()
	case candidate.lost: // a mine is only a blob, as is a blurred 8 or any stray mark, but a mine is solid black
		return l.centre < 0.5*s.face.grey
	}
	return true
}

// depth returns how much darker than a face the cell's darkest point is.
func (l *look) depth(face colour) float64 { return face.grey - float64(slices.Min(l.grey[:])) }

// shape returns the shape of whatever is darker than a face.
func (l *look) shape(face colour) shape {
	paper := face.grey - l.depth(face)/4 // anything fainter is noise, or the rim's shadow
	var ink [len(l.grey)]float64
	for i, grey := range l.grey {
		ink[i] = max(0, paper-float64(grey))
	}
	return shapeOf(ink[:], glyphSide)
}

// reliefCost is nothing if the cell is about as raised or as flat as the symbol needs. It is capped, because a symbol
// in a small picture blurs into the rim.
func (s *symbol) reliefCost(relief float64) float64 {
	if s.raised {
		relief = 1 - relief
	}
	return 5 * min(max(relief-0.3, 0), 0.7)
}

// colourCost compares a cell's mean colour with the face's, mixed with enough of the symbol's ink to be as dark.
// Blur and JPEG move colour about but keep its mean. They also make ink paler, but hardly darker.
func (s *symbol) colourCost(face, mean colour, depth float64) float64 {
	least := math.Inf(1)
	darkening := max(face.grey-mean.grey, 1)
	blue, red := (mean.blue-face.blue)/darkening, (mean.red-face.red)/darkening
	for _, ink := range s.inks {
		inkDepth := max(face.grey-ink.grey, 1)
		inkBlue, inkRed := (ink.blue-face.blue)/inkDepth, (ink.red-face.red)/inkDepth
		tolerance := 0.12 + 0.2*math.Hypot(inkBlue, inkRed) + 3/darkening
		offHue := math.Hypot(blue-inkBlue, red-inkRed) / tolerance
		offDepth := max(0, depth-inkDepth-30, 0.55*inkDepth-depth) / 20
		least = min(least, offHue*offHue+offDepth*offDepth)
	}
	return least
}

// shapeCost is nothing for a perfect match with one of the symbol's drawings, and about 2 for the same digit in
// another typeface.
func (s *symbol) shapeCost(seen *shape) float64 {
	best := -1.0
	for i := range s.shapes {
		best = max(best, seen.correlation(&s.shapes[i]))
	}
	return 12 * (1 - best)
}
