// Package wire holds the one JSON form of a position, an analysis, a verdict and a game. The commands, the line formats
// and the pages all use it. The keys that the manual shows are promised for good.
//
// It imports no view, since it is also compiled into the static site, where every byte is downloaded.
package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/engine"
)

// Position is what a player sees, and how the mines were dealt. Only Board and Rows are required.
type Position struct {
	Board      string        `json:"board"` // "WxHxM", or "WxH" if the total is unknown
	Rows       Rows          `json:"rows"`
	Rule       *engine.Rule  `json:"first_click,omitzero"`
	Start      *engine.Cell  `json:"start,omitzero"` // the first click, which the odds can depend on under the xp rule
	TotalKnown *bool         `json:"total_known,omitzero"`
	OpenEdges  *engine.Edges `json:"open_edges,omitzero"`
	NoGuess    bool          `json:"no_guess,omitzero"` // the board was dealt to need no guess

	// A flag is only the player's opinion, unless one of these is set.
	TrustFlags  bool `json:"trust_flags,omitzero"`
	IgnoreFlags bool `json:"ignore_flags,omitzero"`
}

// NewPosition converts a position. It leaves out the keys that a whole board with a known total does not need.
func NewPosition(p *engine.Position, rule engine.Rule) Position {
	written := Position{Board: p.Board(), Rows: p.Rows(), Rule: &rule, Start: p.FirstClick}
	if !p.TotalKnown() {
		written.TotalKnown, written.OpenEdges = new(false), &p.OpenEdges
	}
	return written
}

// Example is a position in JSON, for messages.
const Example = `{"board": "3x3x1", "rows": ["01H", "01H", "0HH"]}`

// Decode is the inverse of NewPosition. The rule is [engine.None] if none is named. It does not ask whether the numbers
// agree.
func (p Position) Decode() (*engine.Position, engine.Rule, error) {
	if p.Board == "" || p.Rows == nil {
		return nil, 0, fmt.Errorf(`a position line needs "board" and "rows", as in %s`, Example)
	}
	position, err := parseBoard(p.Board)
	if err != nil {
		return nil, 0, err
	}
	if err := p.Rows.fill(position); err != nil {
		return nil, 0, err
	}
	position.FirstClick = p.Start
	if p.TotalKnown != nil && !*p.TotalKnown {
		position.TotalUnknown = true
	}
	if p.OpenEdges != nil {
		position.OpenEdges = *p.OpenEdges
	}
	rule := engine.None
	if p.Rule != nil {
		rule = *p.Rule
	}
	return position, rule, position.Check()
}

// parseBoard reads "WxHxM" or "WxH" into a position that has no squares yet.
func parseBoard(board string) (*engine.Position, error) {
	const longest = 100
	if len(board) > longest {
		return nil, fmt.Errorf("%.40q is not a board size: write WxHxM, such as 10x10x20", board)
	}
	if size, err := engine.ParseSize(board + "x0"); err == nil {
		return &engine.Position{Size: size, TotalUnknown: true}, nil
	}
	size, err := engine.ParseSize(board)
	return &engine.Position{Size: size}, err
}

// Rows holds the squares of a position as a .mine file does, with one string for each row.
type Rows []string

// UnmarshalJSON refuses more rows than any board has, before they can fill the memory.
func (r *Rows) UnmarshalJSON(data []byte) error {
	if bytes.Count(data, []byte(",")) >= engine.MaxSide {
		return fmt.Errorf(`"rows" is too long: a board has at most %d rows`, engine.MaxSide)
	}
	return json.Unmarshal(data, (*[]string)(r))
}

// The letters of a .mine file. Some of them say where the mines are, which is never passed on to a player.
const (
	hiddenLetters  = "Hhm?Ii"
	flaggedLetters = "FfMOo"
)

// fill gives a position its squares.
func (r Rows) fill(p *engine.Position) error {
	if len(r) != p.Size.Height {
		return fmt.Errorf("board %s needs %d rows, not %d", p.Board(), p.Size.Height, len(r))
	}
	for y, row := range r {
		if cells := utf8.RuneCountInString(row); cells != p.Size.Width {
			return fmt.Errorf("row %d has %d cells, but board %s needs %d", y, cells, p.Board(), p.Size.Width)
		}
		p.Squares = slices.Grow(p.Squares, len(row))
		for x, letter := range row {
			switch {
			case '0' <= letter && letter <= '8':
				p.Squares = append(p.Squares, engine.Square(letter-'0'))
			case strings.ContainsRune(hiddenLetters, letter):
				p.Squares = append(p.Squares, engine.Hidden)
			case strings.ContainsRune(flaggedLetters, letter):
				p.Squares = append(p.Squares, engine.Flagged)
			default:
				return fmt.Errorf("cell %d,%d is %q, not 0 to 8, H (hidden) or F (flagged)", x, y, letter)
			}
		}
	}
	return nil
}

// Grid holds a chance for each cell, in rows as the board has them. It has null where there is no figure.
type Grid [][]*float64

// NewGrid lays out chances that are listed row by row. A negative one has no figure. It returns nil if there are none.
func NewGrid(chances []float64, width int) Grid {
	cells := make([]*float64, len(chances))
	for i := range chances {
		if chances[i] >= 0 {
			cells[i] = &chances[i]
		}
	}
	return slices.Collect(slices.Chunk(cells, width))
}

// UnmarshalJSON refuses more figures than any board has cells, before they can fill the memory.
func (g *Grid) UnmarshalJSON(data []byte) error {
	if bytes.Count(data, []byte(",")) >= engine.MaxCells {
		return errors.New("a grid of chances is larger than any board")
	}
	return json.Unmarshal(data, (*[][]*float64)(g))
}

// Decode is the inverse of NewGrid, for the grid under some key. Every hidden cell of the position must have a figure.
func (g Grid) Decode(key string, p *engine.Position) ([]float64, error) {
	if g == nil {
		return nil, nil
	}
	size := p.Size
	if len(g) != size.Height || slices.ContainsFunc(g, func(row []*float64) bool { return len(row) != size.Width }) {
		return nil, fmt.Errorf("%q needs %d rows of %d numbers", key, size.Height, size.Width)
	}
	chances := make([]float64, 0, size.Cells())
	for c := range size.All() {
		switch value := g[c.Y][c.X]; {
		case p.At(c).IsOpen(), value == nil && p.At(c) == engine.Flagged:
			chances = append(chances, -1)
		case value == nil || *value < 0 || *value > 1:
			return nil, fmt.Errorf("%q needs a number from 0 to 1 for the hidden cell %v", key, c)
		default:
			chances = append(chances, *value)
		}
	}
	return chances, nil
}
