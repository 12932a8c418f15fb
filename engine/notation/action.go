package notation

import "github.com/sapper/sapper/engine/notation/internal/document"

// Action is a click in the play page's history.
type Action = document.Action

// ActionKind says what an Action does.
type ActionKind = document.ActionKind

// The kinds of Action.
const (
	Open  = document.Open
	Flag  = document.Flag
	Chord = document.Chord
)
