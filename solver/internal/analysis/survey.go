// Package analysis studies one position at more length than a player can afford. A Survey finds the facts: every
// proved cell, the layout count, dead cells and forced 50/50s. An Adviser adds the best move, or judges a player's, and
// gives the reasons in words. Each question has a limit on its work.
package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/proof"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// The limits on work at an effort of 1.
const (
	oddsLimit    = 2 * odds.DefaultLimit
	firstLimit   = odds.DefaultLimit / 8
	conflictWork = 1 << 22 // checks of a number, to find those that conflict
	probeWork    = 1 << 24 // the same, to prove cells where the odds are estimated
	supposeWork  = 1 << 24 // steps of the odds, to find dead cells, and again to find 50/50s
	progressWork = 1 << 21 // the same, to look at what follows one guess
)

// MaxNumbers bounds the part of a survey's time and memory that grows with the position, whatever the limits.
const MaxNumbers = 100_000

// probeLimit bounds the search for one proof where the odds are estimated.
var probeLimit = proof.Limit{Numbers: 60, Work: 1 << 14}

// Survey holds a solved position. The zero Survey is ready for Solve.
type Survey struct {
	infer.State // with every proved cell settled

	// KnownPossible spares Solve the search for a conflict that an estimate would miss.
	KnownPossible bool
	Rule          engine.Rule // by which the mines were dealt
	NoGuess       bool        // they were dealt so that the board needs no guess
	Memory        int64       // about the most bytes to take, apart from those that grow with the board; 0 for no limit

	// Density is the share of mines that Solve assumed in place of a total, and 0 if the total is known.
	Density float64

	position     *engine.Position
	frame        proof.Frame // Board holds frame.Whole, but every engine.Cell is one of the position
	effort       float64
	budget       int         // what is left of supposeWork
	other        infer.State // the last supposition
	fiftyFifties tactics.FiftyFifties
	endgame      tactics.Endgame
}

// Solve works out the odds of a position, whose flags are mines, and reports whether any layout fits. Effort
// scales every limit. If ctx ends, this and later answers are incomplete.
func (s *Survey) Solve(ctx context.Context, position *engine.Position, effort float64) (possible bool) {
	s.position, s.frame, s.effort, s.Density = position, proof.Surround(position), effort, 0
	s.Board.Load(s.frame.Whole, true)
	if !position.TotalKnown() {
		s.addOutside()
	} else if s.Rule == engine.XP && slices.ContainsFunc(position.Squares, engine.Square.IsOpen) {
		s.Board.SetRule(s.Rule, deduce.FirstClickIn(position, deduce.UnknownClick))
	}
	defer func() { s.Odds.Limit = min(s.Odds.Limit, s.sideLimit()) }() // suppositions inherit it

	// What a small try proves often cuts a hard position apart, so the full limit comes second.
	small := min(s.edgeLimit(), firstLimit)
	s.Odds.Limit = small
	if !s.settle() || !position.TotalKnown() && !s.fitDensity() {
		return false
	}
	if s.Odds.Exact || ctx.Err() != nil {
		return true
	}
	if s.Odds.AnyRelaxed() {
		prover := proof.New(position)
		if !s.KnownPossible {
			if _, _, outcome := prover.Conflict(s.scaled(conflictWork)); outcome == proof.Refuted {
				return false
			}
		}
		s.probe(ctx, prover)
	}
	s.Odds.Limit = s.edgeLimit()
	if s.Odds.AnyRelaxed() {
		s.Odds.Reserve()
	}
	return s.settle()
}

// index returns the tile of a cell of the position.
func (s *Survey) index(c engine.Cell) int { return s.Board.Index(s.frame.ToWhole(c)) }

// cell is the inverse of index.
func (s *Survey) cell(tile int) engine.Cell { return s.frame.ToPart(s.Board.Cell(tile)) }

// unproved yields the cells of the position that are not proved, row by row.
func (s *Survey) unproved(yield func(engine.Cell) bool) {
	for tile := range s.Board.UnknownCells {
		if c := s.cell(tile); s.position.Size.Contains(c) && !yield(c) {
			return
		}
	}
}

// Refine follows Solve. Where the odds are estimates, it improves them, and finds which are fit to show.
func (s *Survey) Refine(ctx context.Context) {
	if !s.Odds.Exact && s.position.TotalKnown() {
		// Estimated odds lead to no supposition or search, so the sampler may have all the memory that is left.
		s.Odds.Limit = min(s.edgeLimit(), s.fitting(bytesPerEdge, s.Odds.Bytes()))
		s.Odds.Refine(s.scaled(odds.RefineWork), func() bool { return ctx.Err() != nil })
	}
}

