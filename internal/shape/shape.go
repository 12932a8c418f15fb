// Package shape describes simple figures by their signed distance, so that they can be drawn smoothly at any size.
package shape

import "math"

// Shape gives the distance from a point to an outline. It is negative inside.
type Shape func(x, y float64) float64

// Disc is a filled circle.
func Disc(centreX, centreY, radius float64) Shape {
	return func(x, y float64) float64 { return length(x-centreX, y-centreY) - radius }
}

// Path is the line that a round pen leaves as it goes through some points, each given as its x and y.
func Path(radius float64, points ...float64) Shape {
	return func(x, y float64) float64 {
		nearest := math.Inf(1)
		for p := points; len(p) >= 4; p = p[2:] {
			x, y, dx, dy := x-p[0], y-p[1], p[2]-p[0], p[3]-p[1]
			along := max(0, min(1, (x*dx+y*dy)/(dx*dx+dy*dy+1e-12)))
			nearest = min(nearest, length(x-along*dx, y-along*dy))
		}
		return nearest - radius
	}
}

// Polygon is the area within some corners, each given as its x and y.
func Polygon(corners ...float64) Shape {
	closed := append(corners[:len(corners):len(corners)], corners[0], corners[1])
	outline := Path(0, closed...)
	return func(x, y float64) float64 {
		distance := outline(x, y)
		for p := closed; len(p) >= 4; p = p[2:] {
			// A point is inside if a ray from it crosses the outline an odd number of times.
			if (p[1] > y) != (p[3] > y) && x < p[0]+(y-p[1])*(p[2]-p[0])/(p[3]-p[1]) {
				distance = -distance
			}
		}
		return distance
	}
}

// Union covers whatever any of the shapes covers.
func Union(shapes ...Shape) Shape {
	return func(x, y float64) float64 {
		nearest := math.Inf(1)
		for _, s := range shapes {
			nearest = min(nearest, s(x, y))
		}
		return nearest
	}
}

// Star is a number of lines that cross at the origin, evenly turned, and reach a given distance from it.
func Star(lines int, reach, radius float64) Shape {
	var rays []Shape
	for i := range lines {
		y, x := math.Sincos(math.Pi * float64(i) / float64(lines))
		rays = append(rays, Path(radius, -reach*x, -reach*y, reach*x, reach*y))
	}
	return Union(rays...)
}

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }
