package plot

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/internal/text"
)

// The measures of a chart, in pixels.
const (
	wide, narrow = 760, 400
	edge         = 20  // free space around everything
	lineHeight   = 18  // of text
	charWidth    = 6.8 // a generous mean for 12px text, whose font only the reader's system knows
)

// Colours is how many series are easy to tell apart by colour alone: the classes c0 to c5 of the style. See [tint].
const Colours = 6

// style is scoped to the class "plot", since an inline chart shares its rules with the page around it.
const style = `.plot{--paper:#fff;--ink:#1f2328;--soft:#59636e;--grid:#e3e7eb;` +
	`--c0:#0969b8;--c1:#c4500a;--c2:#0a7f5c;--c3:#a6479b;--c4:#8a6d00;--c5:#59636e;` +
	`font:12px system-ui,sans-serif;fill:var(--ink)}` +
	`@media(prefers-color-scheme:dark){.plot{--paper:#14181d;--ink:#e6edf3;--soft:#a2adb8;--grid:#2b323a;` +
	`--c0:#62b2f5;--c1:#ff9d57;--c2:#45cfa0;--c3:#e592dc;--c4:#e3c84b;--c5:#a2adb8}}` +
	`.plot .paper{fill:var(--paper)}.plot .title{font-size:16px;font-weight:600}.plot .soft{fill:var(--soft)}` +
	`.plot .mid{text-anchor:middle}.plot .end{text-anchor:end}.plot .grid{stroke:var(--grid)}` +
	`.plot .mark{stroke:var(--soft);stroke-dasharray:5 4}.plot .band{fill:currentColor;opacity:.18}` +
	`.plot .stroke{fill:none;stroke:currentColor;stroke-width:1.8;stroke-linejoin:round}.plot .dot{fill:currentColor}` +
	`.plot .halo{paint-order:stroke;stroke:var(--paper);stroke-width:3px}` +
	`.plot .on-dark{fill:#fff}.plot .on-light{fill:#000}.plot .best{fill:none;stroke:#d1242f;stroke-width:2}` +
	`.plot .c0{color:var(--c0)}.plot .c1{color:var(--c1)}.plot .c2{color:var(--c2)}` +
	`.plot .c3{color:var(--c3)}.plot .c4{color:var(--c4)}.plot .c5{color:var(--c5)}`

// canvas collects a chart's elements, which are laid out from the top down.
type canvas struct {
	heading Heading
	width   float64
	body    strings.Builder
	y       float64 // the top of the space not yet used
}

func newCanvas(h Heading) *canvas {
	c := &canvas{heading: h, width: wide, y: edge}
	if h.Narrow {
		c.width = narrow
	}
	for _, line := range text.Wrap(h.Title, c.characters(0.7)) {
		c.text(edge, c.y+8, "title", line)
		c.y += lineHeight + 4
	}
	for _, note := range h.Notes {
		for _, line := range text.Wrap(note, c.characters(1)) {
			c.text(edge, c.y+8, "soft", line)
			c.y += lineHeight
		}
	}
	c.y += 8
	return c
}

// characters returns how many fit in a share of a line.
func (c *canvas) characters(share float64) int { return int(share * (c.width - 2*edge) / charWidth) }

// svg returns the finished chart.
func (c *canvas) svg() string {
	height := c.y + edge/2
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" class="plot" role="img" aria-label="%s" `+
		`width="%g" height="%.0f" viewBox="0 0 %[2]g %.0[3]f">`+"\n<style>%[4]s</style>\n"+
		`<rect class="paper" width="100%%" height="100%%" rx="6"/>`+"\n%s</svg>\n",
		text.ForXML(c.heading.Title), c.width, height, style, c.body.String())
}

func (c *canvas) add(format string, args ...any) { fmt.Fprintf(&c.body, format+"\n", args...) }

// text writes one line whose middle is at height y.
func (c *canvas) text(x, y float64, class, label string) {
	c.add(`<text x="%.1f" y="%.1f" class="%s">%s</text>`, x, y+4, class, text.ForXML(label))
}

func (c *canvas) line(x1, y1, x2, y2 float64, class string) {
	c.add(`<path class="%s" d="M%.1f %.1fL%.1f %.1f"/>`, class, x1, y1, x2, y2)
}

func (c *canvas) dot(x, y, radius float64, colour int, hint string) {
	c.add(`<circle %s cx="%.1f" cy="%.1f" r="%g">%s</circle>`, tint("dot", colour), x, y, radius, tooltip(hint))
}

// errorBar draws an upright or a level line with a cap at each end.
func (c *canvas) errorBar(x1, y1, x2, y2 float64, upright bool, colour int) {
	caps := fmt.Sprintf("M%.1f %.1fv8M%.1f %.1fv8", x1, y1-4, x2, y2-4)
	if upright {
		caps = fmt.Sprintf("M%.1f %.1fh8M%.1f %.1fh8", x1-4, y1, x2-4, y2)
	}
	c.add(`<path %s d="M%.1f %.1fL%.1f %.1f%s"/>`, tint("stroke", colour), x1, y1, x2, y2, caps)
}

// legend names the series, on as many lines as they need.
func (c *canvas) legend(series []Series) {
	x, key := float64(edge), 16.0
	if len(series) > Colours {
		key = 40 // room to show the dashes
	}
	for i, s := range series {
		if s.Name == "" {
			continue
		}
		name := text.Shorten(s.Name, c.characters(0.9))
		if x > edge && x+key+textWidth(name) > c.width-edge {
			x, c.y = edge, c.y+lineHeight
		}
		if len(series) > Colours {
			c.add(`<path %s %s d="M%.1f %.1fh%.0f"/>`, tint("stroke", i), dashes(i), x, c.y+6, key-6)
		} else {
			c.dot(x+5, c.y+6, 5, i, "")
		}
		c.text(x+key, c.y+6, "", name)
		x += key + 16 + textWidth(name)
	}
	if x > edge {
		c.y += lineHeight + 8
	}
}

// bottomAxis draws grid lines from c.y down to bottom and the labels below, and moves on past them.
func (c *canvas) bottomAxis(x scale, bottom float64) {
	for _, tick := range x.ticks(max(3, int(x.to-x.from)/85)) {
		c.line(x.pixel(tick), c.y, x.pixel(tick), bottom, "grid")
		c.text(x.pixel(tick), bottom+12, "soft mid", x.label(tick))
	}
	c.text((x.from+x.to)/2, bottom+34, "mid", x.Title)
	c.y = bottom + 44
}

// tint returns the attributes of a shape in a series' colour. Past the chosen colours, each hue lies the golden angle
// beyond the last, which keeps them apart however many there are, at a lightness that shows on white and on black.
func tint(class string, colour int) string {
	if colour < Colours {
		return fmt.Sprintf(`class="%s c%d"`, class, colour)
	}
	return fmt.Sprintf(`class="%s" color="hsl(%d,70%%,%d%%)"`, class, (colour-Colours)*137%360, 45+colour%2*10)
}

// dashes returns the attribute of a series' line. So many colours are hard to tell apart, so each six get a pattern.
func dashes(series int) string {
	patterns := []string{"none", "7 3", "2 3", "10 3 2 3", "14 4"}
	return `stroke-dasharray="` + patterns[series/Colours%len(patterns)] + `"`
}

func tooltip(label string) string {
	if label == "" {
		return ""
	}
	return "<title>" + text.ForXML(label) + "</title>"
}

func textWidth(text string) float64 { return charWidth * float64(utf8.RuneCountInString(text)) }
