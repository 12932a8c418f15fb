package proof

// This file decides whether some constraints can all hold. It is a small SAT solver of the usual kind, with
// conflict-driven clause learning. It picks a value for a variable and follows what that forces. At a contradiction it
// works out which of its choices were to blame, records a clause that forbids them, and backs up. If a contradiction
// rests on no choice at all, the constraints cannot hold. The search notes which of them it used on the way, and those
// few numbers are the proof.

// A literal claims that a variable is a mine (2×variable + 1) or safe (2×variable).
type literal int32

const noLiteral literal = -1

func claim(variable int32, mine bool) literal {
	if mine {
		return literal(2*variable + 1)
	}
	return literal(2 * variable)
}

func (l literal) variable() int32 { return int32(l >> 1) }
func (l literal) mine() bool      { return l&1 == 1 }
func (l literal) not() literal    { return l ^ 1 }

// A cause is why a literal holds: a constraint's index, or len(constraints) plus a clause's index.
type cause int32

const noCause cause = -1 // a supposition or a decision

// A clause is what a dead end taught: one of its literals must hold. It is looked at again only when one of its first
// two literals fails, and is said to watch those two.
type clause struct {
	literals []literal
	from     []cause
	used     bool
}

// fact is what the search believes of one variable.
type fact struct {
	known, mine bool // once the value is undone, mine keeps it as the one to try first
	seen        bool
	level       int32
	order       int32 // its place on the trail
	cause       cause
}

type search struct {
	*system
	work    int
	facts   []fact
	trail   []literal // every literal that holds, in the order in which it came to
	head    int       // the first literal of the trail whose effects are not yet followed
	levels  []int     // where each decision stands on the trail
	pending []int32
	clauses []clause
	watches map[literal][]int32
	scratch []literal
}

// refute looks for a contradiction between some constraints and a supposition. If it finds one, it returns the constraints
// that it used, in their given order. If the constraints can hold, the facts are left showing how.
func (s *search) refute(constraints []int32, supposed literal) ([]int32, Outcome) {
	s.begin(constraints)
	defer func() {
		for _, r := range constraints {
			s.constraints[r].active, s.constraints[r].used = false, false
		}
	}()
	if supposed != noLiteral {
		s.assign(supposed, noCause)
	}
	broken := noCause
	for i := 0; i < len(constraints) && broken == noCause; i++ {
		broken = s.apply(constraints[i])
	}
	for s.work > 0 {
		if broken == noCause {
			broken = s.propagate()
		}
		switch {
		case broken != noCause && len(s.levels) == 0:
			return s.core(constraints, broken), Refuted
		case broken != noCause:
			s.learn(broken)
			broken = noCause
		case !s.decide():
			return nil, Possible
		}
	}
	return nil, Unsettled
}

func (s *search) begin(constraints []int32) {
	for _, l := range s.trail {
		s.facts[l.variable()] = fact{}
	}
	s.facts = append(s.facts, make([]fact, max(0, len(s.variables)-len(s.facts)))...)
	s.trail, s.levels, s.pending, s.clauses, s.head = s.trail[:0], s.levels[:0], s.pending[:0], s.clauses[:0], 0
	s.watches = nil
	for i := range constraints {
		r := &s.constraints[constraints[len(constraints)-1-i]]
		r.active = true
		for _, variable := range r.variables.all() {
			s.facts[variable] = fact{}
			s.pending = append(s.pending, variable)
		}
	}
}

func (s *search) assign(l literal, why cause) {
	s.facts[l.variable()] = fact{known: true, mine: l.mine(), level: int32(len(s.levels)), order: int32(len(s.trail)), cause: why}
	s.trail = append(s.trail, l)
}

func (s *search) holds(l literal) bool {
	f := &s.facts[l.variable()]
	return f.known && f.mine == l.mine()
}

// decide supposes a value for one more variable, or reports that all have one.
func (s *search) decide() bool {
	for len(s.pending) > 0 {
		variable := s.pending[len(s.pending)-1]
		s.pending = s.pending[:len(s.pending)-1]
		if f := s.facts[variable]; !f.known {
			s.levels = append(s.levels, len(s.trail))
			s.assign(claim(variable, f.mine), noCause)
			return true
		}
	}
	return false
}

