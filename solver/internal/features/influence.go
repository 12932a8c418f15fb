package features

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// negligibleChance is the rough chance below which a 50/50 is not worth working out.
const negligibleChance = 8e-4

// shape is a pair or a 2x2 block, as offsets from its top left cell. Its cells alternate between mined and clear
// in one of its two arrangements.
type shape struct{ cells, witnesses []int }

// weighFiftyFifties gives each cell the chance that it ends in a forced 50/50, which is called its influence.
// Opening the cell now would take that risk early, as part of a guess that is needed anyway.
func (d *Describer) weighFiftyFifties() {
	tiles, row := d.board.Tiles, d.board.Stride
	across := shape{[]int{0, 1}, []int{-row - 1, -1, row - 1, -row + 2, 2, row + 2}}
	down := shape{[]int{0, row}, []int{-row - 1, -row, -row + 1, 2*row - 1, 2 * row, 2*row + 1}}
	block := shape{[]int{0, 1, row + 1, row}, []int{-row - 1, -row + 2, 2*row - 1, 2*row + 2}}
	const right, below, square = 0b00010000, 0b01000000, 0b11010000
	weighFrom := func(cell int) {
		ring := tiles[cell].Unknown()
		if ring&right != 0 {
			d.weighFiftyFifty(cell, &across)
		}
		if ring&below != 0 {
			d.weighFiftyFifty(cell, &down)
		}
		if ring&square == square {
			d.weighFiftyFifty(cell, &block)
		}
	}
	// Forced 50/50s among plain cells are rare, and as likely in one place as in another.
	for _, at := range d.notable {
		cell := int(at)
		weighFrom(cell)
		for _, corner := range [...]int{cell - 1, cell - row, cell - row - 1} {
			if s := &d.facts[corner]; tiles[corner].IsUnknown() && isPlain(tiles[corner]) && !s.weighed {
				s.weighed = true
				weighFrom(corner)
			}
		}
	}
}

// weighFiftyFifty counts the chance that a shape ends as a forced 50/50. For that its cells must hold one of its two
// arrangements, and every witness, which is a cell whose number would tell the two apart, must be a mine.
func (d *Describer) weighFiftyFifty(corner int, s *shape) {
	var witnessing deduce.Tile
	for _, offset := range s.witnesses {
		witnessing |= d.board.Tiles[corner+offset]
	}
	if witnessing.IsSafe() {
		return
	}
	rough := d.facts[corner].risk
	d.claims = d.claims[:0]
	for _, offset := range s.witnesses {
		if d.board.Tiles[corner+offset].IsUnknown() {
			rough *= d.facts[corner+offset].risk
			d.claims = append(d.claims, odds.Claim{Cell: int32(corner + offset), Mine: true})
		}
	}
	if rough < negligibleChance {
		return
	}
	witnesses := len(d.claims)
	for i, offset := range s.cells {
		d.claims = append(d.claims, odds.Claim{Cell: int32(corner + offset), Mine: i%2 == 0})
	}
	chance := float32(2 * d.odds.Chance(d.claims))
	d.regions[d.facts[corner].region].fiftyFifties += chance
	for i, claim := range d.claims {
		switch cellFacts := &d.facts[claim.Cell]; {
		case i < witnesses:
			cellFacts.witnessed += chance
		case len(s.cells) == 2:
			cellFacts.pair += chance
		default:
			cellFacts.block += chance
		}
	}
}
