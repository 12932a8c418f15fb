package engine

import "cmp"

// Relay returns a view of a game that is held elsewhere, such as in another program, so that any player can play
// it. The view starts at the given position.
//
// The view hands each action to do, unless it can see that the action would change nothing. The function returns the
// state of the game and, if it goes on, the position that follows, which may be nil after a flag or an unflag. So the
// action that ends the game seems to open nothing.
func Relay(start *Position, rule Rule, do func(Action) (*Position, State)) (View, error) {
	if err := cmp.Or(start.Check(), rule.check()); err != nil {
		return View{}, err
	}
	g := &Game{relay: do}
	g.reset(start.Size, rule)
	for c := range start.Size.All() {
		g.copyCell(start, c)
		if start.At(c) == Flagged {
			g.setFlag(Action{Kind: Flag, Cell: c})
		}
	}
	if start.FirstClick != nil {
		g.moves = append(g.moves, *start.FirstClick)
	} else if g.open == 1 { // a lone open cell must have been the first click
		g.moves = append(g.moves, g.queue[0].Cell)
	}
	if g.open >= g.size.Cells()-g.size.Mines {
		g.state = Won
	}
	return g.View(), nil
}

// doRelayed reports the opened cells in the order of real floods, so that a player makes the same moves through a
// relay as without one.
func (g *Game) doRelayed(a Action) []Opened {
	g.queue = g.queue[:0]
	if g.state != Playing {
		return nil
	}
	targets, flags := g.Targets(a), g.flags
	g.setFlag(a)
	if len(targets) == 0 && g.flags == flags {
		return nil
	}
	if g.open == 0 {
		g.moves = append(g.moves, targets...)
	}
	var next *Position
	next, g.state = g.relay(a)
	if g.state != Playing || len(targets) == 0 {
		return nil
	}
	head := 0
	for _, c := range targets {
		for g.copyCell(next, c); head < len(g.queue); head++ {
			if from := g.queue[head]; from.Number == 0 {
				for n := range g.size.Neighbours(from.Cell) {
					g.copyCell(next, n)
				}
			}
		}
	}
	for other := range g.size.All() { // the other end may have opened more
		g.copyCell(next, other)
	}
	return g.queue
}

// copyCell opens c, if it is hidden in the game and open in the position.
func (g *Game) copyCell(from *Position, c Cell) {
	number, at := from.At(c), g.at(c)
	if number.IsOpen() && g.tiles[at]&openBit == 0 {
		g.setFlag(Action{Kind: Unflag, Cell: c})
		g.tiles[at] = openBit | tile(number)
		g.open++
		g.queue = append(g.queue, Opened{c, int(number)})
	}
}
