package features

// region is a group of unknown cells that only the mine total ties to the others.
type region struct {
	size, added           int32
	interior, live        int32
	leastRisk             float32 // of its live cells
	mines, fiftyFifties   float32 // expected
	variance              float32 // the sum over its cells
	countBits, layoutBits float32 // the sums over its components
}

// findRegions numbers the runs of cells in each row, joins those that touch or share a component, and sums up.
func (d *Describer) findRegions() {
	d.joinTouching()
	for i := range d.components {
		cells := d.odds.ComponentCells(i)
		for _, cell := range cells[1:] {
			d.join(d.facts[cells[0]].region, d.facts[cell].region)
		}
	}
	d.regions = d.regions[:0]
	for run, earlier := range d.joined { // from here on, joined gives each run's region
		d.joined[run] = d.joined[earlier]
		if int(earlier) == run {
			d.joined[run], d.regions = int32(len(d.regions)), append(d.regions, region{leastRisk: 1})
		}
	}
	for _, cell := range d.cells {
		s := &d.facts[cell]
		s.region = d.joined[s.region]
		d.regions[s.region].size++
	}
	for _, cell := range d.notable {
		d.regions[d.facts[cell].region].add(&d.facts[cell], 1)
	}
	d.main, d.leastRisk = 0, 1
	for i := range d.regions {
		r := &d.regions[i]
		if plain := r.size - r.added; plain > 0 {
			r.add(&cellFacts{risk: float32(d.odds.InteriorRisk), interior: true}, plain)
		}
		d.leastRisk = lesser(d.leastRisk, r.leastRisk)
		if r.size > d.regions[d.main].size {
			d.main = int32(i)
		}
	}
	for i := range d.components {
		c := &d.components[i]
		c.region = d.facts[d.odds.ComponentCells(i)[0]].region
		r := &d.regions[c.region]
		r.countBits, r.layoutBits = r.countBits+c.countBits, r.layoutBits+c.layoutBits
	}
}

func (d *Describer) joinTouching() {
	const aboveLeft, above, aboveRight, left = 1, 2, 4, 8
	b := d.board
	d.joined = d.joined[:0]
	for _, cell := range d.cells {
		ring := b.Tiles[cell].Unknown()
		earlier := ring & (aboveLeft | above | aboveRight)
		switch {
		case ring&left == 0:
			d.joined = append(d.joined, int32(len(d.joined)))
		case ring&above == 0: // the cell to the left has dealt with the others
			earlier &= aboveRight
		default:
			earlier = 0
		}
		run := int32(len(d.joined) - 1)
		for d.facts[cell].region = run; earlier != 0; earlier &= earlier - 1 {
			d.join(run, d.facts[b.Neighbour(int(cell), earlier)].region)
		}
	}
}

func (d *Describer) join(a, b int32) {
	a, b = d.firstRun(a), d.firstRun(b)
	d.joined[max(a, b)] = min(a, b)
}

func (d *Describer) firstRun(run int32) int32 {
	for d.joined[run] != run {
		run, d.joined[run] = d.joined[run], d.joined[d.joined[run]]
	}
	return run
}

// add counts some cells that are alike.
func (r *region) add(s *cellFacts, cells int32) {
	r.added, r.mines = r.added+cells, r.mines+float32(s.risk*float32(cells))
	r.variance += varianceOf(s.risk, float32(cells))
	if s.interior {
		r.interior += cells
	}
	if !s.dead {
		r.live, r.leastRisk = r.live+cells, lesser(r.leastRisk, s.risk)
	}
}
