package plot

// PercentPoint draws a fraction and its interval as percentages.
func PercentPoint(x, value float64, ci [2]float64) Point {
	return Point{X: x, Y: 100 * value, Low: 100 * ci[0], High: 100 * ci[1]}
}
