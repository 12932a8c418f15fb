package screenshot

import (
	"math"
	"math/cmplx"

	"github.com/sapper/sapper/internal/raster"
)

// ruler places the lines between cells along one axis, in the picture's pixels. Cell n lies between lines n and n+1.
type ruler struct{ origin, pitch float64 }

func (r ruler) line(n float64) float64 { return r.origin + n*r.pitch }

// cellAt is the inverse of line.
func (r ruler) cellAt(pixel float64) float64 { return (pixel - r.origin) / r.pitch }

// area is a rectangle of the picture: for each axis, where it starts and ends.
type area [2][2]float64

// on returns the pixels of a level that the area covers.
func (ar area) on(l *raster.Level) (pixels [2][2]int) {
	for a, ends := range ar {
		for end, at := range ends {
			pixels[a][end] = max(0, min(extentOf(l)[a], int(math.Round(at/l.Scale))))
		}
	}
	return pixels
}

// profile is the strength of the edges at each place along one axis of an area. Long, straight edges count most.
type profile struct {
	strength     []float64
	first, scale float64 // entry i is for the pixel position first + i*scale
}

func profileOf(p raster.Pyramid, a axis, within area, pitch float64) profile {
	l := p.LevelFor(pitch)
	pixels := within.on(l)
	start, top, bottom := pixels[a][0], pixels[a.other()][0], pixels[a.other()][1]
	edges := make([]float32, max(0, pixels[a][1]-start-1))
	pr := profile{make([]float64, len(edges)), float64(start+1) * l.Scale, l.Scale}
	for width := max(1, int(pitch/l.Scale/2)); top+width <= bottom && len(edges) > 0; top += width {
		edgesAcross(l, a, start, top, top+width, edges)
		for i, edge := range edges {
			pr.strength[i] += float64(edge * edge)
		}
	}
	return pr
}

// pitchNear returns the pitch, within a share of a guess, at which the profile repeats most strongly. That is the one
// with the most power in its first few harmonics.
func (pr profile) pitchNear(guess, tolerance float64) (best float64) {
	const steps, harmonics = 20, 6
	var mean float64
	for _, s := range pr.strength {
		mean += s / float64(len(pr.strength))
	}
	best, most := guess, 0.0
	for step := -steps; step <= steps; step++ {
		pitch := guess * (1 + tolerance*float64(step)/steps)
		var sums [harmonics]complex128
		turn, wave := cmplx.Rect(1, 2*math.Pi*pr.scale/pitch), complex(1, 0)
		for _, s := range pr.strength {
			term := complex(s-mean, 0)
			for h := range sums {
				term *= wave
				sums[h] += term
			}
			wave *= turn
		}
		var power float64
		for _, sum := range sums[:min(harmonics, int(guess/pr.scale/2.2))] {
			power += real(sum)*real(sum) + imag(sum)*imag(sum)
		}
		if power > most {
			best, most = pitch, power
		}
	}
	return best
}

// around sums the edges that lie near a ruler's lines, with the nearest counting most, and gives their mean offset from
// the lines in cells.
func (pr profile) around(r ruler) (total, offset float64) {
	const reach = 0.22
	for i, s := range pr.strength {
		at := r.cellAt(pr.first + float64(i)*pr.scale)
		away := at - math.Round(at)
		weight := s * max(0, min(1, 3*(1-math.Abs(away)/reach)))
		total, offset = total+weight*(1-math.Abs(away)/reach), offset+weight*away
	}
	return total, offset / (total + 1e-9)
}

// strongest returns the ruler of a pitch whose lines lie on the most edges. Its origin is near a given pixel.
func (pr profile) strongest(pitch, near float64) (best ruler) {
	const steps = 16
	most := -1.0
	for step := range steps {
		r := ruler{near + pitch*(float64(step)/steps-0.5), pitch}
		if total, _ := pr.around(r); total > most {
			best, most = r, total
		}
	}
	return best
}

// busiestPlace returns the pixel along an axis, give or take whole pitches, at which an area is busiest the other way.
// That is the middle of a cell: glyphs stand there, and the lines that cross the axis add nothing.
func busiestPlace(p raster.Pyramid, a axis, within area, pitch float64) float64 {
	l := p.LevelFor(pitch)
	pixels, stride := within.on(l), [2]int{1, l.Width}
	var weighted, even complex128
	var total float64
	for i := pixels[a][0]; i < pixels[a][1]; i++ {
		busy := 0
		for j := pixels[a.other()][0] + 1; j < pixels[a.other()][1]; j++ {
			at := i*stride[a] + j*stride[a.other()]
			step := int(l.Y[at]) - int(l.Y[at-stride[a.other()]])
			busy += max(step, -step)
		}
		wave := cmplx.Rect(1, 2*math.Pi*(float64(i)+0.5)*l.Scale/pitch)
		weighted, even, total = weighted+complex(float64(busy), 0)*wave, even+wave, total+float64(busy)
	}
	mean := total / float64(max(1, pixels[a][1]-pixels[a][0]))
	return cmplx.Phase(weighted-complex(mean, 0)*even) / (2 * math.Pi) * pitch
}

// centred moves a ruler's lines to the middle of the edges around them. Between two cells there may be one edge, or the
// two of a line or a gap, or the three of two bevels.
func (pr profile) centred(r ruler) ruler {
	for range 4 {
		_, offset := pr.around(r)
		r.origin += max(-0.05, min(0.05, offset/2)) * r.pitch
	}
	return r
}
