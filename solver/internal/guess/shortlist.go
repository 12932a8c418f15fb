package guess

// entry is a cell with a quick opinion of it.
type entry struct {
	cell  int32
	prior float32
	place int32 // of its features, once it has any
}

// shortlist picks the safest live cells, favouring those that touch few cells of which nothing is known.
func (c *Chooser) shortlist(most int) []entry {
	c.entries, c.mostEntries = c.entries[:0], most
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
	s.considered = true
	if s.dead || relative+toss < float32(1-c.Margin) {
		return
	}
	neighbours, blind := c.board.Tiles[cell].Unknown().Len(), c.blindAround(int(cell)).Len()
	c.enter(entry{cell: cell, prior: relative * (1 - float32(0.015*float32(blind)) - float32(0.002*float32(neighbours)) + float32(0.45*toss))})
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
	if len(c.entries) < c.mostEntries {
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
