package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

const (
	saveFormat  = "sapper-game"
	saveVersion = 2
)

// save is the stored form of a game. It holds either Deal or Mines. The state, the totals, View and Moves
// follow from the rest; they are stored for other programs, and so that damage shows. Version 1 has no Actions.
type save struct {
	Format  string     `json:"format"`
	Version int        `json:"version"`
	Board   *Size      `json:"board"`
	Rule    *Rule      `json:"first_click"`
	NoGuess bool       `json:"no_guess,omitzero"`
	InView  bool       `json:"mines_in_view,omitzero"`
	Start   *Cell      `json:"start,omitzero"` // see [Game.SetStart]
	State   string     `json:"state"`
	Open    int        `json:"open"`
	Flags   int        `json:"flags"`
	Deal    *savedDeal `json:"deal,omitempty"`
	Mines   []string   `json:"mines,omitempty"` // rows of * (a mine) and .
	View    []string   `json:"view"`            // rows of digits, H and F
	Moves   string     `json:"moves"`           // see [Game.Moves]; one string, "X,Y X,Y", keeps them on one line
	Given   int        `json:"given,omitzero"`  // see [Game.Given]
	Actions []Action   `json:"actions,omitzero"`
}

// savedDeal is a deal that waits for its first click. Its numbers are strings, since many JSON readers round
// above 2^53.
type savedDeal struct {
	Seed *uint64 `json:"seed,string"`
	Game *uint64 `json:"game,string"`
}

// Save returns the whole game, with its log, as versioned JSON, which every later release restores. It gives the mines
// away, or the seed if the deal still waits for its first click.
func (g *Game) Save() ([]byte, error) {
	if g.tiles == nil {
		return nil, errors.New("there is no game to save: deal or load one first")
	}
	logged := g
	if g.log.off { // its moves are the best record that there is
		logged = g.Rewound(0)
		if err := logged.retrace(g.moves, g.Position()); err != nil {
			return nil, err
		}
	}
	data, err := json.MarshalIndent(logged.save(), "", "  ")
	if err != nil {
		return nil, err
	}
	// The actions are added apart, since indenting would spread each over six lines.
	data = append(bytes.TrimSuffix(data, []byte("\n}")), ",\n  \"actions\": ["...)
	for i, e := range logged.log.entries {
		action, _ := e.MarshalJSON() // it holds nothing that JSON cannot
		if i > 0 {
			data = append(data, ',')
		}
		data = append(append(data, "\n    "...), action...)
	}
	return append(data, "\n  ]\n}\n"...), nil
}

// save returns all of the stored form but its actions.
func (g *Game) save() save {
	s := save{
		Format: saveFormat, Version: saveVersion, Board: &g.size, Rule: &g.rule, NoGuess: g.noGuess, InView: g.minesInView, Start: g.start,
		State: g.state.String(), Open: g.open, Flags: g.flags, View: g.Position().Rows(), Given: g.log.given,
	}
	moves := make([]string, len(g.moves))
	for i, c := range g.moves {
		moves[i] = c.String()
	}
	s.Moves = strings.Join(moves, " ")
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
	if head.Version < 1 || head.Version > saveVersion {
		return fmt.Errorf("the saved game is of version %d, and this release reads versions 1 to %d", head.Version, saveVersion)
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

// rebuild plays the saved actions on g, and checks that they lead to all that the save claims.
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
	if s.Start != nil && !g.size.Contains(*s.Start) {
		return fmt.Errorf(`its "start", %v, is off the board`, s.Start)
	}
	g.noGuess, g.minesInView, g.start = s.NoGuess, s.InView, s.Start
	replay := s.replayActions
	if s.Version == 1 {
		replay = s.replayMoves
	}
	if err := replay(g); err != nil {
		return err
	}
	got := g.save()
	if s.Version > 1 && s.Moves != got.Moves {
		return errors.New(`its "moves" are not those that its actions make`)
	}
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
		if len(s.Mines) > 0 || s.Moves != "" {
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

func (s *save) replayActions(g *Game) error {
	if s.Given < 0 || s.Given > len(s.Actions) {
		return fmt.Errorf(`"given" is %d, but it has %d actions`, s.Given, len(s.Actions))
	}
	for i, a := range s.Actions {
		if g.state != Playing {
			return fmt.Errorf("action %d, %v, comes after the end", i+1, a)
		}
		g.Do(a)
		if i < s.Given {
			g.markGiven()
		}
	}
	return nil
}

// replayMoves reads version 1, which kept only the reveals that did something.
func (s *save) replayMoves(g *Game) error {
	var moves []Cell
	for field := range strings.FieldsSeq(s.Moves) {
		c, err := ParseCell(field)
		if err != nil {
			return fmt.Errorf("the move %.20q is not X,Y", field)
		}
		if moves = append(moves, c); !g.size.Contains(c) {
			return fmt.Errorf("move %d, at %v, is off the board", len(moves), c)
		}
	}
	view := &Position{Size: g.size}
	for _, symbol := range strings.Join(s.View, "") {
		view.Squares = append(view.Squares, Flagged+Square(strings.IndexRune("FH012345678", symbol)))
	}
	return g.retrace(moves, view)
}
