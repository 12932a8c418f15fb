package screenshot

import "github.com/sapper/sapper/engine"

// checkRules finds numbers that no layout of mines can satisfy and, if there are none, bounds on the mine total.
// Flags count as hidden cells, since a player may have put them anywhere.
//
// It applies the two simplest rules until they prove nothing more: a number that has all its mines makes its other
// neighbours safe, and one that needs all its remaining neighbours makes them mines. That catches most wrong digits.
// Deeper contradictions are left to the solver, which refuses any position that has no layout.
func (b *Board) checkRules() {
	p := b.Position
	const unknown, safe, mine = 0, 1, 2
	proved := make([]uint8, p.Size.Cells())
	broken := make([]bool, p.Size.Cells())
	var queue []engine.Cell
	for c := range p.Size.All() {
		if p.At(c).IsOpen() {
			proved[p.Size.Index(c)] = safe
			queue = append(queue, c)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		var count [3]int
		for n := range p.Size.Neighbours(c) {
			count[proved[p.Size.Index(n)]]++
		}
		var rest uint8
		switch needed := int(p.At(c)) - count[mine]; {
		case needed < 0 || needed > count[unknown]:
			broken[p.Size.Index(c)] = true
			continue
		case needed == 0:
			rest = safe
		case needed == count[unknown]:
			rest = mine
		default:
			continue
		}
		for n := range p.Size.Neighbours(c) {
			if proved[p.Size.Index(n)] == unknown {
				proved[p.Size.Index(n)] = rest
				queue = appendNumbersAround(queue, p, n)
			}
		}
	}
	var totals [3]int
	for i := range proved {
		totals[proved[i]]++
		if broken[i] {
			b.Impossible = append(b.Impossible, p.Size.Cell(i))
		}
	}
	if len(b.Impossible) == 0 {
		b.FewestMines, b.MostMines = totals[mine], totals[mine]+totals[unknown]
	}
}

func appendNumbersAround(list []engine.Cell, p *engine.Position, c engine.Cell) []engine.Cell {
	for n := range p.Size.Neighbours(c) {
		if p.At(n).IsOpen() {
			list = append(list, n)
		}
	}
	return list
}

// unspreadZeros returns the empty cells that touch a hidden one. A game opens all the neighbours of an empty cell, so
// this is rare, but a hidden cell looks empty while the mouse is held down on it.
func unspreadZeros(p *engine.Position) (zeros []engine.Cell) {
	for c := range p.Size.All() {
		for n := range p.Size.Neighbours(c) {
			if p.At(c) == 0 && p.At(n) == engine.Hidden {
				zeros = append(zeros, c)
				break
			}
		}
	}
	return zeros
}
