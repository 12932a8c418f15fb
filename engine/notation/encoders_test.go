package notation_test

import (
	"fmt"
	"slices"
	"strings"
)

// The encoders in this file write one short game in every version of every replay format. Its board is
//
//	0 0 1 *
//	0 0 1 1
//	1 1 0 0
//	* 2 1 1
//	* 2 1 *
var (
	sampleMines = [][2]int{{3, 0}, {0, 3}, {0, 4}, {3, 4}}
	// sampleClicks open a corner, flag a mine, make a chord whose last release must not open a cell, and
	// open the last two cells.
	sampleClicks = []click{
		{"lc", 0, 0, 0}, {"lr", 0, 0, 0}, {"mv", 2, 0, 100}, {"rc", 3, 0, 200}, {"rr", 3, 0, 300},
		{"lc", 2, 0, 1000}, {"rc", 2, 0, 1050}, {"rr", 2, 0, 1100}, {"lr", 1, 4, 1150},
		{"lc", 0, 0, 2000}, {"lr", 1, 4, 2100}, {"lc", 2, 4, 2200}, {"lr", 2, 4, 2340},
	}
)

const sampleWidth, sampleHeight, sampleBBBV = 4, 5, 3

type click struct {
	name         string
	x, y, millis int
}

func (c click) code() int { return 1 + slices.Index([]string{"mv", "lc", "lr", "rc", "rr"}, c.name) }

func (c click) pixel(cellSize int) (x, y int) { return c.x*cellSize + 3, c.y*cellSize + 5 }

// be returns big-endian numbers of one width.
func be(width int, numbers ...int) string {
	var data []byte
	for _, n := range numbers {
		for i := width - 1; i >= 0; i-- {
			data = append(data, byte(n>>(8*i)))
		}
	}
	return string(data)
}

func sampleBoard(origin int) string {
	data := be(1, sampleWidth, sampleHeight) + be(2, len(sampleMines))
	for _, m := range sampleMines {
		data += be(1, m[0]+origin, m[1]+origin)
	}
	return data
}

func sampleAVF() string {
	data := "\x34abcd\x06" + be(1, sampleWidth-1, sampleHeight-1) + be(2, len(sampleMines))
	for _, m := range sampleMines {
		data += be(1, m[1]+1, m[0]+1)
	}
	data += fmt.Sprintf("[?\x7f?[3|1.1.2020|B%dT3,34]\x09\x09\x09\x09\x09", sampleBBBV)
	for _, c := range sampleClicks {
		x, y := c.pixel(16)
		data += be(1, []int{1, 3, 21, 9, 145}[c.code()-1], 0, c.millis/1000+1, x, c.millis%1000/10, 0, 0, y)
	}
	return data + be(8, 0) + "\rname\rprogram"
}

func sampleRMV(version int) string {
	cellSize, left, top, properties := 24, 0, 0, be(1, 0, 0, 0, 3, sampleBBBV, 0, 24)
	events := be(1, 28, 0, 0x1f)
	if version == 1 {
		cellSize, left, top, properties, events = 16, 12, 56, be(1, 0, 0, 0, 3), be(5, 0)
	}
	for _, c := range sampleClicks[1:] {
		x, y := c.pixel(cellSize)
		events += be(1, c.code()) + be(3, c.millis) + be(1, 0) + be(2, x+left, y+top) + be(1, 9, c.x, c.y)
	}
	events += be(1, 16) + be(3, 2340) + "spare"
	result, board := fmt.Sprintf("\nLEVEL:Custom#3BV:%d#", sampleBBBV), be(4, 0)+sampleBoard(0)
	sizes, body := be(2, 1, 2, len(board), 0, len(properties)), "v"+be(2, 0)+board+properties
	if version == 1 {
		return "*rmv" + be(2, 1) + be(4, 0) + be(2, len(result)) + sizes + be(4, len(events)) + be(2, 3) +
			result + body + events + "sum"
	}
	return "*rmv" + be(2, 2, 0) + be(4, 0) + sizes + be(2, 3) + be(4, len(events)) + be(2, 3) + body + "ext" + events + "sum"
}

func sampleEVF(version int) string {
	const completed, converted = 0x80, 0x08
	data := be(1, version, completed|converted*(version/4))
	if version >= 3 {
		data += be(1, 0)
	}
	data += be(1, sampleHeight, sampleWidth) + be(2, len(sampleMines)) + be(1, 20) + be(2, 0, sampleBBBV)
	bits := 0
	for _, m := range sampleMines {
		bits |= 1 << 23 >> (m[1]*sampleWidth + m[0])
	}
	if version == 4 {
		return data + be(4, 2340) + "XX" + be(8, 1, 2) + strings.Repeat("text\x00", 6) + be(2, 2) + "id" + be(3, bits) + sampleEVF4Events()
	}
	data += be(3, 2340) + strings.Repeat("text\x00", 7+version/2) + be(3, bits)
	for i, c := range sampleClicks {
		code := c.code()
		if i == 6 {
			code = 9 // whichever button is up
		} else if version == 3 && code > 1 {
			code = 9 + code/2 // flip it
		}
		x, y := c.pixel(20)
		data += be(1, code) + be(3, c.millis) + be(2, x, y)
	}
	if version == 0 {
		return data + "\xff"
	}
	return data + "\x00" + strings.Repeat("s", 32)
}

