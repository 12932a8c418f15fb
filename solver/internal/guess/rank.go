package guess

import (
	"cmp"
	"slices"
)

// Candidate is a cell that was looked ahead from.
type Candidate struct {
	Cell     int
	Safety   float32
	Progress float32 // the chance, if it is safe, that its number proves another cell safe
	Toss     float32 // the chance that it would otherwise end in a 50/50
	Score    float32
	Dead     bool // it can show only one number
}

// entry is a cell with a quick opinion of it.
type entry struct {
	cell  int32
	prior float32
}

// rank scores the shortlist, and returns it best first. It is empty if no live cell could be looked ahead from.
func (c *Chooser) rank() []Candidate {
	if c.Candidates == 0 {
		return nil
	}
	c.surveyed = false // the shortlist leaves marks on it
	c.takeSurvey()
	c.candidates = c.candidates[:0]
	live := false
	for _, e := range c.shortlist() {
		var x Features
		if !c.describe(int(e.cell), &x) {
			continue
		}
		candidate := Candidate{
			Cell: int(e.cell), Safety: 1 - x[risk], Progress: x[progress], Toss: x[pairToss] + x[blockToss],
			Dead: x[likeliest] > 1-1e-6,
		}
		if !candidate.Dead || !c.Dead {
			candidate.Score, live = x.Formula(), true
			if c.Model != nil {
				candidate.Score += c.Model.Apply(x[:])
			}
			candidate.Score *= candidate.Safety
		}
		c.candidates = append(c.candidates, candidate)
	}
	if !live {
		return nil
	}
	slices.SortStableFunc(c.candidates, func(a, b Candidate) int { return cmp.Compare(b.Score, a.Score) })
	return c.candidates
}

// shortlist picks the safest live cells, favouring those that touch few cells of which nothing is known.
func (c *Chooser) shortlist() []entry {
	c.entries = c.entries[:0]
	for _, cell := range c.notable {
		c.consider(cell)
	}
	// Of the plain cells, those beside the frontier differ. The others are much alike, and one on an edge is best.
	for _, cell := range c.notable {
		if c.spots[cell].interior {
			continue
		}
		for ring := c.board.Tiles[cell].Unknown(); ring != 0; ring &= ring - 1 {
			if other := c.board.Neighbour(int(cell), ring); !c.spots[other].considered {
				c.consider(int32(other))
			}
		}
	}
	for _, cell := range c.cells {
		if !c.spots[cell].considered && c.board.Tiles[cell].Unknown().Len() < 8 {
			c.consider(cell)
			break
		}
	}
	return c.entries
}

func (c *Chooser) consider(cell int32) {
	s := &c.spots[cell]
	relative, toss := float32((1-s.risk)/c.bar(s.region)), s.pair+s.block
	if s.considered = true; s.dead || relative+toss < float32(1-c.Margin) {
		return
	}
	neighbours, blind := c.board.Tiles[cell].Unknown().Len(), c.blindAround(int(cell))
	c.enter(entry{cell, relative * (1 - float32(0.015*float32(blind)) - float32(0.002*float32(neighbours)) + float32(0.45*toss))})
}

// bar returns the safety to which a region's cells are held. A large region will need a guess of its own, however
// safe a cell elsewhere is, while the mine total may yet settle a small one.
func (c *Chooser) bar(region int32) float32 {
	if r := &c.regions[region]; r.live > 0 && (region == c.main || r.size >= 12) {
		return 1 - r.leastRisk
	}
	return 1 - c.leastRisk
}

// enter puts an entry in its place among the best.
func (c *Chooser) enter(e entry) {
	if len(c.entries) < c.Candidates {
		c.entries = append(c.entries, e)
	} else if e.prior <= c.entries[len(c.entries)-1].prior {
		return
	}
	i := len(c.entries) - 1
	for ; i > 0 && c.entries[i-1].prior < e.prior; i-- {
		c.entries[i] = c.entries[i-1]
	}
	c.entries[i] = e
}

// blindAround counts the neighbours that no number touches.
func (c *Chooser) blindAround(cell int) (blind int) {
	for ring := c.board.Tiles[cell].Unknown(); ring != 0; ring &= ring - 1 {
		if c.spots[c.board.Neighbour(cell, ring)].interior {
			blind++
		}
	}
	return blind
}
