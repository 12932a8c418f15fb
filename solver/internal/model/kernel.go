package model

// addProductPortable adds a vector times a matrix to sums, one row after another. About half of a network's inputs and
// units are zero, so it skips their rows.
func addProductPortable(sums, vector, matrix []float32) {
	for i, factor := range vector {
		if factor == 0 {
			continue
		}
		for j, weight := range matrix[i*len(sums):][:len(sums)] {
			sums[j] += float32(factor * weight)
		}
	}
}

// Dot returns the sum of the products of a's values with b's first ones.
func Dot(a, b []float32) float32 {
	var sums [4]float32
	dotOfFours(a, b[:len(a)], &sums)
	for i := len(a) &^ 3; i < len(a); i++ {
		sums[0] += float32(a[i] * b[i])
	}
	return sums[0] + sums[1] + (sums[2] + sums[3])
}

// dotOfFoursPortable adds up the products in four sums, which take turns. It leaves out a last group of fewer than four.
func dotOfFoursPortable(a, b []float32, sums *[4]float32) {
	var s0, s1, s2, s3 float32
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		s0, s1 = s0+float32(a[0]*b[0]), s1+float32(a[1]*b[1])
		s2, s3 = s2+float32(a[2]*b[2]), s3+float32(a[3]*b[3])
	}
	*sums = [4]float32{s0, s1, s2, s3}
}

// gatePortable clears each value whose unit is not above zero.
func gatePortable(values, units []float32) {
	for i, unit := range units[:len(values)] {
		if !(unit > 0) {
			values[i] = 0
		}
	}
}
