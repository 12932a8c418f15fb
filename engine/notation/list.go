package notation

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

// List is a sequence of boards, each of which may have a first click, or else a position to play on from. It keeps
// a bit a cell and 24 bytes a board, and a byte a cell for a position. Any number of goroutines may read it at once.
type List struct {
	Warnings []string // the first few, as in a [Document]

	boards []listed
	bits   []byte                   // each board starts on a new byte; cell i is bit i%8 of its byte i/8
	begun  map[int]*engine.Position // of the boards that have one, without flags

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
}

// ReadList reads a board list of any length, or the boards of a file in any other format that gives mines.
func ReadList(r io.Reader) (*List, error) { return ReadListWith(r) }

// ReadListWith is ReadList with options, which matter only to a file that holds a grid of cells.
func ReadListWith(r io.Reader, with ...Option) (*List, error) {
	list := new(List)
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
	if errors.Is(err, ErrNoMineTotal) {
		return nil, ErrNoLayout
	} else if err != nil {
		return nil, err
	}
	return list, nil
}

var errNotDealt = errors.New("the saved game has no mines yet: they are dealt at its first click")

var (
	listHead  = regexp.MustCompile(`^"?(` + textline.SizePattern + `)[ ,;"]+[(\[]?(-?\d+ *, *-?\d+)[)\]]?[ ,;"]*`)
	listBits  = regexp.MustCompile(`^` + textline.SizePattern + `[ ,;].*[01]{9}`)
	boardLike = regexp.MustCompile(`^"?` + textline.SizePattern + `($|[ ,;"]+[-(\[\d])|[01]{9}`)
)

// startsList reports whether the first line that could be a board, good or bad, belongs to a board list.
func startsList(lines iter.Seq2[line, error]) bool {
	titles := 0
	for l := range lines {
		if strings.HasPrefix(l.Text, "#") {
			continue
		}
		if head := textline.Head(l); boardLike.MatchString(head) {
			return listHead.MatchString(head) || listBits.MatchString(head)
		}
		titles++
		if titles == textline.MaxTitle {
			break
		}
	}
	return false
}

// listSink takes a board of a list, its first click, and the marks in the comments at the end of its line.
type listSink func(layout *engine.Layout, start engine.Cell, marks document.Marks) error

// scanList calls each for every board of a list, with a layout that it reuses. A title may come before the first.
func scanList(lines iter.Seq2[line, error], each listSink) error {
	layout, begun := new(engine.Layout), false
	for l, err := range lines {
		if err != nil {
			return err
		}
		if strings.HasPrefix(l.Text, "#") || !begun && !boardLike.MatchString(textline.Head(l)) {
			continue
		}
		begun = true
		start, err := parseListLine(l.Text, layout)
		if err != nil {
			return l.Errorf("%w", err)
		}
		var marks document.Marks
		for _, comment := range strings.Split(l.Text, "#")[1:] {
			_ = marks.ReadComment(comment) // only the edges can be wrong, and a whole board has none
		}
		if err := each(layout, start, marks); err != nil {
			return err
		}
	}
	return nil
}

func parseListLine(text string, layout *engine.Layout) (start engine.Cell, err error) {
	head := listHead.FindStringSubmatch(text[:min(len(text), 100)])
	if head == nil {
		return start, fmt.Errorf("%.30q is not a board: write WxHxM X,Y BITS", text)
	}
	size, err := engine.ParseSize(head[1])
	if err != nil {
		return start, err
	}
	start, err = engine.ParseCell(head[2])
	if err != nil || !size.Contains(start) {
		return start, fmt.Errorf("the first click, %.30s, is off board %v", head[2], size)
	}
	bits, _, _ := strings.Cut(text[len(head[0]):], "#")
	layout.Size, layout.Mined = size, layout.Mined[:0]
	for _, r := range strings.TrimRight(bits, ` ,;"`) {
		if r == '0' || r == '1' {
			layout.Mined = append(layout.Mined, r == '1')
		} else if r != ' ' {
			return start, fmt.Errorf("%q is not a cell: write 1 for a mine and 0 for none", r)
		}
	}
	if len(layout.Mined) != size.Cells() {
		return start, fmt.Errorf("there are %d cells, but board %v has %d", len(layout.Mined), size, size.Cells())
	}
	if mines := strings.Count(bits, "1"); mines != size.Mines {
		return start, fmt.Errorf("there are %d mines, but board %v has %d", mines, size, size.Mines)
	}
	return start, nil
}

func (l *List) add(layout *engine.Layout, start *engine.Cell, marks document.Marks) {
	size := layout.Size
	if marks.Rule != nil {
		l.stated |= 1 << *marks.Rule
	} else if !marks.NoGuess {
		l.stated |= 1 << engine.Safe
	}
	l.allOpen = (l.allOpen || l.Len() == 0) && marks.NoGuess && start != nil && isOpening(layout, *start)
	b := listed{len(l.bits), int32(size.Mines), int16(size.Width), int16(size.Height), -1, -1, marks.NoGuess}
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
	marks := d.Marks()
	if d.Format == Save {
		marks.Rule = new(d.Game.Rule())
	}
	if d.Replay != nil || d.Game != nil || !slices.ContainsFunc(d.Position.Squares, engine.Square.IsOpen) {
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
	layout := l.Layout(i, scratch)
	if err := game.Load(layout, rule); err != nil || !l.Begun(i) {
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

// NoGuess reports whether the file says that board i was dealt to need no guess.
func (l *List) NoGuess(i int) bool { return l.boards[i].noGuess }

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

// CheckStart reports why a cell cannot be the first click of the boards that have none of their own.
func (l *List) CheckStart(start engine.Cell) error {
	err := fmt.Errorf("start %v has no use: each board has a first click of its own, or has begun", start)
	for i := range l.boards {
		if _, has := l.Start(i); has || l.Begun(i) {
			continue
		}
		err = nil
		if !l.Size(i).Contains(start) {
			return fmt.Errorf("start %v is off board %v", start, l.Size(i))
		}
	}
	return err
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

// AppendListLine appends one line of a board list, with its line feed.
func AppendListLine(text []byte, layout *engine.Layout, start engine.Cell) []byte {
	text = fmt.Appendf(text, "%v %v ", layout.Size, start)
	for _, mined := range layout.Mined {
		bit := byte('0')
		if mined {
			bit = '1'
		}
		text = append(text, bit)
	}
	return append(text, '\n')
}

// AppendNoGuessLine is AppendListLine with a comment which says that the board needs no guess, and names its kind.
func AppendNoGuessLine(text []byte, layout *engine.Layout, start engine.Cell, kind string) []byte {
	text = AppendListLine(text, layout, start)
	return fmt.Appendf(text[:len(text)-1], " # no-guess %s\n", kind)
}
