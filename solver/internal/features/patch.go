package features

import (
	"fmt"

	"github.com/sapper/sapper/solver/internal/deduce"
)

// The patch is the square of cells around a guess, given to the model cell by cell so that it can learn shapes that no
// other feature names. It is turned and mirrored to put the settled side first, so that mirror images look alike.
const (
	patchReach = 2
	patchSide  = 2*patchReach + 1
	patchCells = patchSide*patchSide - 1 // the guess itself is left out
)

// The patch has these features for each cell.
const (
	cellUnknown   = iota // it is neither open nor proved
	cellNumber           // it is a number with unknown neighbours
	cellRisk             // its chance of being a mine
	cellInfluence        // its chance of ending in a forced 50/50
	cellCleared          // the chance that the guess's number proves it safe
	cellFound            // and that the number proves it a mine
	cellFeatures
)

func patchNames() (names []string) {
	for _, at := range patchOffsets {
		for _, name := range [cellFeatures]string{"unknown", "number", "risk", "influence", "cleared", "found"} {
			names = append(names, fmt.Sprintf("%s@%d,%d", name, at.x, at.y))
		}
	}
	return names
}

type offset struct{ x, y int }

var patchOffsets = func() (offsets []offset) {
	for y := -patchReach; y <= patchReach; y++ {
		for x := -patchReach; x <= patchReach; x++ {
			if x != 0 || y != 0 {
				offsets = append(offsets, offset{x, y})
			}
		}
	}
	return offsets
}()

// patchAxes returns the steps on the board that stand for the patch's right and down. It points them at where the
// unknown cells mostly lie.
func (d *Describer) patchAxes(cell int) (right, down int) {
	b := d.board
	var pull offset
	for y := -patchReach; y <= patchReach; y++ {
		row := (*[patchSide]deduce.Tile)(b.Tiles[cell+y*b.Stride-patchReach:])
		var weights [patchSide]int
		for x, t := range row {
			weights[x] = 4*count(t.IsUnknown()) + count(t.IsSafe()) // numbers only break ties
		}
		near := 1 // the eight neighbours count for more
		if y*y <= 1 {
			near = 4
		}
		pull.x += 2*(weights[4]-weights[0]) + near*(weights[3]-weights[1])
		pull.y += y * (weights[0] + weights[4] + near*(weights[1]+weights[2]+weights[3]))
	}
	right, down = 1, b.Stride
	if pull.x < 0 {
		right, pull.x = -right, -pull.x
	}
	if pull.y < 0 {
		down, pull.y = -down, -pull.y
	}
	if pull.y > pull.x {
		return down, right
	}
	return right, down
}

// describePatch needs the trial of the guess.
func (d *Describer) describePatch(cell int, x *Vector) {
	right, down := d.patchAxes(cell)
	for i, at := range patchOffsets {
		other, into := cell+at.x*right+at.y*down, (*[cellFeatures]float32)(x[patch+i*cellFeatures:])
		if t := d.board.Tiles[other]; !t.IsUnknown() {
			into[cellNumber] = one(t.IsShown() && t.Unknown() != 0)
			continue
		}
		s := &d.facts[other]
		into[cellUnknown], into[cellRisk], into[cellInfluence] = 1, s.risk, s.pair+s.block
		if s.trialBox > 0 {
			state := d.boxes[s.trialBox-1]
			into[cellCleared], into[cellFound] = d.chanceOf(state.clear), d.chanceOf(d.likely&^(state.clear|state.open))
		}
	}
}
