package screenshot

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// Going right or down across the boundary of two cells, the picture always gets brighter once: from a hidden cell's
// shadow or an open cell's outline, to the next cell's highlight or face. In this package an edge is such a rise.

const (
	minRise  = 8   // the least rise in brightness that counts as an edge
	minPitch = 7   // the least distance between edges, in pixels, at which a grid is noticed
	maxPitch = 256 // and the greatest
)

// slack returns how far an edge may be from where even spacing puts it: a pixel for rounding, and the width of an
// open cell's outline.
func slack(pitch float64) float64 { return 1 + pitch/16 }

// seed is a place where a grid may be: evenly spaced vertical edges in one horizontal band of the picture.
type seed struct {
	x, y  float64 // the middle edge, and the middle of the band
	pitch float64 // the distance between edges
	edges int
}

// seeds returns the places where a grid may be, those with the most edges first.
func (p *picture) seeds() []seed {
	const bandHeight, maxSeeds = 16, 5000
	var seeds []seed
	for top := 0; top+bandHeight <= p.size[yAxis]; top += bandHeight {
		edges := p.straightEdges(xAxis, image.Rect(0, top, p.size[xAxis], top+bandHeight), 0.65)
		taken := make([]bool, len(edges))
		for first := range edges {
			if taken[first] {
				continue
			}
			run := longestEvenRun(edges, first)
			if len(run) < minSide+1 {
				continue
			}
			for _, i := range run {
				taken[i] = true
			}
			length := edges[run[len(run)-1]] - edges[first]
			seeds = append(seeds, seed{
				x: float64(edges[run[len(run)/2]]), y: float64(top + bandHeight/2),
				pitch: float64(length) / float64(len(run)-1), edges: len(run),
			})
		}
	}
	slices.SortStableFunc(seeds, func(a, b seed) int { return cmp.Compare(b.edges, a.edges) })
	return seeds[:min(len(seeds), maxSeeds)]
}

// straightEdges lists the positions along an axis at which an edge crosses more than a given share of an area.
func (p *picture) straightEdges(a axis, area image.Rectangle, share float64) (positions []int) {
	area = area.Intersect(p.rgba.Rect)
	low, high := [2]int{area.Min.X, area.Min.Y}, [2]int{area.Max.X, area.Max.Y}
	first, last, from, to := max(low[a], 1), high[a], low[a.other()], high[a.other()]
	step, across := p.stride[a], p.stride[a.other()]
	previousTotal := 0
	for at := first; at < last; at++ {
		count, total := 0, 0
		for i := at*step + from*across; i < at*step+to*across; i += across {
			if rise := int(p.grey[i]) - int(p.grey[i-step]); rise >= minRise/2 {
				count, total = count+1, total+rise
			}
		}
		if float64(count) <= share*float64(to-from) {
			continue
		}
		// Blur spreads an edge over several pixels, and JPEG adds echoes beside it. The strongest stands for all.
		if n := len(positions); n == 0 || at-positions[n-1] > 3 {
			positions, previousTotal = append(positions, at), total
		} else if total > previousTotal {
			positions[n-1], previousTotal = at, total
		}
	}
	return positions
}

// longestEvenRun returns the indexes of the longest run of evenly spaced positions that starts at index first.
func longestEvenRun(positions []int, first int) (longest []int) {
	var run []int
	for second := first + 1; second < len(positions) && positions[second]-positions[first] <= maxPitch; second++ {
		run = append(run[:0], first, second)
		for {
			last := positions[run[len(run)-1]]
			pitch := float64(last-positions[first]) / float64(len(run)-1)
			expected := float64(last) + pitch
			next, _ := slices.BinarySearch(positions, int(math.Ceil(expected-slack(pitch))))
			if pitch < minPitch || next == len(positions) || float64(positions[next]) > expected+slack(pitch) {
				break
			}
			run = append(run, next)
		}
		if len(run) > len(longest) {
			longest = slices.Clone(run)
		}
	}
	return longest
}

// edgeNear finds the steepest rise along an axis within slack of a position, averaged between from and to on the
// other axis. It returns the size of the rise, and its position to a fraction of a pixel. Where blur has merged the
// edge with a steeper one nearby, such as the foot of a flag, the position is the one that was given.
func (p *picture) edgeNear(a axis, position, slack, from, to float64) (rise, at float64) {
	start, end := round(from), max(round(to), round(from)+1)
	brightness := func(along int) float64 {
		line, sum := p.grey[clamp(along, p.size[a])*p.stride[a]:], 0
		for i := start; i < end; i++ {
			sum += int(line[clamp(i, p.size[a.other()])*p.stride[a.other()]])
		}
		return float64(sum) / float64(end-start)
	}
	first, best := round(position-slack), 0.0
	at = position
	b0, b1, b2 := brightness(first-2), brightness(first-1), brightness(first)
	for i := first; i <= round(position+slack); i++ {
		b3 := brightness(i + 1)
		before, here, after := max(b1-b0, 0), b2-b1, max(b3-b2, 0)
		total := before + here + after
		switch {
		case here >= max(before, after):
			rise = max(rise, total)
			// The side of a digit may be steeper than a faint line, so nearness counts as well as steepness.
			found := float64(i) + (after-before)/total
			if score := min(total, 3*minRise) * (slack - math.Abs(found-position)); total >= minRise && score > best {
				best, at = score, found
			}
		case math.Abs(float64(i)-position) <= 1:
			rise = max(rise, here)
		}
		b0, b1, b2 = b1, b2, b3
	}
	return rise, at
}
