package heatmap

import (
	"fmt"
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
	bestMark       = &mark{">", "1;38;5;231;48;5;26", "best move"}
	fiftyFiftyMark = &mark{"=", "4", "forced 50/50"}
	deadMark       = &mark{"~", "9", "dead"}
	conflictMark   = &mark{"!", "7", "conflict"}
)

// A face is the two characters that stand for a cell, and their style.
type face struct {
	text, style, meaning string
}

// The faces that the legend explains.
var (
	firstClick   = face{" S", safeStyle, "safe as the first click"}
	noOdds       = face{" #", faint, "no reliable odds"}
	provedSafe   = face{" S", safeStyle, "safe"}
	provedMine   = face{" *", mineStyle, "mine"}
	flag         = face{" F", flagStyle, "flag"}
	wrongFlag    = face{"xF", safeStyle, "wrong flag, on a safe cell"}
	unprovedFlag = face{"?F", flagStyle + ";7", "unproved flag"}
	beyondEdge   = face{" :", faint, "open edge: the board may go on"}
)

// grid draws a board, or as much of it around one cell as fits.
type grid struct {
	Screen
	position *engine.Position
	odds     *Report // nil to show none
	marks    map[engine.Cell]*mark
	flags    map[engine.Cell]face // the flags that are in doubt
	drawn    map[string]bool      // the meanings of the faces and marks so far
	from, to engine.Cell          // the corners drawn; to is just outside
	margin   int                  // the width of the row labels
	compact  bool                 // cells are two columns wide, not three, and marks have no signs
}

func newGrid(screen Screen, position *engine.Position, centre engine.Cell, most int) *grid {
	size := position.Size
	g := &grid{Screen: screen, position: position, marks: map[engine.Cell]*mark{}, flags: map[engine.Cell]face{}, drawn: map[string]bool{}}
	g.margin = len(strconv.Itoa(size.Height-1)) + 1
	columns := most
	if room := screen.Columns - g.margin; screen.Columns > 0 {
		if position.OpenEdges&(engine.Left|engine.Right) != 0 {
			room -= 2 * g.cellWidth()
		}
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

func (g *grid) flagsInDoubt(wrong, unproved []engine.Cell) {
	for _, c := range wrong {
		g.flags[c] = wrongFlag
	}
	for _, c := range unproved {
		g.flags[c] = unprovedFlag
	}
}

// corners returns from and to, moved out by one cell wherever they lie on an open edge.
func (g *grid) corners() (from, to engine.Cell) {
	from, to = g.from, g.to
	open, size := g.position.OpenEdges, g.position.Size
	if open.Has(engine.Left) && from.X == 0 {
		from.X--
	}
	if open.Has(engine.Top) && from.Y == 0 {
		from.Y--
	}
	if open.Has(engine.Right) && to.X == size.Width {
		to.X++
	}
	if open.Has(engine.Bottom) && to.Y == size.Height {
		to.Y++
	}
	return from, to
}

func (g *grid) draw(out *strings.Builder) {
	from, to := g.corners()
	labels := strings.Repeat(" ", g.margin)
	for x := from.X; x < g.to.X; x++ {
		label := strconv.Itoa(x % 100)
		if x < 0 || g.compact && x%2 == 1 {
			label = ""
		}
		labels += fmt.Sprintf("%*s", g.cellWidth(), label)
	}
	fmt.Fprintln(out, g.paint(faint, labels))
	for y := from.Y; y < to.Y; y++ {
		label := strconv.Itoa(y)
		if y < 0 || y == g.position.Size.Height {
			label = ""
		}
		out.WriteString(g.paint(faint, fmt.Sprintf("%*s ", g.margin-1, label)))
		for x := from.X; x < to.X; x++ {
			out.WriteString(g.cell(engine.Cell{X: x, Y: y}))
		}
		out.WriteByte('\n')
	}
	if size := g.position.Size; g.to.X-g.from.X < size.Width || g.to.Y-g.from.Y < size.Height {
		fmt.Fprintf(out, "Shown: columns %d to %d, rows %d to %d.\n", g.from.X, g.to.X-1, g.from.Y, g.to.Y-1)
	}
}

func (g *grid) cell(c engine.Cell) string {
	f, sign := g.face(c), " "
	g.drawn[f.meaning] = true
	if m := g.marks[c]; m != nil {
		g.drawn[m.meaning] = true
		sign, f.style = m.sign, strings.TrimPrefix(f.style+";"+m.style, ";")
	}
	if g.compact {
		sign = ""
	}
	return g.paint(f.style, sign+f.text)
}

// face chooses a cell's face. Odds always take both characters, so that they are never mistaken for a number.
func (g *grid) face(c engine.Cell) face {
	if !g.position.Size.Contains(c) {
		return beyondEdge
	}
	if f, inDoubt := g.flags[c]; inDoubt {
		return f
	}
	switch square := g.position.At(c); {
	case square == 0:
		return face{text: " .", style: faint}
	case square.IsOpen():
		return face{text: " " + strconv.Itoa(int(square)), style: numberStyles[square]}
	case square == engine.Flagged:
		return flag
	case g.odds != nil && g.odds.protected():
		return firstClick
	case g.odds == nil || g.odds.unreliable(c):
		return noOdds
	case g.odds.risk(c) == 0:
		return provedSafe
	case g.odds.risk(c) == 1:
		return provedMine
	}
	risk := g.odds.risk(c)
	shade := replay.TerminalShades[replay.Shade(risk)]
	if g.compact && c.X%2 == 1 && shade.Ink == 16 {
		shade.Ink = 240 // tells neighbours apart where no space does
	}
	return face{text: fmt.Sprintf("%02s", strings.TrimPrefix(percent.Short(risk), ">")), style: fmt.Sprintf("38;5;%d;48;5;%d", shade.Ink, shade.Paper)}
}

// legend explains the symbols that were drawn.
func (g *grid) legend() (entries []string) {
	if !g.drawn[firstClick.meaning] {
		entries = append(entries, "05 chance of a mine in %")
	}
	for _, f := range []face{firstClick, noOdds, provedSafe, provedMine, flag, wrongFlag, unprovedFlag, beyondEdge} {
		if g.drawn[f.meaning] {
			entries = append(entries, g.paint(f.style, strings.TrimSpace(f.text))+" "+f.meaning)
		}
	}
	for _, m := range []*mark{bestMark, fiftyFiftyMark, deadMark} {
		switch {
		case !g.drawn[m.meaning]:
		case g.compact:
			entries = append(entries, g.paint(m.style, m.meaning))
		default:
			entries = append(entries, m.sign+" "+g.paint(m.style, m.meaning))
		}
	}
	return entries
}
