package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

// Action is one click: what a player did, to which cell, and when. Solvers, bots, replays and the play page all
// speak in actions, and [Game.Do] carries them out.
//
// Its JSON form is {"kind": "open", "x": 3, "y": 4}, with "time" in seconds if the time is known.
type Action struct {
	Kind  ActionKind
	Cell  Cell
	Time  time.Duration // on the game's clock, which starts at the first open; a flag set before that has a negative time
	Timed bool          // Time is known
}

// At returns the action with its time set.
func (a Action) At(t time.Duration) Action {
	a.Time, a.Timed = t, true
	return a
}

// String returns the kind and the cell, such as "open 3,4".
func (a Action) String() string { return a.Kind.String() + " " + a.Cell.String() }

type actionJSON struct {
	Kind *ActionKind `json:"kind"`
	X    *int        `json:"x"`
	Y    *int        `json:"y"`
	Time *float64    `json:"time,omitempty"`
}

// maxSeconds keeps a stored time well inside what a [time.Duration] holds. It is about 30 years.
const maxSeconds = 1e9

// MarshalJSON writes the action as an object. The time is rounded to a microsecond.
func (a Action) MarshalJSON() ([]byte, error) {
	object := actionJSON{Kind: &a.Kind, X: &a.Cell.X, Y: &a.Cell.Y}
	if a.Timed {
		object.Time = new(float64(a.Time.Round(time.Microsecond).Microseconds()) / 1e6)
	}
	return json.Marshal(object)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (a *Action) UnmarshalJSON(data []byte) error {
	var object actionJSON
	if err := json.Unmarshal(data, &object); err != nil {
		return err
	}
	if object.Kind == nil || object.X == nil || object.Y == nil {
		return errors.New(`an action needs "kind", "x" and "y"`)
	}
	*a = Action{Kind: *object.Kind, Cell: Cell{*object.X, *object.Y}}
	if seconds := object.Time; seconds != nil {
		if math.Abs(*seconds) > maxSeconds {
			return fmt.Errorf("%g seconds is not a time in a game", *seconds)
		}
		*a = a.At(time.Duration(math.Round(*seconds*1e6)) * time.Microsecond)
	}
	return nil
}

// ActionKind says what an action does. Its text and JSON form is its name.
type ActionKind uint8

// The kinds of action.
const (
	Open   ActionKind = iota // reveals a hidden cell that has no flag
	Flag                     // puts a flag on a hidden cell
	Unflag                   // takes a flag off
	Chord                    // reveals the unflagged neighbours of an open number that has as many flags around it
)

var actionNames = []string{"open", "flag", "unflag", "chord"}

// String returns "open", "flag", "unflag" or "chord".
func (k ActionKind) String() string {
	if int(k) >= len(actionNames) {
		return fmt.Sprintf("ActionKind(%d)", uint8(k))
	}
	return actionNames[k]
}

// MarshalText writes the kind's name.
func (k ActionKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a kind's name, in any letter case.
func (k *ActionKind) UnmarshalText(text []byte) error {
	i := slices.Index(actionNames, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("%.40q is not a kind of action: choose from %s", text, strings.Join(actionNames, ", "))
	}
	*k = ActionKind(i)
	return nil
}
