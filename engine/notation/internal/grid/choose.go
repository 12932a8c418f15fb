package grid

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// choose returns the one reading that stands, or the reason why none does.
//
// People seldom use two symbols for one thing: where H marks the hidden cells, a blank is something else. So the
// expected readings are those that keep to the usual meanings, with the fewest symbols meaning the same. If the rules of
// the game single out one of them, it stands. Any other reading is only ever offered, since taking it would be a guess.
func (r *reader) choose(bodies []body) (*reading, error) {
	readings := r.readingsOf(r.shapes(bodies))
	leastOverlap := math.MaxInt
	for _, g := range only(readings, (*reading).isUsual) {
		leastOverlap = min(leastOverlap, g.overlap)
	}
	isExpected := func(g *reading) bool { return g.isUsual() && g.overlap == leastOverlap }
	readings = only(readings, func(g *reading) bool { return !g.isRare || g.overlap <= leastOverlap })
	written := only(readings, func(g *reading) bool { return isExpected(g) && !g.isGuess })

	best := r.likeliest(only(readings, isExpected))
	standing := r.likeliest(written)
	if len(standing) == 0 {
		if len(best) == 0 {
			best = r.likeliest(readings)
		}
		return r.impossible(written, best, bodies)
	}
	if chosen := standing[0]; !slices.Contains(best, chosen) {
		best = append(best, standing...)
	} else {
		best = append(best, r.challengers(chosen, only(readings, func(g *reading) bool { return !slices.Contains(best, g) }))...)
	}
	if len(best) > 1 {
		return nil, r.eitherOf(best)
	}
	return best[0], nil
}

// likeliest returns the possible readings that tie for first place, and of any twins the first. One that is odd comes
// after any that is not, and then a fallback after any other.
func (r *reader) likeliest(readings []*reading) (best []*reading) {
	compare := func(a, b *reading) int {
		return cmp.Or(cmp.Compare(r.check(a).oddness, r.check(b).oddness), compareBool(a.isFallback, b.isFallback))
	}
	for _, g := range readings {
		// Blank cells that no one can see are believed only if the game would have opened them.
		isFarFetched := g.isUnseen && r.check(g).oddness == unflooded && !r.hint.Has(document.CellPerSpace) && !r.hint.Columns.IsSet()
		switch {
		case r.check(g).fault != nil || isFarFetched:
		case len(best) == 0 || compare(g, best[0]) < 0:
			best = []*reading{g}
		case compare(g, best[0]) == 0 && !slices.ContainsFunc(best, func(other *reading) bool { return r.areTwins(g, other) }):
			best = append(best, g)
		}
	}
	return best
}

// areTwins reports whether two readings show the same open cells, and so are one reading but for a convention: which
// symbol is the flag, or whether a game that is over is called a board.
func (r *reader) areTwins(a, b *reading) bool {
	p, q := r.check(a).position, r.check(b).position
	sameSymbols := slices.EqualFunc(a.rows, b.rows, func(v, w row) bool { return slices.Equal(v.cells, w.cells) })
	isAlike := func(s, t engine.Square) bool { return s == t || sameSymbols && !s.IsOpen() && !t.IsOpen() }
	if a.total != b.total || p.Size != q.Size || !r.spend(len(p.Squares)) || !slices.EqualFunc(p.Squares, q.Squares, isAlike) {
		return false
	}
	// With no total, nothing but a number beside it shows that a cell is a mine, and not just hidden.
	isInDoubt := a.isBoard != b.isBoard && r.totalOf(a) == nil && (a.has(hidden) || b.has(hidden))
	for c := range p.Size.All() {
		if isInDoubt && !p.At(c).IsOpen() && !touches(p, c, engine.Square.IsOpen) {
			return false
		}
	}
	return true
}

