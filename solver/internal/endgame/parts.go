package endgame

// The cells that still vary may fall into parts, such that no number, shown now or later, sees two of them. Only the mine
// total then ties the parts together. If one holds the same number of mines in every layout, nothing does: the set is
// every layout of that part with every layout of the rest, and its value is the product of theirs.
//
// The set's first layout serves to tell. The layouts that agree with it outside the part stand for the part, and those that
// agree with it inside stand for the rest. Their counts multiply to the size of the set only if the part's mines are fixed.

// partAt returns the part of the varying cells that holds the first of some cells.
func (s *Search) partAt(cells, varying, every uint64) (part uint64) {
	var reached uint64 // the part's cells, and the safe cells beside it
	for next := cells & -cells; next != 0; {
		cell := first(next)
		reached |= 1 << cell
		around := s.neighbours[cell] & varying
		if varying>>cell&1 != 0 {
			around = s.neighbours[cell]&^every | s.tied[cell]&varying
		}
		next = (next | around) &^ reached
	}
	return reached & varying
}

// searchParts returns the value of a set that needs a guess, if it has an independent part.
func (s *Search) searchParts(set set, v survey, floor int) (wins int, found bool) {
	const fewLayouts = 8 // a smaller set is quicker to search whole
	if len(set) < fewLayouts {
		return 0, false
	}
	top, head, varying := len(s.stack), s.layouts[set[0]].mines, v.varying()
	for left := varying; left != 0 && !found; {
		part := s.partAt(left, varying, v.every)
		if part == varying {
			break
		}
		left &^= part
		own, rest := s.matching(set, ^part, head&^part), s.matching(set, part, head&part)
		found = len(own)*len(rest) == len(set)
		if found {
			if len(own) > len(rest) {
				own, rest = rest, own
			}
			wins = s.search(own, 0)
			wins *= s.search(rest, floor/wins)
		}
		s.stack = s.stack[:top]
	}
	return wins, found
}
