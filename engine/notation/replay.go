package notation

import (
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/recording"
)

// The types of a recorded game.
type (
	Replay     = document.Replay
	Action     = document.Action
	ActionKind = document.ActionKind
)

// The kinds of action.
const (
	Open  = document.Open
	Flag  = document.Flag
	Chord = document.Chord
)

// asReplay returns a document's replay, or else untimed actions that lead to its position or make its first click.
// They are marked as played on a known board, since no one played them as a game.
func asReplay(d *Document) (*Replay, error) {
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
