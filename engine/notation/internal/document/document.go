// Package document holds what every reader and writer of a format shares: the [Document] that a file is read into,
// and the [Options] under which it is read. Package notation gives these to users under its own name.
package document

import (
	"errors"
	"fmt"
	"image"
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
	Rule     *engine.Rule   // the first-click rule
	Game     *engine.Game   // the game as it was played, with its log: a saved game, or a replay at its end
	Replay   *Replay        // what only a person's replay holds

	Image image.Image     // a screenshot, upright
	Grid  image.Rectangle // where its cells are, in pixels from its top left

	NoGuess     bool   // the file says that the board was dealt to need no guess, which the reader does not check
	NoGuessKind string // how it was dealt, if the file says

	// A flag is only the player's opinion, unless the file says one of these.
	TrustFlags  bool // the flags are to be taken as mines
	IgnoreFlags bool // the flags are to be taken as hidden cells, with no remark on them

	Warnings []string // what the reader passed over or overrode, and the Caveats
	Caveats  []string // warnings that are written with the position, so that they reach whoever it is sent to
}

// ErrNoLayout is the error for a document that is asked for mines which it does not give.
var ErrNoLayout = errors.New("it holds only a position, which does not say where the mines are")

// NewGame returns a game of its own to play on: a saved game or a position as it stands, and otherwise, even for
// a replay or a game ID, the untouched board. It is under the rule given unless the document has one of its own.
func (d *Document) NewGame(rule engine.Rule) (*engine.Game, error) {
	if d.Game != nil && d.Replay == nil {
		return d.Game.Clone(), nil
	}
	if d.Layout == nil {
		return nil, ErrNoLayout
	}
	if d.Rule != nil {
		rule = *d.Rule
	}
	g := new(engine.Game)
	if err := g.Load(d.Layout, rule); err != nil {
		return nil, err
	}
	if d.NoGuess {
		g.MarkNoGuess()
	}
	if d.Start != nil {
		g.SetStart(*d.Start)
	}
	if d.Position != nil && !StartsAfresh(d) {
		if err := g.Reach(d.Position); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// StartsAfresh reports whether a document stands for its board, and has a position only because it also says how that
// was played: a replay, or a game ID with its first click.
func StartsAfresh(d *Document) bool {
	return d.Layout != nil && (d.Replay != nil || d.Format == Tatham)
}

// OfGame returns the document of a game as it stands.
func OfGame(format Format, g *engine.Game) *Document {
	return &Document{Format: format, Position: g.Position(), Layout: g.Layout(), Start: g.Start(), Game: g, NoGuess: g.NoGuess()}
}

// Warnf adds a warning to a document.
func Warnf(d *Document, format string, args ...any) {
	d.Warnings = append(d.Warnings, fmt.Sprintf(format, args...))
}

// OfLayout returns the document of a bare layout.
func OfLayout(format Format, layout *engine.Layout) *Document {
	return &Document{Format: format, Position: Untouched(layout.Size), Layout: layout}
}

// Untouched returns the position before the first click, for a size that is within the limits.
func Untouched(size engine.Size) *engine.Position {
	return &engine.Position{Size: size, Squares: slices.Repeat([]engine.Square{engine.Hidden}, size.Cells())}
}

// IsTouched reports whether any cell is open or flagged.
func IsTouched(p *engine.Position) bool {
	return slices.ContainsFunc(p.Squares, func(s engine.Square) bool { return s != engine.Hidden })
}

// NewSize checks a size against the limits, which a reader does before it allocates a board.
func NewSize(width, height, mines int) (engine.Size, error) {
	return engine.ParseSize(engine.Size{Width: width, Height: height, Mines: mines}.String())
}

// Sink takes the documents of a file, and stops the reader by returning an error.
type Sink func(*Document) error

// One passes on the result of a reader whose format holds one game.
func (each Sink) One(d *Document, err error) error {
	if err != nil {
		return err
	}
	return each(d)
}
