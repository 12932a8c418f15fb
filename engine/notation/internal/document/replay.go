package document

import (
	"slices"
	"time"

	"github.com/sapper/sapper/engine"
)

// Replay is a recorded game. Its actions, applied in order to [Document.NewGame], play it again.
type Replay struct {
	Actions  []Action      // those that changed the board, up to the end of the game
	Duration time.Duration // the time on the game's clock at its end, or at the last button event

	// Mode names the kind of game, such as "classic", "known board" or "no guessing". Uniform says that its
	// mines were dealt evenly and unseen, as odds assume.
	Mode    string
	Uniform bool
}

// StartClockAtFirstOpen shifts every time so that the first cell opens at zero.
func (r *Replay) StartClockAtFirstOpen() {
	first := slices.IndexFunc(r.Actions, func(a Action) bool { return a.Kind == Open })
	if first < 0 {
		return
	}
	start := r.Actions[first].Time
	for i := range r.Actions {
		r.Actions[i].Time -= start
	}
	r.Duration -= start
}

// Action is one thing that a player did to a cell.
type Action struct {
	Kind ActionKind
	Cell engine.Cell
	Time time.Duration // on the game's clock; negative or zero before the first click
}

// ActionKind says what an action does.
type ActionKind uint8

// The kinds of action. Question marks are not kept: a cell that has one is unflagged.
const (
	Open  ActionKind = iota
	Flag             // puts a flag on, or takes one off
	Chord            // opens the unflagged neighbours of a satisfied number
)

// String returns "open", "flag" or "chord".
func (k ActionKind) String() string { return [...]string{"open", "flag", "chord"}[min(k, Chord)] }

// Apply makes the action in a game, and returns what [engine.Game.Reveal] would.
func (a Action) Apply(g *engine.Game) []engine.Opened {
	switch a.Kind {
	case Open:
		return g.Reveal(a.Cell)
	case Flag:
		g.Flag(a.Cell)
		return nil
	}
	return g.Chord(a.Cell)
}
