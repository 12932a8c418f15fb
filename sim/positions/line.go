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
)

// Line is a position, and what is known of it. Only Position is required.
type Line struct {
	Position *engine.Position
	Rule     engine.Rule // the first-click rule; a line that names none has engine.None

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
	positionJSON
	Game      *uint64      `json:"game,omitempty"`
	Played    *engine.Cell `json:"played,omitempty"`
	Exact     *bool        `json:"exact,omitempty"`
	Risk      grid         `json:"mine_probability,omitempty"`
	WinChance grid         `json:"win_probability,omitempty"`
}

// positionJSON is the part of a line that says what the player sees.
type positionJSON struct {
	Board string       `json:"board"`
	Rows  []string     `json:"rows"`
	Rule  *engine.Rule `json:"first_click"`
	Start *engine.Cell `json:"start,omitempty"` // the first click, which the odds can depend on under the xp rule
}

// grid has a row for each row of the board, and null for an open cell.
type grid [][]*float64

// MarshalJSON writes the line, without a line feed.
func (l Line) MarshalJSON() ([]byte, error) {
	if l.Position == nil {
		return nil, errors.New("a position line needs a position")
	}
	if err := l.Position.Check(); err != nil {
		return nil, err
	}
	size := l.Position.Size
	written := lineJSON{
		positionJSON: positionJSON{
			Board: size.String(), Rows: strings.Fields(l.Position.String())[1:], Rule: &l.Rule, Start: l.Position.FirstClick,
		},
		Game: l.Game, Played: l.Played,
		Risk: toGrid(l.Risk, size), WinChance: toGrid(l.WinChance, size),
	}
	if l.Risk != nil {
		written.Exact = new(!l.Estimated)
	}
	return json.Marshal(written)
}

func toGrid(chances []float64, size engine.Size) grid {
	cells := make([]*float64, len(chances))
	for i := range chances {
		if chances[i] >= 0 {
			cells[i] = &chances[i]
		}
	}
	return slices.Collect(slices.Chunk(cells, size.Width))
}

// UnmarshalJSON reads a line, and checks that its parts fit the board. It does not ask whether the numbers agree.
func (l *Line) UnmarshalJSON(data []byte) error {
	var read lineJSON
	if err := decode(data, &read); err != nil {
		return err
	}
	line, err := read.line()
	if err != nil {
		return err
	}
	line.Game, line.Played = read.Game, read.Played
	line.Estimated = read.Exact != nil && !*read.Exact
	line.Risk, err = read.Risk.chances("mine_probability", line.Position)
	if err != nil {
		return err
	}
	line.WinChance, err = read.WinChance.chances("win_probability", line.Position)
	if err != nil {
		return err
	}
	*l = line
	return nil
}

// ParseUnlabelled reads only the position of a line and its rule, and passes quickly over everything else.
func ParseUnlabelled(data []byte) (Line, error) {
	var read positionJSON
	if err := decode(withoutGrid(withoutGrid(data, "mine_probability"), "win_probability"), &read); err != nil {
		return Line{}, err
	}
	return read.line()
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

const example = `{"board": "3x3x1", "rows": ["01H", "01H", "0HH"]}`

// decode is json.Unmarshal, with errors that speak of position lines and not of Go's types.
func decode(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	wrongType, _ := errors.AsType[*json.UnmarshalTypeError](err)
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case wrongType != nil && wrongType.Field != "":
		key := strings.TrimPrefix(wrongType.Field, "positionJSON.")
		return fmt.Errorf("%q cannot hold a JSON %s: a position line looks like %s", key, wrongType.Value, example)
	case wrongType != nil:
		return fmt.Errorf("it is a JSON %s, not one whole JSON object such as %s", wrongType.Value, example)
	case isSyntax:
		return fmt.Errorf("it is not one whole JSON object such as %s: %w", example, err)
	}
	return err
}

func (p positionJSON) line() (Line, error) {
	if p.Board == "" || p.Rows == nil {
		return Line{}, fmt.Errorf(`a position line needs "board" and "rows", as in %s`, example)
	}
	position, err := parseRows(p.Board, p.Rows)
	line := Line{Position: position, Rule: engine.None}
	if p.Rule != nil {
		line.Rule = *p.Rule
	}
	if err == nil && p.Start != nil {
		position.FirstClick = p.Start
		err = position.Check()
	}
	return line, err
}

// The letters of a .mine file. Some of them say where the mines are, which is never passed on to a player.
const (
	hiddenLetters  = "Hhm?Ii"
	flaggedLetters = "FfMOo"
)

func parseRows(board string, rows []string) (*engine.Position, error) {
	size, err := engine.ParseSize(board)
	if err != nil {
		return nil, err
	}
	if len(rows) != size.Height {
		return nil, fmt.Errorf("board %v needs %d rows, not %d", size, size.Height, len(rows))
	}
	position := &engine.Position{Size: size}
	for y, row := range rows {
		position.Squares = slices.Grow(position.Squares, len(row))
		for x, letter := range row {
			switch {
			case '0' <= letter && letter <= '8':
				position.Squares = append(position.Squares, engine.Square(letter-'0'))
			case strings.ContainsRune(hiddenLetters, letter):
				position.Squares = append(position.Squares, engine.Hidden)
			case strings.ContainsRune(flaggedLetters, letter):
				position.Squares = append(position.Squares, engine.Flagged)
			default:
				return nil, fmt.Errorf("cell %d,%d is %q, not 0 to 8, H (hidden) or F (flagged)", x, y, letter)
			}
		}
		if len(row) != size.Width {
			return nil, fmt.Errorf("row %d has %d cells, but board %v needs %d", y, len(row), size, size.Width)
		}
	}
	return position, position.Check()
}

// chances checks a grid against its position, and lays it out as a Line does.
func (g grid) chances(key string, position *engine.Position) ([]float64, error) {
	if g == nil {
		return nil, nil
	}
	size := position.Size
	if len(g) != size.Height || slices.ContainsFunc(g, func(row []*float64) bool { return len(row) != size.Width }) {
		return nil, fmt.Errorf("%q needs %d rows of %d numbers", key, size.Height, size.Width)
	}
	chances := make([]float64, 0, size.Cells())
	for c := range size.All() {
		switch value := g[c.Y][c.X]; {
		case position.At(c).IsOpen():
			chances = append(chances, -1)
		case value == nil && position.At(c) == engine.Flagged:
			chances = append(chances, -1)
		case value == nil || *value < 0 || *value > 1:
			return nil, fmt.Errorf("%q needs a number from 0 to 1 for the hidden cell %v", key, c)
		default:
			chances = append(chances, *value)
		}
	}
	return chances, nil
}
