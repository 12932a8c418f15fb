package screenshot

import (
	"math"
	"strings"
)

// shape is a symbol's ink with its position, width, height and darkness taken out. The dot product of two shapes is
// their correlation, which is 1 if they are the same.
type shape [shapeSide * shapeSide]float64

const shapeSide = 10

// shapes reads drawings that stand side by side, with # for ink.
func shapes(drawings string) (list []shape) {
	rows := strings.Split(strings.TrimSpace(drawings), "\n")
	for i, firstRow := range strings.Fields(rows[0]) {
		// Each character becomes two by two points, which is about as fine as a cell is sampled.
		width := 2 * len(firstRow)
		ink := make([]float64, width*2*len(rows))
		for at := range ink {
			if strings.Fields(rows[at/width/2])[i][at%width/2] == '#' {
				ink[at] = 1
			}
		}
		list = append(list, shapeOf(ink, width))
	}
	return list
}

// shapeOf resamples rows of ink around their centre of mass, out to a fixed number of standard deviations.
func shapeOf(ink []float64, width int) (s shape) {
	var mass, sumX, sumY, sumXX, sumYY float64
	for i, amount := range ink {
		x, y := float64(i%width), float64(i/width)
		mass, sumX, sumY = mass+amount, sumX+amount*x, sumY+amount*y
		sumXX, sumYY = sumXX+amount*x*x, sumYY+amount*y*y
	}
	if mass == 0 {
		return s
	}
	centreX, centreY := sumX/mass, sumY/mass
	const step = 4.0 / shapeSide // in standard deviations
	stepX, stepY := step*math.Sqrt(sumXX/mass-centreX*centreX+0.5), step*math.Sqrt(sumYY/mass-centreY*centreY+0.5)

	var mean, norm float64
	for i := range s {
		x, y := centreX+stepX*(float64(i%shapeSide)-(shapeSide-1)/2.0), centreY+stepY*(float64(i/shapeSide)-(shapeSide-1)/2.0)
		// The nearby points count less with distance, which blurs a sharp drawing as a small picture is blurred.
		const reach = 2
		for v := max(0, int(y)-1); v <= min(int(y)+2, len(ink)/width-1); v++ {
			for u := max(0, int(x)-1); u <= min(int(x)+2, width-1); u++ {
				s[i] += ink[v*width+u] * max(0, reach-math.Abs(float64(u)-x)) * max(0, reach-math.Abs(float64(v)-y))
			}
		}
		mean += s[i] / float64(len(s))
	}
	for i := range s {
		s[i] -= mean
		norm += s[i] * s[i]
	}
	for i := range s {
		s[i] /= math.Sqrt(max(norm, 1e-9))
	}
	return s
}

func (s *shape) correlation(other *shape) (sum float64) {
	for i := range s {
		sum += s[i] * other[i]
	}
	return sum
}
