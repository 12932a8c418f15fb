package guess

import (
	"cmp"
	"slices"

	"github.com/sapper/sapper/solver/internal/features"
)

// Candidate is a cell that was scored.
type Candidate struct {
	Cell  int
	Score float32 // in proportion to its estimated chance of winning
	Dead  bool    // it can show only one number
	place int32   // the index of its features in Chooser.vectors
}

func byScore(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) }

const twoPlyGap = 0.02

// rank scores the likeliest guesses, and returns them best first. It is empty if no live cell could be looked
// ahead from.
func (c *Chooser) rank() []Candidate {
	if c.Candidates == 0 {
		return nil
	}
	c.describer.Dead, c.describer.Influence = c.Dead, c.Influence
	c.describer.Attach(c.board, c.odds)
	learned := c.Model != nil && c.isFamiliar()
	if learned {
		c.scoreStatically()
		c.scoreOnePly()
	} else {
		c.scoreByFormula()
	}
	slices.SortStableFunc(c.candidates, byScore)
	if len(c.candidates) == 0 || c.Dead && c.candidates[0].Dead {
		return nil
	}
	if learned && c.Model[features.TwoPly] != nil {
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

// scoreByFormula looks one guess ahead from each cell of the shortlist, and scores it without a model.
func (c *Chooser) scoreByFormula() {
	c.candidates = c.candidates[:0]
	for _, entry := range c.describer.Shortlist(c.Candidates, c.Margin) {
		var x features.Vector
		if !c.describer.OnePly(entry.Cell, &x) {
			continue
		}
		candidate := Candidate{Cell: entry.Cell, Dead: x.IsDead()}
		if !candidate.Dead || !c.Dead {
			candidate.Score = x.Formula() * x.Safety()
		}
		c.candidates = append(c.candidates, candidate)
	}
}

// scoreStatically is the model's first stage. It scores each cell of the shortlist without looking ahead, and puts
// the most promising first.
func (c *Chooser) scoreStatically() {
	entries := c.describer.Shortlist(max(c.Shortlist, 2*c.Candidates), c.Margin)
	c.vectors = slices.Grow(c.vectors[:0], len(entries))[:len(entries)]
	clear(c.vectors)
	c.candidates = c.candidates[:0]
	for i, entry := range entries {
		x := &c.vectors[i]
		c.describer.Static(entry.Cell, x)
		c.candidates = append(c.candidates, Candidate{Cell: entry.Cell, Score: c.Model[features.Static].Score(x), place: int32(i)})
	}
	slices.SortStableFunc(c.candidates, byScore)
}

// scoreOnePly is the model's second stage. It looks ahead from the leading candidates, and drops the rest.
func (c *Chooser) scoreOnePly() {
	if len(c.candidates) == 0 {
		return
	}
	kept, live, bar := c.candidates[:0], 0, c.candidates[0].Score-c.Gap
	if c.Hasty && (len(c.candidates) == 1 || c.candidates[1].Score < bar) {
		return
	}
	for _, candidate := range c.candidates {
		if live == c.Candidates || live > 1 && candidate.Score < bar {
			break
		}
		x := &c.vectors[candidate.place]
		if !c.describer.OnePly(candidate.Cell, x) {
			continue
		}
		candidate.Dead, candidate.Score = x.IsDead(), 0
		if !candidate.Dead || !c.Dead {
			candidate.Score = c.Model[features.OnePly].Score(x)
			live++
		}
		kept = append(kept, candidate)
	}
	c.candidates = kept
}

// followLeaders scores the leaders again with their two-ply features. Their mean score stays, so the best stays ahead of
// the rest.
func (c *Chooser) followLeaders() {
	leaders := c.candidates[:min(len(c.candidates), c.Sequels)]
	for len(leaders) > 0 && leaders[len(leaders)-1].Score < leaders[0].Score-twoPlyGap {
		leaders = leaders[:len(leaders)-1]
	}
	if len(leaders) < 2 {
		return
	}
	var shift float32
	for i := range leaders {
		leader, x := &leaders[i], &c.vectors[leaders[i].place]
		c.describer.TwoPly(leader.Cell, x)
		score := c.Model[features.TwoPly].Score(x)
		leader.Score, shift = score, shift+leader.Score-score
	}
	for i := range leaders {
		leaders[i].Score += shift / float32(len(leaders))
	}
	slices.SortStableFunc(c.candidates, byScore)
}
