package replay

import (
	"fmt"
	"slices"
	"sort"

	"github.com/sapper/sapper/solver"
)

// Show is what a view presents: one game, or two on one board, along one line of steps. With one game a step is
// a frame. With two, each waits for the other before every guess that they share, and where they part.
type Show struct {
	Title   string // who plays
	Caption string // on which board
	// Warnings are sentences that change what the games mean. A page or a picture shows them, as it travels alone.
	Warnings []string
	Games    []*Game
	Parting  int // the step at which two games part, or Never

	legs  []leg
	stops []int // the steps at which some move is risky, and the parting
	last  int
}

// leg is a run of steps through which each game advances a frame a step, until it has to wait.
type leg struct {
	step     int
	from, to [2]int
}

// NewShow presents one game, or two that have the same layout.
func NewShow(caption string, games ...*Game) *Show {
	s := &Show{Title: games[0].Player, Caption: caption, Games: games, Parting: Never}
	for _, g := range games {
		if g.OddsNote != "" && !slices.Contains(s.Warnings, g.OddsNote) {
			s.Warnings = append(s.Warnings, g.OddsNote)
		}
	}
	a, b := games[0], games[len(games)-1]
	if len(games) > 1 {
		s.Title += " against " + b.Player
		s.align(a, b)
	}
	s.meet([2]int{a.End(), b.End()})
	for step := range s.last {
		if step == s.Parting || s.riskyAt(step) {
			s.stops = append(s.stops, step)
		}
	}
	return s
}

// align follows two games to the first choice that they do not share.
func (s *Show) align(a, b *Game) {
	ofA, ofB := a.choices(), b.choices()
	shared := sharedChoices(ofA[:len(ofA)-1], ofB[:len(ofB)-1])
	for n := range shared {
		s.meet([2]int{ofA[n].Move - 1, ofB[n].Move - 1})
	}
	i, j := ofA[shared].Move-1, ofB[shared].Move-1
	if i == a.End() && j == b.End() {
		return
	}
	// One may guess while the other still has certain moves: stop that one when it has opened as much.
	open := min(a.openCount(i), b.openCount(j))
	for i > 0 && a.openCount(i) > open {
		i--
	}
	for j > 0 && b.openCount(j) > open {
		j--
	}
	s.meet([2]int{i, j})
	s.Parting = s.last
}

// choices lists the first click and the risks, and then the game's end as if it were one more move.
func (g *Game) choices() (choices []Choice) {
	for i, v := range g.Verdicts {
		if v.Kind == solver.First || v.Risky() {
			choices = append(choices, Choice{i + 1, v.Cell, v.Safety, v.Exact, v.Open})
		}
	}
	return append(choices, Choice{Move: g.End() + 1})
}

// meet adds the steps that bring both games to the given frames.
func (s *Show) meet(frames [2]int) {
	next := leg{step: s.last, to: frames}
	if len(s.legs) > 0 {
		next.from = s.legs[len(s.legs)-1].to
	}
	s.legs = append(s.legs, next)
	s.last += max(frames[0]-next.from[0], frames[1]-next.from[1])
}

// riskyAt reports whether a game makes a risky move on leaving a step, which one that waits does not.
func (s *Show) riskyAt(step int) bool {
	for side, g := range s.Games {
		if frame := s.Frame(step, side); s.Frame(step+1, side) > frame && g.Verdicts[frame].Risky() {
			return true
		}
	}
	return false
}

// Last returns the last step, at which every game has ended.
func (s *Show) Last() int { return s.last }

// Frame returns the frame of Games[side] at a step.
func (s *Show) Frame(step, side int) int {
	l := s.legs[sort.Search(len(s.legs), func(i int) bool { return s.legs[i].step > step })-1]
	return min(l.from[side]+step-l.step, l.to[side])
}

// Stops lists the steps that deserve a pause, in order: the guesses and the parting.
func (s *Show) Stops() []int { return s.stops }

// IsStop reports whether a step is one of Stops.
func (s *Show) IsStop(step int) bool {
	_, found := slices.BinarySearch(s.stops, step)
	return found
}

// NextStop returns the first stop after a step, or the last step.
func (s *Show) NextStop(step int) int {
	if i, _ := slices.BinarySearch(s.stops, step+1); i < len(s.stops) {
		return s.stops[i]
	}
	return s.last
}

// PreviousStop returns the last stop before a step, or the first step.
func (s *Show) PreviousStop(step int) int {
	if i, _ := slices.BinarySearch(s.stops, step); i > 0 {
		return s.stops[i-1]
	}
	return 0
}

// Difference says where two games part. It is empty for one game.
func (s *Show) Difference() string {
	switch {
	case len(s.Games) == 1:
		return ""
	case s.Parting == Never:
		return "They never part: every guess is the same."
	}
	return fmt.Sprintf("They part where %s, and %s.", s.choice(0), s.choice(1))
}

func (s *Show) choice(side int) string {
	g, frame := s.Games[side], s.Frame(s.Parting, side)
	v := g.VerdictAt(frame)
	if v == nil {
		return g.Player + " stops"
	}
	return fmt.Sprintf("%s opens %v (move %d, %s safe)", g.Player, v.Cell, frame+1, v.Chance(v.Safety))
}
