package guess

import "github.com/sapper/sapper/engine"

// safest breaks ties toward few unknown neighbours, since such a cell is likeliest to show a telling number.
func (c *Chooser) safest() Decision {
	const perNeighbour = 1e-9
	b, o := c.board, c.odds
	best, least := -1, 2.0
	consider := func(cell int, risk float64) {
		risk += float64(perNeighbour * float64(b.Tiles[cell].Unknown().Len()))
		if risk < least {
			best, least = cell, risk
		}
	}
	if o.IsUneven() { // under the xp rule, the cells of a box or of the interior may differ
		for cell := range b.UnknownCells {
			consider(cell, o.Risk(cell))
		}
		return Decision{Cell: best, Why: Safest}
	}
	boxes := o.Boxes()
	for i, risk := range o.BoxRisks() {
		if risk < least {
			for _, cell := range o.Cells(&boxes[i]) {
				consider(int(cell), risk)
			}
		}
	}
	if o.Interior > 0 && o.InteriorRisk < least {
		consider(c.bestInside(), o.InteriorRisk)
	}
	return Decision{Cell: best, Why: Safest}
}

// bestInside returns a corner of a large interior, or else its cell with the fewest unknown neighbours.
func (c *Chooser) bestInside() (best int) {
	const large = 64
	b, right, bottom := c.board, c.board.Size.Width-1, c.board.Size.Height-1
	if c.odds.Interior > large {
		for _, corner := range [4]engine.Cell{{}, {X: right}, {Y: bottom}, {X: right, Y: bottom}} {
			if t := b.Tiles[b.Index(corner)]; t.IsUnknown() && t.Safe() == 0 {
				return b.Index(corner)
			}
		}
	}
	c.cells = b.AppendUnknown(c.cells[:0])
	fewest := 9
	for _, cell := range c.cells {
		if t := b.Tiles[cell]; t.Safe() == 0 && t.Unknown().Len() < fewest {
			best, fewest = int(cell), t.Unknown().Len()
		}
	}
	return best
}
