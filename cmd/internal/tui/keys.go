package tui

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/sapper/sapper/cmd/internal/replay"
)

// binding is one thing that the user can do.
type binding struct {
	names string // its keys, as the help lists them
	help  string
	runes string
	keys  []tcell.Key
	do    func(*viewer)
}

func bindings() []binding {
	return []binding{
		{"space", "play or pause", " ", []tcell.Key{tcell.KeyEnter}, (*viewer).togglePlay},
		{"→ .", "step forward", ".", []tcell.Key{tcell.KeyRight}, func(v *viewer) { v.seek(v.step + 1) }},
		{"← ,", "step back", ",", []tcell.Key{tcell.KeyLeft}, func(v *viewer) { v.seek(v.step - 1) }},
		{"n PgDn", "next guess", "n]", []tcell.Key{tcell.KeyPgDn}, func(v *viewer) { v.seek(v.show.NextStop(v.step)) }},
		{"p PgUp", "previous guess", "p[", []tcell.Key{tcell.KeyPgUp}, func(v *viewer) { v.seek(v.show.PreviousStop(v.step)) }},
		{"s Home", "go to the start", "sg", []tcell.Key{tcell.KeyHome}, func(v *viewer) { v.seek(0) }},
		{"e End", "go to the end", "eG", []tcell.Key{tcell.KeyEnd}, func(v *viewer) { v.seek(v.show.Last()) }},
		{"+ ↑", "faster", "+=", []tcell.Key{tcell.KeyUp}, func(v *viewer) { v.speed = min(v.speed+1, len(speeds)-1) }},
		{"- ↓", "slower", "-_", []tcell.Key{tcell.KeyDown}, func(v *viewer) { v.speed = max(v.speed-1, 0) }},
		{"o", "odds: at guesses, always, off", "o", nil, func(v *viewer) { v.overlay = (v.overlay + 1) % (never + 1) }},
		{"h", "scroll left", "h", nil, func(v *viewer) { v.scroll(-1, 0) }},
		{"j", "scroll down", "j", nil, func(v *viewer) { v.scroll(0, 1) }},
		{"k", "scroll up", "k", nil, func(v *viewer) { v.scroll(0, -1) }},
		{"l", "scroll right", "l", nil, func(v *viewer) { v.scroll(1, 0) }},
		{"d", "go to where two games part", "d", nil, (*viewer).seekParting},
		{"tab", "show both games, or one", "", []tcell.Key{tcell.KeyTab}, func(v *viewer) { v.solo = (v.solo + 1) % 3 }},
		{"r", "read the whole reason", "r", nil, func(v *viewer) { v.cover, v.playing = v.drawReasons, false }},
		{"?", "show this list", "?", []tcell.Key{tcell.KeyF1}, func(v *viewer) { v.cover, v.playing = v.drawHelp, false }},
		{"q Esc", "quit", "qQ", []tcell.Key{tcell.KeyEscape}, func(v *viewer) { v.done = true }},
	}
}

func (v *viewer) seekParting() {
	if v.show.Parting != replay.Never {
		v.seek(v.show.Parting)
	}
}

func (v *viewer) handle(event tcell.Event) {
	switch e := event.(type) {
	case *tcell.EventResize:
		v.screen.Sync()
	case *tcell.EventError: // the terminal has gone
		v.done, v.err = true, e
	case *tcell.EventKey:
		v.press(e)
	}
}

func (v *viewer) press(e *tcell.EventKey) {
	switch {
	case e.Key() == tcell.KeyCtrlC:
		v.done, v.err = true, ErrInterrupted
	case e.Key() == tcell.KeyCtrlL:
		v.screen.Sync()
	case v.cover != nil:
		v.cover = nil
	default:
		for _, b := range bindings() {
			if slices.Contains(b.keys, e.Key()) || e.Key() == tcell.KeyRune && strings.ContainsRune(b.runes, e.Rune()) {
				b.do(v)
			}
		}
	}
}

// hint is a key and a word for it.
type hint struct{ key, word string }

// hints returns the keys for the bottom line, leaving out the least needed until they fit.
func (v *viewer) hints(width int) []hint {
	if v.cover != nil {
		return []hint{{"any key", "goes back"}}
	}
	hints := []hint{{"space", "play"}, {"←→", "step"}, {"n/p", "guess"}}
	if v.playing {
		hints[0].word = "pause"
	}
	if v.cut {
		hints = append(hints, hint{"r", "read on"})
	}
	if len(v.panes) > 1 {
		hints = append(hints, hint{"d", "part"}, hint{"tab", "one"})
	}
	if slices.ContainsFunc(v.inSight(), func(p *pane) bool { return p.clipped }) {
		hints = append(hints, hint{"hjkl", "scroll"})
	}
	hints = append(hints, hint{"o", "odds"}, hint{"+/-", "speed"}, hint{"e", "end"}, hint{"s", "start"}, hint{"?", "keys"}, hint{"q", "quit"})
	for len(hints) > 2 && hintsWidth(hints) > width {
		hints = slices.Delete(hints, len(hints)-3, len(hints)-2)
	}
	return hints
}

func hintsWidth(hints []hint) int {
	width := -2
	for _, h := range hints {
		width += textWidth(h.key + " " + h.word + "  ")
	}
	return width
}

func (v *viewer) drawHints(line area) {
	x := 0
	for _, h := range v.hints(line.width) {
		x = line.put(x, 0, h.key, v.theme.key)
		x = line.put(x, 0, " "+h.word+"  ", v.theme.muted)
	}
}

// drawHelp lists every key, and what the marks on the board mean.
func (v *viewer) drawHelp(a area) {
	const keyWidth, legendAt = 8, 40
	for y, b := range bindings() {
		a.put(0, y, b.names, v.theme.key)
		a.put(keyWidth, y, b.help, v.theme.text)
	}
	t := v.theme
	for y, entry := range []struct {
		look    look
		meaning string
	}{
		{t.marked(look{text: "?"}, moveMark), "the move about to be made"},
		{t.marked(t.face('2', false), proofMark), "a number that proves it"},
		{t.risk(0.25, 3), "the chance of a mine, in percent"},
		{t.risk(0, 2), "a cell that is proved safe"},
		{t.rival(1), "a rival, as the panel lists it"},
		{t.face(replay.Flag, false), "the player's flag, or a proved mine"},
		{t.face(replay.WrongFlag, false), "a flag that was wrong"},
		{t.face(replay.Mine, false), "any other mine"},
		{t.face(replay.Exploded, false), "the mine that was hit"},
	} {
		a.put(legendAt, 2*y, entry.look.fit(3), entry.look.style)
		a.put(legendAt+4, 2*y, entry.meaning, t.text)
	}
}
