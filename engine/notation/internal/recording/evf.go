package recording

import (
	"fmt"
	"time"

	"github.com/sapper/sapper/engine"
)

// decodeEVF decodes a replay from Metasweeper, of versions 0 to 4.
func decodeEVF(data []byte) (*recording, error) {
	const completed, converted = 0x80, 0x08
	c := cursor{data: data, part: "header"}
	version, summary := c.uint(1), c.uint(1)
	r := &recording{Won: summary&completed != 0, ClockStartsLater: true}
	if version >= 3 {
		// The top bit of this byte concerns question marks. The format's description says that 1 means off, but its own
		// library, ms-toollib, writes 1 for on, and then plays every replay without them. So the bit says nothing.
		c.uint(1)
		r.MarksUnsure = true
	}
	height, width, mines := c.uint(1), c.uint(1), c.uint(2)
	r.CellSize, r.Mode, r.BBBV = c.uint(1), numberedMode(c.uint(2)), c.uint(2)
	if version > 4 || c.err != nil || min(width, height, r.CellSize) == 0 || max(mines, r.BBBV) > width*height {
		return nil, errOtherFormat
	}
	if version < 4 {
		r.StatedTime = time.Duration(c.uint(3)) * time.Millisecond
		c.skipStrings(1) // the program
		r.Player = c.text()
		c.skipStrings(2)
		r.Date = parseDate(c.text())
		c.skipStrings(2 + min(version/2, 1))
	} else {
		r.StatedTime = time.Duration(c.uint(4)) * time.Millisecond
		c.bytes(2) // the country
		r.Date = dateOfCount(int64(c.uint(8)))
		c.bytes(8)       // when the game ended
		c.skipStrings(1) // the program
		if summary&converted != 0 {
			c.skipStrings(2)
		}
		r.Player = c.text()
		c.skipStrings(2)
		c.bytes(c.uint(2))
	}
	r.Layout = c.bitmap(engine.Size{Width: width, Height: height, Mines: mines})
	c.part = "mouse events"
	if version < 4 {
		r.evfEvents(&c)
	} else {
		r.evf4Events(&c)
	}
	return r, c.err
}

// bitmap reads a bit a cell, high bit first.
func (c *cursor) bitmap(size engine.Size) *engine.Layout {
	c.part = "map of mines"
	bits := c.bytes((size.Cells() + 7) / 8)
	if c.err != nil {
		return nil
	}
	layout := &engine.Layout{Size: size, Mined: make([]bool, size.Cells())}
	for i := range layout.Mined {
		layout.Mined[i] = bits[i/8]<<(i%8)&0x80 != 0
	}
	if mines := len(layout.Mines()); mines != size.Mines {
		c.fail("its map has %d mines, but its header says %d", mines, size.Mines)
	}
	return layout
}

// The mouse codes of EVF that are not kinds of their own: they act on whatever state the buttons are in.
const (
	evfPressBoth  = 9
	evfFlipLeft   = 10
	evfFlipMiddle = 12
)

// evfMouse adds the events of one mouse code, and returns the buttons' new state.
func (r *recording) evfMouse(down buttons, code, x, y, at int) buttons {
	next := down
	switch {
	case code == evfPressBoth:
		next[0], next[1] = true, true
		r.change(down, next, x, y, at)
	case code >= evfFlipLeft:
		next[code-evfFlipLeft] = !down[code-evfFlipLeft]
		r.change(down, next, x, y, at)
	default:
		kind := codedKinds[code]
		for i := range next {
			next[i] = kind == presses[i] || next[i] && kind != releases[i]
		}
		r.add(kind, x, y, at)
	}
	return next
}

func (r *recording) evfEvents(c *cursor) {
	var down buttons
	for c.err == nil {
		switch code := c.uint(1); {
		case code == 0:
			c.part = "checksum"
			c.bytes(32)
			return
		case code == 255:
			return
		case code <= evfFlipMiddle:
			at, x, y := c.uint(3), c.uint(2), c.uint(2)
			down = r.evfMouse(down, code, x, y, at)
		default:
			c.unknownEvent(code)
		}
	}
}

// evf4Events reads the events of version 4, whose times and places are steps from the event before.
func (r *recording) evf4Events(c *cursor) {
	c.skipStrings(c.uint(2)) // the names of metrics
	var down buttons
	for at, x, y := 0, 0, 0; c.err == nil; {
		switch code := c.uint(1); {
		case code == 0:
			c.part = "checksum"
			c.bytes(c.uint(2))
			return
		case code <= evfFlipMiddle:
			at, x, y = at+c.uint(1), x+c.int16(), y+c.int16()
			down = r.evfMouse(down, code, x, y, at)
		case code >= 81 && code <= 83, code == 99: // the game's state
			at += c.uint(1)
		case code >= 100 && code <= 121: // a cell is redrawn
			at += c.uint(1)
			c.bytes(2)
		case code == 200: // a metric that is a number
			at += c.uint(1)
			c.bytes(2 + 8)
		case code == 201: // a metric that is text
			at += c.uint(1)
			c.bytes(2)
			c.skipStrings(1)
		case code == 255: // a pause
			at += c.uint(2)
		default:
			c.unknownEvent(code)
		}
	}
}

// splitEVFS returns the replays of a set, once it has seen that each decodes.
func splitEVFS(data []byte) ([][]byte, error) {
	c := cursor{data: data, part: "list of replays"}
	version, checksum := c.uint(1), c.uint(2)
	if version != 0 || c.err != nil {
		return nil, errOtherFormat
	}
	var set [][]byte
	for cells := 0; len(set) == 0 || c.at < len(data); {
		c.skipStrings(1)
		size := c.uint(4)
		if size < 0 || size > len(data)-c.at {
			size = len(data) - c.at // so that the replay's own decoder says where it stops
		}
		game := c.bytes(size)
		r, err := decodeEVF(game)
		c.bytes(checksum)
		switch {
		case err == errOtherFormat && len(set) == 0:
			return nil, err
		case err == nil && c.err == nil:
			set = append(set, game)
			cells += max(r.Layout.Size.Cells(), MinCells)
			if cells > MaxCells {
				return nil, ErrTooManyGames
			}
		case err == nil || err == errOtherFormat && c.err != nil:
			return nil, c.err
		default:
			return nil, fmt.Errorf("replay %d of the set: %v", len(set)+1, err)
		}
	}
	return set, nil
}
