package rollout

import (
	"cmp"
	"math"
	"slices"

	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/odds"
)

// A race settles a close ranking by rollouts. One rollout is some twenty times as noisy as a model's score is wrong, so
// the scores are not thrown away: each is a prior belief about its cell, which the rollouts correct little by little.
// After each lap, a rival stays in the race only while playing it further is expected to gain more than it costs.
const (
	mostRivals = 6
	lapLayouts = 16

	// The standard deviations of a model's error and of one rollout, as shares of the chance of winning. The model is
	// furthest off late in the game.
	lateUnknowns = 100
	lateError    = 0.02
	earlyError   = 0.008
	noise        = 0.17

	// worthOfARace is the gain, as a share of the chance of winning, that would justify all the rollouts that one race may
	// have. It sets the price of a rollout.
	worthOfARace = 0.025

	shortestRollout   = 0.5
	unknownsPerLength = 200
)

// NewRacer returns a racer whose rollouts rank by a model, which may be nil. One race plays at most so many rollouts.
func NewRacer(m *guess.Model, rollouts int) *Racer {
	r := &Racer{Rollouts: rollouts}
	r.Chooser.Settings = Quick(m)
	return r
}

// Racer chooses among close candidates.
type Racer struct {
	Player
	Rollouts int

	rivals  []rival
	cells   []int
	results []float64
}

// rival is a candidate that is still in the race.
type rival struct {
	candidate *guess.Candidate
	prior     float64 // its score before the race
	sum       float64 // of its results
	belief    float64 // its chance of winning, as a share of the rivals' mean
}

// Race implements guess.Racer. The candidates must be sorted by score, and the odds must be the board's and exact.
func (r *Racer) Race(b *deduce.Board, o *odds.Odds, candidates []guess.Candidate, stop func() bool) {
	r.rivals = r.rivals[:0]
	for i, c := range candidates {
		mirrorsTheLast := i > 0 && candidates[i-1].Score-c.Score < 1e-6
		if len(r.rivals) < mostRivals && c.Score > 0 && !mirrorsTheLast {
			r.rivals = append(r.rivals, rival{candidate: &candidates[i], prior: float64(c.Score)})
		}
	}
	modelError := earlyError
	if b.Unknowns <= lateUnknowns {
		modelError = lateError
	}
	// A rollout takes longer on a larger board, so there it has a higher price.
	length := shortestRollout + float64(b.Unknowns)/unknownsPerLength
	price := worthOfARace * length / float64(r.Rollouts)
	layouts := 0
	for spent := 0.0; len(r.rivals) > 1; layouts += lapLayouts {
		r.dropHopeless(r.updateBeliefs(modelError, layouts), price)
		spent += float64(float64(lapLayouts*len(r.rivals)) * length)
		if len(r.rivals) == 1 || spent > float64(r.Rollouts) || stop != nil && stop() {
			break
		}
		if layouts == 0 {
			r.Begin(b, o)
		}
		r.runLap(layouts)
	}
	if layouts > 0 {
		putFirst(r.rivals[0].candidate, candidates)
	}
}

// putFirst sorts the candidates with the winner of a race first. Those that left the race early, or never joined it, may
// have kept higher scores than the winner ended with, and are put just behind it.
func putFirst(winner *guess.Candidate, candidates []guess.Candidate) {
	for i := range candidates {
		if c := &candidates[i]; c != winner {
			c.Score = min(c.Score, math.Nextafter32(winner.Score, 0))
		}
	}
	slices.SortStableFunc(candidates, guess.ByScore)
}

func (r *Racer) runLap(firstLayout int) {
	r.cells, r.results = r.cells[:0], slices.Grow(r.results[:0], len(r.rivals))[:len(r.rivals)]
	for _, rival := range r.rivals {
		r.cells = append(r.cells, rival.candidate.Cell)
	}
	for layout := range lapLayouts {
		r.Play(firstLayout+layout, r.cells, r.results)
		for i, result := range r.results {
			r.rivals[i].sum += result
		}
	}
}

// updateBeliefs averages each rival's score and its rollouts, weighing each by its precision, and sorts the rivals by
// that. It returns the variance that is left in a belief.
func (r *Racer) updateBeliefs(modelError float64, layouts int) (variance float64) {
	var scores, sums float64
	for _, rival := range r.rivals {
		scores, sums = scores+rival.prior, sums+rival.sum
	}
	modelPrecision, rolloutPrecision := 1/(modelError*modelError), float64(layouts)/(noise*noise)
	n := float64(len(r.rivals))
	for i := range r.rivals {
		rival := &r.rivals[i]
		byModel, byRollouts := rival.prior*n/scores, rival.sum*n/max(sums, 1e-300)
		rival.belief = (float64(byModel*modelPrecision) + float64(byRollouts*rolloutPrecision)) / (modelPrecision + rolloutPrecision)
		if layouts > 0 {
			rival.candidate.Score = float32(rival.belief * scores / n)
		}
	}
	slices.SortStableFunc(r.rivals, func(a, b rival) int { return cmp.Compare(b.belief, a.belief) })
	return 1 / (modelPrecision + rolloutPrecision)
}

// dropHopeless keeps the leader, and each rival whose chance of overtaking it is worth the price of finding out.
func (r *Racer) dropHopeless(variance, price float64) {
	kept := r.rivals[:1]
	for _, rival := range r.rivals[1:] {
		gap := r.rivals[0].belief - rival.belief
		for layouts := 64.0; layouts <= 4096; layouts *= 4 {
			// So many more layouts would move the believed gap by about this standard deviation.
			swing := math.Sqrt(2 * variance * variance / (variance + noise*noise/layouts))
			if swing*expectedExcess(gap/swing) > 2*layouts*price {
				kept = append(kept, rival)
				break
			}
		}
	}
	r.rivals = kept
}

// expectedExcess is about the mean amount by which a standard normal variable exceeds z, counting a shortfall as zero. It
// is a polynomial so that every platform gets the same bits.
func expectedExcess(z float64) float64 {
	rest := max(0, 1-float64(z*0.3))
	return 0.4 * (rest * rest) * (rest * rest)
}
