package screenshot

import "github.com/sapper/sapper/engine"

// state is what is known of a cell.
type state uint8

const (
	unknown state = iota
	safe
	mine
)

// proof holds what the numbers of a position prove by the simplest rules: a number that has all its mines makes its
// other neighbours safe, and one that needs all its remaining neighbours makes them mines. Flags count as hidden cells,
// since a player may have put them anywhere, and a ring of unknown cells lies beyond each open edge.
//
// That is enough to choose among readings. The solver refuses any position that has no layout for a deeper reason.
type proof struct {
	size    engine.Size     // of the position and its ring
	numbers []engine.Square // negative where there is none
	states  []state
	trail   []int // the cells that were settled, in order
}

// prove returns what a position proves, and the numbers that no layout can satisfy.
func prove(p *engine.Position) (pr *proof, broken []engine.Cell) {
	pr = &proof{size: engine.Size{Width: p.Size.Width + 2, Height: p.Size.Height + 2}}
	for padded := range pr.size.All() {
		c, number, known := engine.Cell{X: padded.X - 1, Y: padded.Y - 1}, engine.Hidden, unknown
		if p.Size.Contains(c) {
			number = p.At(c)
		}
		for _, s := range sides {
			at, last := [2]int{padded.X, padded.Y}, [2]int{pr.size.Width - 1, pr.size.Height - 1}
			if number.IsOpen() || at[s.axis] == s.end*last[s.axis] && !p.OpenEdges.Has(s.edge) {
				known = safe
			}
		}
		pr.numbers, pr.states = append(pr.numbers, engine.Hidden), append(pr.states, known)
	}
	for c := range p.Size.All() {
		// The numbers come in one by one. One that leads to a contradiction is taken back, so that it does not spread.
		pr.numbers[pr.index(c)] = p.At(c)
		if mark := len(pr.trail); !pr.apply(pr.index(c)) || !pr.follow(mark) {
			pr.undo(mark)
			pr.numbers[pr.index(c)] = engine.Hidden
			broken = append(broken, c)
		}
	}
	if len(broken) == 0 {
		broken = pr.probe(p)
	}
	return pr, broken
}

func (pr *proof) index(c engine.Cell) int { return pr.size.Index(engine.Cell{X: c.X + 1, Y: c.Y + 1}) }

func (pr *proof) at(c engine.Cell) state { return pr.states[pr.index(c)] }

func (pr *proof) neighbours(i int) [8]int {
	w := pr.size.Width
	return [8]int{i - w - 1, i - w, i - w + 1, i - 1, i + 1, i + w - 1, i + w, i + w + 1}
}

func (pr *proof) settle(i int, s state) {
	pr.states[i], pr.trail = s, append(pr.trail, i)
}

// apply settles what the number at a cell proves, if there is one. It returns false if the number cannot be satisfied.
func (pr *proof) apply(i int) bool {
	if i < 0 || i >= len(pr.numbers) || !pr.numbers[i].IsOpen() {
		return true
	}
	var count [3]int
	for _, n := range pr.neighbours(i) {
		count[pr.states[n]]++
	}
	needed := int(pr.numbers[i]) - count[mine]
	for _, n := range pr.neighbours(i) {
		if pr.states[n] == unknown && needed == 0 {
			pr.settle(n, safe)
		} else if pr.states[n] == unknown && needed == count[unknown] {
			pr.settle(n, mine)
		}
	}
	return needed >= 0 && needed <= count[unknown]
}

// follow applies the numbers around each cell that was settled since a mark on the trail.
func (pr *proof) follow(mark int) bool {
	for ; mark < len(pr.trail); mark++ {
		for _, n := range pr.neighbours(pr.trail[mark]) {
			if !pr.apply(n) {
				return false
			}
		}
	}
	return true
}

func (pr *proof) undo(mark int) {
	for _, i := range pr.trail[mark:] {
		pr.states[i] = unknown
	}
	pr.trail = pr.trail[:mark]
}

// allows reports whether some cells can all be in one state, as far as the simplest rules can tell.
func (pr *proof) allows(s state, cells ...engine.Cell) bool {
	mark := len(pr.trail)
	defer pr.undo(mark)
	for _, c := range cells {
		if pr.at(c) == unknown {
			pr.settle(pr.index(c), s)
		} else if pr.at(c) != s {
			return false
		}
	}
	return pr.follow(mark)
}

// count returns how many of some cells are proved to be in a state.
func (pr *proof) count(s state, cells []engine.Cell) int {
	return countFunc(cells, func(c engine.Cell) bool { return pr.at(c) == s })
}

// suggestsFlags reports whether some cells lie where a player would put flags: several must be mines, and either those
// are most of them or the rest can be mines too.
func (pr *proof) suggestsFlags(cells []engine.Cell) bool {
	mines := pr.count(mine, cells)
	return mines >= 2 && (2*mines > len(cells) && 4*pr.count(safe, cells) <= len(cells) || pr.allows(mine, cells...))
}

// allowsEmpty reports whether some cells can all be empty, with no mine on or beside them.
func (pr *proof) allowsEmpty(cells []engine.Cell) bool {
	var around []engine.Cell
	for _, c := range cells {
		for p := range spanAround(place{c.X, c.Y}, 1).all() {
			around = append(around, engine.Cell{X: p[xAxis], Y: p[yAxis]})
		}
	}
	return pr.allows(safe, around...)
}

// probe tries each unknown cell both ways, and settles it if one way fails. If both do, it returns the numbers around
// that cell.
func (pr *proof) probe(p *engine.Position) (broken []engine.Cell) {
	for c := range p.Size.All() {
		for _, try := range [][2]state{{mine, safe}, {safe, mine}} {
			if pr.at(c) != unknown || pr.allows(try[0], c) {
				continue
			}
			mark := len(pr.trail)
			if pr.settle(pr.index(c), try[1]); pr.follow(mark) {
				continue
			}
			pr.undo(mark)
			for n := range p.Size.Neighbours(c) {
				if p.At(n).IsOpen() {
					broken = append(broken, n)
				}
			}
			return broken
		}
	}
	return nil
}

// allowsReading reports whether the rules still hold if some hidden cells of a position are all read as one number.
func allowsReading(p *engine.Position, cells []engine.Cell, number engine.Square) bool {
	p = p.Clone()
	for _, c := range cells {
		p.Set(c, number)
	}
	_, broken := prove(p)
	return len(broken) == 0
}
