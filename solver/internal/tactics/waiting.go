package tactics

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/odds"
)

// A player who guesses while some cell is proved safe could have waited: opened that cell first, and then whatever its
// number proved. Usually that might have spared the risk. There are two cases in which it could not.
//
// The guess may lie in a part of the board of which the safe cells can tell nothing, however far they lead. The player
// would then have met the very same choice later. Or the guess may cost nothing: best play wins as often after it as it
// would have before.

// Gain says what a player could have gained by waiting.
type Gain uint8

// The gains.
const (
	MayGain    Gain = iota // the safe cells could have spared the risk
	NoNews                 // they could tell nothing about the guess
	NoMoreWins             // they could, but best play would win no more often for it
)

// waitingLimits are the same for every caller, so that all of them agree on which guesses are blunders.
var waitingLimits = Limits{Layouts: 4000, Work: 1 << 20}

// Waiting works out what waiting could gain. The zero value is ready to use.
type Waiting struct {
	fiftyFifties FiftyFifties
	endgame      Endgame
	other        infer.State // a changed copy of the board
	pocket       []int32     // see findPocket
	inPocket     []bool      // by tile
	mined        []bool      // by tile
}

// Gain judges opening an unknown cell. Every cell that can be proved must be settled. Where the odds are estimates, or
// the part of the board in question is too large to list, it cannot rule a gain out.
func (w *Waiting) Gain(s *infer.State, cell int) Gain {
	b, o := &s.Board, &s.Odds
	if !o.Exact {
		return MayGain
	}
	if informed := w.findPocket(s, cell); !informed {
		return NoNews
	}
	if i := fixedComponent(o, cell); i >= 0 && o.FixedLayouts(i) <= float64(waitingLimits.Layouts) {
		if cells := o.ComponentCells(i); len(cells) <= odds.MaxListed && isUnseen(b, o, cells, o.ListComponent(nil, i), cell) {
			return NoNews
		}
	}
	if w.fiftyFifties.InPair(b, o, cell) {
		return NoMoreWins
	}
	if len(w.pocket) > odds.MaxListed || !w.isolatePocket(s) {
		return MayGain
	}
	if r := &w.endgame.Region; r.list(&w.other.Board, &w.other.Odds, waitingLimits.Layouts) && isUnseen(b, o, r.Cells, r.Layouts, cell) {
		return NoNews
	}
	if play := w.endgame.BestPlay(&w.other, waitingLimits); play != nil {
		if chance, finished := play.After(cell, waitingLimits.Work); finished && chance == play.WinChance {
			return NoMoreWins
		}
	}
	return MayGain
}

// fixedComponent returns a cell's component if that holds a fixed number of mines, which makes its layouts independent
// of all others. Otherwise it returns -1. All such cells are tied to each other, by the mine total or by the xp rule.
func fixedComponent(o *odds.Odds, cell int) int {
	if box := o.BoxOf(cell); box >= 0 {
		if i := o.ComponentOf(box); o.FixedLayouts(i) > 0 && !o.InRun(o.ComponentCells(i)...) {
			return i
		}
	}
	return -1
}

// findPocket collects the unknown cells that could ever bear on a cell: those that it is tied to, those that touch
// them or share a safe neighbour with them, and so on. It reports whether a safe cell beside the pocket has anything to
// tell.
func (w *Waiting) findPocket(s *infer.State, cell int) (informed bool) {
	b, o := &s.Board, &s.Odds
	w.pocket, w.inPocket = w.pocket[:0], append(w.inPocket[:0], make([]bool, len(b.Tiles))...)
	add := func(cell int) {
		if w.inPocket[cell] {
			return
		}
		from := len(w.pocket)
		if i := fixedComponent(o, cell); i >= 0 {
			w.pocket = append(w.pocket, o.ComponentCells(i)...)
		} else {
			w.pocket = appendTied(w.pocket, b, o)
		}
		for _, added := range w.pocket[from:] {
			w.inPocket[added] = true
		}
	}
	addAround := func(cell int) {
		for ring := b.Tiles[cell].Unknown(); ring != 0; ring &= ring - 1 {
			add(b.Neighbour(cell, ring))
		}
	}
	add(cell)
	for i := 0; i < len(w.pocket) && !(informed && len(w.pocket) > odds.MaxListed); i++ {
		member := int(w.pocket[i])
		addAround(member)
		for ring := b.Tiles[member].Safe(); ring != 0; ring &= ring - 1 {
			if safe := b.Neighbour(member, ring); !b.Tiles[safe].IsShown() {
				informed = informed || !w.isDead(s, safe)
				addAround(safe)
			}
		}
	}
	return informed
}

