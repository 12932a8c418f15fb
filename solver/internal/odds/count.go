package odds

import (
	"math"
	"math/big"
)

// Count is a number of layouts: a float64 with a far wider range, worth mantissa × 2^(256 × scale). It is zero
// only if the true count is. The mantissa stays within 2^±256, so that a product of two cannot overflow.
type Count struct {
	mantissa float64
	scale    int
}

const (
	scaleBits = 256
	scaleUp   = 0x1p+256
	scaleDown = 0x1p-256
)

func countOf(value float64) Count { return Count{mantissa: value}.normal() }

func (c Count) normal() Count {
	for c.mantissa > scaleUp {
		c = Count{c.mantissa * scaleDown, c.scale + 1}
	}
	for c.mantissa < scaleDown && c.mantissa > 0 {
		c = Count{c.mantissa * scaleUp, c.scale - 1}
	}
	return c
}

func (c Count) times(d Count) Count {
	return Count{float64(c.mantissa * d.mantissa), c.scale + d.scale}.normal()
}

// add leaves the result unnormalised: a sum of fewer than 2^200 terms is still safe to multiply.
func (c *Count) add(d Count) {
	if c.scale == d.scale {
		c.mantissa += d.mantissa
	} else {
		c.addUnaligned(d)
	}
}

func (c *Count) addUnaligned(d Count) {
	if d.IsZero() {
		return
	}
	if c.IsZero() || c.scale < d.scale {
		*c, d = d, *c
	}
	c.mantissa += math.Ldexp(d.mantissa, scaleBits*(d.scale-c.scale))
}

// over returns c/d, which is positive if c is, however small.
func (c Count) over(d Count) float64 {
	ratio := c.mantissa / d.mantissa
	if c.scale != d.scale && !c.IsZero() {
		return max(math.Ldexp(ratio, scaleBits*(c.scale-d.scale)), tiniest)
	}
	return ratio
}

// tiniest stands in for a positive share that is too small for a float64.
const tiniest = 1e-300

// ShareOf returns c divided by a total that is not zero.
func (c Count) ShareOf(total Count) float64 { return c.over(total) }

// IsZero reports whether there are no layouts.
func (c Count) IsZero() bool { return c.mantissa == 0 }

// Float64 returns the count, or +Inf if it is too large.
func (c Count) Float64() float64 { return math.Ldexp(c.mantissa, scaleBits*c.scale) }

// Big returns the count at full range.
func (c Count) Big() *big.Float {
	f := big.NewFloat(c.mantissa)
	return f.SetMantExp(f, scaleBits*c.scale)
}

// Bits returns the count's binary logarithm, to within 0.09.
func (c Count) Bits() float64 {
	fraction, exponent := math.Frexp(c.mantissa)
	return float64(scaleBits*c.scale+exponent-2) + float64(2*fraction)
}

// Log10 returns the count's decimal logarithm. Its last bits may differ between platforms.
func (c Count) Log10() float64 {
	return math.Log10(c.mantissa) + float64(scaleBits*c.scale)*math.Log10(2)
}

// Choose returns the number of ways to choose k of n.
func Choose(n, k int) Count {
	if k < 0 || k > n {
		return Count{}
	}
	if n < len(binomials) {
		return countOf(binomials[n][k])
	}
	ways := countOf(1)
	for i := range min(k, n-k) {
		ways = ways.times(Count{mantissa: float64(n-i) / float64(i+1)})
	}
	return ways
}

var binomials = func() (table [128][128]float64) {
	table[0][0] = 1
	for n := 1; n < len(table); n++ {
		table[n][0] = 1
		for k := 1; k <= n; k++ {
			table[n][k] = table[n-1][k-1] + table[n-1][k]
		}
	}
	return table
}()
