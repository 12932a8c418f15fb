package recording

import (
	"bytes"
	"regexp"
	"strconv"
)

var rmvBBBV = regexp.MustCompile(`#3BV:(\d+)#`)

// decodeRMV decodes a replay from Viennasweeper, of version 1 or 2.
func decodeRMV(data []byte) (*recording, error) {
	if !bytes.HasPrefix(data, []byte("*rmv")) {
		return nil, errOtherFormat
	}
	c := cursor{data: data, at: 4, part: "header"}
	version := c.uint(2)
	if version != 1 && version != 2 {
		c.fail("it is of version %d, and only versions 1 and 2 are known", version)
	}
	only := func(v, bytes int) int { // a field that one version lacks
		if v != version {
			return 0
		}
		return c.uint(bytes)
	}
	only(2, 2) // the program
	c.uint(4)  // the file's size, which version 2 misstates
	result, program, player, board, flags := only(1, 2), c.uint(2), c.uint(2), c.uint(2), c.uint(2)
	properties, extensions, events, checksum := c.uint(2), only(2, 2), c.uint(4), c.uint(2)

	r := newRecording(Classic)
	if match := rmvBBBV.FindSubmatch(c.bytes(result)); match != nil {
		r.BBBV, _ = strconv.Atoi(string(match[1]))
	}
	c.bytes(program)
	c.section("player", player, func() {
		if player > 0 && c.uint(2) > 0 { // the name is the first of several fields
			r.Player = string(c.bytes(c.uint(1)))
		}
	})
	c.section("board", board, func() {
		r.Date = dateOfCount(int64(c.uint(4)))
		r.Layout = c.board(0)
	})
	var early []byte
	c.section("early flags", flags, func() {
		if flags > 0 {
			early = c.bytes(2 * c.uint(2))
		}
	})
	c.section("properties", properties, func() {
		marks, _, mode, _ := c.uint(1), c.uint(1), c.uint(1), c.uint(1)
		r.Marks, r.Mode = marks != 0, numberedMode(mode)
		if version == 2 {
			r.BBBV, r.CellSize = c.uint(1)|c.uint(1)<<8, c.uint(1)
		}
	})
	for ; len(early) > 0; early = early[2:] {
		r.add(earlyFlag, int(early[0])*r.CellSize, int(early[1])*r.CellSize, 0)
	}
	c.bytes(extensions)
	c.section("mouse events", events, func() { r.rmvEvents(&c, version) })
	c.part = "checksum"
	c.bytes(checksum)
	return r, c.err
}

// section calls read, and then moves to the end of a section of the given size.
func (c *cursor) section(name string, size int, read func()) {
	end := c.at + size
	c.part = name
	read()
	if c.at > end {
		c.fail("it overruns the %d bytes set aside for its %s", size, name)
	}
	c.bytes(end - c.at)
}

func (r *recording) rmvEvents(c *cursor, version int) {
	const lost, won, ended = 15, 16, 17
	left, top := 0, 0
	if version == 1 { // pixels count from the window's corner
		left, top = 12, 56
	}
	for at, x, y := 0, 0, 0; c.err == nil; {
		switch code := c.uint(1); {
		case code == 0 && version == 1:
			c.bytes(4)
		case code >= 1 && code <= 7:
			at, _, x, y = c.uint(3), c.uint(1), c.int16()-left, c.int16()-top
			r.add(codedKinds[code], x, y, at)
		case code == 28 && version == 2: // a small movement, whose steps across and down are the signed halves of a byte
			wait, steps := c.uint(1), int8(c.uint(1))
			at, x, y = at+wait, x+int(steps>>4), y+int(steps<<4>>4)
			r.add(move, x, y, at)
		case code >= lost && code <= ended:
			r.Won = code == won
			return
		case code >= 9 && code <= 27: // a cell is redrawn
			c.bytes(2)
		default:
			c.unknownEvent(code)
		}
	}
}

func (c *cursor) unknownEvent(code int) {
	c.fail("byte %d holds %d, which is no kind of event", c.at-1, code)
}
