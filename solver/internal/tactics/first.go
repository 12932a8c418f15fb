package tactics

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// FirstClick chooses the first click on an untouched board. The move is Optimal if the board is small enough to
// search, with the limits applied to each click.
func (e *Endgame) FirstClick(b *deduce.Board, rule engine.Rule, limits Limits) Move {
	if moves := e.FirstClicks(b, rule, limits, math.MaxInt); moves != nil && moves[0].WinChance > 0 {
		return moves[0]
	}
	return Move{Cell: b.Index(UsualFirst(b.Size, rule))}
}

// UsualFirst returns the first click that won most often when measured on boards of the standard sizes.
func UsualFirst(size engine.Size, rule engine.Rule) engine.Cell {
	if rule == engine.XP {
		return engine.Cell{X: size.Width - 1, Y: size.Height - 1} // far from where a mine under it would go
	}
	if rule != engine.Opening {
		return engine.Cell{} // a corner is likeliest to be a zero
	}
	inset := 2
	if 100*size.Mines > 18*size.Cells() {
		inset = 3
	}
	cell := engine.Cell{X: min(inset, (size.Width-1)/2), Y: min(inset, (size.Height-1)/2)}
	// On a board too dense for an opening of nine cells, take the largest that fits: six at an edge, or four.
	for _, click := range []engine.Cell{cell, {X: (size.Width - 1) / 2}, {Y: (size.Height - 1) / 2}} {
		if size.CheckStart(rule, click) == nil && protectedBy(size, rule, click) > protectedBy(size, rule, engine.Cell{}) {
			return click
		}
	}
	return engine.Cell{}
}

// protectedBy returns how many cells a rule keeps free of mines, given the first click.
func protectedBy(size engine.Size, rule engine.Rule, click engine.Cell) (cells int) {
	if rule == engine.None {
		return 0
	}
	if rule == engine.Opening {
		for range size.Neighbours(click) {
			cells++
		}
	}
	return cells + 1
}

// FirstClicks searches every first click of an untouched board, leaving out mirror images, and returns the best first.
// It returns nil if one of the searches is past the limits, or if together they need more than totalWork. But if the
// usual first click opens every safe cell, it needs no search to return that one.
func (e *Endgame) FirstClicks(b *deduce.Board, rule engine.Rule, limits Limits, totalWork int) []Move {
	moves := e.searchFirstClicks(b, rule, limits, totalWork)
	if usual := UsualFirst(b.Size, rule); moves == nil && protectedBy(b.Size, rule, usual) == b.Size.Cells()-b.Size.Mines && rule != engine.None {
		return []Move{{b.Index(usual), 1, true}}
	}
	return moves
}

func (e *Endgame) searchFirstClicks(b *deduce.Board, rule engine.Rule, limits Limits, totalWork int) (moves []Move) {
	size, p := b.Size, &e.Region
	if size.Cells() > odds.MaxListed || limits.Layouts == 0 {
		return nil
	}
	p.Cells = p.Cells[:0]
	for cell := range b.UnknownCells {
		p.Cells = append(p.Cells, int32(cell))
	}
	e.connect(b, p)
	for cell := range size.All() {
		if rule != engine.XP && size.Canonical(cell) != cell { // the xp rule favours one corner, so under it mirror images differ
			continue
		}
		var protected uint64
		if rule != engine.None {
			protected = 1 << size.Index(cell)
		}
		if rule == engine.Opening {
			protected |= p.Neighbours[size.Index(cell)]
		}
		free := size.Cells() - bits.OnesCount64(protected)
		if free < size.Mines {
			continue // there is no room for an opening here
		}
		if odds.Choose(free, size.Mines).Float64() > float64(limits.Layouts) {
			return nil
		}
		p.Layouts = p.Layouts[:0]
		for layout := range odds.Subsets(free, size.Mines) {
			p.Layouts = append(p.Layouts, spread(layout, protected))
		}
		clicked := &e.rest.Board
		clicked.Reset(size)
		clicked.SetRule(rule, cell)
		base, run := clicked.Run(nil)
		e.weigh(p, base, run)
		work := min(limits.Work, totalWork)
		chance, finished := e.WinChance(b.Index(cell), work)
		if !finished {
			return nil
		}
		moves, totalWork = append(moves, Move{b.Index(cell), chance, true}), totalWork-(work-e.Search.WorkLeft())
	}
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(b.WinChance, a.WinChance) })
	return moves
}

// spread moves the bits of a layout apart, to leave the given bits clear.
func spread(layout, gaps uint64) uint64 {
	for ; gaps != 0; gaps &= gaps - 1 {
		below := uint64(1)<<bits.TrailingZeros64(gaps) - 1
		layout = layout&below | layout&^below<<1
	}
	return layout
}
