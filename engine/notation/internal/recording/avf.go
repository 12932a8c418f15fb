package recording

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"

	"github.com/sapper/sapper/engine"
)

var (
	avfSummary = regexp.MustCompile(`\[[0-3]\|[^\]]*\]`)
	avfBBBV    = regexp.MustCompile(`B(\d+)T[^|]*$`)
	avfDate    = regexp.MustCompile(`\d+\.\d+\.\d{4}\.\d+:\d+:\d+`)
	avfKinds   = map[byte]string{
		1: move, 3: leftPress, 5: leftRelease, 21: leftRelease, 9: rightPress, 17: rightRelease, 145: rightRelease,
		33: middlePress, 65: middleRelease, 193: middleRelease, 11: shiftPress,
	}
	avfLevels = map[int]engine.Size{3: {Width: 8, Height: 8, Mines: 10}, 4: engine.Intermediate, 5: engine.Expert}
)

// decodeAVF decodes a replay from Minesweeper Arbiter.
func decodeAVF(data []byte) (*recording, error) {
	const custom, marksOn = 6, 17
	c := cursor{data: data, part: "header"}
	version, _, level := c.uint(1), c.bytes(4), c.uint(1)
	size, known := avfLevels[level]
	if level == custom {
		size = engine.Size{Width: c.uint(1) + 1, Height: c.uint(1) + 1, Mines: c.uint(2)}
	} else if !known {
		return nil, errOtherFormat
	}
	r := newRecording(Classic)
	r.Layout = c.layout(size.Width, size.Height, size.Mines, func(y, x int) engine.Cell {
		return engine.Cell{X: x - 1, Y: y - 1}
	})
	summary := avfSummary.FindIndex(data[c.at:])
	if summary == nil {
		if version < 40 || version > 59 { // with no summary, only Arbiter's version number marks the file
			return nil, errOtherFormat
		}
		c.part = "header"
		c.cutShort()
	}
	if c.err != nil {
		return nil, c.err
	}
	from, to := c.at+summary[0], c.at+summary[1]
	r.Marks = data[from-2] == marksOn
	if match := avfBBBV.FindSubmatch(data[from:to]); match != nil {
		r.BBBV, _ = strconv.Atoi(string(match[1]))
	}
	r.Date = parseDate(string(avfDate.Find(data[from:to])))
	// The first record is the first whose time is second 1 and whose x is under 512.
	for c.at = to; c.at+2 < len(data) && (data[c.at+1] > 1 || data[c.at+2] != 1); {
		c.at++
	}
	r.avfEvents(&c)
	// The file ends in lines of text: the last names the program, and the one before it the player.
	if lines := bytes.Split(data[c.at:], []byte{'\r'}); len(lines) > 2 {
		r.Player = string(lines[len(lines)-2])
	}
	return r, c.err
}

// avfEvents reads records of eight bytes, in which the high and low halves of three numbers are interleaved:
//
//	| kind | x high | seconds+1 low | x low | hundredths | y high | seconds+1 high | y low |
func (r *recording) avfEvents(c *cursor) {
	c.part = "mouse events"
	unknown := 0
	for b := c.bytes(8); b != nil && (b[6] != 0 || b[2] != 0); b = c.bytes(8) {
		join := func(high, low int) int { return int(b[high])<<8 | int(b[low]) }
		if kind, known := avfKinds[b[0]]; known {
			r.add(kind, join(1, 3), join(5, 7), (join(6, 2)-1)*1000+int(b[4])*10)
		} else {
			unknown++
		}
	}
	if unknown > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("the replay may be damaged: %d of its events are of no known kind", unknown))
	}
}
