package rollout

import "github.com/sapper/sapper/solver/internal/odds"

// game is one of the games that are played side by side on a layout, each from a different first guess. Most of them
// soon meet, which means that the rest of them will be the same. One then plays on for both.
type game struct {
	World
	shares  []int   // the results that it plays for: its own, and those of the games that have met it
	guessed []int32 // the cells of its guesses
	mines   uint64  // the hash of all the mines that have moved
}

func (g *game) guess(o *odds.Odds, cell int) {
	g.Guess(o, cell)
	g.guessed = append(g.guessed, int32(cell))
	g.mines, _ = g.movedHashes()
}

// scale multiplies the results that the game plays for.
func (g *game) scale(results []float64, factor float64) {
	for _, i := range g.shares {
		results[i] *= factor
	}
}

// isBehind reports whether a game has more unknown cells than another, or as many and more to open.
func (g *game) isBehind(other *game) bool {
	a, b := &g.Board, &other.Board
	return a.Unknowns > b.Unknowns || a.Unknowns == b.Unknowns && len(a.Proved) > len(b.Proved)
}

// meets reports whether the rest of two games will be the same.
//
// If they have the same mines, and each knows all the other's guesses to be safe, then their certain moves will open
// the same cells. That often shows long before those moves are made. Otherwise they must have come to the same position
// with the same hidden mines.
func (g *game) meets(other *game) bool {
	if g.mines == other.mines && g.knowsSafe(other.guessed) && other.knowsSafe(g.guessed) {
		return true
	}
	a, b := &g.Board, &other.Board
	if a.Unknowns != b.Unknowns || a.Mines != b.Mines || len(a.Proved)+len(b.Proved) > 0 {
		return false
	}
	_, ours := g.movedHashes()
	_, theirs := other.movedHashes()
	return ours == theirs && g.positionHash() == other.positionHash()
}

func (g *game) knowsSafe(cells []int32) bool {
	for _, cell := range cells {
		if !g.Board.Tiles[cell].IsSafe() {
			return false
		}
	}
	return true
}
