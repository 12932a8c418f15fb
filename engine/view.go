package engine

import (
	"slices"
	"unsafe"
)

// View is a player's handle on a game. It is a struct, not an interface, and no method returns the game, so
// nothing short of reflection reaches a mine or a seed through it. A flag proves nothing, so At and Position show it
// as a hidden cell, and only IsFlagged tells of it.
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

// NoGuess is [Game.NoGuess]. Like the rule, it is something that a player is told.
func (v View) NoGuess() bool { return v.game().NoGuess() }

// State says whether the game is over.
func (v View) State() State { return v.game().state }

// OpenCount returns the number of open cells.
func (v View) OpenCount() int { return v.game().open }

// FirstClick is [Game.FirstClick].
func (v View) FirstClick() (Cell, bool) { return v.game().FirstClick() }

// At returns the number at c, or Hidden.
func (v View) At(c Cell) Square { return max(v.game().At(c), Hidden) }

// Position returns a copy of what is open.
func (v View) Position() *Position { return v.game().Position().WithoutFlags() }

// IsFlagged reports whether c has a flag.
func (v View) IsFlagged(c Cell) bool { return v.game().At(c) == Flagged }

// Targets is [Game.Targets].
func (v View) Targets(a Action) []Cell { return v.game().Targets(a) }

// Do is [Game.Do].
func (v View) Do(a Action) []Opened {
	g := v.game()
	if g.relay != nil {
		return g.doRelayed(a)
	}
	return slices.Clip(g.Do(a)) // beyond its end lie cells of earlier games, perhaps of this very board
}

// Reveal opens c, after taking off any flag on it. A player that never flags needs no other action.
func (v View) Reveal(c Cell) []Opened {
	if opened := v.game().revealNumber(c); opened != nil {
		return opened
	}
	if v.IsFlagged(c) {
		v.Do(Action{Kind: Unflag, Cell: c})
	}
	return v.Do(Action{Kind: Open, Cell: c})
}

// String names the board.
func (v View) String() string { return "view of " + v.game().size.String() }
