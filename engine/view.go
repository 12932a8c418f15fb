package engine

import (
	"slices"
	"unsafe"
)

// View is a player's handle on a game. It is a struct, not an interface, and no method returns the game, so
// nothing short of reflection reaches a mine or a seed through it. A player keeps its own flags: a view shows
// the game's flags as hidden cells.
type View struct {
	// A *Game, untyped because fmt follows a typed pointer, even in an unexported field, and prints the mines.
	opaque unsafe.Pointer
}

// View returns the handle to give a player.
func (g *Game) View() View { return View{unsafe.Pointer(g)} }

func (v View) game() *Game { return (*Game)(v.opaque) }

// Size returns the board's size and mine total.
func (v View) Size() Size { return v.game().size }

// Rule returns the first-click rule.
func (v View) Rule() Rule { return v.game().rule }

// State says whether the game is over.
func (v View) State() State { return v.game().state }

// OpenCount returns the number of open cells.
func (v View) OpenCount() int { return v.game().open }

// FirstClick returns the first cell that was revealed, on which the odds depend under the rule [XP]. It returns false
// if there is none yet, or if it is not known.
func (v View) FirstClick() (Cell, bool) {
	if moves := v.game().moves; len(moves) > 0 {
		return moves[0], true
	}
	return Cell{}, false
}

// At returns the number at c, or Hidden.
func (v View) At(c Cell) Square { return max(v.game().At(c), Hidden) }

// Position returns a copy of what is open.
func (v View) Position() *Position {
	p := v.game().Position()
	for i, s := range p.Squares {
		p.Squares[i] = max(s, Hidden)
	}
	return p
}

// Reveal is [Game.Reveal], except that it first takes off any flag on c.
func (v View) Reveal(c Cell) []Opened {
	g := v.game()
	if g.relay != nil {
		return g.revealRelayed(c)
	}
	if g.flags > 0 && g.At(c) == Flagged {
		g.Flag(c)
	}
	return slices.Clip(g.Reveal(c)) // beyond its end lie cells of earlier games, perhaps of this very board
}

// String names the board.
func (v View) String() string { return "view of " + v.game().size.String() }
