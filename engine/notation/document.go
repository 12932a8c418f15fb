// Package notation reads and writes the formats in which people keep Minesweeper boards, positions and replays.
//
// [Read] tells a format by its content and returns a [Document]. [Write] writes one in another format, and
// reports what that format cannot hold. [Scan] and [ReadList] read many boards in little memory.
package notation

import (
	"errors"
	"fmt"
	"slices"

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
	Rule     *engine.Rule   // the first-click rule, which a position line may name
	Game     *engine.Game   // a saved game
	Replay   *Replay
	NoGuess  bool // the file says that the board was dealt to need no guess, which the reader does not check

	// IgnoreFlags says that the flags of the position may be wrong. A text says so with a line "# ignore flags",
	// and an analysis link with "&ignore_flags=true".
	IgnoreFlags bool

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

func (d *Document) warnf(format string, args ...any) {
	d.Warnings = append(d.Warnings, fmt.Sprintf(format, args...))
}

// layoutDocument returns the document of a bare layout.
func layoutDocument(format Format, layout *engine.Layout) *Document {
	return &Document{Format: format, Position: untouched(layout.Size), Layout: layout}
}

// untouched returns the position before the first click, for a size that is within the limits.
func untouched(size engine.Size) *engine.Position {
	return &engine.Position{Size: size, Squares: slices.Repeat([]engine.Square{engine.Hidden}, size.Cells())}
}

func isTouched(p *engine.Position) bool {
	return slices.ContainsFunc(p.Squares, func(s engine.Square) bool { return s != engine.Hidden })
}

// newSize checks a size against the limits, which a reader does before it allocates a board.
func newSize(width, height, mines int) (engine.Size, error) {
	return engine.ParseSize(engine.Size{Width: width, Height: height, Mines: mines}.String())
}
