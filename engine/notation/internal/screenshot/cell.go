package screenshot

import (
	"image"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/glyph"
	"github.com/sapper/sapper/internal/raster"
)

// side is one of the four sides of a cell or a board.
type side struct {
	edge engine.Edges
	axis axis // the one that crosses it
	end  int  // 0 if it is at the start of that axis, and 1 if it is at the end
}

// sides is ordered so that side i is opposite side i^1.
var sides = [...]side{{engine.Left, xAxis, 0}, {engine.Right, xAxis, 1}, {engine.Top, yAxis, 0}, {engine.Bottom, yAxis, 1}}

// outward is the step along the axis that leaves by this side.
func (s side) outward() int { return 2*s.end - 1 }

// rimDepth is how many of a patch's samples count as the rim, where lines, gaps and bevels are drawn.
const rimDepth = 6

// fitsCell reports whether a glyph has the size and place that a game might give it. Otherwise it is a speck, a piece of
// a cut glyph, or a line of the frame that looks like a 1.
func fitsCell(box image.Rectangle) bool {
	const minHeight, maxHeight, maxOffset = 6, 27, 7
	twiceOffset := box.Min.Add(box.Max).Sub(image.Pt(raster.PatchSide, raster.PatchSide))
	across, down := max(twiceOffset.X, -twiceOffset.X)/2, max(twiceOffset.Y, -twiceOffset.Y)/2
	isLine := box.Dx() < 10 && (box.Dy() > maxHeight || box.Dy() > maxHeight-5 && across > maxOffset/2)
	return box.Dy() >= minHeight && max(across, down) <= maxOffset && !isLine
}

// cell is what was measured of one cell.
type cell struct {
	glyph   glyph.Glyph
	chances glyph.Chances
	class   glyph.Class // the likeliest
	ground  ground
	noise   [2]float32 // along each axis, what divider would measure in the middle of a blank cell
	texture float32    // how much the brightness of a blank cell varies within its rim

	isSeamless bool                    // no line or gap meets its top or its bottom
	isCrossed  bool                    // a thin line was drawn over it
	isPatchy   bool                    // the face does not reach its corners
	hasTrace   bool                    // it counts as blank, but may show a very faint digit
	rims       [2][2][rimDepth]float32 // for each axis and end, the brightness of the rim from the outside in
}

func measure(patch *raster.Patch, shown glyph.Glyph, chances glyph.Chances) *cell {
	c := &cell{glyph: shown, chances: chances, class: chances.Likeliest()}
	// A faint glyph gets less credit than a bold one, since JPEG leaves faint patterns on blank cells.
	isNoise := c.glyph.Contrast < faint && (c.class > glyph.Flag || c.chances[c.class] < 0.9 || !fitsCell(c.glyph.Box))
	if c.isBlank() || isNoise || c.glyph.IsTile() {
		c.hasTrace = slices.Max(chances[1:glyph.Blank]) > 0.1 && fitsCell(c.glyph.Box)
		c.chances, c.class = glyph.Chances{glyph.Blank: 1}, glyph.Blank
	} else if !fitsCell(c.glyph.Box) {
		c.chances, c.class = glyph.Chances{glyph.Other: 1}, glyph.Other
	}

	const quarter, half = raster.PatchSide / 4, raster.PatchSide / 2
	c.ground.face = c.glyph.Face
	if c.isBlank() { // the mean is steadier than the commonest colour, if the face is shaded
		c.ground.face = raster.Colour{}
		for i := range half * half {
			c.ground.face = c.ground.face.Plus(patch[quarter+i/half][quarter+i%half], 1.0/half/half)
		}
		var lines [2][raster.PatchSide]float32 // the brightness of the middle of each column and each row
		for i := range raster.PatchSide {
			for j := quarter; j < quarter+half; j++ {
				lines[xAxis][i] += patch[j][i].Y / half
				lines[yAxis][i] += patch[i][j].Y / half
			}
		}
		spread := func(a axis, depth int) float32 {
			within := lines[a][depth : raster.PatchSide-depth]
			return slices.Max(within) - slices.Min(within)
		}
		c.noise = [2]float32{spread(xAxis, 3*quarter/2), spread(yAxis, 3*quarter/2)}
		c.texture = min(spread(xAxis, rimDepth-1), spread(yAxis, rimDepth-1))
	}
	for _, corner := range []image.Point{{7, 7}, {7, 24}, {24, 7}, {24, 24}} {
		c.isPatchy = c.isPatchy || patch[corner.Y][corner.X].Distance(c.ground.face) > 30
	}
	for _, row := range [][raster.PatchSide]raster.Colour{patch[3], patch[raster.PatchSide-4]} {
		c.isSeamless = c.isSeamless || !slices.ContainsFunc(row[:], func(s raster.Colour) bool { return abs(s.Y-c.ground.face.Y) > 2*sameColour })
	}
	var inked image.Rectangle // a tall digit reaches into the rim, but is no part of it
	if c.isDigit() {
		inked = c.glyph.Box.Inset(-1)
	}
	for i, s := range sides {
		rim := &c.rims[s.axis][s.end]
		for depth := range rim {
			var at [2]int
			at[s.axis] = s.end*(raster.PatchSide-1) - s.outward()*depth
			for at[s.axis.other()] = quarter; at[s.axis.other()] < quarter+half; at[s.axis.other()]++ {
				if image.Pt(at[xAxis], at[yAxis]).In(inked) {
					rim[depth] += c.ground.face.Y / half
				} else {
					rim[depth] += patch[at[yAxis]][at[xAxis]].Y / half
				}
			}
		}
		face := c.ground.face.Y
		c.ground.relief[i] = [2]float32{(rim[0]+rim[1]+rim[2])/3 - face, (rim[2]+rim[3]+rim[4])/3 - face}
	}
	return c
}

