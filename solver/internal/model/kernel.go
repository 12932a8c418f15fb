package model

// addProductPortable adds a vector times a matrix to sums, one row after another.
func addProductPortable(sums, vector, matrix []float32) {
	for i, factor := range vector {
		for j, weight := range matrix[i*len(sums):][:len(sums)] {
			sums[j] += float32(factor * weight)
		}
	}
}

// Dot returns the sum of the products of a's values with b's first ones.
func Dot(a, b []float32) float32 {
	var s0, s1, s2, s3 float32 // four sums, so that no addition waits for the last
	for b = b[:len(a)]; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		s0, s1 = s0+float32(a[0]*b[0]), s1+float32(a[1]*b[1])
		s2, s3 = s2+float32(a[2]*b[2]), s3+float32(a[3]*b[3])
	}
	for i, value := range a {
		s0 += float32(value * b[i])
	}
	return s0 + s1 + (s2 + s3)
}

// gatePortable clears each value whose unit is not above zero.
func gatePortable(values, units []float32) {
	for i, unit := range units[:len(values)] {
		if !(unit > 0) {
			values[i] = 0
		}
	}
}
