package odds

import (
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
)

// refinement says which of the estimates passed Refine's checks.
type refinement struct {
	reliable []bool // for each entry of Odds.risks; nil if none did
	counted  bool
	power    float64 // the decimal logarithm of the number of layouts, if counted
}

// RefineWork is the work that suits Refine, which takes a few seconds.
const RefineWork = 400_000_000

// Refine replaces the quick estimates of Solve by better ones, estimates the number of layouts, and checks both. It
// does about the given work, counted as Work counts it, and gives up once stop returns true. Cells may have been
// settled since Solve. Exact odds are left alone.
func (o *Odds) Refine(work int, stop func() bool) {
	if o.Exact || !o.AnyRelaxed() && o.refineTilt() {
		return
	}
	s := sampler{
		board: o.board, cells: o.board.AppendUnknown(nil), stream: random.Stream(o.board.Hash()),
		period: longestPeriod, work: work, stop: stop,
	}
	s.odds.Limit = min(o.limit(), DefaultLimit)
	if chains := s.estimateRisks(o); chains != nil {
		s.work = work
		o.refined.power, o.refined.counted = s.estimateCount(chains)
	}
}

// Reliable reports whether the risk of an unknown cell is fit to show: it is exact or proved, or Refine found good reason to
// think it within five points.
func (o *Odds) Reliable(c int) bool {
	if risk := o.Risk(c); o.Exact || risk == 0 || risk == 1 {
		return true
	}
	// The correction for the xp rule comes from quick estimates, so in a tangle only a small one can be trusted.
	const smallShift = 0.01
	if o.moved.weighed && o.IsRelaxed(c) && math.Abs(o.moved.shifts[c]) > smallShift {
		return false
	}
	return o.refined.reliable != nil && o.refined.reliable[o.placed[c]]
}

// EstimatedLayouts returns the decimal logarithm of the number of layouts, if Refine found good reason to think it
// within 1.
func (o *Odds) EstimatedLayouts() (power float64, reliable bool) {
	return o.refined.power, o.refined.counted
}

// refineTilt serves a position whose components were all swept, so that only the mine total was too costly to heed.
// It finds the tilt at which the expected total is the true one, by Newton's method. Under that tilt the total is a
// sum of many small parts, and so follows a bell curve. If the curve is wide, one cell says next to nothing about the
// total, and so the total says next to nothing more about the cell. The result is whether that is so.
func (o *Odds) refineTilt() bool {
	const rounds, nudge, leastVariance = 16, 0.01, 10
	mines := float64(o.board.Mines)
	for _, c := range o.cells {
		if o.board.Tiles[c].IsMine() { // it was settled after the sweep, so the graph still counts it
			mines++
		}
	}
	weigh := func(tilt float64) (frontier Count) {
		o.InteriorRisk = unsure(tilt / (1 + tilt))
		o.risks[0] = o.InteriorRisk
		return o.weighTilted(o.boxes, tilt)
	}
	tilt := o.InteriorRisk / (1 - o.InteriorRisk)
	for range rounds {
		weigh(tilt * math.Exp(nudge))
		nudged := o.expectedMines()
		frontier := weigh(tilt)
		// The variance of the total is the rate at which its mean grows with the logarithm of the tilt.
		missing, variance := mines-o.expectedMines(), (nudged-o.expectedMines())/nudge
		if !(variance >= leastVariance) {
			return false
		}
		if math.Abs(missing) < 0.01 {
			all := frontier.Log10() + float64(o.Interior)*math.Log10(1+tilt)
			peak := -math.Log10(2*math.Pi*variance) / 2 // the share of that weight that has just the true total
			o.refined = refinement{slices.Repeat([]bool{true}, len(o.risks)), true, all + peak - mines*math.Log10(tilt)}
			return true
		}
		tilt *= math.Exp(min(1, max(-1, missing/variance)))
	}
	return false
}

// The sampler runs several chains from unrelated starts, and takes their disagreement as the measure of its error.
const (
	chainCount = 8
	warmUp     = 8  // the steps that a chain takes before any counts, to forget its start
	leastSteps = 32 // of each chain, for their agreement to mean anything
	// Sampling ends early once every standard error is below aimedError. A risk is shown if its own is below
	// toleratedError, which is a quarter of the five points that a shown risk should be within.
	aimedError, toleratedError = 0.007, 0.0125
)

// chain is one walk among the layouts, and what it has seen.
type chain struct {
	mined        []bool
	sums, depths []float64 // for each entry of Odds.risks: its risks, weighted by depth, and those weights
}

