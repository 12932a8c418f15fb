package features

// Entry is a cell of the shortlist.
type Entry struct {
	Cell  int
	score float32 // a quick formula's opinion of it
}

// shortlist is the scratch memory of Shortlist.
type shortlist struct {
	entries     []Entry
	mostEntries int
	margin      float64
}

// Shortlist picks the cells that are worth describing, best first. A quick formula favours safe, live cells that touch
// little of the interior. The margin says how far, as a share, a cell's safety may fall short of its region's bar.
// Call it at most once after each Attach.
func (d *Describer) Shortlist(most int, margin float64) []Entry {
	d.entries, d.mostEntries, d.margin = d.entries[:0], most, margin
	for _, cell := range d.notable {
		d.consider(cell)
	}
	// Of the plain cells, those beside the frontier differ. The others are much alike, and one on an edge is best.
	for _, cell := range d.notable {
		if d.facts[cell].interior {
			continue
		}
		for ring := d.board.Tiles[cell].Unknown(); ring != 0; ring &= ring - 1 {
			if other := d.board.Neighbour(int(cell), ring); !d.facts[other].considered {
				d.consider(int32(other))
			}
		}
	}
	for _, cell := range d.cells {
		if !d.facts[cell].considered && d.board.Tiles[cell].Unknown().Len() < 8 {
			d.consider(cell)
			break
		}
	}
	return d.entries
}

func (d *Describer) consider(cell int32) {
	s := &d.facts[cell]
	relative, influence := float32((1-s.risk)/d.bar(s.region)), s.pair+s.block
	s.considered = true
	if s.dead || relative+influence < float32(1-d.margin) {
		return
	}
	neighbours, untouched := d.board.Tiles[cell].Unknown().Len(), d.interiorAround(int(cell)).Len()
	d.enter(Entry{Cell: int(cell), score: relative * (1 - float32(0.015*float32(untouched)) - float32(0.002*float32(neighbours)) + float32(0.45*influence))})
}

// bar returns the safety to which a region's cells are held. A large region will need a guess of its own, however
// safe a cell elsewhere is, while the mine total may yet settle a small one.
func (d *Describer) bar(region int32) float32 {
	if r := &d.regions[region]; r.live > 0 && (region == d.main || r.size >= 12) {
		return 1 - r.leastRisk
	}
	return 1 - d.leastRisk
}

// enter puts an entry in its place among the best.
func (d *Describer) enter(e Entry) {
	if len(d.entries) < d.mostEntries {
		d.entries = append(d.entries, e)
	} else if e.score <= d.entries[len(d.entries)-1].score {
		return
	}
	i := len(d.entries) - 1
	for ; i > 0 && d.entries[i-1].score < e.score; i-- {
		d.entries[i] = d.entries[i-1]
	}
	d.entries[i] = e
}
