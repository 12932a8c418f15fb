// Package recording reads people's replays, and writes them as RAWVF.
//
// A replay stores what the mouse did, and not the clicks that this made. So each format has a decoder that yields a
// [recording], and mouse.go plays that by the classic rules to make the game's log. Device ids, tournament tokens and
// checksums are skipped.
package recording

import (
	"errors"
	"fmt"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// errOtherFormat is a decoder's error for data that is not, even damaged, of its format.
var errOtherFormat = errors.New("not of this format")

// The limit on the games of one file: a few bytes can stand for a huge board.
const (
	MaxCells = 100_000_000 // over all of them
	MinCells = 256         // what a smaller board counts for
)

// ErrTooManyGames is the error for a file whose games pass MaxCells.
var ErrTooManyGames = fmt.Errorf("it holds too many games to read at once: the limit is %d cells in all", MaxCells)

// recording is a replay as it is stored.
type recording struct {
	Layout *engine.Layout
	document.Mouse
	Mode   Mode
	Player string // in whatever encoding the file has
	Date   time.Time

	MarksUnsure bool // programs disagree on what the stored setting for question marks means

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

// defaultCellSize is the size of a cell, in pixels, where a file states none.
const defaultCellSize = 16

func newRecording(mode Mode) *recording {
	return &recording{Mouse: document.Mouse{CellSize: defaultCellSize}, Mode: mode}
}

// The kinds of mouse event, under their names in RAWVF.
const (
	move          = "mv"
	leftPress     = "lc"
	leftRelease   = "lr"
	rightPress    = "rc"
	rightRelease  = "rr"
	middlePress   = "mc"
	middleRelease = "mr"
	earlyFlag     = "pf" // a flag placed before the recording began
	shiftPress    = "sc" // the left button goes down while Shift is held
	toggleMarks   = "mt"
)

// codedKinds lists the kinds by the codes that EVF gives them. RMV has the same up to middleRelease.
var codedKinds = []string{1: move, leftPress, leftRelease, rightPress, rightRelease, middlePress, middleRelease, earlyFlag}

func (r *recording) add(kind string, x, y, milliseconds int) {
	if kind == earlyFlag { // other programs know it only as a right click
		r.add(rightPress, x, y, milliseconds)
		kind = rightRelease
	}
	r.Events = append(r.Events, document.MouseEvent{Kind: kind, X: x, Y: y, Time: time.Duration(milliseconds) * time.Millisecond})
}

// buttons says which of the left, right and middle buttons are down.
type buttons [3]bool

var presses, releases = []string{leftPress, rightPress, middlePress}, []string{leftRelease, rightRelease, middleRelease}

// change adds the presses, and then the releases, that lead from one state of the buttons to another. If there are
// none, the mouse only moved.
func (r *recording) change(from, to buttons, x, y, milliseconds int) {
	if from == to {
		r.add(move, x, y, milliseconds)
	}
	for i := range to {
		if to[i] && !from[i] {
			r.add(presses[i], x, y, milliseconds)
		}
	}
	for i := range to {
		if from[i] && !to[i] {
			r.add(releases[i], x, y, milliseconds)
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
