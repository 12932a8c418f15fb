// Package glyph tells what is drawn on one cell of a Minesweeper board, by its shape alone.
//
// [Read] parts the ink from the cell's face, whatever their colours, and scales it to a fixed size. A small neural
// network then gives the chance of each [Class]. The command trainglyphs trains it.
package glyph

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/raster"
)

// Side is the number of samples along each side of a glyph's mask.
const Side = 16

// Glyph is what stands out from the face of a cell.
type Glyph struct {
	Face, Ink raster.Colour
	Contrast  float32              // how far the ink is from the face; 0 if the cell is plainly blank
	Box       image.Rectangle      // where the ink is, in the patch
	Mask      [Side * Side]float32 // how much ink there is, from 0 to 1, at each point of the box, row by row

	area    int     // how many samples are inked
	central int     // how many samples of the centre are inked
	variety float32 // how much the ink's colour varies: a digit has one colour, and most flags have two
	spill   float32 // how much of the window's border is inked, as it is by something that lies across cells
}

// Ink is looked for in the window, which leaves out the cell's outline. A glyph reaches into the centre.
var (
	window = image.Rect(0, 0, raster.PatchSide, raster.PatchSide).Inset(2)
	centre = window.Inset(7)
)

const (
	minContrast = 9    // anything fainter is noise
	inked       = 0.42 // the share of the contrast from which a sample counts as ink
)

// inkMap holds each sample's distance from the face, as a share of the contrast.
type inkMap [raster.PatchSide][raster.PatchSide]float32

// Read finds the glyph in the patch of one cell, and gives the chance that it is of each class. If the cell makes no sense
// by itself, it is tried on the faces that other cells have.
func Read(patch *raster.Patch, otherFaces ...raster.Colour) (g Glyph, chances Chances) {
	ownFaces := Faces(patch)
	for i, face := range append(ownFaces, otherFaces...) {
		next := Extract(patch, face)
		// If neither of its own faces gives a known glyph, the one that surrounds the other is the likelier.
		if c := next.classify(); i == 0 || c[Other]+c[Blank] < chances[Other]/2 || i < len(ownFaces) && chances[Other] > 0.9 && c[Blank] < 0.5 {
			g, chances = next, c
		}
		if chances[Other] < 0.02 {
			break
		}
	}
	return g, chances
}

// Extract finds what stands out from a face of about a given colour.
func Extract(patch *raster.Patch, face raster.Colour) (g Glyph) {
	patch = levelled(patch, face)
	g.Face = meanNear(patch, face.Y)
	var ink inkMap
	central := make([]float32, 0, raster.PatchSide*raster.PatchSide/4)
	for y := centre.Min.Y; y < centre.Max.Y; y++ {
		for x := centre.Min.X; x < centre.Max.X; x++ {
			if d := patch[y][x].Distance(g.Face); d >= minContrast {
				central = append(central, d)
			}
		}
	}
	const specks = 6 // so many samples may be noise
	if len(central) <= specks {
		return g
	}
	slices.Sort(central)
	contrast := central[len(central)-specks]
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			ink[y][x] = patch[y][x].Distance(g.Face) / contrast
		}
	}
	inner := ink.withoutRim()
	points := ink.strokes(inner)
	if len(points) == 0 {
		return g
	}
	g.Contrast, g.area = contrast, len(points)
	g.describe(patch, &ink, points, inner)
	g.fillMask(&ink)
	return g
}

// Faces returns the colours that may be the face of a cell. The first is its commonest colour. But a heavy digit may fill
// most of a cell, so a colour that surrounds the first and also shows through it is a second.
func Faces(patch *raster.Patch) []raster.Colour {
	// The rings of the window, from the outside in, and all that lies within them.
	var outer, inner, middle, all histogram
	for y := window.Min.Y; y < window.Max.Y; y++ {
		for x := window.Min.X; x < window.Max.X; x++ {
			depth, bin := min(x, y, raster.PatchSide-1-x, raster.PatchSide-1-y)-window.Min.X, int(patch[y][x].Y)/binWidth
			switch {
			case depth < 2:
				outer[bin]++
				all[bin] += float32(depth)
			case depth < 5:
				inner[bin]++
				all[bin]++
			default:
				middle[bin]++
				all[bin] += 0.3
			}
		}
	}
	commonest, surround := all.mode(), outer.mode()
	colourOf := func(bin int) raster.Colour { return meanNear(patch, (float32(bin)+0.5)*binWidth) }
	faces := []raster.Colour{colourOf(commonest)}
	if max(commonest-surround, surround-commonest) > 8 && middle.share(surround) > 0.05 && inner.share(commonest) < 0.8 {
		faces = append(faces, colourOf(surround))
	}
	return faces
}

// histogram counts samples by their brightness.
type histogram [256/binWidth + 1]float32

