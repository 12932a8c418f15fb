package recording

import (
	"bytes"
	"fmt"

	"github.com/sapper/sapper/engine"
)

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
func (c *cursor) uint(width int) (n int) {
	for _, b := range c.bytes(width) {
		n = n<<8 | int(b)
	}
	return n
}

func (c *cursor) int16() int { return int(int16(c.uint(2))) }

// text reads a string that ends in a zero byte.
func (c *cursor) text() string {
	text := c.bytes(bytes.IndexByte(c.data[c.at:], 0))
	c.bytes(1)
	return string(text)
}

func (c *cursor) skipStrings(n int) {
	for ; n > 0 && c.err == nil; n-- {
		c.text()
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
