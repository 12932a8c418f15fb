package tui

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/solver"
)

// story returns what there is to say of a pane's frame.
func (v *viewer) story(p *pane) (headline, reason string, style tcell.Style) {
	verdict := p.VerdictAt(p.frame)
	switch {
	case verdict == nil && p.State == engine.Won:
		return p.Outcome(), p.Summary(), v.theme.good
	case verdict == nil:
		return p.Outcome(), p.Summary(), v.theme.bad
	case verdict.Kind == solver.Blunder:
		style = v.theme.bad
	case verdict.Risky() || verdict.Kind == solver.Wasted:
		style = v.theme.warn
	default:
		style = v.theme.strong
	}
	return verdict.Headline(), strings.TrimSpace(verdict.Stakes() + " " + verdict.Reason), style
}

// drawCaption writes the headline and the reason, and returns the number of lines that they took.
func (v *viewer) drawCaption(a area, p *pane) int {
	headline, reason, style := v.story(p)
	lines := a.paragraph(headline, style)
	rest := a.below(lines)
	v.cut = v.cut || !rest.holds(reason)
	return lines + rest.paragraph(reason, v.theme.text)
}

// drawReasons gives the captions a whole area.
func (v *viewer) drawReasons(a area) {
	for _, p := range v.inSight() {
		a.put(0, 1, p.Player, v.theme.key)
		a = a.below(2 + v.drawCaption(a.below(2), p))
	}
}

// place says how far a pane has got: "37/212".
func (p *pane) place() string {
	if p.frame == p.End() {
		return p.Result()
	}
	return fmt.Sprintf("%d/%d", p.frame+1, p.End())
}

// drawScore is the panel in one line.
func (v *viewer) drawScore(line area, p *pane) {
	figures := fmt.Sprintf(" %s  survival %s", p.place(), percent.Format(p.Survival(p.frame)))
	line.part(0, 0, line.width-len(figures), 1).put(0, 0, p.Player, v.theme.key)
	line.putRight(0, figures, v.theme.text)
}

// drawPanel writes the figures, the rivals and, if asked, the caption.
func (v *viewer) drawPanel(a area, p *pane, withCaption bool) {
	figures := a.part(0, 0, widePanel, a.height)
	row := func(y int, label, value string) {
		figures.put(0, y, label, v.theme.muted)
		figures.putRight(y, " "+value, v.theme.strong)
	}
	label := "Move"
	if p.frame == p.End() {
		label = "Game"
	}
	row(0, label, p.place())
	row(1, "Cleared", percent.Decimals(p.Cleared(p.frame), 0))
	row(2, "Survival", fitChance(p.Survival(p.frame), figures.width-len("Survival ")))
	filled := int(p.Survival(p.frame)*float64(figures.width) + 0.5)
	figures.put(figures.put(0, 3, strings.Repeat("━", filled), v.theme.key), 3, strings.Repeat("─", figures.width), v.theme.muted)

	y := 5
	if withCaption {
		y += v.drawCaption(a.part(0, y, a.width, a.height-y-mostRivals-4), p) + 1
	}
	if verdict := p.VerdictAt(p.frame); verdict != nil && verdict.Best != nil {
		y += v.drawRivals(figures.below(y), verdict) + 1
	}
	if odds := v.oddsOf(p); odds != nil {
		v.drawOddsNote(a.below(y), odds, p.cellWidth)
	} else if verdict := p.VerdictAt(p.frame); verdict == nil || verdict.Best == nil {
		v.drawGuesses(figures.below(y), p)
	}
}

// drawGuesses lists the guesses made so far, or the latest if there is no room for all.
func (v *viewer) drawGuesses(a area, p *pane) {
	made, _ := slices.BinarySearch(p.guesses, p.frame)
	if made == 0 || a.height < 2 {
		return
	}
	a.put(0, 0, "Guesses", v.theme.muted)
	a.putRight(0, "safe", v.theme.muted)
	for y, frame := range p.guesses[max(0, made-a.height+1):made] {
		verdict, style := &p.Verdicts[frame], v.theme.text
		if verdict == p.Fatal() {
			style = v.theme.bad
		}
		name := verdict.Cell.String()
		if a.width >= widePanel {
			name += fmt.Sprintf(" on move %d", frame+1)
		}
		x := a.put(0, y+1, name, style)
		a.putRight(y+1, fitSafety(verdict, verdict.Safety, a.width-x-1), style)
	}
}

// fitSafety is fitChance for a safety in a move's position. A tilde marks an estimate.
func fitSafety(verdict *replay.Verdict, safety float64, width int) string {
	if verdict.Withholds(safety) {
		return "?"
	}
	if verdict.Exact || safety == 0 || safety == 1 {
		return fitChance(safety, width)
	}
	return "~" + fitChance(safety, width-1)
}

// fitChance writes a chance with a decimal, or whole if that is too wide.
func fitChance(p float64, width int) string {
	if text := percent.Format(p); len(text) <= width {
		return text
	}
	return percent.Short(p) + "%"
}

// drawRivals lists the moves that were weighed, and returns the number of lines that it took.
func (v *viewer) drawRivals(a area, verdict *replay.Verdict) int {
	const columnWidth = 9
	rivals, safeties := verdict.Rivals, a
	heading, measures := measuresOf(rivals)
	lastWidth := columnWidth
	for _, measure := range measures {
		lastWidth = max(lastWidth, utf8.RuneCountInString(measure)+2)
	}
	if a.width >= widePanel {
		safeties = a.part(0, 0, a.width-lastWidth, a.height)
	}
	a.put(0, 0, "Rivals", v.theme.muted)
	safeties.putRight(0, "safe", v.theme.muted)
	for rank, rival := range rivals {
		letter, style := rivalLetter(rank), v.theme.text
		if rival.Cell == verdict.Cell {
			letter, style = ">", v.theme.strong
		}
		x := a.put(0, rank+1, letter+" "+rival.Cell.String(), style)
		safeties.putRight(rank+1, fitSafety(verdict, rival.Safety, min(safeties.width-x-1, columnWidth)), style)
		if a.width >= widePanel && measures[rank] != "" {
			a.putRight(0, heading, v.theme.muted)
			a.putRight(rank+1, measures[rank], style)
		}
	}
	return len(rivals) + 1
}

// measuresOf returns the most telling figure that is known of some rivals, with its heading: the chance of winning, or
// else the score by which they are sorted, or else their progress. An unknown one is empty.
func measuresOf(rivals []solver.Candidate) (heading string, measures []string) {
	progress, scores, wins := make([]string, len(rivals)), make([]string, len(rivals)), make([]string, len(rivals))
	for i, rival := range rivals {
		progress[i], scores[i], wins[i] = replay.RivalFigures(rival)
	}
	switch {
	case wins[0] != "":
		return "wins", wins
	case scores[0] != "":
		return "score", scores
	}
	return "progress", progress
}

func (v *viewer) drawOddsNote(a area, odds *replay.Odds, cellWidth int) {
	unit, end := "% risk", " of a mine."
	if v.theme.inTenths(cellWidth) {
		unit, end = "risk", ", .3 is 30%."
	}
	if !odds.Exact {
		end = ", estimated."
	}
	note := "Shaded: " + unit + end
	if odds.Elsewhere != replay.Blank {
		note += " Elsewhere " + percent.Format(odds.Elsewhere) + "."
	}
	a.paragraph(note, v.theme.muted)
}
