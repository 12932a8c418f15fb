package guess

import (
	"slices"

	"github.com/sapper/sapper/solver/internal/features"
)

// A model scores in two stages. Looking ahead from a cell is what costs time, so the static stage first scores the whole
// shortlist without it, and only the cells that are close to its leader go on to the one-ply stage.

// stages is the scratch memory of a ranking by a model.
type stages struct {
	entries  []features.Entry  // the shortlist
	vectors  []features.Vector // the features of each entry
	tried    []bool            // for each entry, whether the one-ply stage has been shown it
	promise  []Candidate       // every entry with its static score, best first
	formulas []float32         // for each entry that was tried, the fixed formula's score, or 0
}

func (c *Chooser) scoreByModel() {
	c.describer.Shapes = c.Model[features.OnePly].shapes
	c.scoreStatically()
	c.candidates = c.candidates[:0]
	if len(c.promise) == 0 {
		return
	}
	bar := c.promise[0].Score - float32(c.Gap)
	if c.isNarrow() {
		bar = min(bar, c.promise[0].Score-gapForNarrow)
	}
	if c.Hasty && (len(c.promise) == 1 || c.promise[1].Score < bar) {
		c.candidates = append(c.candidates, c.promise...)
		return
	}
	live := 0
	for _, candidate := range c.promise {
		if live == c.Candidates || live > 1 && candidate.Score < bar {
			break
		}
		if c.scoreOnePly(int(candidate.place)) {
			live++
		}
	}
	// The static stage can be far off in an odd position, so two plain choices are scored whatever it says of them.
	if c.Safeguards {
		c.scoreSafest()
		c.scoreFormulasChoice()
	}
}

func (c *Chooser) scoreStatically() {
	c.entries = c.describer.Shortlist(max(c.Shortlist, 2*c.Candidates), c.Margin)
	if c.Safeguards {
		c.entries = c.describer.AddSafest()
	}
	n := len(c.entries)
	c.vectors, c.tried, c.formulas, c.promise = slices.Grow(c.vectors[:0], n)[:n], zeroed(c.tried, n), zeroed(c.formulas, n), c.promise[:0]
	for i, entry := range c.entries {
		x := &c.vectors[i]
		c.describer.Static(entry.Cell, x)
		c.promise = append(c.promise, Candidate{Cell: entry.Cell, Score: c.Model[features.Static].Score(x), place: int32(i)})
	}
	slices.SortStableFunc(c.promise, ByScore)
}

// scoreOnePly makes a candidate of an entry of the shortlist, and reports whether it is one worth opening.
func (c *Chooser) scoreOnePly(place int) (live bool) {
	cell, x := c.entries[place].Cell, &c.vectors[place]
	c.tried[place] = true
	if !c.describer.OnePly(cell, x) {
		c.tangled = append(c.tangled, cell)
		return false
	}
	candidate := Candidate{Cell: cell, Dead: x.IsDead(), place: int32(place)}
	live = !candidate.Dead || !c.Dead
	if live {
		candidate.Score, c.formulas[place] = c.Model[features.OnePly].Score(x), x.Formula()*x.Safety()
	}
	c.candidates = append(c.candidates, candidate)
	return live
}

// scoreSafest makes sure that no live cell of the shortlist is safer than every candidate.
func (c *Chooser) scoreSafest() {
	var safety float32
	for _, candidate := range c.candidates {
		if candidate.Score > 0 {
			safety = max(safety, c.vectors[candidate.place].Safety())
		}
	}
	for {
		safer, bar := -1, safety
		for place := range c.entries {
			if own := c.vectors[place].Safety(); !c.tried[place] && own > bar {
				safer, bar = place, own
			}
		}
		if safer < 0 || c.scoreOnePly(safer) {
			return
		}
	}
}

// scoreFormulasChoice makes sure that the fixed formula's choice is a candidate, or a cell that the formula likes as much
// to within the slack. It looks ahead only from the cells that could beat its favourite among the candidates by more.
func (c *Chooser) scoreFormulasChoice() {
	choice, best, pool := -1, slices.Max(c.formulas), 0
	for place, entry := range c.entries {
		if pool == FormulaCandidates {
			break
		}
		if !entry.IsWithin(FormulaMargin) {
			continue
		}
		pool++
		if c.tried[place] || c.describer.FormulaCeiling(entry.Cell) <= best+float32(c.Slack) {
			continue
		}
		if verdict, ok := c.describer.Formula(entry.Cell); ok && c.formulaScore(verdict) > best {
			choice, best = place, verdict.Score
		}
	}
	if choice >= 0 {
		c.scoreOnePly(choice)
	}
}

// zeroed returns n zero values, in the memory of s if they fit.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
