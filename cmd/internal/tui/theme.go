package tui

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/internal/percent"
)

// asciiFallbacks serve terminals that do not speak UTF-8.
var asciiFallbacks = map[rune]string{
	'⚑': "F", '✓': "s", '·': ".", '…': "~", '━': "=", '─': "-", '◆': "?", '●': "O", '▶': ">", '‖': "|",
	'←': "<", '→': ">", '↑': "^", '↓': "v", '±': "~",
}

// theme holds the styles. No meaning rests on colour alone: each has a character or an attribute too.
type theme struct {
	text, muted, strong, key, title tcell.Style
	good, warn, bad                 tcell.Style

	painted bool // cells have backgrounds of their own, so the board looks the same in light and dark terminals
	numbers [9]tcell.Style
	shades  [replay.Shades]tcell.Style
	hidden  [2]tcell.Style // the two colours of a chequerboard

	flag, mine, exploded, safe, move, rivalCell tcell.Style
}

// chooseTheme suits a terminal with some number of colours.
func chooseTheme(colours int, wanted bool) *theme {
	plain := tcell.StyleDefault
	bold := plain.Bold(true)
	t := &theme{
		muted: plain.Dim(true), strong: bold, key: bold, title: bold.Reverse(true), good: bold, warn: bold, bad: bold,
		exploded: bold.Reverse(true), move: bold.Reverse(true), rivalCell: bold, mine: bold,
	}
	for i := range t.shades {
		t.shades[i] = plain.Reverse(true).Dim(true)
	}
	if wanted && colours >= 8 {
		t.addBasicColours()
	}
	if wanted && colours >= 256 {
		t.paint()
	}
	return t
}

func (t *theme) addBasicColours() {
	ink := func(index int) tcell.Style { return tcell.StyleDefault.Foreground(tcell.PaletteColor(index)) }
	const red, green, yellow, blue, magenta, cyan = 1, 2, 3, 4, 5, 6
	t.numbers = [9]tcell.Style{1: ink(blue).Bold(true), ink(green), ink(red).Bold(true), ink(magenta), ink(red), ink(cyan)}
	t.key, t.good, t.warn, t.bad = ink(cyan).Bold(true), ink(cyan).Bold(true), ink(yellow).Bold(true), ink(red).Bold(true)
	t.flag, t.safe, t.exploded = ink(red), ink(cyan), t.bad.Reverse(true)
}

// paint uses the 256-colour palette.
func (t *theme) paint() {
	on := func(ink, paper int) tcell.Style {
		return tcell.StyleDefault.Foreground(tcell.PaletteColor(ink)).Background(tcell.PaletteColor(paper))
	}
	const black, white, open = 16, 231, 255
	t.painted = true
	for n, ink := range [9]int{open, 21, 28, 160, 18, 88, 30, black, 242} {
		t.numbers[n] = on(ink, open).Bold(true)
	}
	for i, shade := range replay.TerminalShades {
		t.shades[i] = on(shade.Ink, shade.Paper)
	}
	t.hidden = [2]tcell.Style{on(black, 249), on(black, 248)}
	t.flag, t.mine, t.exploded = on(124, 249), on(black, 249).Bold(true), on(white, 160).Bold(true)
	t.safe, t.move, t.rivalCell = on(black, 117), on(white, 20).Bold(true), on(white, 240).Bold(true)
	t.title = on(white, 24).Bold(true)
}

// look is one cell as it is drawn.
type look struct {
	text  string // one or two columns
	mark  mark
	style tcell.Style
}

// mark singles out a cell. It holds the characters that go before it and, if there is room, after it.
type mark string

const (
	moveMark  mark = "><"
	proofMark mark = "()"
)

func (t *theme) face(face replay.Face, odd bool) look {
	tile := t.hidden[0]
	if odd {
		tile = t.hidden[1]
	}
	_, paper, _ := tile.Decompose()
	switch {
	case face == '0':
		return look{text: " ", style: t.numbers[0]}
	case face.IsOpen():
		return look{text: string(face), style: t.numbers[face-'0']}
	case face == replay.Flag:
		return look{text: "⚑", style: t.flag.Background(paper)}
	case face == replay.WrongFlag:
		return look{text: "x", style: t.flag.Background(paper)}
	case face == replay.Mine:
		return look{text: "*", style: t.mine.Background(paper)}
	case face == replay.Exploded:
		return look{text: "X", style: t.exploded}
	case t.painted:
		return look{text: " ", style: tile}
	}
	return look{text: "·", style: tile}
}

// risk shows a chance of a mine in a cell of some width. One column has room for the shade alone.
func (t *theme) risk(risk float64, width int) look {
	style := t.shades[replay.Shade(risk)]
	switch {
	case risk == 0:
		return look{text: "✓", style: t.safe}
	case risk == 1:
		return look{text: "*", style: style}
	case width == 1:
		return look{text: " ", style: style}
	case t.inTenths(width):
		return look{text: fmt.Sprintf(".%.0f", min(10*risk, 9)), style: style}
	}
	return look{text: strings.TrimPrefix(percent.Short(risk), ">"), style: style}
}

// inTenths reports whether risks are written as ".3" and not "33". Where neighbours have neither a gap nor a shade of
// their own, the point keeps them apart.
func (t *theme) inTenths(width int) bool { return width == 2 && !t.painted }

func rivalLetter(rank int) string { return string(rune('a' + rank)) }

func (t *theme) rival(rank int) look { return look{text: rivalLetter(rank), style: t.rivalCell} }

func (t *theme) marked(l look, m mark) look {
	switch {
	case m == moveMark:
		return look{l.text, m, t.move}
	case t.painted:
		return look{l.text, "", l.style.Background(tcell.PaletteColor(153)).Underline(true)}
	}
	return look{l.text, m, l.style.Bold(true).Underline(true)}
}

// fit pads a look to the width of a cell, from 1 to 3.
func (l look) fit(width int) string {
	before, after := " ", " "
	if l.mark != "" {
		before, after = string(l.mark[0]), string(l.mark[1])
	}
	text := l.text
	if width > 1 && textWidth(text) == 1 {
		text = before + text
	}
	if width > 2 {
		text += after
	}
	return text
}