// IsUnreliable reports whether a cell's risk is an estimate that is not fit to show.
func (s *Survey) IsUnreliable(c engine.Cell) bool {
	switch tile := s.index(c); {
	case !s.Board.Tiles[tile].IsUnknown():
		return false
	case !s.position.TotalKnown(): // no total ties the components together, so one that was swept has its true odds
		return s.Odds.IsRelaxed(tile)
	default:
		return !s.Odds.Reliable(tile)
	}
}

// Unreliable returns every cell's IsUnreliable, row by row, or nil if that is false of all.
func (s *Survey) Unreliable() []bool {
	if !s.Odds.Exact {
		if unreliable := ofEachCell(s, s.IsUnreliable); slices.Contains(unreliable, true) {
			return unreliable
		}
	}
	return nil
}

// TooTangled reports whether more than MaxNumbers of a position's numbers are unfinished once the local rules have
// run, without its flags.
func TooTangled(position *engine.Position) bool {
	if position.Size.Cells() <= MaxNumbers {
		return false
	}
	var b deduce.Board
	b.Load(proof.Surround(position).Whole, false)
	b.Propagate()
	return len(b.Numbers(nil)) > MaxNumbers
}

// settle solves the board and settles what that proves. If the odds are exact, they are then those of what is left.
func (s *Survey) settle() (possible bool) { return infer.All(&s.Board, &s.Odds).Possible }

// probe tries to prove, from the numbers nearby, each cell to which the estimate gives a clear lean.
func (s *Survey) probe(ctx context.Context, prover *proof.Prover) {
	budget := s.scaled(probeWork)
	for _, lean := range [][2]float64{{0.49, 0.5}, {0.4, 0.49}, {0, 0.4}} { // the likeliest first
		for c := range s.Board.UnknownCells {
			risk := s.Odds.Risk(c)
			if off := max(risk-0.5, 0.5-risk); !s.Odds.IsRelaxed(c) || off <= lean[0] || off > lean[1] {
				continue
			}
			if budget <= 0 || ctx.Err() != nil {
				return
			}
			holds, work := prover.Holds(s.cell(c), risk > 0.5, probeLimit)
			budget -= work
			if holds {
				s.Board.Mark(c, risk > 0.5)
			}
		}
	}
}

// Risk returns a cell's chance of being a mine, which is 0 or 1 only where that is proved.
func (s *Survey) Risk(c engine.Cell) float64 { return s.State.Risk(s.index(c)) }

// Safety returns a cell's chance of being safe, which is 0 or 1 only where that is proved.
func (s *Survey) Safety(c engine.Cell) float64 { return s.State.Safety(s.index(c)) }

// searcher returns the survey's endgame search, which gives up when ctx ends.
func (s *Survey) searcher(ctx context.Context) *tactics.Endgame {
	s.endgame.Search.Stop = func() bool { return ctx.Err() != nil }
	return &s.endgame
}

// safest returns up to n unproved cells, safest first. Of equals it prefers those with few unknown neighbours,
// which are the likeliest to show a useful number.
func (s *Survey) safest(n int) (cells []engine.Cell) {
	unknownAround := func(c engine.Cell) int { return s.Board.Tiles[s.index(c)].Unknown().Len() }
	order := func(x, y engine.Cell) int {
		return cmp.Or(cmp.Compare(s.Risk(x), s.Risk(y)), unknownAround(x)-unknownAround(y), s.index(x)-s.index(y))
	}
	for c := range s.unproved {
		if place, _ := slices.BinarySearchFunc(cells, c, order); place < n {
			cells = slices.Insert(cells[:min(len(cells), n-1)], place, c)
		}
	}
	return cells
}

// Risks returns every cell's Risk, row by row.
func (s *Survey) Risks() []float64 { return ofEachCell(s, s.Risk) }

// ofEachCell lists a value for every cell of the position, row by row.
func ofEachCell[T any](s *Survey, value func(engine.Cell) T) []T {
	values := make([]T, 0, s.position.Size.Cells())
	for c := range s.position.Size.All() {
		values = append(values, value(c))
	}
	return values
}

// Proved lists the hidden, unflagged cells that are proved safe and proved mines, row by row.
func (s *Survey) Proved() (safe, mines []engine.Cell) {
	for c := range s.position.Size.All() {
		switch risk := s.Risk(c); {
		case s.position.At(c) != engine.Hidden:
		case risk == 0:
			safe = append(safe, c)
		case risk == 1:
			mines = append(mines, c)
		}
	}
	return safe, mines
}