const binWidth = 4

func (h *histogram) near(bin, reach int) (count float32) {
	for _, n := range h[max(0, bin-reach):min(len(h), bin+reach+1)] {
		count += n
	}
	return count
}

func (h *histogram) mode() (mode int) {
	var most float32
	for bin := range h {
		if count := h.near(bin, 1) + 0.2*h[bin]; count > most {
			mode, most = bin, count
		}
	}
	return mode
}

// share returns the share of the samples that are roughly as bright as a bin.
func (h *histogram) share(bin int) float32 { return h.near(bin, 5) / h.near(0, len(h)) }

// meanNear returns the mean colour of the samples that have about a given brightness.
func meanNear(patch *raster.Patch, brightness float32) raster.Colour {
	sum, count := raster.Colour{Y: brightness, Cb: 128, Cr: 128}, float32(1)
	for y := window.Min.Y + 1; y < window.Max.Y-1; y++ {
		for _, c := range patch[y][window.Min.X+1 : window.Max.X-1] {
			if c.Y > brightness-2*binWidth && c.Y < brightness+2*binWidth {
				sum, count = sum.Plus(c, 1), count+1
			}
		}
	}
	return raster.Colour{}.Plus(sum, 1/count)
}

// levelled returns a patch without the even shading that makes one side of a face brighter than the other. The slope is
// measured between points of the face that lie opposite each other.
func levelled(patch *raster.Patch, face raster.Colour) *raster.Patch {
	const last, near = raster.PatchSide - 1, 35
	var rise, run [2]float32
	for i := window.Min.X + 3; i < window.Max.X-3; i += 2 {
		for j := window.Min.X + 3; j < window.Min.X+8; j++ {
			for axis, ends := range [2][2]float32{{patch[i][j].Y, patch[i][last-j].Y}, {patch[j][i].Y, patch[last-j][i].Y}} {
				if max(ends[0], ends[1]) < face.Y+near && min(ends[0], ends[1]) > face.Y-near {
					rise[axis], run[axis] = rise[axis]+ends[1]-ends[0], run[axis]+float32(last-2*j)
				}
			}
		}
	}
	const caution = 50 // keeps a few points from giving a steep slope
	across, down, flat := rise[0]/(run[0]+caution), rise[1]/(run[1]+caution), *patch
	for y := range flat {
		for x := range flat[y] {
			flat[y][x].Y -= across*(float32(x)-last/2.0) + down*(float32(y)-last/2.0)
		}
	}
	return &flat
}

// withoutRim shrinks the window past any line that runs along one of its sides, such as a bevel.
func (ink *inkMap) withoutRim() image.Rectangle {
	const deepest = 4
	r := window
	// isLine looks along a row or a column, as dx and dy say, at the part that is clear of rounded corners.
	isLine := func(x, y, dx, dy int) bool {
		const first, length = 4, raster.PatchSide - 8
		count := 0
		for i := first; i < first+length; i++ {
			if ink[y+i*dy][x+i*dx] >= inked {
				count++
			}
		}
		return count >= length-2
	}
	for depth := range deepest {
		near, far := window.Min.X+depth, window.Max.X-1-depth
		// A line that does not reach the border is part of a large digit.
		if near <= r.Min.X+1 && isLine(near, 0, 0, 1) {
			r.Min.X = near + 1
		}
		if far >= r.Max.X-2 && isLine(far, 0, 0, 1) {
			r.Max.X = far
		}
		if near <= r.Min.Y+1 && isLine(0, near, 1, 0) {
			r.Min.Y = near + 1
		}
		if far >= r.Max.Y-2 && isLine(0, far, 1, 0) {
			r.Max.Y = far
		}
	}
	return r
}

// strokes returns the inked points that belong to the glyph. It takes each connected piece of ink in turn, and rubs out
// those that come in from the border without reaching the centre, such as the corners of a rounded tile.
func (ink *inkMap) strokes(inner image.Rectangle) []image.Point {
	var seen [raster.PatchSide][raster.PatchSide]bool
	points := make([]image.Point, 0, 256)
	visit := func(p image.Point) {
		if p.In(inner) && !seen[p.Y][p.X] && ink[p.Y][p.X] >= inked {
			seen[p.Y][p.X] = true
			points = append(points, p)
		}
	}
	clear := inner.Inset(1)
	for y := inner.Min.Y; y < inner.Max.Y; y++ {
		for x := inner.Min.X; x < inner.Max.X; x++ {
			first, isCentral, touchesBorder := len(points), false, false
			visit(image.Pt(x, y))
			for i := first; i < len(points); i++ {
				p := points[i]
				isCentral, touchesBorder = isCentral || p.In(centre), touchesBorder || !p.In(clear)
				for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
					visit(p.Add(step))
				}
			}
			if !isCentral && (touchesBorder || len(points)-first < 5) {
				for _, p := range points[first:] {
					ink[p.Y][p.X] = 0
				}
				points = points[:first]
			}
		}
	}
	return points
}

