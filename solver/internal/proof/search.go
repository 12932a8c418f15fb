package proof

// This file decides whether some rules can all hold, by a search that learns a clause from each dead end. A
// refutation keeps track of the rules that it used, which is where small proofs come from.

// A literal claims that a spot is a mine (2×spot + 1) or safe (2×spot).
type literal int32

const noLiteral literal = -1

func claim(spot int32, mine bool) literal {
	if mine {
		return literal(2*spot + 1)
	}
	return literal(2 * spot)
}

func (l literal) spot() int32  { return int32(l >> 1) }
func (l literal) mine() bool   { return l&1 == 1 }
func (l literal) not() literal { return l ^ 1 }

// A cause is why a literal holds: a rule's index, or len(rules) plus a clause's index.
type cause int32

const noCause cause = -1 // a supposition or a decision

// A clause is a lesson: one of its literals must hold. The first two are watched.
type clause struct {
	literals []literal
	from     []cause
	used     bool
}

// fact is what the search believes of one spot.
type fact struct {
	known, mine bool // mine outlives known, as the value to try first
	seen        bool
	level       int32
	order       int32 // its place on the trail
	cause       cause
}

type search struct {
	*system
	work    int
	facts   []fact
	trail   []literal
	head    int   // the first literal of the trail whose effects are not yet followed
	levels  []int // where each decision stands on the trail
	pending []int32
	clauses []clause
	watches map[literal][]int32
	scratch []literal
}

// refute looks for a contradiction between some rules and a supposition. If it finds one, it returns the rules
// that it used, in their given order. If the rules can hold, the facts are left showing how.
func (s *search) refute(rules []int32, supposed literal) ([]int32, Outcome) {
	s.begin(rules)
	defer func() {
		for _, r := range rules {
			s.rules[r].active, s.rules[r].used = false, false
		}
	}()
	if supposed != noLiteral {
		s.assign(supposed, noCause)
	}
	broken := noCause
	for i := 0; i < len(rules) && broken == noCause; i++ {
		broken = s.apply(rules[i])
	}
	for s.work > 0 {
		if broken == noCause {
			broken = s.propagate()
		}
		switch {
		case broken != noCause && len(s.levels) == 0:
			return s.core(rules, broken), Refuted
		case broken != noCause:
			s.learn(broken)
			broken = noCause
		case !s.decide():
			return nil, Possible
		}
	}
	return nil, Unsettled
}

func (s *search) begin(rules []int32) {
	for _, l := range s.trail {
		s.facts[l.spot()] = fact{}
	}
	s.facts = append(s.facts, make([]fact, max(0, len(s.spots)-len(s.facts)))...)
	s.trail, s.levels, s.pending, s.clauses, s.head = s.trail[:0], s.levels[:0], s.pending[:0], s.clauses[:0], 0
	s.watches = nil
	for i := range rules {
		r := &s.rules[rules[len(rules)-1-i]]
		r.active = true
		for _, spot := range r.spots.all() {
			s.facts[spot] = fact{}
			s.pending = append(s.pending, spot)
		}
	}
}

func (s *search) assign(l literal, why cause) {
	s.facts[l.spot()] = fact{known: true, mine: l.mine(), level: int32(len(s.levels)), order: int32(len(s.trail)), cause: why}
	s.trail = append(s.trail, l)
}

func (s *search) holds(l literal) bool {
	f := &s.facts[l.spot()]
	return f.known && f.mine == l.mine()
}

// decide supposes a value for one more spot, or reports that all have one.
func (s *search) decide() bool {
	for len(s.pending) > 0 {
		spot := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		if f := s.facts[spot]; !f.known {
			s.levels = append(s.levels, len(s.trail))
			s.assign(claim(spot, f.mine), noCause)
			return true
		}
	}
	return false
}

// propagate follows the trail's effects, and returns the rule or clause that breaks, if any.
func (s *search) propagate() cause {
	for ; s.head < len(s.trail); s.head++ {
		l := s.trail[s.head]
		for _, r := range s.spots[l.spot()].rules.all() {
			if s.rules[r].active && s.apply(r) != noCause {
				return cause(r)
			}
		}
		if broken := s.visitClauses(l.not()); broken != noCause {
			return broken
		}
	}
	return noCause
}

// tally counts a rule's known mines and its unknown spots.
func (s *search) tally(r *rule) (mines, unknown int) {
	for _, spot := range r.spots.all() {
		if f := &s.facts[spot]; !f.known {
			unknown++
		} else if f.mine {
			mines++
		}
	}
	return mines, unknown
}

// apply settles a rule's unknown spots if it has all its mines, or needs them all. It returns the rule if broken.
func (s *search) apply(index int32) cause {
	s.work--
	r := &s.rules[index]
	mines, unknown := s.tally(r)
	switch missing := r.need - mines; {
	case missing < 0 || missing > unknown:
		return cause(index)
	case unknown > 0 && (missing == 0 || missing == unknown):
		for _, spot := range r.spots.all() {
			if !s.facts[spot].known {
				s.assign(claim(spot, missing > 0), cause(index))
			}
		}
	}
	return noCause
}