// challengers returns the sound readings that the user must be asked about, though the chosen one ranks above them.
// They use fewer symbols for one thing, or the chosen one is odd, or its flags or zeros may be other cells by another name.
// Wrong flags can thus raise a question, in an alphabet that leaves room for one, but never settle it.
func (r *reader) challengers(chosen *reading, others []*reading) []*reading {
	flags := func(g *reading) int {
		return count(r.check(g).position.Squares, func(s engine.Square) bool { return s == engine.Flagged })
	}
	explainsFlags := func(g *reading) bool {
		isNoFlag := func(c rune) bool { return chosen.isFlag(c) && slices.Contains(g.symbols, c) && !g.isFlag(c) }
		return g.overlap == chosen.overlap && slices.ContainsFunc(chosen.symbols, isNoFlag) &&
			r.hasStrangeFlags(chosen) && (flags(g) < flags(chosen) || !r.hasStrangeFlags(g))
	}
	// Beside blanks, dots are used for the hidden cells as often as for the zeros.
	swapsDots := func(g *reading) bool {
		return g.shape == chosen.shape && chosen.means('.', zero) && chosen.means(blank, hidden) && g.means('.', hidden) && g.means(blank, zero)
	}
	// What seems to be a frame may have a column of blank cells beyond it, on one side or both.
	movesEdge := func(g *reading) bool {
		return g.bars != chosen.bars && g.width != chosen.width && g.overlap <= chosen.overlap
	}
	return r.likeliest(only(others, func(g *reading) bool {
		isRival := g.overlap < chosen.overlap || r.check(chosen).oddness != ordinary || explainsFlags(g) || swapsDots(g) || movesEdge(g)
		return !g.hasRareDigit && isRival && r.check(g).oddness == ordinary
	}))
}

// hasStrangeFlags reports whether a reading has flags whose symbol has other uses, and which cannot all be mines, or
// outnumber the open cells in a grid with no total and nothing hidden.
func (r *reader) hasStrangeFlags(g *reading) bool {
	if !slices.ContainsFunc(g.symbols, func(c rune) bool { return g.isFlag(c) && len(r.usesOf(c).all()) > 1 }) {
		return false
	}
	p, total := r.check(g).position, r.totalOf(g)
	return r.findLayout(p, total, true) != nil || !g.has(hidden) && total == nil && 2*count(p.Squares, engine.Square.IsOpen) < len(p.Squares)
}

// impossible deals with a grid that is impossible, or is no rectangle, however it would usually be read. If other
// readings are possible, the error offers them. If not, a position that can be read in only one way stands, since a
// solver shows the contradiction better.
func (r *reader) impossible(written, possible []*reading, bodies []body) (*reading, error) {
	last := bodies[len(bodies)-1]
	if count(last.rows, func(w row) bool { return w.labelled }) < 3 {
		last = bodies[0]
	}
	written = only(written, func(g *reading) bool { return r.check(g).fault != nil })
	if plain := only(written, func(g *reading) bool { return !g.isFallback }); len(plain) > 0 {
		written = plain
	} else if err := r.flawOf(last, possible, len(written) > 0); err != nil {
		return nil, err
	}
	g := written[0]
	isAsWritten := (r.hasHeader() || g.leftOut == nil && !last.labelled) && !slices.Contains(g.symbols, blank)
	switch fault := r.check(g).fault; {
	case len(possible) > 0:
		return nil, r.ratherThan(g, possible, isAsWritten && !g.isBoard)
	case g.isBoard && isAsWritten && len(r.usesOf(g.symbols[slices.Index(g.meanings, mine)]).usual) == 1:
		g.warnings = []string{fmt.Sprintf("the board is taken from its mines alone, since %v", fault)}
	case g.isBoard || !isAsWritten || !all(written, func(other *reading) bool { return r.areTwins(g, other) }),
		!r.hasHeader() && !g.has(hidden) && !slices.ContainsFunc(g.symbols, r.isTold): // its hidden cells may have been lost
		return nil, g.rows[0].Errorf("no game could show the grid, since %w: it may have a slip, have lost blank cells, "+
			"or be part of a board with open edges", fault)
	}
	return g, nil
}
