package screenshot

import (
	"cmp"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/raster"
)

// An axis indexes pairs of values, so that one piece of code serves for both columns and rows.
type axis int

const (
	xAxis axis = iota
	yAxis
)

var axes = [...]axis{xAxis, yAxis}

func (a axis) other() axis { return 1 - a }

func extentOf(l *raster.Level) [2]int { return [2]int{l.Width, l.Height} }

// edgesAcross measures the edges that cross a band of a level, which runs along an axis from start. Entry i is for the
// edge between pixels start+i and start+i+1. The step is averaged over the band's width, in which noise cancels out, and
// then levels off towards 1, so that a faint line counts nearly as much as a bold digit.
func edgesAcross(l *raster.Level, a axis, start, bandStart, bandEnd int, edges []float32) {
	const halfway = 5 // the step in brightness that counts as half an edge
	stride := [2]int{1, l.Width}
	along, across := stride[a], stride[a.other()]
	sum := func(i int) (total int) {
		for at, end := i*along+bandStart*across, i*along+bandEnd*across; at < end; at += across {
			total += int(l.Y[at])
		}
		return total
	}
	before, half := sum(start), float32(halfway*(bandEnd-bandStart))
	for i := range edges {
		after := sum(start + i + 1)
		step := float32(max(after-before, before-after))
		edges[i], before = step/(step+half), after
	}
}

// seed is a place where the picture repeats itself both across and down, so that a board may be there.
type seed struct {
	centre, pitch [2]float64 // in the picture's pixels
	reach         float64    // how far from the centre the repetition was seen
	score         float64
}

// Each level of the pyramid is searched for one octave of pitches, in windows of three blocks by three.
const (
	minPitch, maxLag = 10, 46
	block, band      = 48, 8
)

// correlation holds, for each axis and each lag in pixels, how well the edges match those that lie so much further on.
type correlation [2][maxLag + 2]float32

// findSeeds returns the most promising seeds, the best first.
func findSeeds(p raster.Pyramid, limit int) []seed {
	var all []seed
	for i, l := range p {
		minLag := maxLag/2 - 1
		if i == 0 {
			minLag = minPitch
		}
		all = append(all, seedsOf(l, minLag)...)
	}
	byScore := func(a, b seed) int { return cmp.Compare(b.score, a.score) }
	slices.SortStableFunc(all, byScore)

	// A board repeats at every multiple of its pitch, and in many windows. So that no one pitch takes all the places, a
	// seed is marked down for each better one of the same pitch.
	const samePitchFactor, maxOfAPitch = 0.75, 8
	var kept []seed
	byPitch := map[int][]seed{}
	for _, s := range all {
		key := int(math.Log(s.pitch[xAxis]*s.pitch[yAxis]) / 0.12)
		rivals := byPitch[key]
		if len(rivals) < maxOfAPitch && !slices.ContainsFunc(rivals, s.isNear) {
			byPitch[key] = append(rivals, s)
			s.score *= math.Pow(samePitchFactor, float64(len(rivals)))
			kept = append(kept, s)
		}
	}
	slices.SortStableFunc(kept, byScore)
	return kept[:min(len(kept), limit)]
}

func (s seed) isNear(other seed) bool {
	return max(math.Abs(s.centre[xAxis]-other.centre[xAxis]), math.Abs(s.centre[yAxis]-other.centre[yAxis])) < s.reach
}

func seedsOf(l *raster.Level, minLag int) (seeds []seed) {
	extent := extentOf(l)
	columns, rows := (l.Width+block-1)/block, (l.Height+block-1)/block
	blocks := make([]correlation, columns*rows)
	for _, a := range axes {
		edges, peaks := make([]float32, extent[a]-1), make([]float32, extent[a]-1)
		stride := [2]int{1, columns}
		for start := 0; start+band <= extent[a.other()]; start += band {
			edgesAcross(l, a, 0, start, start+band, edges)
			sharpen(peaks, edges)
			for first := 0; first < len(peaks); first += block {
				correlate(&blocks[first/block*stride[a]+start/block*stride[a.other()]][a], peaks[first:], minLag)
			}
		}
	}
	for i := range blocks {
		var window correlation
		var members []int
		for p := range spanAround(place{i % columns, i / columns}, 1).all() {
			if (span{{0, columns}, {0, rows}}).contains(p) {
				members = append(members, p[yAxis]*columns+p[xAxis])
				window.add(&blocks[members[len(members)-1]])
			}
		}
		for _, s := range window.peaks(minLag) {
			// A window that only just reaches a board scores well too, so its seed goes where the match is.
			var total float64
			for _, m := range members {
				weight := float64(max(0, blocks[m][xAxis][int(s.pitch[xAxis])]) + max(0, blocks[m][yAxis][int(s.pitch[yAxis])]))
				s.centre[xAxis] += weight * (float64(m%columns) + 0.5) * block
				s.centre[yAxis] += weight * (float64(m/columns) + 0.5) * block
				total += weight
			}
			for _, a := range axes {
				s.centre[a], s.pitch[a] = (s.centre[a]/total+s.pitch[a]/4)*l.Scale, s.pitch[a]*l.Scale
			}
			s.reach = 1.5 * block * l.Scale
			seeds = append(seeds, s)
		}
	}
	return seeds
}

// sharpen takes the local mean from the edges, so that a busy area does not match itself at every lag. It also blurs
// them by a pixel, so that they match at a pitch that is not whole.
func sharpen(peaks, edges []float32) {
	const radius = 8
	at := func(i int) float32 { return edges[max(0, min(i, len(edges)-1))] }
	var sum float32
	for i := -radius; i < radius && len(edges) > 0; i++ {
		sum += at(i)
	}
	for i := range edges {
		sum += at(i + radius)
		peaks[i] = (at(i-1)+2*edges[i]+at(i+1))/4 - sum/(2*radius+1)
		sum -= at(i - radius)
	}
}

// correlate adds the products of the first block of the peaks with themselves, at lag 0 and around the lags searched.
func correlate(sums *[maxLag + 2]float32, peaks []float32, minLag int) {
	for i, own := range peaks[:min(block, len(peaks))] {
		if sums[0] += own * own; own < 0.03 && own > -0.03 {
			continue // most of a picture is flat
		}
		for lag := minLag - 1; lag < min(len(sums), len(peaks)-i); lag++ {
			sums[lag] += own * peaks[i+lag]
		}
	}
}

func (c *correlation) add(other *correlation) {
	for a := range c {
		for lag := range c[a] {
			c[a][lag] += other[a][lag]
		}
	}
}

// peaks returns the pairs of lags at which a window matches itself. Cells are square, or nearly so.
func (c *correlation) peaks(minLag int) (found []seed) {
	const noise, minScore = 3, 0.1
	height := func(a axis, lag int) float64 {
		if c[a][lag] < c[a][lag-1] || c[a][lag] <= c[a][lag+1] {
			return 0
		}
		return max(0, float64(c[a][lag]/(c[a][0]+noise)))
	}
	for across := minLag; across <= maxLag; across++ {
		var best seed
		for down := max(minLag, across-across/4); down <= min(maxLag, across+across/3); down++ {
			score := math.Sqrt(height(xAxis, across) * height(yAxis, down))
			if apart := max(across-down, down-across); apart > 1 {
				score *= 0.8 - float64(apart)/float64(across)
			}
			if score > best.score {
				best = seed{pitch: [2]float64{float64(across), float64(down)}, score: score}
			}
		}
		if best.score >= minScore {
			found = append(found, best)
		}
	}
	return found
}
