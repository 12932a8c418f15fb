package results

import (
	"math"
	"math/bits"
	"time"

	"github.com/sapper/sapper/internal/random"
)

// Tally adds up games. It holds only integers, so the same games give an equal (==) Tally however they were
// ordered or split. The zero Tally is empty.
type Tally struct {
	games, guesses, inexact uint64
	outcomes                [Forfeited + 1]uint64
	signature               uint64 // a sum of hashes, each tied to its game's index
	adjusted                moments

	refereed, blunders, lostByBlunder uint64

	clicked    uint64  // the games whose clicks are known
	efficiency moments // of those
}

// Add counts one game.
func (t *Tally) Add(g Game) {
	t.games++
	t.outcomes[g.Outcome]++
	t.guesses += uint64(g.Guesses)
	t.inexact += bit(g.Inexact)
	t.refereed += bit(g.Refereed)
	t.blunders += uint64(g.Blunders)
	t.lostByBlunder += bit(g.LostByBlunder)
	t.signature += random.Mix(random.Mix(g.Index+1) + uint64(g.Hash))
	t.adjusted.add(int64(g.Adjusted))
	if clicks := int64(g.Clicks); clicks > 0 {
		t.clicked++
		t.efficiency.add((int64(g.BBBV)*One + clicks/2) / clicks)
	}
}

// Merge counts all the games of another tally.
func (t *Tally) Merge(other Tally) {
	t.games += other.games
	for outcome, games := range other.outcomes {
		t.outcomes[outcome] += games
	}
	t.guesses += other.guesses
	t.inexact += other.inexact
	t.refereed += other.refereed
	t.blunders += other.blunders
	t.lostByBlunder += other.lostByBlunder
	t.signature += other.signature
	t.clicked += other.clicked
	t.adjusted.merge(other.adjusted)
	t.efficiency.merge(other.efficiency)
}

// Games returns the number of games counted.
func (t Tally) Games() uint64 { return t.games }

// Wins returns the number of games won.
func (t Tally) Wins() uint64 { return t.outcomes[Won] }

// adjustedEstimate is the mean adjusted result, with a normal interval. A small sample may lack the rare
// games that carry most of the variance, so the interval is widened as Wilson's is: with no variance at all it
// still reaches z²/(n+z²) to each side.
func (t Tally) adjustedEstimate() Estimate {
	if t.games == 0 {
		return Estimate{CI95: Interval{0, 1}}
	}
	n := float64(t.games)
	mean, variance := t.adjusted.over(n)
	unseen := z95 * z95 / (n + z95*z95)
	margin := math.Sqrt(z95*z95*variance/max(1, n-1) + float64(unseen*unseen))
	rate := clamp(mean)
	return Estimate{mean, Interval{clamp(rate - margin), clamp(rate + margin)}}
}

// meanEfficiency returns the efficiency of the won games, with Student's interval. It returns nil if it is not known for
// all of them, or if they are too few to give an interval.
func (t Tally) meanEfficiency() *Efficiency {
	if t.clicked < 2 || t.clicked != t.Wins() {
		return nil
	}
	n := float64(t.clicked)
	mean, variance := t.efficiency.over(n)
	margin := float64(student95(n-1) * math.Sqrt(variance/(n-1)))
	return &Efficiency{mean, Interval{max(0, mean-margin), mean + margin}}
}

// student95 is the 97.5th percentile of Student's t. Its closed form is taken for one degree of freedom and for two, and
// beyond those the first terms of its expansion about the normal distribution, which are within 1%.
func student95(freedom float64) float64 {
	switch freedom {
	case 1:
		return 12.706
	case 2:
		return 4.303
	}
	return z95 + (2.372+(2.823+2.556/freedom)/freedom)/freedom
}

// moments holds the sum of some values, which are in units of 1/One, and the sum of their squares, which takes 128 bits.
type moments struct {
	sum                     int64
	squaresHigh, squaresLow uint64
}

func (m *moments) add(value int64) { m.merge(moments{sum: value, squaresLow: uint64(value * value)}) }

func (m *moments) merge(other moments) {
	low, carry := bits.Add64(m.squaresLow, other.squaresLow, 0)
	*m = moments{m.sum + other.sum, m.squaresHigh + other.squaresHigh + carry, low}
}

// sums returns the two sums in whole units.
func (m moments) sums() (sum, squares float64) {
	return float64(m.sum) / One, (math.Ldexp(float64(m.squaresHigh), 64) + float64(m.squaresLow)) / One / One
}

// over returns the mean and the variance, if the values are n in all.
func (m moments) over(n float64) (mean, variance float64) {
	sum, squares := m.sums()
	mean = sum / n
	return mean, max(0, squares/n-float64(mean*mean))
}

// Timing is what a run cost. Unlike a [Tally], it differs from one run to the next.
type Timing struct {
	Wall        time.Duration // by the clock; for a run in parts, their sum
	CPU         time.Duration // of the whole process
	Play        time.Duration // the sum of the games' times
	Slowest     time.Duration // the longest of them
	SlowestGame uint64        // and its index
}

// Add counts one game's time.
func (t *Timing) Add(g Game) { t.Merge(Timing{Play: g.Time, Slowest: g.Time, SlowestGame: g.Index}) }

// Merge counts the cost of another part of the run.
func (t *Timing) Merge(other Timing) {
	t.Wall += other.Wall
	t.CPU += other.CPU
	t.Play += other.Play
	if other.Slowest > t.Slowest {
		t.Slowest, t.SlowestGame = other.Slowest, other.SlowestGame
	}
}
