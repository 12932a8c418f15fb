package heatmap

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
)

// Screen describes where text is going.
type Screen struct {
	Colour  bool
	Columns int // the terminal's width, or 0 for a pipe
}

// maxDrawn is the most rows or columns of a board that are drawn as text.
const maxDrawn = 200

// paint wraps text in a style, given as the parameters of an SGR escape sequence.
func (s Screen) paint(style, text string) string {
	if !s.Colour || style == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

const (
	bold      = "1"
	faint     = "2"
	flagStyle = "1;38;5;196"
	safeStyle = "1;38;5;16;48;5;117"
	mineStyle = "1;38;5;231;48;5;53"
)

// numberStyles are the classic colours, in tones that read on both light and dark terminals.
var numberStyles = [9]string{faint, "1;38;5;33", "1;38;5;34", "1;38;5;160", "1;38;5;99", "1;38;5;130", "1;38;5;37", bold, "1;38;5;244"}

// A mark draws attention to a cell, with a sign before it and with a style.
type mark struct {
	sign, style, meaning string
}

var (
	bestMark     = &mark{">", "1;38;5;231;48;5;26", "best move"}
	tossMark     = &mark{"=", "4", "forced 50/50"}
	deadMark     = &mark{"~", "9", "dead"}
	doubtMark    = &mark{"?", "7", "unproved flag"}
	conflictMark = &mark{"!", "7", "conflict"}
)

// grid draws a board, or as much of it around one cell as fits.
type grid struct {
	Screen
	position   *engine.Position
	risk       []float64 // nil to show no odds
	unreliable []bool    // the odds that are not fit to show; nil if there are none
	protected  bool      // every cell is safe, as a first click
	marks      map[engine.Cell]*mark
	from, to   engine.Cell // the corners drawn; to is just outside
	margin     int         // the width of the row labels
	compact    bool        // cells are two columns wide, not three, and marks have no signs
}

func newGrid(screen Screen, position *engine.Position, centre engine.Cell, most int) *grid {
	size := position.Size
	g := &grid{Screen: screen, position: position, marks: map[engine.Cell]*mark{}, margin: len(strconv.Itoa(size.Height-1)) + 1}
	columns := most
	if room := screen.Columns - g.margin; screen.Columns > 0 {
		g.compact = screen.Colour && 3*size.Width > room
		columns = min(most, max(room/g.cellWidth(), 5))
	}
	g.from.X, g.to.X = window(centre.X, columns, size.Width)
	g.from.Y, g.to.Y = window(centre.Y, most, size.Height)
	return g
}

func window(centre, length, limit int) (from, to int) {
	from = max(min(centre-length/2, limit-length), 0)
	return from, min(from+length, limit)
}

func (g *grid) cellWidth() int {
	if g.compact {
		return 2
	}
	return 3
}

func (g *grid) mark(m *mark, cells ...engine.Cell) {
	for _, c := range cells {
		g.marks[c] = m
	}
}

func (g *grid) draw(out *strings.Builder) {
	labels := strings.Repeat(" ", g.margin)
	for x := g.from.X; x < g.to.X; x++ {
		if label := strconv.Itoa(x % 100); g.compact && x%2 == 1 {
			labels += "  "
		} else {
			labels += fmt.Sprintf("%*s", g.cellWidth(), label)
		}
	}
	fmt.Fprintln(out, g.paint(faint, labels))
	for y := g.from.Y; y < g.to.Y; y++ {
		out.WriteString(g.paint(faint, fmt.Sprintf("%*d ", g.margin-1, y)))
		for x := g.from.X; x < g.to.X; x++ {
			out.WriteString(g.cell(engine.Cell{X: x, Y: y}))
		}
		out.WriteByte('\n')
	}
	if size := g.position.Size; g.to.X-g.from.X < size.Width || g.to.Y-g.from.Y < size.Height {
		fmt.Fprintf(out, "Shown: columns %d to %d, rows %d to %d.\n", g.from.X, g.to.X-1, g.from.Y, g.to.Y-1)
	}
}

func (g *grid) cell(c engine.Cell) string {
	text, style := g.face(c)
	sign := " "
	if m := g.marks[c]; m != nil {
		sign, style = m.sign, strings.TrimPrefix(style+";"+m.style, ";")
	}
	if g.compact {
		sign = ""
	}
	return g.paint(style, sign+text)
}

// face returns a cell's two characters and their style. Odds always take both, so that they are never mistaken
// for a number.
func (g *grid) face(c engine.Cell) (text, style string) {
	switch square := g.position.At(c); {
	case square == 0:
		return " .", faint
	case square.IsOpen():
		return " " + strconv.Itoa(int(square)), numberStyles[square]
	case square == engine.Flagged:
		return " F", flagStyle
	case g.risk == nil:
		return " #", faint
	case g.protected:
		return " S", safeStyle
	case g.unreliable != nil && g.unreliable[g.position.Size.Index(c)]:
		return " #", faint
	}
	risk := g.risk[g.position.Size.Index(c)]
	if risk > 0 && risk < 1 {
		shade := replay.TerminalShades[replay.Shade(risk)]
		if g.compact && c.X%2 == 1 && shade.Ink == 16 {
			shade.Ink = 240 // tells neighbours apart where no space does
		}
		return fmt.Sprintf("%02s", strings.TrimPrefix(percent.Short(risk), ">")), fmt.Sprintf("38;5;%d;48;5;%d", shade.Ink, shade.Paper)
	}
	if risk == 0 {
		return " S", safeStyle
	}
	return " *", mineStyle
}

// legend explains the symbols in use.
func (g *grid) legend() []string {
	entries := []string{"05 chance of a mine in %"}
	if g.protected {
		entries = []string{g.paint(safeStyle, "S") + " safe as the first click"}
	}
	if g.unreliable != nil {
		entries = append(entries, g.paint(faint, "#")+" no reliable odds")
	}
	for i, entry := range []string{g.paint(safeStyle, "S") + " safe", g.paint(mineStyle, "*") + " mine"} {
		for at, square := range g.position.Squares {
			if !g.protected && square == engine.Hidden && g.risk[at] == float64(i) {
				entries = append(entries, entry)
				break
			}
		}
	}
	if slices.Contains(g.position.Squares, engine.Flagged) {
		entries = append(entries, g.paint(flagStyle, "F")+" flag")
	}
	used := slices.Collect(maps.Values(g.marks))
	for _, m := range []*mark{bestMark, tossMark, deadMark, doubtMark} {
		switch {
		case !slices.Contains(used, m):
		case g.compact:
			entries = append(entries, g.paint(m.style, m.meaning))
		default:
			entries = append(entries, m.sign+" "+g.paint(m.style, m.meaning))
		}
	}
	return entries
}
