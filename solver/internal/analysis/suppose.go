package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
)

// suppose solves a changed copy of the board, which it leaves in s.other, and reports whether a layout may fit.
func (s *Survey) suppose(change func(*deduce.Board)) (possible bool) {
	possible = s.other.Suppose(&s.Board, &s.Odds, change)
	s.budget -= s.other.Odds.Work()
	return possible
}

// affords takes the cost of copying the board for some suppositions off the budget, and reports whether what is left
// would pay for counting their layouts.
func (s *Survey) affords(ctx context.Context, suppositions int) bool {
	s.budget -= suppositions * len(s.Board.Tiles) / 16
	return s.budget >= suppositions*s.Odds.Work() && ctx.Err() == nil
}

// Dead lists the unproved cells that can show only one number, row by row. Once its work runs out, and where
// the odds are estimated, it finds only those whose neighbours are all settled.
func (s *Survey) Dead(ctx context.Context) (dead []engine.Cell) {
	s.budget = s.scaled(supposeWork)
	for c := range s.unproved {
		if s.showsOneNumber(ctx, s.index(c)) {
			dead = append(dead, c)
		}
	}
	return dead
}

// isDead is Dead for one unproved cell.
func (s *Survey) isDead(ctx context.Context, c engine.Cell) bool {
	s.budget = s.scaled(supposeWork)
	return s.showsOneNumber(ctx, s.index(c))
}

// showsOneNumber tries the numbers that a cell might show, likeliest first, until it has found two.
func (s *Survey) showsOneNumber(ctx context.Context, c int) bool {
	t := s.Board.Tiles[c]
	if t.Unknown() == 0 {
		return true
	}
	if !s.Odds.Exact || s.looksLive(c) {
		return false
	}
	numbers := 0
	for _, mines := range s.likelyMines(c) {
		if !s.affords(ctx, 1) {
			return false
		}
		if s.suppose(func(b *deduce.Board) { b.Show(c, t.Flags()+mines) }) {
			numbers++
		}
		if numbers > 1 {
			return false
		}
	}
	return true
}

// looksLive spots the commonest live cell at no cost: one that touches an interior with many mines and many gaps,
// in which a mine can be moved to or from its side.
func (s *Survey) looksLive(c int) bool {
	const many = 5
	o, b := &s.Odds, &s.Board
	if min(o.InteriorRisk, 1-o.InteriorRisk)*float64(o.Interior) < many {
		return false
	}
	for ring := b.Tiles[c].Unknown(); ring != 0; ring &= ring - 1 {
		if o.BoxOf(b.Neighbour(c, ring)) < 0 {
			return true
		}
	}
	return false
}

// likelyMines lists the numbers of mines that a cell's unknown neighbours might hold, nearest the mean first.
func (s *Survey) likelyMines(c int) []int {
	mean, counts := 0.0, []int{0}
	for ring := s.Board.Tiles[c].Unknown(); ring != 0; ring &= ring - 1 {
		mean += s.Odds.Risk(s.Board.Neighbour(c, ring))
		counts = append(counts, len(counts))
	}
	slices.SortStableFunc(counts, func(a, b int) int {
		return cmp.Compare(math.Abs(float64(a)-mean), math.Abs(float64(b)-mean))
	})
	return counts
}

// progress returns the chance that an unproved cell is safe and that its number proves another cell safe or
// ends the game, or -1 if that takes too much work.
func (s *Survey) progress(ctx context.Context, c engine.Cell) (chance float64) {
	at, other := s.index(c), &s.other
	t := s.Board.Tiles[at]
	s.budget = s.scaled(progressWork)
	if !s.Odds.Exact || !s.affords(ctx, t.Unknown().Len()+1) {
		return -1
	}
	always := true
	for mines := range t.Unknown().Len() + 1 {
		share, possible := other.SupposeNumber(&s.State, at, t.Flags()+mines)
		if !possible {
			continue
		}
		if !other.Odds.Exact {
			return -1
		}
		other.Odds.Settle()
		if len(other.Board.Proved) > len(s.Board.Proved) || other.Board.Unknowns == 0 {
			chance += share
		} else {
			always = false
		}
	}
	if always {
		return s.Safety(c)
	}
	return min(chance, s.Safety(c))
}

// FiftyFifties lists the forced 50/50s, until its work runs out.
func (s *Survey) FiftyFifties(ctx context.Context) (groups [][]engine.Cell) {
	s.budget = s.scaled(supposeWork)
	listed := map[engine.Cell]bool{}
	for c := range s.unproved {
		if listed[c] || !s.fiftyFifties.MayBeAt(&s.Board, &s.Odds, s.index(c)) {
			continue
		}
		if !s.affords(ctx, 1) {
			break
		}
		s.budget -= s.Odds.Work()
		if group := s.fiftyFiftyAt(c); group != nil {
			groups = append(groups, group)
			for _, member := range group {
				listed[member] = true
			}
		}
	}
	return groups
}

// fiftyFiftyAt returns the forced 50/50 that a cell is part of, if there is one.
func (s *Survey) fiftyFiftyAt(c engine.Cell) (group []engine.Cell) {
	for _, member := range s.fiftyFifties.At(&s.Board, &s.Odds, s.index(c)) {
		if !s.position.Size.Contains(s.cell(int(member))) {
			return nil // it lies beyond an open edge, where other numbers may settle it
		}
		group = append(group, s.cell(int(member)))
	}
	return group
}
