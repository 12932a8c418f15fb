package notation

import (
	"slices"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/recording"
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

// startClockAtFirstOpen shifts every time so that the first cell opens at zero.
func (r *Replay) startClockAtFirstOpen() {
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

// asReplay returns a document's replay, or else untimed actions that lead to its position or make its first click.
// They are marked as played on a known board, since no one played them as a game.
func (d *Document) asReplay() (*Replay, error) {
	if d.Replay != nil {
		return d.Replay, nil
	}
	end, err := d.NewGame(engine.None)
	if err != nil {
		return nil, err
	}
	if len(end.Moves()) == 0 && d.Start != nil {
		end.Reveal(*d.Start)
	}
	var g engine.Game
	if err := g.Load(d.Layout, engine.None); err != nil {
		return nil, err
	}
	replay := &Replay{Mode: string(recording.KnownBoard)}
	do := func(kind ActionKind, c engine.Cell) {
		action := Action{Kind: kind, Cell: c}
		action.Apply(&g)
		replay.Actions = append(replay.Actions, action)
	}
	// A hidden cell beside a zero stays closed only under a flag, which comes off after the moves.
	var fenced []engine.Cell
	for c := range g.Size().All() {
		if end.At(c) == engine.Flagged {
			do(Flag, c)
		} else if end.At(c) == engine.Hidden && touchesZero(end, c) {
			do(Flag, c)
			fenced = append(fenced, c)
		}
	}
	for _, c := range end.Moves() {
		if !g.At(c).IsOpen() {
			do(Open, c)
		}
	}
	for _, c := range fenced {
		if g.State() == engine.Playing {
			do(Flag, c)
		}
	}
	return replay, nil
}

func touchesZero(g *engine.Game, c engine.Cell) bool {
	for n := range g.Size().Neighbours(c) {
		if g.At(n) == 0 {
			return true
		}
	}
	return false
}