// visitClauses finds a new watch for each clause that watched a literal that has just failed.
func (s *search) visitClauses(failed literal) cause {
	watching := s.watches[failed]
	if len(watching) == 0 {
		return noCause
	}
	broken, kept := noCause, watching[:0]
	for _, index := range watching {
		s.work--
		literals := s.clauses[index].literals
		if literals[0] == failed {
			literals[0], literals[1] = literals[1], failed
		}
		switch why := cause(len(s.rules)) + cause(index); {
		case broken != noCause || s.holds(literals[0]):
		case s.rewatch(index):
			continue
		case s.holds(literals[0].not()):
			broken = why
		default:
			s.assign(literals[0], why)
		}
		kept = append(kept, index)
	}
	s.watches[failed] = kept
	return broken
}

func (s *search) rewatch(index int32) bool {
	literals := s.clauses[index].literals
	s.work -= len(literals) / 8
	for i := 2; i < len(literals); i++ {
		if !s.holds(literals[i].not()) {
			literals[1], literals[i] = literals[i], literals[1]
			s.watches[literals[1]] = append(s.watches[literals[1]], index)
			return true
		}
	}
	return false
}

// grounds lists the literals that made a cause imply a literal, or made it break if that is noLiteral. The next
// call overwrites the list.
func (s *search) grounds(why cause, implied literal) []literal {
	s.work--
	s.scratch = s.scratch[:0]
	if int(why) >= len(s.rules) {
		for _, l := range s.clauses[int(why)-len(s.rules)].literals {
			if l != implied {
				s.scratch = append(s.scratch, l.not())
			}
		}
		return s.scratch
	}
	r := &s.rules[why]
	mines, _ := s.tally(r)
	byMines, before := mines > r.need, int32(len(s.trail))
	if implied != noLiteral {
		byMines, before = !implied.mine(), s.facts[implied.spot()].order
	}
	for _, spot := range r.spots.all() {
		if l := claim(spot, byMines); s.holds(l) && s.facts[spot].order < before {
			s.scratch = append(s.scratch, l)
		}
	}
	return s.scratch
}

// learn traces a dead end back until one literal of the latest decision is to blame, stores the lesson, and
// undoes the decisions that had no part in it.
func (s *search) learn(broken cause) {
	lesson := clause{literals: []literal{noLiteral}}
	blamed, latest, at := noLiteral, 0, len(s.trail)
	for why := broken; ; why = s.facts[blamed.spot()].cause {
		lesson.from = append(lesson.from, why)
		for _, l := range s.grounds(why, blamed) {
			f := &s.facts[l.spot()]
			if f.seen {
				continue
			}
			if f.seen = true; int(f.level) == len(s.levels) {
				latest++
			} else {
				lesson.literals = append(lesson.literals, l.not())
			}
		}
		for at--; !s.facts[s.trail[at].spot()].seen; at-- {
		}
		blamed = s.trail[at]
		s.facts[blamed.spot()].seen = false
		if latest--; latest == 0 {
			break
		}
	}
	lesson.literals[0] = blamed.not()
	s.adopt(lesson)
}

// adopt goes back to the level at which a lesson first has something to say, and says it.
func (s *search) adopt(lesson clause) {
	literals, level := lesson.literals, int32(0)
	s.work -= len(literals)
	for i := 1; i < len(literals); i++ {
		f := &s.facts[literals[i].spot()]
		if f.seen = false; f.level > level {
			level, literals[1], literals[i] = f.level, literals[i], literals[1]
		}
	}
	for s.head = s.levels[level]; len(s.trail) > s.head; s.trail = s.trail[:len(s.trail)-1] {
		spot := s.trail[len(s.trail)-1].spot()
		s.facts[spot].known = false
		s.pending = append(s.pending, spot)
	}
	s.levels = s.levels[:level]
	for _, l := range literals { // stay near the trouble
		s.pending = append(s.pending, l.spot())
	}
	index := int32(len(s.clauses))
	s.clauses = append(s.clauses, lesson)
	if len(literals) > 1 {
		if s.watches == nil {
			s.watches = map[literal][]int32{}
		}
		for _, l := range literals[:2] {
			s.watches[l] = append(s.watches[l], index)
		}
	}
	s.assign(literals[0], cause(len(s.rules))+cause(index))
}

// core returns the rules behind a contradiction that rests on no decision.
func (s *search) core(rules []int32, broken cause) (core []int32) {
	note := func(why cause, implied literal) {
		s.markUsed(why)
		for _, l := range s.grounds(why, implied) {
			s.facts[l.spot()].seen = true
		}
	}
	note(broken, noLiteral)
	for at := len(s.trail) - 1; at >= 0; at-- {
		if f := s.facts[s.trail[at].spot()]; f.seen && f.cause != noCause {
			note(f.cause, s.trail[at])
		}
	}
	for i := len(s.clauses) - 1; i >= 0; i-- { // a clause comes only from earlier ones
		if s.clauses[i].used {
			for _, why := range s.clauses[i].from {
				s.markUsed(why)
			}
		}
	}
	for _, r := range rules {
		if s.rules[r].used {
			core = append(core, r)
		}
	}
	return core
}

func (s *search) markUsed(why cause) {
	if int(why) < len(s.rules) {
		s.rules[why].used = true
	} else {
		s.clauses[int(why)-len(s.rules)].used = true
	}
}