// faint is the contrast below which a glyph may be noise.
const faint = 26

func (c *cell) isBlank() bool { return c.chances[glyph.Blank] >= 0.7 }

func (c *cell) isDigit() bool { return c.class.IsDigit() && c.chances[c.class] >= 0.8 }

// isSymbol reports whether the cell seems to show something that a game draws.
func (c *cell) isSymbol() bool { return c.chances[glyph.Blank]+c.chances[glyph.Other] < 0.2 }

// divider measures what is drawn between a cell and the next one along an axis, in levels of brightness.
func divider(c, next *cell, a axis) float32 {
	before, after := c.rims[a][1][:4], next.rims[a][0][:4]
	return max(slices.Max(before), slices.Max(after)) - min(slices.Min(before), slices.Min(after)) - min(c.noise[a], next.noise[a])
}

// ground is how a cell looks apart from its glyph.
type ground struct {
	face   raster.Colour
	relief [len(sides)][2]float32 // how much brighter than the face the outer and inner parts of each rim are
}

// height says how much the rim stands out.
func (g *ground) height() (height float32) {
	for _, r := range g.relief {
		height += max(abs(r[0]), abs(r[1])) / float32(len(sides))
	}
	return height
}

// distance compares two grounds, on a scale on which those of one kind of cell are usually less than 1 apart. It leaves
// out the side that differs most, since many skins outline the border between hidden and open cells.
func (g *ground) distance(other *ground) float32 {
	var sum, worst float32
	for i, r := range g.relief {
		d := max(abs(r[0]-other.relief[i][0]), abs(r[1]-other.relief[i][1]))
		sum, worst = sum+d, max(worst, d)
	}
	return max(g.face.Distance(other.face)/14, (sum-worst)/3/(8+0.4*max(g.height(), other.height())), abs(g.tilt()-other.tilt())/24)
}

// tilt says how much brighter the top and left of the rim are than its bottom and right, as they are on a bevel.
func (g *ground) tilt() float32 {
	mean := func(side int) float32 { return (g.relief[side][0] + g.relief[side][1]) / 2 }
	across, down := (mean(0)-mean(1))/2, (mean(2)-mean(3))/2
	if across*down <= 0 {
		return 0
	} else if across < 0 {
		return max(across, down)
	}
	return min(across, down)
}

// isRaised reports whether the ground has a bevel, lit from the top left.
func (g *ground) isRaised() bool { return g.tilt() > 15 && g.relief[0][1] > 0 && g.relief[2][1] > 0 }

// palette is a collection of grounds, without near copies.
type palette []*ground

func (p *palette) add(g *ground) {
	const limit = 64
	isCopy := func(other *ground) bool { return g.distance(other) < 0.35 && abs(g.height()-other.height()) < 8 }
	if len(*p) < limit && !slices.ContainsFunc(*p, isCopy) {
		*p = append(*p, g)
	}
}

// distance returns the distance to the nearest of the grounds. It is large if there is none.
func (p palette) distance(g *ground) float32 {
	nearest := float32(100)
	for _, other := range p {
		nearest = min(nearest, g.distance(other))
	}
	return nearest
}

func abs(x float32) float32 { return max(x, -x) }

func median(values []float32) float32 { return quantile(values, 0.5) }

// quantile returns the value that a share of the others lie below, or 0 if there are none. It reorders them.
func quantile(values []float32, share float32) float32 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(share*float32(len(values)))]
}
