package notation

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"math"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// List is a sequence of boards, each of which may have a first click, or else a position to play on from. It keeps
// a bit a cell and 24 bytes a board, and a byte a cell for a position. Any number of goroutines may read it at once.
type List struct {
	Warnings []string // the first few, as in a [Document]

	boards []listed
	bits   []byte                   // each board starts on a new byte; cell i is bit i%8 of its byte i/8
	begun  map[int]*engine.Position // of the boards that have one, without flags

	kinds   []string
	stated  uint8 // a bit for each first-click rule that a board has; a no-guess board that names none adds none
	allOpen bool  // every board needs no guess, and starts with an opening
}

const maxListWarnings = 10

type listed struct {
	offset        int
	mines         int32
	width, height int16
	x, y          int16 // the first click, or -1
	noGuess       bool
	kind          uint8 // of a no-guess board, as an index of List.kinds
}

// ReadList reads a board list of any length, or the boards of a file in any other format that gives mines. The options
// matter only to a file that holds a grid of cells.
func ReadList(r io.Reader, with ...Option) (*List, error) {
	list := &List{kinds: []string{""}}
	err := scan(r, optionsOf(with), func(d *Document) error {
		switch {
		case d.Layout != nil:
			if err := list.addDocument(d); err != nil {
				return err
			}
			for _, warning := range d.Warnings[:min(len(d.Warnings), maxListWarnings-len(list.Warnings))] {
				list.Warnings = append(list.Warnings, fmt.Sprintf("game %d: %s", list.Len()-1, warning))
			}
			return nil
		case d.Game != nil:
			return errNotDealt
		}
		return ErrNoLayout
	}, func(layout *engine.Layout, start engine.Cell, marks document.Marks) error {
		list.add(layout, &start, marks)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return list, nil
}

var errNotDealt = errors.New("the saved game has no mines yet: they are dealt at its first click")

func (l *List) add(layout *engine.Layout, start *engine.Cell, marks document.Marks) {
	size := layout.Size
	if marks.Rule != nil {
		l.stated |= 1 << *marks.Rule
	} else if !marks.NoGuess {
		l.stated |= 1 << engine.Safe
	}
	l.allOpen = (l.allOpen || l.Len() == 0) && marks.NoGuess && start != nil && isOpening(layout, *start)
	b := listed{len(l.bits), int32(size.Mines), int16(size.Width), int16(size.Height), -1, -1, marks.NoGuess, 0}
	if !slices.Contains(l.kinds, marks.NoGuessKind) && len(l.kinds) <= math.MaxUint8 {
		l.kinds = append(l.kinds, marks.NoGuessKind)
	}
	b.kind = uint8(max(slices.Index(l.kinds, marks.NoGuessKind), 0))
	if start != nil {
		b.x, b.y = int16(start.X), int16(start.Y)
	}
	l.boards = append(l.boards, b)
	l.bits = append(l.bits, make([]byte, (size.Cells()+7)/8)...)
	for i, mined := range layout.Mined {
		if mined {
			l.bits[b.offset+i/8] |= 1 << (i % 8)
		}
	}
}

// addDocument adds a document's board. Only a position in mid-game is kept with it. A replay or a saved game is played
// again from its first click, and a position with every safe cell open is just a way to write the mines down.
func (l *List) addDocument(d *Document) error {
	marks := document.MarksOf(d)
	if d.Format == Save {
		marks.Rule = new(d.Game.Rule())
	}
	if document.StartsAfresh(d) || d.Game != nil || !slices.ContainsFunc(d.Position.Squares, engine.Square.IsOpen) {
		l.add(d.Layout, d.Start, marks)
		return nil
	}
	game, err := d.NewGame(engine.Safe)
	if err != nil {
		return err
	}
	if game.State() != engine.Playing {
		l.add(d.Layout, d.Start, marks)
		return nil
	}
	if l.begun == nil {
		l.begun = map[int]*engine.Position{}
	}
	l.begun[l.Len()] = game.View().Position()
	l.add(d.Layout, nil, marks)
	return nil
}

// Load makes game board i, under a rule. If the board came with a position, the game's first moves open that position.
// The scratch layout, which may be nil, is overwritten.
func (l *List) Load(i int, game *engine.Game, rule engine.Rule, scratch *engine.Layout) error {
	err := game.Load(l.Layout(i, scratch), rule)
	if l.boards[i].noGuess {
		game.MarkNoGuess()
	}
	if err != nil || !l.Begun(i) {
		return err
	}
	return game.Reach(l.begun[i])
}

// Begun reports whether board i came with a position, so that play goes on from there and it has no first click.
func (l *List) Begun(i int) bool { return l.begun[i] != nil }

// Len returns the number of boards.
func (l *List) Len() int { return len(l.boards) }

// Size returns the size of board i, counted from 0.
func (l *List) Size(i int) engine.Size {
	b := l.boards[i]
	return engine.Size{Width: int(b.width), Height: int(b.height), Mines: int(b.mines)}
}

// Start returns the first click of board i, and whether it has one.
func (l *List) Start(i int) (engine.Cell, bool) {
	b := l.boards[i]
	return engine.Cell{X: int(b.x), Y: int(b.y)}, b.x >= 0
}

// NoGuessKind returns what the file says of how a no-guess board was dealt, such as "uniform", or "".
func (l *List) NoGuessKind(i int) string { return l.kinds[l.boards[i].kind] }

// Rule returns the first-click rule under which the boards were dealt. A board that names none has the rule
// [engine.Safe], or [engine.Opening] if it needs no guess. It is an error if the boards differ.
func (l *List) Rule() (engine.Rule, error) {
	switch {
	case bits.OnesCount8(l.stated) > 1:
		return 0, errors.New("the boards were dealt under different first-click rules")
	case l.stated != 0:
		return engine.Rule(bits.TrailingZeros8(l.stated)), nil
	case l.allOpen:
		return engine.Opening, nil
	}
	return engine.Safe, nil
}

func isOpening(layout *engine.Layout, c engine.Cell) bool {
	return !layout.IsMine(c) && layout.Number(c) == 0
}

// Layout unpacks board i into a layout, reusing its memory, and returns it. Given nil, it makes a new one.
func (l *List) Layout(i int, into *engine.Layout) *engine.Layout {
	if into == nil {
		into = new(engine.Layout)
	}
	into.Size = l.Size(i)
	into.Mined = slices.Grow(into.Mined[:0], into.Size.Cells())[:into.Size.Cells()]
	bits := l.bits[l.boards[i].offset:]
	for at := range into.Mined {
		into.Mined[at] = bits[at>>3]>>(at&7)&1 != 0
	}
	return into
}

// Digest returns 16 hexadecimal digits that depend on the boards, their first clicks and their positions alone, not
// on how the file spelt them. They are the same in every release.
func (l *List) Digest() string {
	hash := sha256.New()
	for i, b := range l.boards {
		fmt.Fprintln(hash, b.width, b.height, b.x, b.y)
		if l.Begun(i) {
			fmt.Fprint(hash, l.begun[i])
		}
	}
	hash.Write(l.bits)
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
