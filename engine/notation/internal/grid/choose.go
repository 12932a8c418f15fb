package grid

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// choose picks the reading of a rectangle of known symbols.
//
// People seldom use two symbols for one thing: where H marks the hidden cells, a blank is something else. So the
// expected readings are those that keep to the usual meanings, with the fewest symbols meaning the same. If the check
// singles out one of them, it is taken. Any other reading is only ever offered, since taking it would be a guess.
func (r *reader) choose(rows []row) (*reading, error) {
	all, err := r.readingsOf(rows)
	if err != nil {
		return nil, err
	}
	leastOverlap := all[0].overlap
	var expected, others []*reading
	for _, g := range all {
		if g.isUsual() && !g.isCrowded && g.overlap == leastOverlap {
			expected = append(expected, g)
		} else if g.isUsual() || g.overlap <= leastOverlap {
			others = append(others, g)
		}
	}
	best := r.mostPlausible(expected, rows)
	switch {
	case len(best) == 0:
		return r.refuse(expected, r.mostPlausible(others, rows))
	case len(best) > 1:
		return nil, rows[0].Errorf("%w", eitherOf(r.choices(best[0], best[1])))
	}
	chosen := best[0]
	others = slices.DeleteFunc(others, func(g *reading) bool {
		needsNoTotal := g.isBoard && r.mines() == nil
		isRival := g.overlap < leastOverlap || !chosen.isSound() && (g.isUsual() || needsNoTotal)
		return !isRival
	})
	if rivals := r.mostPlausible(others, rows); len(rivals) > 0 && rivals[0].isSound() {
		return nil, rows[0].Errorf("%w", eitherOf(r.choices(chosen, rivals[0])))
	}
	return chosen, nil
}

// mostPlausible returns the possible readings that tie for first place. One that is odd comes after any that is not,
// then one that leaves rows or columns out, and then a position comes after a board, whose every number is confirmed.
func (r *reader) mostPlausible(readings []*reading, rows []row) (best []*reading) {
	compare := func(a, b *reading) int {
		return cmp.Or(cmp.Compare(a.oddness, b.oddness), compareBool(a.has(nothing), b.has(nothing)), compareBool(b.isBoard, a.isBoard))
	}
	for _, g := range readings {
		switch {
		case r.apply(g, rows).fault != nil:
		case len(best) == 0 || compare(g, best[0]) < 0:
			best = []*reading{g}
		case compare(g, best[0]) == 0:
			best = append(best, g)
		}
	}
	return best
}

// refuse deals with a grid none of whose expected readings is possible. If another is, the error offers it. If not,
// the position is returned as it stands, since a solver can show the contradiction better.
func (r *reader) refuse(expected, possible []*reading) (*reading, error) {
	plain := expected[0]
	if plain.isBoard && r.hasDoubtfulMines(plain) && len(possible) == 0 {
		return nil, plain.rows[0].Errorf("the grid seems to show its mines, yet %w", plain.fault)
	}
	for _, g := range expected {
		if _, onlyTheTotal := g.fault.(totalError); onlyTheTotal && len(g.symbols) == 2 {
			plain = g // a map
		}
	}
	if len(possible) > 0 {
		choices := r.choices(possible[0], plain)
		reason := fmt.Sprintf("%s here: if %s, then %v", strings.ReplaceAll(choices[0].Words, " mean ", " seem to mean "), choices[1].Words, plain.fault)
		return nil, plain.rows[0].Errorf("%w", &AmbiguousError{reason, choices})
	}
	if plain.fault == errNoRectangle {
		return nil, plain.fault
	}
	if _, onlyTheTotal := plain.fault.(totalError); plain.isBoard && !onlyTheTotal {
		plain.warnings = append(plain.warnings, fmt.Sprintf("the board is taken from its mines alone, since %v", plain.fault))
		return plain, nil
	}
	if i := slices.IndexFunc(expected, func(g *reading) bool { return g != plain && !g.isBoard && !g.has(nothing) && g.has(hidden) }); i >= 0 {
		plain.warnings = append(plain.warnings, "no reading of the grid is possible, so it is assumed that "+r.choices(plain, expected[i])[0].Words)
	}
	return plain, nil
}

// hasDoubtfulMines reports whether a reading's mines are written with a symbol that has other meanings.
func (r *reader) hasDoubtfulMines(g *reading) bool {
	return len(r.usesOf(g.symbols[slices.Index(g.meanings, mine)]).usual) > 1
}

// choices describes two readings by the symbols in which they differ.
func (r *reader) choices(a, b *reading) (both []Choice) {
	for _, g := range []*reading{a, b} {
		var hints, words []string
		for i, symbol := range g.symbols {
			if a.meanings[i] != b.meanings[i] {
				hints = append(hints, r.hintFor(symbol, g.meanings[i]))
				words = append(words, r.plural(symbol)+" mean "+g.meanings[i].plural())
			}
		}
		both = append(both, Choice{strings.Join(hints, ","), strings.Join(words, " and ")})
	}
	return both
}

func eitherOf(choices []Choice) *AmbiguousError {
	var words []string
	for _, choice := range choices {
		words = append(words, choice.Words)
	}
	return &AmbiguousError{"the grid has more than one reading: either " + strings.Join(words, ", or "), choices}
}