// estimateRisks samples the risks of o. It returns the chains, or nil if they could not go far enough to be judged.
func (s *sampler) estimateRisks(o *Odds) []chain {
	if s.work/(chainCount*(warmUp+leastSteps)) < workPerCell*len(s.cells) {
		return nil
	}
	chains := make([]chain, chainCount)
	for i := range chains {
		chains[i] = chain{s.start(), make([]float64, len(o.risks)), make([]float64, len(o.risks))}
		if chains[i].mined == nil {
			return nil
		}
	}
	steps, affordable := -warmUp, s.work/(2*leastSteps)
	for !s.exhausted() {
		before := s.work
		for i := range chains {
			if steps < 0 {
				s.step(&chains[i], nil)
			} else {
				s.step(&chains[i], o.placed)
			}
		}
		if steps < 0 && before-s.work > affordable {
			s.period = max(shortestPeriod, s.period-1)
		}
		steps++
		if steps > leastSteps && steps%leastSteps == 0 && agreeClosely(chains) {
			break
		}
	}
	if steps < leastSteps {
		return nil
	}
	o.refined.reliable = make([]bool, len(o.risks))
	for i, quick := range o.risks {
		risk, standardError := pool(chains, i)
		if quick > 0 && quick < 1 && !math.IsNaN(risk) {
			// A cell that was never seen to change is not thereby proved, nor known to a thousandth.
			const leastRisk = 0.001
			o.risks[i], o.refined.reliable[i] = min(1-leastRisk, max(leastRisk, risk)), standardError < toleratedError
		}
	}
	o.InteriorRisk = o.risks[0]
	return chains
}

// step moves a chain on. Unless entries is nil, it adds each cell to the entry that this gives for it. What it adds is
// not the layout drawn but the cell's exact risk given the walls, which has the same mean and far less noise. A cell
// deep in a room owes least to the walls, so it counts for most.
func (s *sampler) step(ch *chain, entries []int32) {
	w := s.randomWalls()
	if !s.solveGiven(ch.mined, w.holds, 0) {
		return
	}
	if entries != nil {
		for _, c := range s.cells {
			depth := float64(w.depth(s.board.Cell(int(c))))
			ch.sums[entries[c]] += float64(depth * s.odds.RiskOn(&s.walled, int(c)))
			ch.depths[entries[c]] += depth
		}
	}
	s.odds.DrawLayout(ch.mined, &s.stream)
}

// pool returns the mean of the chains' estimates of one risk, and its standard error. Both are NaN for a box whose
// cells have all been settled.
func pool(chains []chain, i int) (risk, standardError float64) {
	var risks [chainCount]float64
	for k := range chains {
		risks[k] = chains[k].sums[i] / chains[k].depths[i]
	}
	return meanAndError(risks[:])
}

func agreeClosely(chains []chain) bool {
	for i := range chains[0].sums {
		if _, standardError := pool(chains, i); standardError > aimedError {
			return false
		}
	}
	return true
}

func meanAndError(values []float64) (mean, standardError float64) {
	n, squares := float64(len(values)), 0.0
	for _, value := range values {
		mean += value / n
	}
	for _, value := range values {
		squares += float64((value - mean) * (value - mean))
	}
	return mean, math.Sqrt(squares / (n - 1) / n)
}

// estimateCount returns the decimal logarithm of the number of layouts. It measures the chains' layouts in turn, with
// two reaches. Too short a reach gives too low a count, so the result is reliable if the longer one changed little, and
// the layouts agree. While they do not and work is left, it moves the chains on and measures more.
func (s *sampler) estimateCount(chains []chain) (power float64, reliable bool) {
	const shortReach, longReach, leastLayouts, mostLayouts = 8, 10, 4, 8 * chainCount
	var short, long []float64
	for i := 0; i < mostLayouts && !(reliable && i%chainCount == 0); i++ {
		ch := &chains[i%chainCount]
		for range warmUp {
			s.step(ch, nil)
		}
		byShort, byLong := s.surprise(ch.mined, shortReach), s.surprise(ch.mined, longReach)
		if math.IsNaN(byShort + byLong) {
			break
		}
		short, long = append(short, byShort), append(long, byLong)
		lower, _ := meanAndError(short)
		mean, standardError := meanAndError(long)
		power, reliable = mean, len(long) >= leastLayouts && math.Abs(mean-lower)+3*standardError < 1
	}
	return power, reliable
}

// surprise returns minus the decimal logarithm of one layout's chance, or NaN if that takes too much work. As all
// layouts are equally likely, that is the logarithm of their number.
//
// The chance of the layout is the product, over bands of two rows, of the chance of each band given those above. Each
// factor is the ratio of two counts: with the band fixed, and with it free. To make those countable, the rows more
// than some reach below the band are cut up by walls, which are too far off to matter much. A wide board is turned on
// its side, to keep the bands short.
func (s *sampler) surprise(mined []bool, reach int) (power float64) {
	const band, farPeriod = 2, 8
	size := s.board.Size
	fixedAbove := func(row, farRow int) func(engine.Cell) bool {
		return func(c engine.Cell) bool {
			if size.Width > size.Height {
				c.X, c.Y = c.Y, c.X
			}
			return c.Y < row || c.Y >= farRow && walls{period: farPeriod}.holds(engine.Cell{X: c.X, Y: c.Y - farRow})
		}
	}
	count := func(row, farRow int) float64 {
		if s.exhausted() || !s.solveGiven(mined, fixedAbove(row, farRow), 0) {
			return math.NaN()
		}
		return s.odds.Layouts().Log10()
	}
	for row := 0; row < max(size.Width, size.Height) && !math.IsNaN(power); row += band {
		power += count(row, row+band+reach) - count(row+band, row+band+reach)
	}
	return power
}
