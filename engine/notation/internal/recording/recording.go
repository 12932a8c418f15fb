// Package recording decodes the binary replay formats into a layout and the mouse-button events played on it.
// It skips names, device ids and checksums.
package recording

import (
	"errors"
	"fmt"
	"time"

	"github.com/sapper/sapper/engine"
)

// ErrOtherFormat is a decoder's error for data that is not, even damaged, of its format.
var ErrOtherFormat = errors.New("not of this format")

// The limit on the games of one file: a few bytes can stand for a huge board.
const (
	MaxCells = 100_000_000 // over all of them
	MinCells = 256         // what a smaller board counts for
)

// ErrTooManyGames is the error for a file whose games pass MaxCells.
var ErrTooManyGames = fmt.Errorf("it holds too many games to read at once: the limit is %d cells in all", MaxCells)

// Recording is a replay as it is stored.
type Recording struct {
	Layout   *engine.Layout
	CellSize int // in pixels
	Events   []Event
	Mode     Mode

	Marks       bool // right clicks also place question marks
	MarksUnsure bool // writers disagree on what the stored setting means
	SuperClick  bool // a left click on an open cell chords

	// Some formats time their events from the first press of a button, though the game's clock starts only when a
	// cell opens. Those state the time on that clock at the end.
	ClockStartsLater bool
	StatedTime       time.Duration

	// What the file claims, against which to check it.
	BBBV     int // 0 if it does not say
	Won      bool
	MustEnd  bool // nothing but a finished game shows that the file is whole
	Warnings []string
}

// DefaultCellSize is the size of a cell, in pixels, where a file states none.
const DefaultCellSize = 16

// Event is a change of a mouse button at a pixel. Plain movements are not kept.
type Event struct {
	Kind Kind
	X, Y int
	Time time.Duration
}

// Kind says what happened at an event.
type Kind uint8

// The kinds of event. The first eight have the codes that EVF gives them, and RMV the first seven.
const (
	Move Kind = iota + 1
	LeftPress
	LeftRelease
	RightPress
	RightRelease
	MiddlePress
	MiddleRelease
	EarlyFlag // a flag placed before the recording began
	ShiftPress
	ToggleMarks
)

func (r *Recording) add(kind Kind, x, y, milliseconds int) {
	if kind != Move {
		r.Events = append(r.Events, Event{kind, x, y, time.Duration(milliseconds) * time.Millisecond})
	}
}

// buttons says which of the left, right and middle buttons are down.
type buttons [3]bool

// change adds the presses, and then the releases, that lead from one state of the buttons to another.
func (r *Recording) change(from, to buttons, x, y, milliseconds int) {
	for i := range to {
		if to[i] && !from[i] {
			r.add(LeftPress+Kind(2*i), x, y, milliseconds)
		}
	}
	for i := range to {
		if from[i] && !to[i] {
			r.add(LeftRelease+Kind(2*i), x, y, milliseconds)
		}
	}
}

// Mode is a kind of game.
type Mode string

// The modes.
const (
	Classic     Mode = "classic"
	Density     Mode = "density"
	SafeOpening Mode = "safe opening"
	KnownBoard  Mode = "known board"
	Cheat       Mode = "cheat"
	NoGuessing  Mode = "no guessing"
	Lucky       Mode = "lucky"
	Recursive   Mode = "recursive"
	Efficiency  Mode = "efficiency" // dealt so that few clicks can clear it
	Hinted      Mode = "hinted"     // the player was shown hints, and the deal may be of any kind
	UnknownMode Mode = "unknown"
)

// Uniform reports whether the mode deals its mines evenly, hides them and leaves them where they are.
func (m Mode) Uniform() bool { return m == Classic || m == Density || m == SafeOpening }

// numberedMode returns the mode that EVF and RMV store as a number.
func numberedMode(code int) Mode {
	switch {
	case code <= 4:
		return [...]Mode{Classic, KnownBoard, Cheat, Density, SafeOpening}[code]
	case code <= 8:
		return NoGuessing
	case code <= 10:
		return Lucky
	case code <= 16:
		return Recursive
	}
	return UnknownMode
}

// cursor reads big-endian fields. After its first error it reads zeros, so a decoder checks only in its loops
// and at its end.
type cursor struct {
	data []byte
	at   int
	part string // what is being read, for messages
	err  error
}

func (c *cursor) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

func (c *cursor) cutShort() {
	c.fail("it is cut short: it ends at byte %d, in its %s", len(c.data), c.part)
}

func (c *cursor) bytes(n int) []byte {
	if n < 0 || n > len(c.data)-c.at {
		c.cutShort()
	}
	if c.err != nil {
		return nil
	}
	c.at += n
	return c.data[c.at-n : c.at]
}

// uint reads an unsigned number of some bytes.
func (c *cursor) uint(bytes int) (n int) {
	for _, b := range c.bytes(bytes) {
		n = n<<8 | int(b)
	}
	return n
}

func (c *cursor) int16() int { return int(int16(c.uint(2))) }

// skipStrings skips n strings that each end in a zero byte.
func (c *cursor) skipStrings(n int) {
	for n > 0 && c.err == nil {
		if c.uint(1) == 0 {
			n--
		}
	}
}

// layout reads a list of mines, two bytes each, which cell turns into a cell.
func (c *cursor) layout(width, height, mines int, cell func(a, b int) engine.Cell) *engine.Layout {
	c.part = "list of mines"
	var cells []engine.Cell
	for len(cells) < mines && c.err == nil {
		cells = append(cells, cell(c.uint(1), c.uint(1)))
	}
	if c.err != nil {
		return nil
	}
	layout, err := engine.NewLayout(width, height, cells)
	c.err = err
	return layout
}

// board reads a width, a height, a mine total and that many columns and rows, counted from origin.
func (c *cursor) board(origin int) *engine.Layout {
	return c.layout(c.uint(1), c.uint(1), c.uint(2), func(x, y int) engine.Cell {
		return engine.Cell{X: x - origin, Y: y - origin}
	})
}

// Board decodes an MBF board, with which the oldest MVF replays also begin.
func Board(data []byte) (*engine.Layout, error) {
	c := cursor{data: data, part: "header"}
	layout := c.board(0)
	if c.err == nil && c.at < len(data) {
		c.fail("it is %d bytes long, but a board with %d mines takes %d", len(data), layout.Size.Mines, c.at)
	}
	return layout, c.err
}
