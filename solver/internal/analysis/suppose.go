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

// affords charges for some suppositions, and reports whether the budget has room for them.
func (s *Survey) affords(ctx context.Context, suppositions int) bool {
	s.budget -= suppositions * len(s.Board.Tiles) / 16
	return s.budget >= suppositions*s.Odds.Work() && ctx.Err() == nil
}

// Dead lists the unproved cells that can show only one number, row by row. Once its work runs out, and where
// the odds are estimated, it finds only those whose neighbours are all settled.
func (s *Survey) Dead(ctx context.Context) (dead []engine.Cell) {
	s.budget = s.scaled(supposeWork)
	for c := range s.Board.UnknownCells {
		if s.isDead(ctx, c) {
			dead = append(dead, s.Board.Cell(c))
		}
	}
	return dead
}

// IsDead is Dead for one unproved cell.
func (s *Survey) IsDead(ctx context.Context, c engine.Cell) bool {
	s.budget = s.scaled(supposeWork)
	return s.isDead(ctx, s.Board.Index(c))
}

func (s *Survey) isDead(ctx context.Context, c int) bool {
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
			if numbers++; numbers > 1 {
				return false
			}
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

// Progress returns the chance that an unproved cell is safe and that its number proves another cell safe or
// ends the game, or -1 if that takes too much work.
func (s *Survey) Progress(ctx context.Context, c engine.Cell) (chance float64) {
	at, other := s.Board.Index(c), &s.other
	t := s.Board.Tiles[at]
	if s.budget = s.scaled(progressWork); !s.Odds.Exact || !s.affords(ctx, t.Unknown().Len()+1) {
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

// Tosses lists the forced 50/50s, until its work runs out.
func (s *Survey) Tosses(ctx context.Context) (tosses [][]engine.Cell) {
	s.budget = s.scaled(supposeWork)
	seen := map[engine.Cell]bool{}
	for c := range s.Board.UnknownCells {
		if seen[s.Board.Cell(c)] {
			continue
		}
		group, forced := s.toss(ctx, c)
		for _, member := range group {
			seen[member] = true
		}
		if forced {
			tosses = append(tosses, group)
		}
	}
	return tosses
}

// TossAt returns the forced 50/50 that a cell is part of, if there is one.
func (s *Survey) TossAt(ctx context.Context, c engine.Cell) []engine.Cell {
	s.budget = s.scaled(supposeWork)
	if !s.Board.Tiles[s.Board.Index(c)].IsUnknown() {
		return nil
	}
	if group, forced := s.toss(ctx, s.Board.Index(c)); forced {
		return group
	}
	return nil
}

// toss finds the cells that follow c whichever way it falls, and so have two arrangements in all. The group is
// a forced 50/50 if both use as many mines, and no other cell that could be opened sees a difference.
func (s *Survey) toss(ctx context.Context, c int) (group []engine.Cell, forced bool) {
	b, other := &s.Board, &s.other
	if !s.Odds.Exact || math.Abs(s.Odds.Risk(c)-0.5) > 1e-9 || !s.affords(ctx, 2) {
		return nil, false
	}
	type member struct {
		cell int
		risk float64 // 0 or 1, when c is a mine
	}
	var members []member
	s.suppose(func(b *deduce.Board) { b.MarkMine(c) })
	for u := range b.UnknownCells {
		if risk := other.Risk(u); risk == 0 || risk == 1 {
			members = append(members, member{u, risk})
		}
	}
	s.suppose(func(b *deduce.Board) { b.MarkSafe(c) })
	members = slices.DeleteFunc(members, func(m member) bool { return other.Risk(m.cell) != 1-m.risk })

	mines, seen := 0, map[int]int{} // the difference between the arrangements, in all and around each cell
	for _, m := range members {
		change := int(2*m.risk) - 1
		mines += change
		for _, step := range b.Steps {
			seen[m.cell+step] += change
		}
	}
	for _, m := range members {
		group = append(group, b.Cell(m.cell))
		delete(seen, m.cell)
	}
	for watcher, difference := range seen {
		if t := b.Tiles[watcher]; difference != 0 && (t.IsUnknown() || t.IsSafe()) {
			return group, false
		}
	}
	return group, mines == 0
}
