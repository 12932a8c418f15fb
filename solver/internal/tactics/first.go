package tactics

import (
	"math/bits"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/odds"
)

// FirstClick chooses the first click on an untouched board. The move is Optimal if the board is small enough to
// search.
func (e *Endgame) FirstClick(b *deduce.Board, rule engine.Rule, limits Limits) Move {
	if move, solved := e.solveFirst(b, rule, limits); solved {
		return move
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
	if size.CheckStart(rule, cell) != nil {
		return engine.Cell{}
	}
	return cell
}

// Mirrored reports whether a first click is the mirror image of one nearer the top left.
func Mirrored(size engine.Size, c engine.Cell) bool {
	return size.Canonical(c) != c
}

// solveFirst searches every first click, up to symmetry. It leaves out the rule XP, whose layouts are not
// equally likely.
func (e *Endgame) solveFirst(b *deduce.Board, rule engine.Rule, limits Limits) (best Move, solved bool) {
	size, p := b.Size, &e.Region
	if size.Cells() > odds.MaxListed || rule == engine.XP || limits.Layouts == 0 {
		return best, false
	}
	p.Cells = p.Cells[:0]
	for cell := range b.UnknownCells {
		p.Cells = append(p.Cells, int32(cell))
	}
	p.link(b)
	p.findPairs(b)
	for cell := range size.All() {
		if Mirrored(size, cell) || size.CheckStart(rule, cell) != nil {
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
		if odds.Choose(free, size.Mines).Float64() > float64(limits.Layouts) {
			return best, false
		}
		p.Layouts = p.Layouts[:0]
		for layout := range odds.Subsets(free, size.Mines) {
			p.Layouts = append(p.Layouts, spread(layout, protected))
		}
		wins, finished := e.Search.Wins(&p.Problem, size.Index(cell), limits.Work)
		if !finished {
			return best, false
		}
		if chance := float64(wins) / float64(len(p.Layouts)); chance > best.WinChance {
			best = Move{Cell: b.Index(cell), Optimal: true, WinChance: chance}
		}
	}
	return best, best.Optimal
}

// spread moves the bits of a layout apart, to leave the given bits clear.
func spread(layout, gaps uint64) uint64 {
	for ; gaps != 0; gaps &= gaps - 1 {
		below := uint64(1)<<bits.TrailingZeros64(gaps) - 1
		layout = layout&below | layout&^below<<1
	}
	return layout
}
