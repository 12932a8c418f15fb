package screenshot

import (
	"math"
	"strings"

	"github.com/sapper/sapper/engine"
)

// symbol is something that a cell may show.
type symbol struct {
	square      engine.Square
	raised      bool // it is drawn on a raised cell
	lost        bool // it is drawn only once the game is lost
	classicOnly bool // Tatham's Mines has no such symbol, but a flag much like it

	inks   []colour
	shapes []shape
}

var (
	black   = rgb(0, 0, 0)
	red     = rgb(255, 0, 0)
	darkRed = rgb(128, 0, 0)
)

// symbols gives each symbol's colours and rough shapes. Programs agree closely on the colours and only loosely on
// the shapes, so most symbols are drawn here in a square style and a round one.
var symbols = []symbol{
	{square: 1, inks: []colour{rgb(0, 0, 255)}, shapes: shapes(`
		..##..  ####..  ..##
		.###..  ####..  ####
		####..  ..##..  ####
		..##..  ..##..  ..##
		..##..  ..##..  ..##
		..##..  ..##..  ..##
		######  ..##..  ..##
		######  ######  ..##`)},
	{square: 2, inks: []colour{rgb(0, 128, 0)}, shapes: shapes(`
		#######.  #####.
		########  #..###
		##...###  ....##
		....####  ...###
		..####..  ..###.
		####....  .###..
		########  ###...
		########  ######`)},
	{square: 3, inks: []colour{red}, shapes: shapes(`
		#######.  #####.
		########  ...###
		.....###  ....##
		..#####.  .####.
		..#####.  ...###
		.....###  ....##
		########  #..###
		#######.  #####.`)},
	{square: 4, inks: []colour{rgb(0, 0, 128)}, shapes: shapes(`
		..##.##.  ...###.  ....###.
		.###.##.  ..####.  ...####.
		.##..##.  ..####.  ..##.##.
		########  .##.##.  .##..##.
		########  ##..##.  ##...##.
		.....##.  #######  ########
		.....##.  ....##.  ########
		.....##.  ....##.  .....##.`)},
	{square: 5, inks: []colour{darkRed}, shapes: shapes(`
		########  ######
		########  ##....
		###.....  ##....
		#######.  #####.
		########  ...###
		.....###  ....##
		########  #..###
		#######.  #####.`)},
	{square: 6, inks: []colour{rgb(0, 128, 128)}, shapes: shapes(`
		.######.  ..####.
		#######.  .##....
		###.....  ##.....
		#######.  ######.
		########  ###.###
		###..###  ##...##
		########  ###.###
		.######.  .#####.`)},
	{square: 7, inks: []colour{black, rgb(128, 0, 128)}, shapes: shapes(`
		########  ######
		########  ....##
		.....###  ...###
		.....###  ...##.
		....###.  ..###.
		....###.  ..##..
		...###..  .###..
		...###..  .##...`)},
	{square: 8, inks: []colour{rgb(128, 128, 128)}, shapes: shapes(`
		.######.  .#####.
		########  ##...##
		##....##  ##...##
		.######.  .#####.
		.######.  ###.###
		##....##  ##...##
		########  ###.###
		.######.  .#####.`)},
	{square: engine.Flagged, raised: true, inks: []colour{rgb(105, 0, 0)}, shapes: shapes(`
		...##...  ....#...  ...##...
		.####...  ..###...  .####...
		#####...  #####...  ..###...
		.####...  ..###...  ....#...
		....#...  ....#...  ....#...
		....#...  ....#...  ..####..
		..####..  ...###..  ########
		########  .#######  ########`)},
	// A question mark.
	{square: engine.Hidden, raised: true, inks: []colour{black}, shapes: shapes(`
		.####.
		##..##
		##..##
		...##.
		..##..
		......
		..##..
		..##..`)},
	// A mine, which may be crossed out in red to show a wrong flag.
	{square: engine.Hidden, lost: true, inks: []colour{black, rgb(100, 0, 0)}, shapes: shapes(`
		....#....  #...#...#
		..#####..  .#######.
		.#######.  .#######.
		.##.####.  .##.####.
		#########  #########
		.#######.  .#######.
		.#######.  .#######.
		..#####..  .#######.
		....#....  #...#...#`)},
	// A wrong flag under a red cross, which is as red as a 3 but has black in it.
	{square: engine.Hidden, raised: true, lost: true, classicOnly: true, inks: []colour{{grey: 20, blue: red.blue, red: red.red}}, shapes: shapes(`
		##........##
		.##......##.
		..####..##..
		..########..
		....####....
		.....##.....
		.....##.....
		....####....
		...######...
		..########..
		############
		############`)},
}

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
