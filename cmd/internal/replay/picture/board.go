package picture

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
)

// centre returns the middle of a cell along either axis.
func centre(coordinate int) int { return coordinate*pitch + pitch/2 }

// tiles returns one path that fills some cells. Its stroke rounds their corners.
func tiles(class string, cells []engine.Cell) string {
	if len(cells) == 0 {
		return ""
	}
	const side = 18
	var b strings.Builder
	last := engine.Cell{}
	fmt.Fprintf(&b, `<path class="%s" d="M%d %[2]d`, class, centre(0)-side/2)
	for _, c := range cells {
		fmt.Fprintf(&b, "m%d %dh%[3]dv%[3]dh-%[3]dz", (c.X-last.X)*pitch, (c.Y-last.Y)*pitch, side)
		last = c
	}
	return b.String() + `"/>`
}

// icons places one of the shapes on some cells.
func icons(class string, shape replay.Face, cells []engine.Cell) string {
	var b strings.Builder
	for _, c := range cells {
		fmt.Fprintf(&b, `<use href="#%c" x="%d" y="%d"/>`, shape, centre(c.X), centre(c.Y))
	}
	return `<g class="` + class + `">` + b.String() + "</g>"
}

// digits writes one digit on some cells, as a single text whose letters are placed one by one.
func digits(digit replay.Face, cells []engine.Cell) string {
	if len(cells) == 0 {
		return ""
	}
	var xs, ys []string
	for _, c := range cells {
		xs, ys = append(xs, strconv.Itoa(centre(c.X))), append(ys, strconv.Itoa(centre(c.Y)+6))
	}
	return fmt.Sprintf(`<text class="n n%c" x="%s" y="%s">%s</text>`,
		digit, strings.Join(xs, " "), strings.Join(ys, " "), strings.Repeat(string(digit), len(cells)))
}

// board draws a game's last frame, the covers that hide it, and what each pause has to show.
func (p *picture) board(side int) error {
	g := p.show.Games[side]
	p.printf(`<g transform="translate(%d)">`+"\n", (p.column-g.Size().Width*pitch)/2)
	p.lastFrame(g)
	covers := make([][]engine.Cell, len(p.script.scenes))
	for c := range g.Size().All() {
		if frame, _ := g.Change(c); frame != replay.Never {
			lifted := p.sceneOf(side, frame)
			covers[lifted] = append(covers[lifted], c)
		}
	}
	for lifted, cells := range covers {
		p.during(0, lifted, tiles("t", cells))
	}
	for c := range g.Size().All() {
		for _, span := range g.PassingFlags(c) {
			p.during(p.sceneOf(side, span.From), p.sceneOf(side, span.Until), icons("flags", replay.Flag, []engine.Cell{c}))
		}
	}
	for i, s := range p.script.scenes {
		frame := p.show.Frame(s.step, side)
		p.during(i, i+1, chords(g, frame, p.show.Frame(p.script.scenes[min(i+1, len(p.script.scenes)-1)].step, side)))
		if s.pause && frame < g.End() {
			markup, err := thoughts(g, frame)
			if err != nil {
				return err
			}
			p.during(i, i+1, markup)
		}
	}
	p.printf("</g>\n")
	return nil
}

func (p *picture) lastFrame(g *replay.Game) {
	faces := map[replay.Face][]engine.Cell{}
	var open, shut []engine.Cell
	for c := range g.Size().All() {
		face := g.Face(g.End(), c)
		faces[face] = append(faces[face], c)
		if face.IsOpen() {
			open = append(open, c)
		} else if face != replay.Exploded {
			shut = append(shut, c)
		}
	}
	p.printf("%s\n%s%s\n", tiles("open", open), tiles("t", shut), tiles("blast", faces[replay.Exploded]))
	for digit := replay.Face('1'); digit <= '8'; digit++ {
		p.WriteString(digits(digit, faces[digit]))
	}
	p.printf("\n%s%s%s\n", icons("flags", replay.Flag, faces[replay.Flag]), icons("mines", replay.Mine, faces[replay.Mine]),
		icons("hit", replay.Mine, faces[replay.Exploded]))
	for _, c := range faces[replay.WrongFlag] {
		p.printf(`%s<path class="wrong" d="M%d %dl18-18"/>`, icons("flags", replay.Flag, []engine.Cell{c}), centre(c.X)-9, centre(c.Y)+9)
	}
}

// chords rings the number of each chord that is made from one frame until another.
func chords(g *replay.Game, from, until int) (rings string) {
	for _, verdict := range g.Verdicts[from:until] {
		if verdict.Action.Kind == engine.Chord && len(verdict.Revealed) > 0 {
			rings += ring("chord", verdict.Action.Cell, 24)
		}
	}
	return rings
}

// thoughts draws the odds of a frame, its rivals and its move.
func thoughts(g *replay.Game, frame int) (string, error) {
	odds, err := g.Odds(frame)
	if err != nil {
		return "", err
	}
	verdict := g.VerdictAt(frame)
	risks := map[engine.Cell]float64{}
	if odds != nil {
		for i, risk := range odds.Risk {
			if risk != replay.Blank {
				risks[g.Size().Cell(i)] = risk
			}
		}
	}
	var rings strings.Builder
	for _, rival := range verdict.Rivals {
		if !verdict.Withholds(rival.Safety) {
			risks[rival.Cell] = 1 - rival.Safety
		}
		if rival.Cell != verdict.Cell {
			rings.WriteString(ring("rival", rival.Cell, 22))
		}
	}
	return heat(g.Size(), risks) + rings.String() + ring("move", verdict.Cell, 28), nil
}

// heat shades cells by their risk, and writes it on them.
func heat(size engine.Size, risks map[engine.Cell]float64) string {
	var shaded [replay.Shades][]engine.Cell
	var labels [replay.Shades]string
	byIndex := func(a, b engine.Cell) int { return size.Index(a) - size.Index(b) }
	for _, c := range slices.SortedFunc(maps.Keys(risks), byIndex) {
		shade := replay.Shade(risks[c])
		shaded[shade] = append(shaded[shade], c)
		labels[shade] += fmt.Sprintf(`<text x="%d" y="%d">%s</text>`, centre(c.X), centre(c.Y)+4, text.ForXML(percent.Short(risks[c])))
	}
	var b strings.Builder
	for shade, cells := range shaded {
		if len(cells) > 0 {
			fmt.Fprintf(&b, `<g class="odds o%d">%s%s</g>`, shade, tiles("heat", cells), labels[shade])
		}
	}
	return b.String()
}

func ring(class string, c engine.Cell, side int) string {
	return fmt.Sprintf(`<rect class="%s" x="%d" y="%d" width="%d" height="%[4]d" rx="4"/>`, class, centre(c.X)-side/2, centre(c.Y)-side/2, side)
}
