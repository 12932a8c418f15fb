package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	saveFormat  = "sapper-game"
	saveVersion = 1
)

// save is the stored form of a game. It holds either Deal or Mines. The state, the totals and the numbers in
// View follow from the rest; they are stored so that damage shows.
type save struct {
	Format  string     `json:"format"`
	Version int        `json:"version"`
	Board   *Size      `json:"board"`
	Rule    *Rule      `json:"first_click"`
	State   string     `json:"state"`
	Open    int        `json:"open"`
	Flags   int        `json:"flags"`
	Deal    *savedDeal `json:"deal,omitempty"`
	Mines   []string   `json:"mines,omitempty"` // rows of * (a mine) and .
	View    []string   `json:"view"`            // rows of digits, H and F
	Moves   savedMoves `json:"moves"`
}

// savedDeal is a deal that waits for its first click. Its numbers are strings, since many JSON readers round
// above 2^53.
type savedDeal struct {
	Seed *uint64 `json:"seed,string"`
	Game *uint64 `json:"game,string"`
}

// savedMoves is stored as one string, "X,Y X,Y", to keep a long game on one line.
type savedMoves []Cell

func (m savedMoves) MarshalText() (text []byte, err error) {
	for _, c := range m {
		text = append(append(text, c.String()...), ' ')
	}
	return bytes.TrimSpace(text), nil
}

func (m *savedMoves) UnmarshalText(text []byte) error {
	for field := range strings.FieldsSeq(string(text)) {
		c, err := ParseCell(field)
		if err != nil {
			return fmt.Errorf("the move %.20q is not X,Y", field)
		}
		*m = append(*m, c)
	}
	return nil
}

// Save returns the whole game as versioned JSON, which every later release restores. It gives the mines away,
// or the seed if the deal still waits for its first click.
func (g *Game) Save() ([]byte, error) {
	if g.tiles == nil {
		return nil, errors.New("there is no game to save: deal or load one first")
	}
	data, err := json.MarshalIndent(g.save(), "", "  ")
	return append(data, '\n'), err
}

func (g *Game) save() save {
	s := save{
		Format: saveFormat, Version: saveVersion, Board: &g.size, Rule: &g.rule, State: g.state.String(),
		Open: g.open, Flags: g.flags, View: strings.Fields(g.Position().String())[1:], Moves: g.moves,
	}
	if !g.laid {
		s.Deal = &savedDeal{&g.dealer.seed, &g.dealer.index}
		return s
	}
	for y := range g.size.Height {
		row := bytes.Repeat([]byte{'.'}, g.size.Width)
		for x := range row {
			if g.tiles[g.at(Cell{x, y})]&mineBit != 0 {
				row[x] = '*'
			}
		}
		s.Mines = append(s.Mines, string(row))
	}
	return s
}

// Restore replaces the game with a saved one. It refuses a save that no play could have reached, and then
// leaves the game as it was.
func (g *Game) Restore(data []byte) error {
	var head struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return damaged(data, err)
	}
	if head.Format != saveFormat {
		return fmt.Errorf(`not a saved game: its "format" is not %q`, saveFormat)
	}
	if head.Version != saveVersion {
		return fmt.Errorf("the saved game is of version %d, and this release reads version %d", head.Version, saveVersion)
	}
	var s save
	if err := json.Unmarshal(data, &s); err != nil {
		return damaged(data, err)
	}
	var restored Game
	if err := s.rebuild(&restored); err != nil {
		return damaged(data, err)
	}
	*g = restored
	return nil
}

func damaged(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := bytes.TrimRight(data[:min(int(syntax.Offset), len(data))], "\r\n")
		err = fmt.Errorf("line %d: %w", 1+bytes.Count(before, []byte{'\n'}), err)
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		err = fmt.Errorf("%q cannot be a JSON %.40s", wrong.Field, wrong.Value)
	}
	return fmt.Errorf("damaged saved game: %w", err)
}

// rebuild plays the saved moves on g, and checks that they lead to all that the save claims.
func (s *save) rebuild(g *Game) error {
	if s.Board == nil || s.Rule == nil {
		return errors.New(`it needs both "board" and "first_click"`)
	}
	if err := s.checkRows("view", s.View, "012345678HF"); err != nil {
		return err
	}
	if err := s.start(g); err != nil {
		return err
	}
	if err := s.replay(g); err != nil {
		return err
	}
	got := g.save()
	for y, row := range s.View {
		if row != got.View[y] {
			return fmt.Errorf(`row %d of "view" is not what its mines and moves show`, y)
		}
	}
	if s.State != got.State || s.Open != got.Open || s.Flags != got.Flags {
		return fmt.Errorf("it claims state %.20q, %d open cells and %d flags, but holds %q, %d and %d",
			s.State, s.Open, s.Flags, got.State, got.Open, got.Flags)
	}
	return nil
}

func (s *save) checkRows(key string, rows []string, alphabet string) error {
	if len(rows) != s.Board.Height {
		return fmt.Errorf("%q has %d rows, and board %v needs %d", key, len(rows), s.Board, s.Board.Height)
	}
	for y, row := range rows {
		if len(row) != s.Board.Width || strings.Trim(row, alphabet) != "" {
			return fmt.Errorf("row %d of %q is not %d characters from %q", y, key, s.Board.Width, alphabet)
		}
	}
	return nil
}

func (s *save) start(g *Game) error {
	if s.Deal != nil {
		if len(s.Mines) > 0 || len(s.Moves) > 0 {
			return errors.New("a deal that waits for its first click has neither mines nor moves")
		}
		if s.Deal.Seed == nil || s.Deal.Game == nil {
			return errors.New(`its deal needs both "seed" and "game"`)
		}
		return g.Deal(*s.Board, *s.Rule, *s.Deal.Seed, *s.Deal.Game)
	}
	if err := s.checkRows("mines", s.Mines, ".*"); err != nil {
		return err
	}
	layout := &Layout{*s.Board, make([]bool, s.Board.Cells())}
	for c := range s.Board.All() {
		layout.Mined[s.Board.Index(c)] = s.Mines[c.Y][c.X] == '*'
	}
	return g.Load(layout, *s.Rule)
}

// replay makes the moves. A flag that has since been removed may have stopped a flood, so every cell that is
// still hidden, or still to be played, is fenced off with a flag until its turn.
func (s *save) replay(g *Game) error {
	if i := slices.IndexFunc(s.Moves, func(c Cell) bool { return !g.size.Contains(c) }); i >= 0 {
		return fmt.Errorf("move %d, at %v, is off the board", i+1, s.Moves[i])
	}
	for c := range g.size.All() {
		if s.View[c.Y][c.X] > '8' {
			g.tiles[g.at(c)] |= flagBit
		}
	}
	for _, c := range s.Moves {
		g.tiles[g.at(c)] |= flagBit
	}
	for i, c := range s.Moves {
		g.tiles[g.at(c)] &^= flagBit
		g.Reveal(c)
		if len(g.moves) != i+1 {
			return fmt.Errorf("move %d, at %v, is a repeat or comes after the end", i+1, c)
		}
	}
	for c := range g.size.All() {
		t := &g.tiles[g.at(c)]
		*t &^= flagBit
		if s.View[c.Y][c.X] == 'F' && (g.state != Lost || c != g.moves[len(g.moves)-1]) {
			*t |= flagBit
			g.flags++
		}
	}
	return nil
}