func sampleEVF4Events() string {
	data := be(2, 1) + "metric\x00" + be(1, 100, 0, 1, 1, 200, 0) + be(2, 0) + be(8, 0) + be(1, 201, 0, 0, 0) + "text\x00"
	var lastX, lastY, lastMillis int
	for _, c := range sampleClicks {
		x, y := c.pixel(20)
		pause := max(c.millis-lastMillis-200, 0)
		data += be(1, 255) + be(2, pause) + be(1, c.code(), c.millis-lastMillis-pause) + be(2, x-lastX, y-lastY)
		lastX, lastY, lastMillis = x, y, c.millis
	}
	return data + be(1, 82, 0, 0) + be(2, 3) + "sum"
}

func sampleEVFS() string {
	data := be(1, 0) + be(2, 3)
	for _, replay := range []string{sampleEVF(3), sampleEVF(4)} {
		data += "name\x00" + be(4, len(replay)) + replay + "sum"
	}
	return data
}

// eachState gives the buttons that are down after each click, as the bits that left and right stand for.
func eachState(left, right int, each func(c click, down int)) {
	down := 0
	for _, c := range sampleClicks {
		down ^= map[byte]int{'l': left, 'r': right}[c.name[0]]
		each(c, down)
	}
}

// mvfOrders gives, for key 1234, where each bit of a record of five or six bytes is stored.
var mvfOrders = map[int][]int{
	5: {6, 28, 0, 15, 22, 13, 17, 35, 4, 7, 12, 23, 31, 38, 1, 3, 8, 9, 19, 24, 32, 34, 39, 18, 20, 37, 10, 16, 21, 25, 30, 11, 26, 27, 29, 33, 2, 5, 14, 36},
	6: {6, 28, 42, 0, 15, 22, 41, 44, 13, 17, 35, 4, 7, 46, 12, 23, 31, 38, 1, 3, 8, 9, 19, 24, 32, 34, 39, 18, 20, 37, 10, 16, 21, 25, 30, 11, 26, 27, 29, 33, 40, 43, 47, 2, 5, 14, 36, 45},
}

// sampleMVF takes the byte that marks a variant, or 0 for the one that has no title.
func sampleMVF(variant byte) string {
	data := "\x11M" + strings.Repeat(" ", 25) + string(variant) + strings.Repeat(" ", 43)
	size, times := 6, be(3, 2340)
	if variant != '6' && variant != '7' {
		data, size, times = data+"   ", 5, be(2, 2)+be(1, 34)+be(2, sampleBBBV, 0, 0, 0, 0)
	}
	if variant == 0 {
		data = be(7, 0)
	}
	data += be(7, 0) + be(1, 4, 1) + times + be(1, 0) + sampleBoard(1) + "\x04name" + be(2, 1234) + be(3, len(sampleClicks))
	eachState(4, 1, func(c click, down int) {
		x, y := c.pixel(16)
		fields := down | (y+32)<<3 | (x+32)<<14 | c.millis<<25
		if size == 5 {
			fields = down | y<<3 | x<<12 | c.millis%1000/10<<21 | c.millis/1000<<28
		}
		record := make([]byte, size)
		for i, at := range mvfOrders[size] {
			record[at/8] |= byte(fields>>i&1) << (at % 8)
		}
		data += string(record)
	})
	return data
}

// sampleOldMVF leaves out the last release, as the game does. The tail is what follows the game's time.
func sampleOldMVF(tail string) string {
	data := sampleBoard(0) + be(2, 0)
	eachState(1, 4, func(c click, down int) {
		if x, y := c.pixel(16); c.millis < 2340 {
			data += be(1, c.millis/1000, c.millis%1000/10, down) + be(2, x, y) + be(1, 0)
		}
	})
	return data + be(2, 2) + be(1, 34) + tail
}

func sampleRAWVF() string {
	text := "RawVF_Version: Rev6.1\nPlayer: \xd5\xc5\nWidth: 4\nHeight: 5\nMines: 4\nBoard:\n000*\n0000\n0000\n*000\n*00*\nEvents:\n0.00 start\n"
	for _, c := range sampleClicks {
		x, y := c.pixel(16)
		text += fmt.Sprintf("%.2f %s %d %d (%d %d) ()\npressed 1 1\n", float64(c.millis)/1000, c.name, c.x+1, c.y+1, x, y)
	}
	return text + "2.34 won\n"
}

// sampleReplays returns the game in each version of each format, under names that start with the format's.
func sampleReplays() map[string]string {
	name := fmt.Sprintf("%-100s", "name")
	samples := map[string]string{
		"avf": sampleAVF(), "rmv 1": sampleRMV(1), "rmv 2": sampleRMV(2), "rawvf": sampleRAWVF(),
		"mvf 0.97": sampleMVF('5'), "mvf 0.97 modified": sampleMVF('8'), "mvf 0.97 untitled": sampleMVF(0),
		"mvf 2006": sampleMVF('6'), "mvf 2007": sampleMVF('7'),
		"mvf 0.96":     sampleOldMVF(name + strings.Repeat("\xee", 22)),
		"mvf older":    sampleOldMVF(name + "0123456789"),
		"mvf nameless": sampleOldMVF("0123456789"),
	}
	for version := range 5 {
		samples[fmt.Sprint("evf ", version)] = sampleEVF(version)
	}
	return samples
}
