package noguess

import "github.com/sapper/sapper/engine"

// Kind says how a board that needs no guess is made.
type Kind string

const (
	// Uniform boards are dealt again until one needs no guess, so every such board is equally likely.
	Uniform Kind = "uniform"
	// Repaired boards have mines moved until they need no guess, and are then mixed. That is much quicker on a dense
	// board, but some boards come up more often than others.
	Repaired Kind = "repaired"
)

// ChosenKind returns the series' Kind or, if that is empty, the kind that suits it: [Uniform] where dealing again is
// quick enough, and otherwise [Repaired]. The answer is the same in every release.
func (s Series) ChosenKind() Kind {
	if s.Kind != "" {
		return s.Kind
	}
	// A player with fewer proofs sticks as often as a full one does on a board with more mines.
	size := s.Size
	size.Mines += size.Mines * extraMines[s.Level] / 100
	short, long := min(size.Width, size.Height), max(size.Width, size.Height)
	if size.Cells() <= alwaysUniformCells {
		return Uniform
	}
	for _, row := range uniformDensities {
		if long > row.longSide {
			continue
		}
		density := row.wide
		if short < 8 {
			density = row.narrow
		} else if short < 16 {
			density = row.middling
		}
		if 1000*int64(size.Mines) <= density*int64(size.Cells()) {
			return Uniform
		}
		break
	}
	return Repaired
}

// extraMines says how many more mines, in percent. It decides which boards a seed deals, so it must never change.
var extraMines = map[Level]int{OneNumber: 30, TwoNumbers: 8, SeveralNumbers: 4}

// A board this small has so few layouts that dealing again is quick at any density.
const alwaysUniformCells = 30

// uniformDensities gives the most mines, in a thousand cells, at which boards are dealt again. The first row that the
// longer side fits applies. The columns are for a shorter side of under 8, of 8 to 15, and of 16 or more, because a
// narrow board sticks sooner: one blocked spot cuts off all that lies beyond it.
//
// The entries were chosen by measuring, so that a board takes at most some thousands of deals, and fewer if it is
// large. They decide which boards a seed deals, so they must never change.
var uniformDensities = []struct {
	longSide               int
	narrow, middling, wide int64
}{
	{9, 360, 360, 360},
	{16, 320, 300, 290},
	{30, 250, 270, 271},
	{50, 200, 230, 230},
	{100, 140, 200, 200},
	{300, 80, 130, 140},
	{1000, 40, 90, 90},
	{engine.MaxSide, 10, 40, 40},
}
