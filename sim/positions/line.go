// Package positions works with positions in bulk. [Collect] takes them from a solver's games and labels them with
// exact odds and values, [Grade] scores a player's moves against those values, and a [Line] is one position as it
// is stored: a JSON object on a line of its own.
package positions

import (
	"encoding/json"
	"errors"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
)

// Line is a position, and what is known of it. Only Position is required.
type Line struct {
	Position *engine.Position
	Rule     engine.Rule // the first-click rule; a line that names none has engine.None
	// NoGuess says that the board was dealt to need no guess. Its layouts are then not equally likely, as the labels
	// assume, so they are never written as exact.
	NoGuess bool

	Game   *uint64      // the number of the game that it arose in
	Played *engine.Cell // the guess that was made there

	// Risk is each cell's chance of being a mine, and WinChance the exact chance of winning by opening it and then
	// playing best. Both go row by row, with -1 for an open cell, and are nil if they are not known.
	Risk, WinChance []float64
	Estimated       bool // Risk is only an estimate
}

// lineJSON is a Line as it is written. A reader passes over keys that it does not know, so the format only ever
// gains keys, and needs no version.
type lineJSON struct {
	wire.Position
	Game      *uint64      `json:"game,omitempty"`
	Played    *engine.Cell `json:"played,omitempty"`
	Exact     *bool        `json:"exact,omitempty"`
	Risk      wire.Grid    `json:"mine_probability,omitempty"`
	WinChance wire.Grid    `json:"win_probability,omitempty"`
}

// MarshalJSON writes the line, without a line feed.
func (l Line) MarshalJSON() ([]byte, error) {
	if l.Position == nil {
		return nil, errors.New("a position line needs a position")
	}
	if err := l.Position.Check(); err != nil {
		return nil, err
	}
	written := lineJSON{
		Position: wire.NewPosition(l.Position, l.Rule),
		Game:     l.Game, Played: l.Played,
		Risk: wire.NewGrid(l.Risk, l.Position.Size.Width), WinChance: wire.NewGrid(l.WinChance, l.Position.Size.Width),
	}
	written.NoGuess = l.NoGuess
	if l.Risk != nil {
		written.Exact = new(!l.Estimated && !l.NoGuess && l.Position.TotalKnown())
	}
	return json.Marshal(written)
}

// UnmarshalJSON reads a line, and checks that its parts fit the board. It does not ask whether the numbers agree.
func (l *Line) UnmarshalJSON(data []byte) error {
	var read lineJSON
	if err := wire.Unmarshal(data, &read); err != nil {
		return err
	}
	position, rule, err := read.Decode()
	if err != nil {
		return err
	}
	if read.WinChance != nil && !position.TotalKnown() {
		return errors.New(`"win_probability" needs a whole board and its mine total`)
	}
	line := Line{Position: position, Rule: rule, NoGuess: read.NoGuess, Game: read.Game, Played: read.Played}
	line.Estimated = read.Exact != nil && !*read.Exact
	line.Risk, err = read.Risk.Decode("mine_probability", line.Position)
	if err != nil {
		return err
	}
	line.WinChance, err = read.WinChance.Decode("win_probability", line.Position)
	if err != nil {
		return err
	}
	*l = line
	return nil
}
