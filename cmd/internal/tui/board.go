package tui

import (
	"slices"
	"strconv"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// gutter is the width of the row numbers.
func gutter(size engine.Size) int { return len(strconv.Itoa(size.Height-1)) + 1 }

// boardWidth is the width of a whole board with its row numbers.
func boardWidth(size engine.Size, cellWidth int) int { return gutter(size) + size.Width*cellWidth }

// drawBoard draws as much of a board as fits, under a line of column numbers.
func (v *viewer) drawBoard(a area, p *pane, cellWidth int) {
	size, left := p.Size(), gutter(p.Size())
	columns := max(0, min(size.Width, (a.width-left)/cellWidth))
	rows := max(0, min(size.Height, a.height-1))
	p.follow(columns, rows)
	v.drawRuler(a.line(0).rightOf(left), p, columns, cellWidth)
	p.cellWidth = cellWidth
	painter := v.newPainter(p)
	for row := range rows {
		y := p.corner.Y + row
		a.part(0, row+1, left-1, 1).putRight(0, strconv.Itoa(y), v.theme.muted)
		for column := range columns {
			l := painter.look(engine.Cell{X: p.corner.X + column, Y: y})
			a.put(left+column*cellWidth, row+1, l.fit(cellWidth), l.style)
		}
	}
}

// drawRuler numbers every column that has room for it, or else every fifth or tenth.
func (v *viewer) drawRuler(line area, p *pane, columns, cellWidth int) {
	digits, every := len(strconv.Itoa(p.Size().Width-1)), 1
	if digits >= cellWidth {
		every = 5
	}
	for column := range columns {
		if x := p.corner.X + column; x%every == 0 {
			label := strconv.Itoa(x)
			if at := column*cellWidth + max(0, min(cellWidth, 2)-len(label)); at+len(label) <= line.width {
				line.put(at, 0, label, v.theme.muted)
			}
		}
	}
}

// follow keeps the move in sight, unless the user has scrolled away.
func (p *pane) follow(columns, rows int) {
	size := p.Size()
	if !p.scrolled && p.End() > 0 {
		focus := p.Verdicts[min(p.frame, p.End()-1)].Action.Cell
		p.corner = engine.Cell{X: keepInSight(p.corner.X, columns, focus.X), Y: keepInSight(p.corner.Y, rows, focus.Y)}
	}
	p.corner.X = max(0, min(p.corner.X, size.Width-columns))
	p.corner.Y = max(0, min(p.corner.Y, size.Height-rows))
	p.clipped = columns < size.Width || rows < size.Height
}

// keepInSight centres a window on focus, but only once that nears its edge, so that the board seldom jumps.
func keepInSight(first, length, focus int) int {
	const margin = 2
	if focus < first+margin || focus >= first+length-margin {
		return focus - length/2
	}
	return first
}

// painter chooses the look of each cell of one frame.
type painter struct {
	*pane
	theme   *theme
	verdict *replay.Verdict
	rivals  []solver.Candidate
	overlay *replay.Odds
}

func (v *viewer) newPainter(p *pane) painter {
	painter := painter{p, v.theme, p.VerdictAt(p.frame), nil, v.oddsOf(p)}
	if painter.verdict != nil && len(v.inSight()) == 1 { // the letters need the panel
		painter.rivals = painter.verdict.Rivals
	}
	return painter
}

func (p painter) look(c engine.Cell) look {
	l := p.theme.face(p.Face(p.frame, c), (c.X+c.Y)%2 == 1)
	if p.verdict == nil {
		return l
	}
	rank := slices.IndexFunc(p.rivals, func(rival solver.Candidate) bool { return rival.Cell == c })
	switch {
	case c == p.verdict.Action.Cell:
		l = p.theme.marked(p.clicked(l), moveMark)
	case p.verdict.Action.Kind == engine.Chord && slices.Contains(p.verdict.Revealed, c):
		l = p.clicked(l)
		l.style = p.theme.rivalCell
	case rank >= 0:
		l = p.theme.rival(rank)
	case slices.Contains(p.verdict.Numbers, c):
		l = p.theme.marked(l, proofMark)
	case p.overlay != nil && p.overlay.Risk[p.Size().Index(c)] != replay.Blank:
		l = p.theme.risk(p.overlay.Risk[p.Size().Index(c)], p.cellWidth)
		l.style = l.style.Underline(p.theme.painted && p.cellWidth == 2 && c.X%2 == 1 && len(l.text) == 2) // tells 12|34 from 1|23|4
	}
	return l
}

// clicked shows on a cell what the move is about to do to it. A number, or a flag that is to be taken off, stays as it is.
func (p painter) clicked(l look) look {
	switch {
	case l.text != p.theme.face(replay.Hidden, false).text || p.verdict.Kind == solver.Wasted:
	case p.verdict.Kind == solver.Flagging:
		l.text = p.theme.face(replay.Flag, false).text
	case p.verdict.Risky():
		l.text = "?"
	default:
		l.text = "✓"
	}
	return l
}
