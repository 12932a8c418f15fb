package tui

import (
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/uniseg"
)

// area is a rectangle of the screen. Whatever is drawn outside it is dropped.
type area struct {
	draft               *tcell.CellBuffer
	x, y, width, height int
}

// blankArea returns an empty draft of a whole screen.
func blankArea(screen tcell.Screen) area {
	width, height := screen.Size()
	draft := new(tcell.CellBuffer)
	draft.Resize(width, height)
	return area{draft, 0, 0, width, height}
}

// show puts a whole draft on the screen. Drawing there directly would send every cell again, since tcell takes a
// cell that was cleared and rewritten for one that changed.
func (a area) show(screen tcell.Screen) {
	for y := range a.height {
		for x := range a.width {
			text, style, _ := a.draft.Get(x, y)
			screen.Put(x, y, text, style)
		}
	}
	screen.Show()
}

// part returns a rectangle within the area, cut to fit.
func (a area) part(x, y, width, height int) area {
	if x < 0 || y < 0 {
		return area{}
	}
	return area{a.draft, a.x + x, a.y + y, max(0, min(width, a.width-x)), max(0, min(height, a.height-y))}
}

// centred returns a rectangle in the middle of the area, cut to fit.
func (a area) centred(width, height int) area {
	return a.part(max(0, a.width-width)/2, max(0, a.height-height)/2, width, height)
}

func (a area) below(y int) area   { return a.part(0, y, a.width, a.height) }
func (a area) rightOf(x int) area { return a.part(x, 0, a.width, a.height) }
func (a area) line(y int) area    { return a.part(0, y, a.width, 1) }

// put writes text, and returns the column after it. Control characters have no width, and are left out.
func (a area) put(x, y int, text string, style tcell.Style) int {
	for state := -1; text != ""; {
		var cluster string
		var width int
		cluster, text, width, state = uniseg.FirstGraphemeClusterInString(text, state)
		if width > 0 && x >= 0 && x+width <= a.width && y >= 0 && y < a.height {
			a.draft.Put(a.x+x, a.y+y, cluster, style)
		}
		x += width
	}
	return x
}

// putRight writes text against the right edge.
func (a area) putRight(y int, text string, style tcell.Style) {
	a.put(a.width-textWidth(text), y, text, style)
}

// paragraph wraps text from the top of the area, and returns the number of lines that it took. An ellipsis
// marks text that did not fit.
func (a area) paragraph(text string, style tcell.Style) (lines int) {
	x := 0
	for word := range strings.FieldsSeq(text) {
		if lines == 0 || x+textWidth(word) > a.width {
			if lines == a.height {
				a.put(min(x-1, a.width-1), lines-1, "…", style)
				break
			}
			x, lines = 0, lines+1
		}
		x = a.put(x, lines-1, word, style) + 1
	}
	return lines
}

// holds reports whether a paragraph would fit.
func (a area) holds(text string) bool {
	trial := area{draft: new(tcell.CellBuffer), width: a.width, height: a.height + 1}
	return trial.paragraph(text, tcell.StyleDefault) <= a.height
}

func textWidth(text string) int { return uniseg.StringWidth(text) }
