package replay

import "github.com/sapper/sapper/engine"

// Blank stands in [Odds] where there is nothing to show.
const Blank = -1

// Odds is the overlay of one frame.
type Odds struct {
	// Risk is each cell's chance of being a mine, row by row. It is Blank for open cells, for flags, for
	// estimates that are not fit to show, and for the cells that Elsewhere speaks for.
	Risk      []float64
	Elsewhere float64 // the risk of an unproved cell that touches no number, or Blank
	Exact     bool
}

// Odds works out the overlay of a frame, in time proportional to the board. It returns nil for an untouched
// board and for the end.
func (g *Game) Odds(frame int) (*Odds, error) {
	if frame >= g.End() || g.openCount(frame) == 0 {
		return nil, nil
	}
	if err := g.odds.Load(g.position(frame), g.Rule); err != nil {
		return nil, err
	}
	odds := &Odds{make([]float64, g.Size().Cells()), Blank, g.odds.Exact() && g.OddsNote == ""}
	for c := range g.Size().All() {
		i, p := g.Size().Index(c), g.odds.Risk(c)
		odds.Risk[i] = Blank
		switch {
		case g.Face(frame, c) != Hidden || !g.odds.Reliable(c):
		case p == 0 || p == 1 || g.touchesNumber(frame, c):
			odds.Risk[i] = p
		default:
			odds.Elsewhere = p
		}
	}
	return odds, nil
}

func (g *Game) touchesNumber(frame int, c engine.Cell) bool {
	for n := range g.Size().Neighbours(c) {
		if g.isOpen(frame, n) {
			return true
		}
	}
	return false
}

// Shades is the number of steps in the scale of [Shade].
const Shades = len(shadeFloors)

var shadeFloors = [...]float64{0, 0.1, 0.2, 0.3, 0.45, 0.65}

// TerminalShades gives each shade an ink and a paper from the 256 colours of a terminal. The papers darken as
// the risk rises, so that their order needs no hue.
var TerminalShades = [Shades]struct{ Ink, Paper int }{{16, 230}, {16, 222}, {16, 215}, {16, 209}, {16, 203}, {231, 125}}

// Shade places a risk on the colour scale that the pages use, from 0 for the lightest.
func Shade(risk float64) (shade int) {
	for shade+1 < Shades && risk >= shadeFloors[shade+1] {
		shade++
	}
	return shade
}
