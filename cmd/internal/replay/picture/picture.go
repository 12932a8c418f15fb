// Package picture draws a replay as an animated SVG. It has no script and loads nothing, so it plays in an <img>.
//
// The picture is the last frame, with covers over it that are lifted in turn. Whatever does not animate it, and a
// reader who asks for reduced motion, sees just that last frame.
package picture

import (
	"bytes"
	_ "embed"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver"
)

// MostCells is the largest board that a picture should be asked to hold.
const MostCells = 100 * 100

//go:embed style.css
var style string

// Lengths, in pixels.
const (
	pitch       = 26 // from one cell to the next
	margin      = 22
	headHeight  = 58
	nameHeight  = 26 // over each of two boards
	footHeight  = 62
	lineHeight  = 19 // of a warning
	letter      = 7  // the width of an average one
	leastColumn = 440
	roomyColumn = 760 // has room for a note in its caption
)

const shapes = `<defs><path id="F" d="M-3-8h2l9 4.5-9 4.5V6h3.5v2h-9V6H-3z"/>` +
	`<g id="M"><circle r="5.5"/><path d="M0-8V8M-8 0H8M-5.5-5.5l11 11M5.5-5.5l-11 11" stroke-width="1.7" stroke-linecap="round"/></g></defs>`

// picture is an SVG under construction.
type picture struct {
	bytes.Buffer
	show   *replay.Show
	script script
	column int // the width given to each game
}

// Write writes the picture of a show.
func Write(w io.Writer, show *replay.Show) error {
	size := show.Games[0].Size()
	p := &picture{show: show, script: newScript(show), column: max(size.Width*pitch, leastColumn)}
	width := len(show.Games)*(p.column+margin) + margin
	warnings := text.Wrap(strings.Join(show.Warnings, " "), (width-2*margin)/(letter+1)) // with room for wide letters, as nothing may be lost
	top := headHeight + len(warnings)*lineHeight
	if len(show.Games) > 1 {
		top += nameHeight
	}
	height := top + size.Height*pitch + footHeight
	p.printf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" role="img">`+"\n", width, height)
	p.printf("<title>%s: %s</title>\n<style>%s</style>\n%s\n", text.ForXML(show.Title), text.ForXML(show.Caption), style, shapes)
	p.printf(`<rect class="card" x=".5" y=".5" width="%d" height="%d" rx="14"/>`+"\n", width-1, height-1)
	p.heading(width - 2*margin)
	for i, line := range warnings {
		p.printf(`<text class="guess" x="%d" y="%d">%s</text>`+"\n", margin, headHeight+6+i*lineHeight, text.ForXML(line))
	}
	for side, g := range show.Games {
		p.printf(`<g transform="translate(%d %d)">`+"\n", margin+side*(p.column+margin), top)
		if len(show.Games) > 1 {
			p.printf(`<text class="strong" y="-10">%s</text>`+"\n", text.ForXML(text.Shorten(g.Player, p.column/letter)))
		}
		if err := p.board(side); err != nil {
			return err
		}
		p.timeline(side, size.Height*pitch+16)
		p.captions(side, size.Height*pitch+44)
		p.printf("</g>\n")
	}
	p.printf("</svg>\n")
	_, err := p.WriteTo(w)
	return err
}

func (p *picture) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

func (p *picture) heading(width int) {
	const brandWidth = 100
	p.printf(`<use href="#F" class="brand" transform="translate(%d 29) scale(1.2)"/>`, margin+8)
	p.printf(`<text class="title" x="%d" y="37">Sapper</text>`+"\n", margin+22)
	about := p.show.Title + " · " + p.show.Caption
	if len(about) > (width-brandWidth)/7 {
		about, _, _ = strings.Cut(about, ", ")
	}
	p.printf(`<text class="muted right" x="%d" y="36">%s</text>`+"\n", margin+width, text.ForXML(text.Shorten(about, (width-brandWidth)/letter)))
}

// timeline draws a bar that fills as the game goes, with a diamond at each guess that has a scene.
func (p *picture) timeline(side, y int) {
	g := p.show.Games[side]
	at := func(frame int) int { return p.column * frame / max(1, g.End()) }
	p.printf(`<rect class="track" y="%d" width="%d" height="4" rx="2"/>`, y-2, p.column)
	p.printf(`<rect class="played" y="%d" width="%d" height="4" rx="2">`, y-2, p.column)
	p.animate("width", func(s scene) string { return strconv.Itoa(at(p.show.Frame(s.step, side))) })
	p.printf(`</rect><path class="stops" d="`)
	drawn := -1
	for _, frame := range g.Guesses() {
		if at(frame) != drawn {
			drawn = at(frame)
			p.printf("M%d %dl5 5-5 5-5-5z", drawn, y-5)
		}
	}
	p.printf(`"/>` + "\n")
}

// captions writes what is happening under a board, and the chance of having survived it.
func (p *picture) captions(side, y int) {
	g := p.show.Games[side]
	p.runs(func(s scene) string {
		frame, tone, label, note := p.show.Frame(s.step, side), "muted", "Opening cells proved safe", ""
		switch verdict := g.VerdictAt(frame); {
		case verdict == nil:
			tone, label = "strong "+g.Result(), g.Outcome()
		case s.pause && verdict.Risky():
			tone, label = "strong guess", verdict.Headline()
			if p.column >= roomyColumn {
				note = `<tspan class="note" dx="14">Shaded cells show their risk, in percent.</tspan>`
			}
		case s.pause && verdict.Kind == solver.First:
			label = "First click at " + verdict.Cell.String()
		case verdict.Kind == replay.Known:
			label = "Playing with the mines in view"
		case p.script.skips:
			label = "Playing on"
		case g.OwnFlags:
			label = "Playing on; a ring marks a chord"
		}
		return fmt.Sprintf(`<text class="%s" y="%d">%s</text><text class="muted right" x="%d" y="%[2]d">Survival <tspan class="strong">%[5]s</tspan></text>`,
			tone, y, text.ForXML(label)+note, p.column, text.ForXML(percent.Format(g.Survival(frame))))
	})
}
