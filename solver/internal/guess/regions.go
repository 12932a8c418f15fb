package guess

// region is a group of unknown cells that only the mine total ties to the others.
type region struct {
	size, added    int32
	interior, live int32
	leastRisk      float32 // of its live cells
	mines, tosses  float32 // expected
}

// findRegions numbers the runs of cells in each row, joins those that touch or share a component, and sums up.
func (c *Chooser) findRegions() {
	c.joinTouching()
	for i := range c.components {
		cells := c.odds.ComponentCells(i)
		for _, cell := range cells[1:] {
			c.join(c.spots[cells[0]].region, c.spots[cell].region)
		}
	}
	c.regions = c.regions[:0]
	for run, earlier := range c.joined { // from here on, joined gives each run's region
		c.joined[run] = c.joined[earlier]
		if int(earlier) == run {
			c.joined[run], c.regions = int32(len(c.regions)), append(c.regions, region{leastRisk: 1})
		}
	}
	for _, cell := range c.cells {
		s := &c.spots[cell]
		s.region = c.joined[s.region]
		c.regions[s.region].size++
	}
	for _, cell := range c.notable {
		c.regions[c.spots[cell].region].add(&c.spots[cell], 1)
	}
	c.main, c.leastRisk = 0, 1
	for i := range c.regions {
		r := &c.regions[i]
		if plain := r.size - r.added; plain > 0 {
			r.add(&spot{risk: float32(c.odds.InteriorRisk), interior: true}, plain)
		}
		c.leastRisk = lesser(c.leastRisk, r.leastRisk)
		if r.size > c.regions[c.main].size {
			c.main = int32(i)
		}
	}
	for i := range c.components {
		c.components[i].region = c.spots[c.odds.ComponentCells(i)[0]].region
	}
}

func (c *Chooser) joinTouching() {
	const aboveLeft, above, aboveRight, left = 1, 2, 4, 8
	b := c.board
	c.joined = c.joined[:0]
	for _, cell := range c.cells {
		ring := b.Tiles[cell].Unknown()
		earlier := ring & (aboveLeft | above | aboveRight)
		if ring&left == 0 {
			c.joined = append(c.joined, int32(len(c.joined)))
		} else if earlier &= aboveRight; ring&above != 0 { // the cell to the left has dealt with the others
			earlier = 0
		}
		run := int32(len(c.joined) - 1)
		for c.spots[cell].region = run; earlier != 0; earlier &= earlier - 1 {
			c.join(run, c.spots[b.Neighbour(int(cell), earlier)].region)
		}
	}
}

func (c *Chooser) join(a, b int32) {
	a, b = c.firstRun(a), c.firstRun(b)
	c.joined[max(a, b)] = min(a, b)
}

func (c *Chooser) firstRun(run int32) int32 {
	for c.joined[run] != run {
		run, c.joined[run] = c.joined[run], c.joined[c.joined[run]]
	}
	return run
}

// add counts some cells that are alike.
func (r *region) add(s *spot, cells int32) {
	r.added, r.mines = r.added+cells, r.mines+float32(s.risk*float32(cells))
	if s.interior {
		r.interior += cells
	}
	if !s.dead {
		r.live, r.leastRisk = r.live+cells, lesser(r.leastRisk, s.risk)
	}
}
