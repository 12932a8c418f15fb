// Package positions works with positions in bulk. [Collect] takes them from a solver's games and labels them with
// exact odds and values, [Grade] scores a player's moves against those values, and a [Line] is one position as it
// is stored: a JSON object on a line of its own.
package positions

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	if err := decode(data, &read); err != nil {
		return err
	}
	line, err := unlabelled(read.Position)
	if err != nil {
		return err
	}
	line.Game, line.Played = read.Game, read.Played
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

// ParseUnlabelled reads only the position of a line and its rule, and passes quickly over everything else.
func ParseUnlabelled(data []byte) (Line, error) {
	var read wire.Position
	if err := decode(withoutGrid(withoutGrid(data, "mine_probability"), "win_probability"), &read); err != nil {
		return Line{}, err
	}
	return unlabelled(read)
}

// withoutGrid puts null in place of a key's rows of numbers, without reading them. Numbers hold no quote or brace,
// so the rows end at the last bracket before the next of those.
func withoutGrid(data []byte, key string) []byte {
	_, value, _ := bytes.Cut(data, []byte(`"`+key+`":`))
	next := max(0, bytes.IndexAny(value, `"}`))
	end := bytes.LastIndexByte(value[:next], ']')
	if end < 0 {
		return data
	}
	return slices.Concat(data[:len(data)-len(value)], []byte("null"), value[end+1:])
}

// decode is json.Unmarshal, with errors that speak of position lines and not of Go's types.
func decode(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	wrongType, _ := errors.AsType[*json.UnmarshalTypeError](err)
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case wrongType != nil && wrongType.Field != "":
		key := strings.TrimPrefix(wrongType.Field, "Position.")
		return fmt.Errorf("%q cannot hold a JSON %s: a position line looks like %s", key, wrongType.Value, wire.Example)
	case wrongType != nil:
		return fmt.Errorf("it is a JSON %s, not one whole JSON object such as %s", wrongType.Value, wire.Example)
	case isSyntax:
		return fmt.Errorf("it is not one whole JSON object such as %s: %w", wire.Example, err)
	}
	return err
}

func unlabelled(read wire.Position) (Line, error) {
	position, rule, err := read.Decode()
	return Line{Position: position, Rule: rule, NoGuess: read.NoGuess}, err
}