// appendTied appends the unknown cells that are in no fixed component.
func appendTied(cells []int32, b *deduce.Board, o *odds.Odds) []int32 {
	for i := range o.ComponentCount() {
		if own := o.ComponentCells(i); fixedComponent(o, int(own[0])) < 0 {
			cells = append(cells, own...)
		}
	}
	for cell := range b.UnknownCells {
		if o.BoxOf(cell) < 0 {
			cells = append(cells, int32(cell))
		}
	}
	return cells
}

// isDead reports whether a safe cell can show only one number. The mean of its number is then whole, which it seldom is.
func (w *Waiting) isDead(s *infer.State, safe int) bool {
	t := s.Board.Tiles[safe]
	mean := float64(t.Flags())
	for ring := t.Unknown(); ring != 0; ring &= ring - 1 {
		mean += s.Odds.Risk(s.Board.Neighbour(safe, ring))
	}
	if math.Abs(mean-math.Round(mean)) > evenWithin {
		return false
	}
	chance, _ := w.other.SupposeNumber(s, safe, int(math.Round(mean)))
	return chance > 1-evenWithin
}

// isolatePocket makes w.other a board on which only the pocket is unknown. The rest does not bear on the pocket, so any
// one layout of it will do.
func (w *Waiting) isolatePocket(s *infer.State) (possible bool) {
	w.mined = slices.Grow(w.mined[:0], len(s.Board.Tiles))[:len(s.Board.Tiles)]
	stream := random.New(0, 0)
	s.Odds.DrawLayout(w.mined, &stream)
	return w.other.Suppose(&s.Board, &s.Odds, func(b *deduce.Board) {
		for cell := range s.Board.UnknownCells {
			if !w.inPocket[cell] {
				b.Mark(cell, w.mined[cell])
			}
		}
	}) && w.other.Finish()
}

// isUnseen is the exact test for a group around a cell that nothing outside the group can see into. It takes every
// layout of some cells that are independent of the rest of the board, with bit i of a layout for cells[i].
//
// The group starts as the cell alone. It takes in each cell whose being a mine is correlated with a member's, and each
// witness, which is a cell whose number depends on where the group's mines lie. The test fails at a witness that is not
// among the cells, such as a safe one.
func isUnseen(b *deduce.Board, o *odds.Odds, cells []int32, layouts []uint64, cell int) bool {
	bit := func(cell int) uint64 {
		if i := slices.Index(cells, int32(cell)); i >= 0 {
			return 1 << i
		}
		return 0
	}
	var group uint64
	for grown := bit(cell); grown != group; {
		group = withCorrelated(grown, len(cells), layouts)
		grown = group
		for i, member := range cells {
			if group>>i&1 == 0 {
				continue
			}
			if o.InRun(member) { // its layouts are not all equally likely
				return false
			}
			for ring := b.Tiles[member].Unknown() | b.Tiles[member].Safe(); ring != 0; ring &= ring - 1 {
				neighbour, seen := b.Neighbour(int(member), ring), uint64(0)
				for ring := b.Tiles[neighbour].Unknown(); ring != 0; ring &= ring - 1 {
					seen |= bit(b.Neighbour(neighbour, ring))
				}
				if !varies(seen&group, layouts) {
					continue
				}
				if bit(neighbour) == 0 {
					return false
				}
				grown |= bit(neighbour)
			}
		}
	}
	// Cells may depend on each other in threes though not in pairs, so check that every arrangement goes with every other.
	return arrangements(group, layouts)*arrangements(^group, layouts) == len(layouts)
}

// withCorrelated adds to a set of cells all those that are correlated with one of them, directly or through others.
func withCorrelated(set uint64, cells int, layouts []uint64) uint64 {
	mined := func(all uint64) (count int) {
		for _, layout := range layouts {
			if layout&all == all {
				count++
			}
		}
		return count
	}
	for done := uint64(0); done != set; {
		member := (set &^ done) & -(set &^ done)
		done |= member
		for i := range cells {
			if other := uint64(1) << i; set&other == 0 && mined(member|other)*len(layouts) != mined(member)*mined(other) {
				set |= other
			}
		}
	}
	return set
}

// varies reports whether a set of cells holds more mines in some layouts than in others.
func varies(set uint64, layouts []uint64) bool {
	first := bits.OnesCount64(layouts[0] & set)
	return slices.ContainsFunc(layouts, func(layout uint64) bool { return bits.OnesCount64(layout&set) != first })
}

// arrangements counts the ways in which the layouts place mines in a set of cells.
func arrangements(set uint64, layouts []uint64) int {
	seen := map[uint64]bool{}
	for _, layout := range layouts {
		seen[layout&set] = true
	}
	return len(seen)
}
