package plot

import (
	"fmt"
	"math"
	"strconv"

	"github.com/sapper/sapper/internal/text"
)

// Heat colours the cells of a board by a value, and outlines those with the highest.
type Heat struct {
	Heading
	Columns, Rows int
	Tiles         []Tile // a cell with no tile is left blank
	Value         Axis   // the colour key
}

// Tile is one cell of a Heat chart.
type Tile struct {
	X, Y  int
	Value float64
	Text  string // written on the tile if there is room
	Hint  string // shown under the pointer
}

// SVG draws the chart.
func (h Heat) SVG() string {
	const left = edge + 28
	c := newCanvas(h.Heading)
	room := c.width - left - edge
	side := min(56, room/float64(max(h.Columns, h.Rows, 1)))
	top := c.y + lineHeight
	every := int(math.Ceil(22 / side))
	for x := 0; x < h.Columns; x += every {
		c.text(left+side*(float64(x)+0.5), top-10, "soft mid", strconv.Itoa(x))
	}
	for y := 0; y < h.Rows; y += every {
		c.text(left-6, top+side*(float64(y)+0.5), "soft end", strconv.Itoa(y))
	}
	var values extent
	for _, t := range h.Tiles {
		values.include(t.Value)
	}
	shades := h.Value.fit(values, 0, 0, 1)
	for _, t := range h.Tiles {
		if finite(t.Value) {
			c.tile(t, left+side*float64(t.X), top+side*float64(t.Y), side, shades.pixel(t.Value), t.Value == values.high)
		}
	}
	c.y = top + side*float64(h.Rows) + 16
	c.colourKey(h.Value.fit(values, 0, left, left+0.6*room))
	return c.svg()
}

func (c *canvas) tile(t Tile, x, y, side, level float64, best bool) {
	inner := side - min(1, side/10)
	c.add(`<rect x="%.2f" y="%.2f" width="%.2f" height="%.2[3]f" fill="%[4]s">%s</rect>`,
		x, y, inner, shade(level), tooltip(t.Hint))
	if best && inner > 4 {
		c.add(`<rect class="best" x="%.2f" y="%.2f" width="%.2f" height="%.2[3]f"/>`, x+1, y+1, inner-2)
	}
	size := min(12, 12*(side-4)/textWidth(t.Text))
	if t.Text == "" || size < 8 {
		return
	}
	class := "on-dark"
	if level > 0.45 {
		class = "on-light"
	}
	c.add(`<text class="mid %s" x="%.1f" y="%.1f" font-size="%.1f" pointer-events="none">%s</text>`,
		class, x+inner/2, y+inner/2+size*0.35, size, text.ForXML(t.Text))
}

func (c *canvas) colourKey(key scale) {
	const steps, height = 60, 12
	top, step := c.y, (key.to-key.from)/steps
	c.bottomAxis(key, top+height+3)
	for i := range steps {
		c.add(`<rect x="%.1f" y="%.1f" width="%.1f" height="%d" fill="%s"/>`,
			key.from+step*float64(i), top, step+0.5, height, shade(float64(i)/(steps-1)))
	}
}

// ramp runs from indigo through teal to yellow. It grows steadily lighter, so it reads without colour vision.
var ramp = [...][3]float64{{56, 32, 104}, {50, 88, 144}, {36, 144, 140}, {108, 200, 100}, {248, 230, 80}}

// shade returns the colour of a level from 0 to 1.
func shade(level float64) string {
	at := level * float64(len(ramp)-1)
	i := min(int(at), len(ramp)-2)
	mix := func(k int) int { return int(ramp[i][k] + (ramp[i+1][k]-ramp[i][k])*(at-float64(i))) }
	return fmt.Sprintf("#%02x%02x%02x", mix(0), mix(1), mix(2))
}
