// Package notation reads and writes the formats in which people keep Minesweeper boards, positions and replays.
//
// [Read] tells a format by its content and returns a [Document]. [Write] writes one in another format, and
// reports what that format cannot hold. [ReadList] reads many boards into little memory.
package notation

import (
	"errors"
	"fmt"
	"time"

	"github.com/sapper/sapper/engine"
)

// Document is what one file says about one game. A field is nil where the file does not give it.
type Document struct {
	Format Format // the format that it was read from

	// Position is what a player sees: of a replay, at its end. Read never leaves it nil; of a bare layout it
	// is the untouched board.
	Position *engine.Position
	Layout   *engine.Layout // the mines, if the file gives them all
	Start    *engine.Cell   // the first click
	Game     *engine.Game   // a saved game
	Replay   *Replay

	Warnings []string // what the reader passed over or overrode
}

// ErrNoLayout is the error for a document that is asked for mines which it does not give.
var ErrNoLayout = errors.New("it holds only a position, which does not say where the mines are")

// NewGame returns a game of its own to play on: a saved game or a position as it stands, and otherwise, even for
// a replay, the untouched board. A saved game keeps its rule; any other is loaded under the one given.
func (d *Document) NewGame(rule engine.Rule) (*engine.Game, error) {
	g := new(engine.Game)
	if d.Game != nil {
		data, err := d.Game.Save()
		if err != nil {
			return nil, err
		}
		return g, g.Restore(data)
	}
	if d.Layout == nil {
		return nil, ErrNoLayout
	}
	if err := g.Load(d.Layout, rule); err != nil {
		return nil, err
	}
	if d.Position != nil && d.Replay == nil {
		if err := reach(g, d.Layout, d.Position); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// reach plays an untouched game up to a position.
func reach(g *engine.Game, layout *engine.Layout, p *engine.Position) error {
	if err := checkAgreement(layout, p); err != nil {
		return err
	}
	// Flags fence the floods in, since a position may show a zero beside a hidden cell.
	toggleHidden := func() {
		for c := range p.Size.All() {
			if p.At(c) == engine.Hidden {
				g.Flag(c)
			}
		}
	}
	open := 0
	for c := range p.Size.All() {
		if p.At(c) == engine.Flagged {
			g.Flag(c)
		} else if p.At(c).IsOpen() {
			open++
		}
	}
	if open < p.Size.Cells()-p.Size.Mines { // a won game needs no fence, and could not take it down
		toggleHidden()
		defer toggleHidden()
	}
	for _, zerosOnly := range []bool{true, false} {
		for c := range p.Size.All() {
			if p.At(c) == 0 || !zerosOnly && p.At(c).IsOpen() {
				g.Reveal(c)
			}
		}
	}
	return nil
}

func checkAgreement(layout *engine.Layout, p *engine.Position) error {
	if err := p.Check(); err != nil {
		return err
	}
	if p.Size != layout.Size {
		return fmt.Errorf("the position is of board %v, but the mines are of board %v", p.Size, layout.Size)
	}
	for c := range p.Size.All() {
		switch shown := p.At(c); {
		case !shown.IsOpen():
		case layout.IsMine(c):
			return fmt.Errorf("cell %v is open, but holds a mine", c)
		case int(shown) != layout.Number(c):
			return fmt.Errorf("cell %v shows %d, but the mines around it number %d", c, shown, layout.Number(c))
		}
	}
	return nil
}

// Replay is a recorded game. Its actions, applied in order to [Document.NewGame], play it again.
type Replay struct {
	Actions  []Action      // those that changed the board, up to the end of the game
	Duration time.Duration // the time of the last button event, up to the end of the game

	// Mode names the kind of game, such as "classic", "known board" or "no guessing". Uniform says that its
	// mines were dealt evenly and unseen, as odds assume.
	Mode    string
	Uniform bool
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
