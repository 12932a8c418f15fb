package infer

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// State is a board together with its odds. The zero State is ready to use, and must not be copied after that.
type State struct {
	Board deduce.Board
	Odds  odds.Odds
}

// Risk returns the chance that any cell is a mine, whether it is settled or not.
func (s *State) Risk(cell int) float64 { return s.Odds.RiskOn(&s.Board, cell) }

// Safety is 1 - Risk, but stays below 1 where the risk is too small to show in the difference.
func (s *State) Safety(cell int) float64 {
	if risk := s.Risk(cell); risk > 0 {
		return min(1-risk, 1-0x1p-53)
	}
	return 1
}

// Suppose makes s a changed copy of a board, and works out its odds under the same work limit. It reports whether
// any layout fits.
func (s *State) Suppose(b *deduce.Board, o *odds.Odds, change func(*deduce.Board)) (possible bool) {
	s.Board.CopyFrom(b)
	change(&s.Board)
	s.Odds.Limit = o.Limit
	return s.Odds.Solve(&s.Board)
}

// Finish follows Suppose. It settles every cell that can be proved, and reports whether any layout fits.
func (s *State) Finish() (possible bool) {
	if s.Odds.Settle() {
		return All(&s.Board, &s.Odds).Possible
	}
	s.Odds.Weigh()
	return true
}

// SupposeNumber makes s what would follow if a hidden cell were opened and showed a number. It returns the chance
// of that, which is an estimate unless the odds are exact both before and after.
func (s *State) SupposeNumber(before *State, cell, number int) (chance float64, possible bool) {
	if !s.Suppose(&before.Board, &before.Odds, func(b *deduce.Board) { b.Show(cell, number) }) {
		return 0, false
	}
	if before.Odds.Exact && s.Odds.Exact {
		s.Odds.Weigh()
		return s.Odds.Weight().ShareOf(before.Odds.Weight()), true
	}
	// The estimate treats the cell and its neighbours as independent.
	byMines := [9]float64{before.Safety(cell)}
	for _, step := range before.Board.Steps {
		risk := before.Risk(cell + step)
		for mines := 8; mines > 0; mines-- {
			byMines[mines] = float64(byMines[mines]*(1-risk)) + float64(byMines[mines-1]*risk)
		}
		byMines[0] *= 1 - risk
	}
	return byMines[number], true
}
