package engine

import (
	"slices"

	"github.com/sapper/sapper/internal/random"
)

// dealer holds a deal that waits for its first click, and the deck that it shuffles.
type dealer struct {
	seed, index  uint64
	deck, sorted []int32 // tiles of the grid
	stride       int     // of the grid that sorted was made for
}

// deal places the mines by a partial Fisher–Yates shuffle of all cells, skipping protected cells as they come
// up. The shuffle does not depend on the click, so two first clicks share as much of a layout as they can.
//
// Released seeds depend on every draw made here.
func (g *Game) deal(click Cell) {
	deck := g.freshDeck()
	stream := random.New(g.dealer.seed, g.dealer.index)
	clicked, left := g.at(click), g.size.Mines
	for i := 0; left > 0 && i < len(deck); i++ {
		j := i + stream.Below(len(deck)-i)
		deck[i], deck[j] = deck[j], deck[i]
		if at := int(deck[i]); !g.protects(clicked, at) {
			g.lay(at)
			left--
		}
	}
	for i := 0; left > 0; i++ { // no room for an opening
		if at := int(deck[i]); at != clicked && g.tiles[at]&mineBit == 0 {
			g.lay(at)
			left--
		}
	}
	if g.rule == XP && g.tiles[clicked]&mineBit != 0 {
		g.moveMineAway(click)
	}
	g.laid = true
}

func (g *Game) freshDeck() []int32 {
	d := &g.dealer
	if len(d.sorted) != g.size.Cells() || d.stride != g.stride {
		d.sorted, d.stride = slices.Grow(d.sorted[:0], g.size.Cells()), g.stride
		for c := range g.size.All() {
			d.sorted = append(d.sorted, int32(g.at(c)))
		}
	}
	d.deck = append(d.deck[:0], d.sorted...)
	return d.deck
}

func (g *Game) protects(clicked, at int) bool {
	switch g.rule {
	case Safe:
		return at == clicked
	case Opening:
		apart := max(at-clicked, clicked-at)
		return apart <= 1 || uint(apart-g.stride+1) <= 2
	}
	return false
}

func (g *Game) moveMineAway(click Cell) {
	for c := range g.size.All() {
		if g.tiles[g.at(c)]&mineBit == 0 {
			g.lay(g.at(c))
			break
		}
	}
	g.tiles[g.at(click)] &^= mineBit
	for _, step := range steps {
		g.tiles[g.at(Cell{click.X + step.X, click.Y + step.Y})]--
	}
}
