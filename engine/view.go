package engine

// View is a player's handle on a game. It is a struct, not an interface, and no method returns the game, so
// nothing short of reflection reaches a mine or a seed through it. A player keeps its own flags: a view shows
// the game's flags as hidden cells.
type View struct{ game *Game }

// View returns the handle to give a player.
func (g *Game) View() View { return View{g} }

// Size returns the board's size and mine total.
func (v View) Size() Size { return v.game.size }

// Rule returns the first-click rule.
func (v View) Rule() Rule { return v.game.rule }

// State says whether the game is over.
func (v View) State() State { return v.game.state }

// OpenCount returns the number of open cells.
func (v View) OpenCount() int { return v.game.open }

// At returns the number at c, or Hidden.
func (v View) At(c Cell) Square { return max(v.game.At(c), Hidden) }

// Position returns a copy of what is open.
func (v View) Position() *Position {
	p := v.game.Position()
	for i, s := range p.Squares {
		p.Squares[i] = max(s, Hidden)
	}
	return p
}

// Reveal is [Game.Reveal], except that it first takes off any flag on c.
func (v View) Reveal(c Cell) []Opened {
	if v.game.flags > 0 && v.game.At(c) == Flagged {
		v.game.Flag(c)
	}
	return v.game.Reveal(c)
}

// String describes the view without letting fmt print the game behind it.
func (v View) String() string { return "view of " + v.game.size.String() }

// GoString is String.
func (v View) GoString() string { return v.String() }