// describe sets all that is known of the ink but its mask.
func (g *Glyph) describe(patch *raster.Patch, ink *inkMap, points []image.Point, inner image.Rectangle) {
	var sum raster.Colour
	var weight float32
	clear := inner.Inset(1)
	for _, p := range points {
		g.Box = g.Box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
		w := ink[p.Y][p.X] * ink[p.Y][p.X] * ink[p.Y][p.X] // the middle of a stroke shows its colour best
		sum, weight = sum.Plus(patch[p.Y][p.X], w), weight+w
		if p.In(centre) {
			g.central++
		}
		if !p.In(clear) {
			g.spill += 1.0 / raster.PatchSide
		}
	}
	g.Ink = raster.Colour{}.Plus(sum, 1/weight)
	// Ink of one colour only ever blends with the face. Variety is the distance from such a blend.
	strength := max(1, g.Ink.Distance(g.Face))
	for _, p := range points {
		share := ink[p.Y][p.X] * g.Contrast / strength
		blend := g.Face.Plus(g.Ink, share).Plus(g.Face, -share)
		g.variety += patch[p.Y][p.X].Distance(blend) / g.Contrast / float32(len(points))
	}
}

// fillMask stretches the box over the mask. A narrow glyph keeps some of its narrowness, which is what marks a 1.
func (g *Glyph) fillMask(ink *inkMap) {
	height := max(float32(g.Box.Dy()), 0.6*float32(g.Box.Dx())) + 1
	width := max(float32(g.Box.Dx())+1, 0.65*height)
	left, top := (float32(g.Box.Min.X+g.Box.Max.X)-width)/2, (float32(g.Box.Min.Y+g.Box.Max.Y)-height)/2
	for i := range g.Mask {
		x := max(0, min(raster.PatchSide-1.001, left+(float32(i%Side)+0.5)*width/Side-0.5))
		y := max(0, min(raster.PatchSide-1.001, top+(float32(i/Side)+0.5)*height/Side-0.5))
		column, row := int(x), int(y)
		right, down := x-float32(column), y-float32(row)
		upper := ink[row][column]*(1-right) + ink[row][column+1]*right
		lower := ink[row+1][column]*(1-right) + ink[row+1][column+1]*right
		const faint = 0.2
		g.Mask[i] = max(0, min(1, (upper*(1-down)+lower*down-faint)/(1-faint)))
	}
}

// IsTile reports whether the ink is a large, solid square. That is a cell's face, whose bevel was taken for the face.
func (g *Glyph) IsTile() bool {
	const minSide = 19
	return min(g.Box.Dx(), g.Box.Dy()) >= minSide && g.central == centre.Dx()*centre.Dy() && 10*g.area >= 9*g.Box.Dx()*g.Box.Dy()
}

// IsSlight reports whether the ink leaves most of the cell's centre bare, as a pointer does.
func (g *Glyph) IsSlight() bool { return g.central < centre.Dx()*centre.Dy()/3 }

// IsStray reports whether the ink is only a thin line of one colour that comes in from outside the cell, as when a
// player has drawn a ring or an arrow on the picture.
func (g *Glyph) IsStray() bool {
	return g.spill > 0 && g.variety < 0.3 && g.IsSlight()
}

// Inputs is the number of values that the network is given: the mask, and then a few measurements.
const Inputs = Side*Side + 8

// Input returns what the network is given of a glyph that has some contrast.
func (g *Glyph) Input() (in [Inputs]float32) {
	const half = raster.PatchSide / 2
	offCentre := func(low, high int) float32 { return float32(math.Abs(float64(low+high)/2-half)) / 4 }
	copy(in[copy(in[:], g.Mask[:]):], []float32{
		float32(g.Box.Dx()) / half, float32(g.Box.Dy()) / half, float32(g.Box.Dx()) / float32(g.Box.Dy()+2),
		offCentre(g.Box.Min.X, g.Box.Max.X), offCentre(g.Box.Min.Y, g.Box.Max.Y),
		30 / g.Contrast, 4 * g.variety, min(2, 2*g.spill),
	})
	return in
}

// Unlikeness compares the shapes of two glyphs. It is 0 for the same shape, and 1 for shapes with no ink in common.
func (g *Glyph) Unlikeness(other *Glyph) float32 {
	var shared, own, others float32
	for i, a := range g.Mask {
		b := other.Mask[i]
		shared, own, others = shared+a*b, own+a*a, others+b*b
	}
	return 1 - shared/float32(math.Sqrt(float64(own*others))+1e-6)
}
