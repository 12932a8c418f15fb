package tui

import (
	"fmt"
	"strings"

	"github.com/sapper/sapper/cmd/internal/replay"
)

// The room that the parts of the screen need.
const (
	narrowPanel  = 15 // figures only: the reason goes under the board
	widePanel    = 32 // the reason too
	widestPanel  = 48
	panelGap     = 2
	panelHeight  = 20
	tallestPanel = 26
	captionLines = 4
	mostRivals   = 5

	leastWidth, leastHeight = 30, 10
)

// draw lays out the screen afresh: a title, the games, the timeline and the keys.
func (v *viewer) draw() {
	whole := blankArea(v.screen)
	defer whole.show(v.screen)
	width, height := whole.width, whole.height
	if width < leastWidth || height < leastHeight {
		whole.paragraph(fmt.Sprintf("The replay needs %dx%d. Press q to quit.", leastWidth, leastHeight), v.theme.text)
		return
	}
	v.cut = false
	v.drawTitle(whole.line(0))
	body := whole.part(0, 1, width, height-3)
	if body.height > max(v.panes[0].Size().Height+captionLines+3, panelHeight+2) {
		body = body.part(1, 1, width-2, body.height-2)
	}
	switch panes := v.inSight(); {
	case v.cover != nil:
		v.cover(body)
	case len(panes) == 1:
		v.drawOne(body, panes[0])
	default:
		v.drawTwo(body)
	}
	v.drawTimeline(whole.line(height - 2))
	v.drawHints(whole.line(height - 1))
}

func (v *viewer) inSight() []*pane {
	if v.solo == 0 || len(v.panes) == 1 {
		return v.panes
	}
	return v.panes[v.solo-1 : v.solo]
}

func (v *viewer) drawTitle(line area) {
	title := v.show.Title
	if panes := v.inSight(); len(panes) == 1 {
		title = panes[0].Player
	}
	line.put(0, 0, strings.Repeat(" ", line.width), v.theme.title)
	x := line.put(1, 0, title, v.theme.title)
	line.rightOf(x+2).paragraph(v.show.Caption, v.theme.title.Bold(false))
}

// drawOne puts a board beside its panel. The widest cells and the widest panel that fit are chosen; a board too
// wide for any scrolls.
func (v *viewer) drawOne(body area, p *pane) {
	size, cellWidth := p.Size(), 2
	spare := func(cellWidth int) int { return body.width - boardWidth(size, cellWidth) - panelGap }
	if spare(3) >= narrowPanel {
		cellWidth = 3
	}
	panelWidth := max(narrowPanel, min(spare(cellWidth), widestPanel))
	left := min(boardWidth(size, cellWidth), body.width-panelWidth-panelGap)
	if panelWidth >= widePanel && body.height >= panelHeight {
		body = body.centred(left+panelGap+panelWidth, max(size.Height+1, tallestPanel))
		v.drawBoard(body.part(0, 0, left, body.height), p, cellWidth)
		v.drawPanel(body.part(left+panelGap, 1, panelWidth, body.height), p, true)
		return
	}
	room := body.height - min(captionLines, body.height/3)
	boardHeight := min(size.Height+1, room)
	top := min(max(boardHeight, panelHeight-captionLines), room)
	v.drawBoard(body.part(0, 0, left, boardHeight), p, cellWidth)
	v.drawPanel(body.part(left+panelGap, 1, panelWidth, top-1), p, false)
	if body.height-top > captionLines {
		top++
	}
	v.drawCaption(body.below(top), p)
}

// drawTwo puts two boards side by side, each between a line of figures and a caption.
func (v *viewer) drawTwo(body area) {
	size, half := v.panes[0].Size(), (body.width-panelGap)/2
	cellWidth := 3
	for cellWidth > 1 && boardWidth(size, cellWidth) > half {
		cellWidth--
	}
	if cellWidth == 1 && (v.overlay == always || boardWidth(size, 1) > half) {
		cellWidth = 2 // it scrolls anyway, or the odds need the room
	}
	half = min(half, max(boardWidth(size, cellWidth), widestPanel))
	boardHeight := min(size.Height+1, body.height-captionLines)
	body = body.centred(2*half+panelGap, boardHeight+2*captionLines+2)
	for side, p := range v.panes {
		column := body.part(side*(half+panelGap), 0, half, body.height)
		v.drawScore(column.line(0), p)
		v.drawBoard(column.part(0, 1, half, boardHeight), p, cellWidth)
		caption := column.below(boardHeight + 1)
		if caption.height > captionLines {
			caption = caption.below(1)
		}
		v.drawCaption(caption, p)
	}
}

// drawTimeline draws the whole show as a line, with its guesses and the present step marked.
func (v *viewer) drawTimeline(line area) {
	state, note := "‖", fmt.Sprintf("%d/s  odds %v", speeds[v.speed], v.overlay)
	if v.playing {
		state = "▶"
	}
	switch {
	case v.step == v.show.Parting:
		note = "they part here"
	case len(v.panes) > 1 && v.show.Parting == replay.Never && v.step == v.show.Last():
		note = "they never part"
	}
	line.put(0, 0, state, v.theme.key)
	line.putRight(0, note, v.theme.text)
	const noteWidth = len(" 3000/s  odds at guesses")
	track := line.part(2, 0, line.width-2-noteWidth, 1)
	column := func(step int) int { return step * (track.width - 1) / max(1, v.show.Last()) }
	track.put(0, 0, strings.Repeat("─", track.width), v.theme.muted)
	track.put(0, 0, strings.Repeat("━", max(0, column(v.step))), v.theme.key)
	for _, step := range v.show.Stops() {
		track.put(column(step), 0, "◆", v.theme.warn)
	}
	track.put(column(v.step), 0, "●", v.theme.strong)
}
