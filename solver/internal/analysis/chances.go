package analysis

import (
	"context"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/rollout"
)

// Estimate is a chance of winning, or the difference between two.
type Estimate = rollout.Estimate

func exactly(chance float64) *Estimate { return &Estimate{Value: chance, Low: chance, High: chance} }

// chances holds the chance of winning after each of some rival moves, of which the advised one is the first.
type chances struct {
	cells      []engine.Cell
	candidates int       // how many of them the adviser chose; the rest were asked about
	exact      []float64 // negative where unknown
	tally      rollout.Tally
}

// estimate sets the WinEstimate of each move, if rollouts were asked for, and returns nil unless all have one. Moves whose
// chance is known exactly get that. Unless all are known, all are played out, so that any two can be compared.
func (a *Adviser) estimate(ctx context.Context, candidates, asked []Candidate) *chances {
	if a.Rollouts.Games == 0 {
		return nil
	}
	c := &chances{}
	for i, move := range slices.Concat(candidates, asked) {
		if !slices.Contains(c.cells, move.Cell) && a.isPlayable(move.Cell) {
			c.cells, c.exact = append(c.cells, move.Cell), append(c.exact, move.WinProbability)
		}
		if i < len(candidates) {
			c.candidates = len(c.cells)
		}
	}
	if len(c.cells) == 0 {
		return nil
	}
	known := slices.Min(c.exact) >= 0
	if !known {
		c.tally, a.WhyNoRollouts = a.rollOut(ctx, c.cells)
		known = c.tally.Layouts > 0
	}
	for _, list := range [][]Candidate{candidates, asked} {
		for i := range list {
			list[i].WinEstimate = c.win(list[i].Cell)
		}
	}
	if !known {
		return nil
	}
	return c
}

// isPlayable is false of a first click that leaves no room for the opening that the rule promises.
func (a *Adviser) isPlayable(c engine.Cell) bool {
	return !a.untouched() || a.Rule != engine.Opening || a.position.Size.CheckStart(a.Rule, c) == nil
}

// win returns the chance of winning after a move, or nil if nothing is known of it.
func (c *chances) win(cell engine.Cell) *Estimate {
	i := slices.Index(c.cells, cell)
	switch {
	case i < 0:
		return nil
	case c.exact[i] >= 0:
		return exactly(c.exact[i])
	case c.tally.Layouts == 0:
		return nil
	}
	return new(c.played(cell))
}

// played returns a move's result in the rollouts.
func (c *chances) played(cell engine.Cell) Estimate { return c.tally.Win(slices.Index(c.cells, cell)) }

// widening is how much wider a 95% interval must be to hold for each of 1 to 6 rivals at once (Bonferroni's
// correction). Without it, the best of several equal moves would too often seem to be clearly ahead.
var widening = [shownCandidates]float64{1, 1.144, 1.221, 1.274, 1.314, 1.346}

// lead returns by how much one move wins more often than another, where the first was picked from some rivals.
func (c *chances) lead(ahead, behind engine.Cell, rivals int) Estimate {
	i, j := slices.Index(c.cells, ahead), slices.Index(c.cells, behind)
	switch {
	case c.exact[i] >= 0 && c.exact[j] >= 0:
		return *exactly(c.exact[i] - c.exact[j])
	case c.exact[j] == 0: // a sure loss
		return *c.win(ahead)
	}
	e := c.tally.Lead(i, j)
	margin := float64((e.High - e.Value) * widening[min(rivals, len(widening))-1])
	e.Low, e.High = max(-1, e.Value-margin), min(1, e.Value+margin)
	return e
}

// strongestRival returns the candidate other than cell that wins most often, and its lead over cell, which may be
// negative. It returns false if there is no other.
func (c *chances) strongestRival(cell engine.Cell) (rival engine.Cell, lead Estimate, found bool) {
	rivals := slices.DeleteFunc(slices.Clone(c.cells[:c.candidates]), func(other engine.Cell) bool { return other == cell })
	for _, other := range rivals {
		if ahead := c.lead(other, cell, len(rivals)); !found || ahead.Value > lead.Value {
			rival, lead, found = other, ahead, true
		}
	}
	return rival, lead, found
}

// cost returns the candidate that wins most often, which may be the cell itself, and the chance of winning that opening
// the cell gives up against it.
func (c *chances) cost(cell engine.Cell) (leader engine.Cell, cost *Estimate) {
	rival, lead, found := c.strongestRival(cell)
	if !found {
		lead.Rollouts = c.win(cell).Rollouts
	}
	if lead.Value <= 0 {
		rival = cell
	}
	return rival, &Estimate{Value: max(0, lead.Value), Low: max(0, lead.Low), High: max(0, lead.High), Rollouts: lead.Rollouts}
}
