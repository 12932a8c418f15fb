package recording

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// decodeMVF decodes a replay from Minesweeper Clone 0.97, 2006 or 2007.
func decodeMVF(data []byte) (*recording, error) {
	const variantAt = 27
	c := cursor{data: data, part: "header"}
	switch {
	case bytes.HasPrefix(data, []byte{0, 0}): // a modified 0.97, with nothing to know it by but its board
		c.bytes(7)
		// Two stray bytes before a run of zeros spell a board with no mine and no click, as many other files do.
		if r := mvfBody(&c, false); r.Layout != nil && r.Layout.Size.Mines > 0 && (c.err != nil || len(r.Events) > 0) {
			return r, c.err
		}
	case !bytes.HasPrefix(data, []byte("\x11M")):
	case len(data) <= variantAt:
		c.cutShort()
		return nil, c.err
	case data[variantAt] == '5' || data[variantAt] == '8':
		c.bytes(74)
		r := mvfBody(&c, false)
		return r, c.err
	case data[variantAt] == '6' || data[variantAt] == '7':
		c.bytes(71)
		r := mvfBody(&c, true)
		return r, c.err
	}
	return nil, errOtherFormat
}

var mvfModes = map[int]Mode{1: Classic, 2: Density, 3: KnownBoard, 4: Cheat}

// mvfBody reads the body of a file. From 2006 its records are wide: six bytes, not five. Once unshuffled,
// their bits are, from the lowest:
//
//	narrow  | right | middle | left | y: 9     | x: 9     | hundredths: 7 | seconds: 10 |
//	wide    | right | middle | left | y+32: 11 | x+32: 11 | milliseconds: 22            |
func mvfBody(c *cursor, wide bool) *recording {
	month, day, year, hour, minute, second := c.uint(1), c.uint(1), c.uint(2), c.uint(1), c.uint(1), c.uint(1)
	c.uint(1) // the level
	r := newRecording(cmp.Or(mvfModes[c.uint(1)], UnknownMode))
	r.Date = plausible(time.Date(year, time.Month(month), day, hour, minute, second, 0, time.UTC))
	c.bytes(3) // the game's time
	recordSize := 6
	if !wide {
		recordSize, r.BBBV = 5, c.uint(2)
		c.bytes(4 * 2) // counts of clicks
	}
	r.Marks = c.uint(1) != 0
	r.Layout = c.board(1)
	c.part = "mouse events"
	r.Player = string(c.bytes(c.uint(1)))
	order := mvfBitOrder(c.uint(2), recordSize)
	var down buttons
	last := 0
	for record := range slices.Chunk(c.bytes(c.uint(3)*recordSize), recordSize) {
		rest := order
		take := func(bits int) (n int) {
			for i, at := range rest[:bits] {
				n |= int(record[at/8]>>(at%8)&1) << i
			}
			rest = rest[bits:]
			return n
		}
		right, middle, left := take(1) != 0, take(1) != 0, take(1) != 0
		var x, y, at int
		if wide {
			y, x, at = take(11)-32, take(11)-32, take(22)
		} else {
			y, x, at = take(9), take(9), take(7)*10+take(10)*1000
		}
		if at < last-1000 && r.Warnings == nil { // any bits make a record, so only the clock can show damage
			r.Warnings = []string{"the replay may be damaged: its clock runs backwards"}
		}
		next := buttons{left, right, middle}
		r.change(down, next, x, y, at)
		down, last = next, at
	}
	return r
}

// mvfBitOrder returns where each bit of a record is stored. A file's key gives eight decimal digits for each
// byte, and the bits are in the order that sorts those digits.
func mvfBitOrder(key, recordSize int) []int {
	a, b := math.Sqrt(float64(key)), math.Sqrt(float64(key)+1000)
	c, d := math.Sqrt(a+1000), math.Sqrt(b+1000)
	values := []float64{
		math.Cos(c + 1000), math.Sin(math.Sqrt(b)), math.Cos(c), math.Sin(math.Sqrt(a) + 1000), math.Cos(d), math.Sin(d),
	}
	var digits []byte
	for _, v := range values[:recordSize] {
		digits = fmt.Appendf(digits, "%08d", int(math.Round(math.Abs(v)*1e8)))
	}
	order := make([]int, 8*recordSize)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(digits[i], digits[j]) })
	return order
}

// decodeOldMVF decodes a replay from Minesweeper Clone 0.96 or earlier: an MBF board, plain records and a trailer.
func decodeOldMVF(data []byte) (*recording, error) {
	const recordSize, shortestTrailer = 8, 13
	c := cursor{data: data}
	r := newRecording(Classic)
	r.Layout, r.MustEnd = c.board(0), true
	r.Marks = c.uint(1) != 0
	c.uint(1)
	if c.err != nil || len(data)-c.at < recordSize+shortestTrailer {
		return nil, errOtherFormat
	}
	trailer := cursor{data: data, at: len(data) - oldMVFTrailer(data)}
	if trailer.at < c.at || data[trailer.at] > 3 || data[trailer.at+2] > 99 { // the clock stops at 999.99
		c.part = "mouse events or trailer"
		c.cutShort()
		return nil, c.err
	}
	records := c.bytes((trailer.at - c.at) / recordSize * recordSize)
	end := trailer.uint(2)*1000 + trailer.uint(1)*10
	r.Player = string(trailer.bytes(100)) // the oldest files have no room for it, and so give none
	var down buttons
	var x, y, last int
	for record := range slices.Chunk(records, recordSize) {
		field := cursor{data: record}
		at, bits := field.uint(1)*1000+field.uint(1)*10, field.uint(1)
		if at < last || at > end {
			break
		}
		next := buttons{bits&1 != 0, bits&4 != 0, bits&2 != 0}
		x, y, last = field.uint(2), field.uint(2), at
		r.change(down, next, x, y, at)
		down = next
	}
	r.change(down, buttons{}, x, y, end)
	return r, nil
}

// oldMVFTrailer returns the length of the trailer, which begins with the game's time. The earliest versions
// have a checksum of ten digits, or no name either.
func oldMVFTrailer(data []byte) int {
	isDigit := func(fromEnd int) bool { return data[len(data)-fromEnd]-'0' <= 9 }
	switch {
	case !isDigit(1) && !isDigit(22):
		return 125
	case bytes.HasPrefix(data[len(data)-13:], []byte("   ")):
		return 113
	}
	return 13
}