// propagate follows the trail's effects, and returns the constraint or clause that breaks, if any.
func (s *search) propagate() cause {
	for ; s.head < len(s.trail); s.head++ {
		l := s.trail[s.head]
		for _, r := range s.variables[l.variable()].constraints.all() {
			if s.constraints[r].active && s.apply(r) != noCause {
				return cause(r)
			}
		}
		if broken := s.visitClauses(l.not()); broken != noCause {
			return broken
		}
	}
	return noCause
}

// tally counts a constraint's known mines and its unknown variables.
func (s *search) tally(r *constraint) (mines, unknown int) {
	for _, variable := range r.variables.all() {
		if f := &s.facts[variable]; !f.known {
			unknown++
		} else if f.mine {
			mines++
		}
	}
	return mines, unknown
}

// apply settles a constraint's unknown variables if it has all its mines, or needs them all. It returns the constraint if broken.
func (s *search) apply(index int32) cause {
	s.work--
	r := &s.constraints[index]
	mines, unknown := s.tally(r)
	switch missing := r.need - mines; {
	case missing < 0 || missing > unknown:
		return cause(index)
	case unknown > 0 && (missing == 0 || missing == unknown):
		for _, variable := range r.variables.all() {
			if !s.facts[variable].known {
				s.assign(claim(variable, missing > 0), cause(index))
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
		switch why := cause(len(s.constraints)) + cause(index); {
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
	if int(why) >= len(s.constraints) {
		for _, l := range s.clauses[int(why)-len(s.constraints)].literals {
			if l != implied {
				s.scratch = append(s.scratch, l.not())
			}
		}
		return s.scratch
	}
	r := &s.constraints[why]
	mines, _ := s.tally(r)
	byMines, before := mines > r.need, int32(len(s.trail))
	if implied != noLiteral {
		byMines, before = !implied.mine(), s.facts[implied.variable()].order
	}
	for _, variable := range r.variables.all() {
		if l := claim(variable, byMines); s.holds(l) && s.facts[variable].order < before {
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
	for why := broken; ; why = s.facts[blamed.variable()].cause {
		lesson.from = append(lesson.from, why)
		for _, l := range s.grounds(why, blamed) {
			f := &s.facts[l.variable()]
			if f.seen {
				continue
			}
			f.seen = true
			if int(f.level) == len(s.levels) {
				latest++
			} else {
				lesson.literals = append(lesson.literals, l.not())
			}
		}
		at--
		for !s.facts[s.trail[at].variable()].seen {
			at--
		}
		blamed = s.trail[at]
		s.facts[blamed.variable()].seen = false
		latest--
		if latest == 0 {
			break
		}
	}
	lesson.literals[0] = blamed.not()
	s.adopt(lesson)
}

// adopt stores a learned clause. It undoes decisions until only the clause's first literal is open, and makes that hold.
func (s *search) adopt(lesson clause) {
	literals, level := lesson.literals, int32(0)
	s.work -= len(literals)
	for i := 1; i < len(literals); i++ {
		f := &s.facts[literals[i].variable()]
		f.seen = false
		if f.level > level {
			level, literals[1], literals[i] = f.level, literals[i], literals[1]
		}
	}
	s.head = s.levels[level]
	for len(s.trail) > s.head {
		variable := s.trail[len(s.trail)-1].variable()
		s.trail = s.trail[:len(s.trail)-1]
		s.facts[variable].known = false
		s.pending = append(s.pending, variable)
	}
	s.levels = s.levels[:level]
	for _, l := range literals { // decide these next, since they are where the contradiction was
		s.pending = append(s.pending, l.variable())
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
	s.assign(literals[0], cause(len(s.constraints))+cause(index))
}

// core returns the constraints behind a contradiction that rests on no decision.
func (s *search) core(constraints []int32, broken cause) (core []int32) {
	note := func(why cause, implied literal) {
		s.markUsed(why)
		for _, l := range s.grounds(why, implied) {
			s.facts[l.variable()].seen = true
		}
	}
	note(broken, noLiteral)
	for at := len(s.trail) - 1; at >= 0; at-- {
		if f := s.facts[s.trail[at].variable()]; f.seen && f.cause != noCause {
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
	for _, r := range constraints {
		if s.constraints[r].used {
			core = append(core, r)
		}
	}
	return core
}

func (s *search) markUsed(why cause) {
	if int(why) < len(s.constraints) {
		s.constraints[why].used = true
	} else {
		s.clauses[int(why)-len(s.constraints)].used = true
	}
}
