package guess

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// negligibleToss is the rough chance below which a toss is not worth working out.
const negligibleToss = 8e-4

// shape is a pair or a 2x2 block, as offsets from its top left cell. Its cells alternate between mined and clear
// in one of its two arrangements.
type shape struct{ cells, watchers []int }

// weighTosses gives each cell the chance that it ends in a toss. Opening it now would take that risk early, as
// part of a guess that is needed anyway.
func (c *Chooser) weighTosses() {
	tiles, row := c.board.Tiles, c.board.Stride
	across := shape{[]int{0, 1}, []int{-row - 1, -1, row - 1, -row + 2, 2, row + 2}}
	down := shape{[]int{0, row}, []int{-row - 1, -row, -row + 1, 2*row - 1, 2 * row, 2*row + 1}}
	block := shape{[]int{0, 1, row + 1, row}, []int{-row - 1, -row + 2, 2*row - 1, 2*row + 2}}
	const right, below, square = 0b00010000, 0b01000000, 0b11010000
	weighFrom := func(cell int) {
		ring := tiles[cell].Unknown()
		if ring&right != 0 {
			c.weighToss(cell, &across)
		}
		if ring&below != 0 {
			c.weighToss(cell, &down)
		}
		if ring&square == square {
			c.weighToss(cell, &block)
		}
	}
	// Tosses among plain cells are rare, and as likely in one place as in another.
	for _, at := range c.notable {
		cell := int(at)
		weighFrom(cell)
		for _, corner := range [...]int{cell - 1, cell - row, cell - row - 1} {
			if s := &c.spots[corner]; tiles[corner].IsUnknown() && isPlain(tiles[corner]) && !s.weighed {
				s.weighed = true
				weighFrom(corner)
			}
		}
	}
}

func (c *Chooser) weighToss(corner int, s *shape) {
	var watching deduce.Tile
	for _, offset := range s.watchers {
		watching |= c.board.Tiles[corner+offset]
	}
	if watching.IsSafe() {
		return
	}
	rough := c.spots[corner].risk
	c.claims = c.claims[:0]
	for _, offset := range s.watchers {
		if c.board.Tiles[corner+offset].IsUnknown() {
			rough *= c.spots[corner+offset].risk
			c.claims = append(c.claims, odds.Claim{Cell: int32(corner + offset), Mine: true})
		}
	}
	if rough < negligibleToss {
		return
	}
	watchers := len(c.claims)
	for i, offset := range s.cells {
		c.claims = append(c.claims, odds.Claim{Cell: int32(corner + offset), Mine: i%2 == 0})
	}
	chance := float32(2 * c.odds.Chance(c.claims))
	c.regions[c.spots[corner].region].tosses += chance
	for i, claim := range c.claims {
		switch spot := &c.spots[claim.Cell]; {
		case i < watchers:
			spot.watched += chance
		case len(s.cells) == 2:
			spot.pair += chance
		default:
			spot.block += chance
		}
	}
}
