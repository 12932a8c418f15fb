package features

import "slices"

// Entry is a cell of the shortlist.
type Entry struct {
	Cell  int
	score float32 // a quick opinion of it
	reach float32 // its safety as a share of its region's bar, plus its influence
}

// IsWithin reports whether a shortlist with the given margin would admit the cell.
func (e Entry) IsWithin(margin float64) bool { return e.reach >= float32(1-margin) }

// shortlist is the scratch memory of Shortlist.
type shortlist struct {
	entries     []Entry
	mostEntries int
	margin      float64
	safest      Entry // of the cells considered that are not known to be dead; of equals, the one with the best score
}

// Shortlist picks the cells that are worth describing, best first. A quick score favours safe, live cells that touch
// little of the interior. The margin says how far, as a share, a cell's safety may fall short of its region's bar.
// Call it at most once after each Attach.
func (d *Describer) Shortlist(most int, margin float64) []Entry {
	d.entries, d.mostEntries, d.margin, d.safest = d.entries[:0], most, margin, Entry{}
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

// AddSafest follows Shortlist. It returns the same cells, with the safest live cell at the end if that was left out.
func (d *Describer) AddSafest() []Entry {
	if d.safest.score > 0 && !slices.Contains(d.entries, d.safest) {
		d.entries = append(d.entries, d.safest)
	}
	return d.entries
}

func (d *Describer) consider(cell int32) {
	s := &d.facts[cell]
	relative, influence := float32((1-s.risk)/d.bar(s.region)), s.pair+s.block
	s.considered = true
	e := Entry{Cell: int(cell), reach: relative + influence}
	if s.dead || !e.IsWithin(d.margin) {
		return
	}
	neighbours, untouched := d.board.Tiles[cell].Unknown().Len(), d.board.InteriorAround(int(cell)).Len()
	e.score = relative * (1 - float32(0.015*float32(untouched)) - float32(0.002*float32(neighbours)) + float32(influenceBonus*influence))
	d.enter(e)
	least := d.facts[d.safest.Cell].risk
	if d.safest.score == 0 || s.risk < least || s.risk == least && e.score > d.safest.score {
		d.safest = e
	}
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
