package rollout

import (
	"cmp"
	"math"
	"slices"

	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/odds"
)

// A race settles a close ranking by rollouts. One rollout is ten to twenty times as noisy as a model's score is wrong, so
// the scores are not thrown away: they give a prior belief about each rival's lead over the leader, which the rollouts
// correct little by little. After each lap, a rival stays in the race only while playing it further is expected to gain
// more than it costs. Leads, errors and prices are all shares of the leader's chance of winning.
const (
	mostRivals = 6
	lapLayouts = 16

	// usualNoise is the standard deviation of a lead on one layout. It varies sixfold from one position to the next, so it
	// is assumed only until the first lap has measured it.
	usualNoise = 0.18

	// worthOfARace is the gain that would justify all the rollouts that one race may have. It sets the price of a rollout.
	worthOfARace = 0.025
)

// scoreError returns the standard deviation of the error in a lead that is judged by scores alone. It is fitted to long
// races in expert games, and then widened a little, since large errors are commoner than a normal curve has them.
func scoreError(b *deduce.Board) float64 {
	const (
		late, early, fallPerCell  = 0.036, 0.016, 0.00005
		firstCells, firstUnknowns = 12, 100
		first                     = 0.002 // training meets the first positions of a game again and again
	)
	if b.Size.Cells()-b.Unknowns <= firstCells && b.Unknowns > firstUnknowns {
		return first
	}
	return max(early, late-float64(fallPerCell*float64(b.Unknowns)))
}

// rolloutLength returns about how long a rollout takes, where one from 100 unknown cells takes 1.
func rolloutLength(b *deduce.Board) float64 { return 0.5 + float64(b.Unknowns)/200 }

// NewRacer returns a racer whose rollouts rank by a model, which may be nil. One race plays at most so many rollouts of
// length 1, and fewer longer ones.
func NewRacer(m *guess.Model, rollouts int) *Racer {
	r := &Racer{rollouts: float64(rollouts)}
	r.Chooser.Settings, r.LeadsOnly = Quick(m), true
	return r
}

// Racer chooses among close candidates.
type Racer struct {
	Player
	rollouts float64

	rivals           []rival // those still in the race, with the leader first
	tally            Tally
	cells            []int
	results, byPlace []float64
}

// rival is a candidate in a race.
type rival struct {
	candidates []guess.Candidate // itself, and then its mirror images, which have the same score and need no rollouts
	place      int               // in the tally
	score      float64           // before the race

	lead, variance float64 // the belief about its lead over the leader
	noise          float64 // the variance of that lead on one layout
}

// Race implements guess.Racer. The candidates must be sorted by score, and the odds must be the board's and exact.
func (r *Racer) Race(b *deduce.Board, o *odds.Odds, candidates []guess.Candidate, stop func() bool) {
	r.enter(candidates)
	r.Stop = stop
	length := rolloutLength(b)
	price := worthOfARace * length / r.rollouts
	for spent := 0.0; len(r.rivals) > 1; {
		r.updateBeliefs(scoreError(b))
		r.dropHopeless(price)
		spent += float64(float64(lapLayouts*len(r.rivals)) * length)
		if len(r.rivals) == 1 || spent > r.rollouts {
			break
		}
		if r.tally.Layouts == 0 {
			r.Begin(b, o)
		}
		r.runLap()
		if stop != nil && stop() { // the lap may have been cut short, so it does not count
			break
		}
	}
	slices.SortStableFunc(candidates, guess.ByScore)
}

// enter starts a race among the best of the candidates.
func (r *Racer) enter(candidates []guess.Candidate) {
	r.rivals, r.tally.Layouts = r.rivals[:0], 0
	for len(candidates) > 0 && candidates[0].Score > 0 && len(r.rivals) < mostRivals {
		alike := 1
		for alike < len(candidates) && candidates[0].Score-candidates[alike].Score < 1e-6 {
			alike++
		}
		r.rivals = append(r.rivals, rival{candidates: candidates[:alike], place: len(r.rivals), score: float64(candidates[0].Score)})
		candidates = candidates[alike:]
	}
	r.byPlace = append(r.byPlace[:0], make([]float64, len(r.rivals))...)
}

func (r *Racer) runLap() {
	r.cells, r.results = r.cells[:0], r.results[:0]
	for _, rival := range r.rivals {
		r.cells, r.results = append(r.cells, rival.candidates[0].Cell), append(r.results, 0)
	}
	for range lapLayouts {
		r.Play(r.tally.Layouts, r.cells, r.results)
		for i, rival := range r.rivals { // the places of those that have left are never read again
			r.byPlace[rival.place] = r.results[i]
		}
		r.tally.Add(r.byPlace)
	}
}

// updateBeliefs averages each rival's lead by the scores and its lead by the rollouts, weighing each by its precision.
// It sorts the rivals by that, and scores their candidates so that the best has the highest score that any started with.
func (r *Racer) updateBeliefs(scoreError float64) {
	leader, layouts := r.rivals[0], float64(r.tally.Layouts)
	for i := range r.rivals {
		rival := &r.rivals[i]
		rival.lead, rival.variance, rival.noise = rival.score/leader.score-1, float64(scoreError*scoreError), usualNoise*usualNoise
		if layouts == 0 || i == 0 {
			continue
		}
		wins, lead := max(r.tally.Win(leader.place).Value, 1e-9), r.tally.Lead(rival.place, leader.place)
		deviation := (lead.High - lead.Value) / deviations95 / wins
		scorePrecision, rolloutPrecision := 1/rival.variance, 1/float64(deviation*deviation)
		rival.variance, rival.noise = 1/(scorePrecision+rolloutPrecision), layouts/rolloutPrecision
		rival.lead = float64(rival.variance * (float64(rival.lead*scorePrecision) + float64(lead.Value/wins*rolloutPrecision)))
	}
	if layouts == 0 {
		return
	}
	slices.SortStableFunc(r.rivals, func(a, b rival) int { return cmp.Compare(b.lead, a.lead) })
	best, topScore := r.rivals[0], float64(leader.candidates[0].Score)
	for i := range r.rivals {
		rival := &r.rivals[i]
		if rival.place == leader.place { // if it was overtaken, its gap to the new leader is what was just measured
			rival.variance, rival.noise = best.variance, best.noise
		}
		rival.lead -= best.lead
		for j := range rival.candidates {
			rival.candidates[j].Score = float32(topScore * max(0.01, 1+rival.lead))
		}
	}
}

// dropHopeless keeps the leader, and each rival whose chance of overtaking it is worth the price of finding out.
func (r *Racer) dropHopeless(price float64) {
	kept := r.rivals[:1]
	for _, rival := range r.rivals[1:] {
		for layouts := float64(lapLayouts); layouts <= 4096; layouts *= 2 {
			// So many more layouts would move the believed lead by about this standard deviation.
			swing := rival.variance / math.Sqrt(rival.variance+rival.noise/layouts)
			if swing*expectedExcess(-rival.lead/swing) > 2*layouts*price {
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
