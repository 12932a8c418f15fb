package guess

import (
	"cmp"
	"slices"
)

// Candidate is a cell that was looked ahead from.
type Candidate struct {
	Cell  int
	Score float32
	Dead  bool  // it can show only one number
	place int32 // of its features
}

// How many candidates pass each sieve of a model, and how far their scores may be behind the best.
const (
	leastGlances = 32
	glanceGap    = 0.07
	sequelGap    = 0.02
)

// rank scores the likeliest guesses, and returns them best first. It is empty if no live cell could be looked
// ahead from.
func (c *Chooser) rank() []Candidate {
	if c.Candidates == 0 {
		return nil
	}
	c.surveyed = false // the shortlist leaves marks on it
	c.takeSurvey()
	learned := c.Model != nil && c.isFamiliar()
	if learned {
		c.lookAheadFrom(c.glance(c.shortlist(max(leastGlances, 2*c.Candidates))), true)
	} else {
		c.lookAheadFrom(c.shortlist(c.Candidates), false)
	}
	if len(c.candidates) == 0 || c.Dead && c.candidates[0].Dead {
		return nil
	}
	if learned {
		c.followLeaders()
	}
	return c.candidates
}

// isFamiliar reports whether the position is enough like those of training. A vast board that is nearly empty or
// nearly full is not: some of its features are far out of range.
func (c *Chooser) isFamiliar() bool {
	const vast = 1000
	return c.odds.Interior < vast || c.odds.InteriorRisk > 0.02 && c.odds.InteriorRisk < 0.5
}

// glance describes each cell of the shortlist without looking ahead, and puts the most promising first.
func (c *Chooser) glance(entries []entry) []entry {
	c.features = slices.Grow(c.features[:0], len(entries))[:len(entries)]
	clear(c.features)
	for i := range entries {
		e, x := &entries[i], &c.features[i]
		c.describeAtAGlance(int(e.cell), x)
		e.place, e.prior = int32(i), c.Model.score(Glance, x)
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(b.prior, a.prior) })
	return entries
}

func (c *Chooser) lookAheadFrom(entries []entry, learned bool) {
	c.candidates = c.candidates[:0]
	live := 0
	for _, e := range entries {
		x := &Features{}
		if learned {
			if x = &c.features[e.place]; live == c.Candidates || live > 1 && e.prior < entries[0].prior-glanceGap {
				break
			}
		}
		if !c.describeOutlook(int(e.cell), x) {
			continue
		}
		candidate := Candidate{Cell: int(e.cell), Dead: x.IsDead(), place: e.place}
		switch {
		case candidate.Dead && c.Dead:
		case !learned:
			candidate.Score = x[formula] * (1 - c.spots[e.cell].risk)
		default:
			candidate.Score, live = c.Model.score(Lookahead, x), live+1
		}
		c.candidates = append(c.candidates, candidate)
	}
	slices.SortStableFunc(c.candidates, byScore)
}

func byScore(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) }

// followLeaders scores the leaders again with their sequels. Their mean score stays, so the best stays ahead of
// the rest.
func (c *Chooser) followLeaders() {
	leaders := c.candidates[:min(len(c.candidates), c.Sequels)]
	for len(leaders) > 0 && leaders[len(leaders)-1].Score < leaders[0].Score-sequelGap {
		leaders = leaders[:len(leaders)-1]
	}
	if len(leaders) < 2 {
		return
	}
	var shift float32
	for i := range leaders {
		leader, x := &leaders[i], &c.features[leaders[i].place]
		c.lookAhead(leader.Cell)
		c.describeSequel(leader.Cell, x)
		score := c.Model.score(Sequel, x)
		leader.Score, shift = score, shift+leader.Score-score
	}
	for i := range leaders {
		leaders[i].Score += shift / float32(len(leaders))
	}
	slices.SortStableFunc(c.candidates, byScore)
}
