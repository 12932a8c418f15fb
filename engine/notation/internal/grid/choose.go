package grid

import (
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
func (r *reader) choose(all []*reading, bodies []body) (*reading, error) {
	leastOverlap := math.MaxInt
	for _, g := range all {
		if g.isUsual() {
			leastOverlap = min(leastOverlap, g.overlap)
		}
	}
	var expected, others []*reading
	for _, g := range all {
		if g.isUsual() && g.overlap == leastOverlap {
			expected = append(expected, g)
		} else if !g.isRare || g.overlap <= leastOverlap {
			others = append(others, g)
		}
	}
	if len(expected) == 1 && others == nil && r.isAsWritten(expected[0]) && leastOverlap == 0 && r.hasHeader() {
		return expected[0], nil // there is nothing to choose, so a .mine file pays for no check
	}
	best := r.likeliest(expected)
	if len(best) == 0 {
		return r.impossible(expected, r.likeliest(others), bodies)
	}
	chosen, isBest := best[0], func(g *reading) bool { return slices.Contains(best, g) }
	if rivals := r.challengers(chosen, slices.DeleteFunc(slices.Concat(expected, others), isBest)); chosen.has(hidden) {
		best = append(best, rivals...)
	} else {
		best = append(rivals, best...)
	}
	switch plain := r.likeliest(slices.DeleteFunc(expected, func(g *reading) bool { return g.needs != "" })); {
	case chosen.needs != "" && len(plain) == 0:
		_, err := r.impossible(slices.DeleteFunc(all, func(g *reading) bool { return !g.isUsual() }), best, bodies)
		return nil, err
	case chosen.needs != "" && !slices.Contains(best, plain[0]):
		return nil, r.eitherOf(append(best, plain[0]))
	case len(best) > 1:
		return nil, r.eitherOf(best)
	}
	return chosen, r.checkGaps(chosen)
}

// likeliest returns the possible readings that tie for first place. One that is odd comes after any that is not, and
// then a fallback after any other.
func (r *reader) likeliest(readings []*reading) (best []*reading) {
	rank := func(g *reading) (n int) {
		for _, isWorse := range []bool{r.check(g).isUnflooded, r.check(g).isOdd, g.isFallback} {
			if n *= 2; isWorse {
				n++
			}
		}
		return n
	}
	for _, g := range readings {
		switch v := r.check(g); {
		case v.fault != nil || v.isUnflooded && g.isUnseen && slices.Contains(g.symbols, blank) && g.shape.isGuessedAt(r):
		case len(best) == 0 || rank(g) < rank(best[0]):
			best = []*reading{g}
		case rank(g) == rank(best[0]):
			if twin := slices.IndexFunc(best, func(other *reading) bool { return r.areTwins(g, other) }); twin < 0 {
				best = append(best, g)
			} else if compareTwins(g, best[twin]) < 0 {
				best[twin] = g
			}
		}
	}
	return best
}

// isGuessedAt reports whether the user has left it to the reader to say that spaces are cells.
func (s *shape) isGuessedAt(r *reader) bool {
	return !r.hint.Has(document.CellPerSpace) && !r.hint.Columns.IsSet()
}

// areTwins reports whether two readings show the same open cells, and so are one reading but for a convention: which
// symbol is the flag, or whether a game that is over is called a board.
func (r *reader) areTwins(a, b *reading) bool {
	p, q := r.check(a).position, r.check(b).position
	r.work += len(p.Squares)
	sameOpenCells := p.Size == q.Size && a.total == b.total && slices.EqualFunc(p.Squares, q.Squares, func(s, t engine.Square) bool { return max(s, -1) == max(t, -1) })
	if !sameOpenCells || a.isBoard == b.isBoard || r.totalOf(a) != nil || !a.has(hidden) && !b.has(hidden) {
		return sameOpenCells
	}
	// With no total, nothing but a number beside it shows that a cell is a mine, and not just hidden.
	for c := range p.Size.All() {
		if !p.At(c).IsOpen() && !touches(p, c, engine.Square.IsOpen) {
			return false
		}
	}
	return true
}

// compareTwins prefers the reading that needs no hint, then a board, and then a game that has cells left to play.
func compareTwins(a, b *reading) int {
	for _, isBetter := range []func(*reading) bool{
		func(g *reading) bool { return g.needs == "" }, func(g *reading) bool { return g.isBoard }, func(g *reading) bool { return g.has(hidden) },
	} {
		if isBetter(a) && !isBetter(b) {
			return -1
		} else if isBetter(b) && !isBetter(a) {
			return 1
		}
	}
	return 0
}

// challengers returns the sound readings that the user must be asked about, though the chosen one ranks above them.
// They use fewer symbols for one thing, or the chosen one is odd, or its flags look like hidden cells by another name.
// Wrong flags can thus raise a question, in an alphabet that leaves room for one, but never settle it.
func (r *reader) challengers(chosen *reading, all []*reading) []*reading {
	v := r.check(chosen)
	var rivals []*reading
	for _, g := range all {
		isRival := g.overlap < chosen.overlap || v.isOdd
		mayExplainFlags := g.overlap == chosen.overlap && slices.ContainsFunc(chosen.symbols, func(c rune) bool {
			return chosen.squareOf(c) == engine.Flagged && slices.Contains(g.symbols, c) && g.squareOf(c) != engine.Flagged
		})
		if g.readsDigitsOtherwise() || !isRival && !mayExplainFlags || r.check(g).fault != nil || r.check(g).isOdd {
			continue
		}
		if isRival || r.hasStrangeFlags(chosen) && (r.flagsOf(g) < r.flagsOf(chosen) || !r.hasStrangeFlags(g)) {
			rivals = append(rivals, g)
		}
	}
	return r.likeliest(rivals)
}

func (r *reader) flagsOf(g *reading) int {
	return count(r.check(g).position.Squares, func(s engine.Square) bool { return s == engine.Flagged })
}

// hasStrangeFlags reports whether a reading's flags cannot all be mines, or fill most of a board with nothing to say so.
func (r *reader) hasStrangeFlags(g *reading) bool {
	p, total := r.check(g).position, r.totalOf(g)
	return r.findLayout(p, total, true) != nil || !g.has(hidden) && total == nil && 2*r.flagsOf(g) > len(p.Squares)
}

// readsDigitsOtherwise reports whether 0 or 1 has its rare meaning, which comes up only when nothing else is possible.
func (g *reading) readsDigitsOtherwise() bool {
	for i, symbol := range g.symbols {
		if g.isRare && (symbol == '0' || symbol == '1') && g.meanings[i] > 8 {
			return true
		}
	}
	return false
}

// isClean reports whether a reading is so plain that padding could not give a better one.
func (r *reader) isClean(g *reading) bool {
	mayBeNoFlag := func(c rune) bool {
		u := r.usesOf(c)
		return g.squareOf(c) == engine.Flagged && len(u.usual)+len(u.rare) > 1
	}
	return g.overlap == 0 && !g.isFallback && (g.checked == nil ||
		g.checked.fault == nil && !g.checked.isOdd && !(slices.ContainsFunc(g.symbols, mayBeNoFlag) && r.hasStrangeFlags(g)))
}

// isAsWritten reports whether a reading takes each character for the cell that it plainly is. With no header, a grid
// that has no symbol for hidden cells may have lost them.
func (r *reader) isAsWritten(g *reading) bool {
	isTold := slices.ContainsFunc(g.symbols, func(c rune) bool { _, ok := r.told[r.spelling(c)]; return ok })
	return r.hasPlainShape(g) && (r.hasHeader() || g.has(hidden) || isTold)
}

func (r *reader) hasPlainShape(g *reading) bool {
	return g.needs == "" && !g.isBoard && !slices.Contains(g.symbols, blank) && (r.hasHeader() || g.leftOut == nil)
}

// impossible deals with a grid that is impossible, or is no rectangle, however it would usually be read. If other
// readings are possible, the error offers them. If not, a position that can be read in only one way stands, since a
// solver shows the contradiction better.
func (r *reader) impossible(expected, possible []*reading, bodies []body) (*reading, error) {
	plain := slices.DeleteFunc(slices.Clone(expected), func(g *reading) bool { return g.needs != "" || r.check(g).fault == nil })
	if slices.ContainsFunc(plain, func(g *reading) bool { return !g.isFallback }) {
		plain = slices.DeleteFunc(plain, func(g *reading) bool { return g.isFallback })
	} else if err := r.flawOf(bodies, possible, len(plain) > 0); err != nil {
		return nil, err
	}
	g := plain[0]
	for _, other := range plain {
		if _, onlyTheTotal := r.check(other).fault.(totalError); onlyTheTotal && len(other.symbols) == 2 {
			g = other // a map
		}
	}
	fault := r.check(g).fault
	_, onlyTheTotal := fault.(totalError)
	isTwin := func(other *reading) bool { return other.shape == g.shape && r.work <= maxWork && r.areTwins(g, other) }
	switch {
	case len(possible) > 0:
		return nil, r.ratherThan(g, possible)
	case g.isBoard && onlyTheTotal:
		return g, r.checkGaps(g)
	case g.isBoard && len(r.usesOf(g.symbols[slices.Index(g.meanings, mine)]).usual) == 1 && len(g.leftOut) == 0:
		g.warnings = []string{fmt.Sprintf("the board is taken from its mines alone, since %v", fault)}
		return g, r.checkGaps(g)
	case r.isAsWritten(g) && (r.hasHeader() || !bodies[len(bodies)-1].hasSureLabels()) && runOf(plain, isTwin) == len(plain):
		return g, r.checkGaps(g)
	}
	return nil, g.rows[0].Errorf("%w", &flaw{reason: fmt.Sprintf(
		"no game could show the grid, since %v: it may have a slip, have lost blank cells, or be part of a board with open edges", fault)})
}

// checkGaps asks about a gap between the rows of a reading, since the text may hold two grids.
func (r *reader) checkGaps(g *reading) error {
	at := gapIn(g.rows)
	if at == 0 || r.hasHeader() || r.array.IsSet() || r.hint.OneOf(document.OneGrid, document.GapsAreRows) != "" {
		return nil
	}
	return g.rows[at].Errorf("%w", &document.AmbiguousError{
		Reason: fmt.Sprintf("there is a gap above this row, so the text may be two grids, of %d and %d rows, or one grid of %d",
			at, len(g.rows)-at, len(g.rows)),
		Readings: []document.Reading{
			{Value: document.FirstGrid, Words: "only the first grid is wanted"}, {Value: document.OneGrid, Words: "the rows are one grid"},
		},
	})
}
