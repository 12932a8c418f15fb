// Package annotate draws an answer over the player's own picture of a game.
//
// Each kind of mark has a shape of its own, and a legend names them, so the result can be read without colour.
package annotate

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"github.com/disintegration/imaging"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/wire"
)

// A picture with cells narrower than minPitch pixels is enlarged, so that the marks are clear, as long as that keeps
// it within maxPixels.
const minPitch, maxPixels = 20, 16_000_000

// Draw returns a copy of a picture with an analysis on it, and a legend below it. The position's cells divide the grid,
// which is given in pixels from the picture's top left. A mine that is already flagged gets no mark.
func Draw(picture image.Image, grid image.Rectangle, p *engine.Position, a *wire.Analysis) *image.RGBA {
	size, zoom := picture.Bounds().Size(), 1
	for zoom*grid.Dx() < minPitch*p.Size.Width && (zoom+1)*(zoom+1)*max(1, size.X*size.Y) <= maxPixels {
		zoom++
	}
	size, grid = size.Mul(zoom), image.Rectangle{grid.Min.Mul(zoom), grid.Max.Mul(zoom)}

	marks := marksOf(a, p)
	legend := layOut(entriesOf(a, marks), size)
	out := image.NewRGBA(image.Rect(0, 0, max(size.X, legend.size.X), size.Y+legend.size.Y))
	draw.Draw(out, out.Rect, image.White, image.Point{}, draw.Src)
	enlarge(out, image.Point{}, picture, zoom)

	corner := func(x, y int) image.Point {
		return grid.Min.Add(image.Pt(x*grid.Dx()/p.Size.Width, y*grid.Dy()/p.Size.Height))
	}
	for c, m := range marks {
		m.draw(out, image.Rectangle{corner(c.X, c.Y), corner(c.X+1, c.Y+1)})
	}
	legend.draw(out, size.Y)
	return out
}

// marksOf gives each cell at most one mark. The best guess has one only if no cell is safe, and its odds are fit to show.
func marksOf(a *wire.Analysis, p *engine.Position) map[engine.Cell]*mark {
	marks := map[engine.Cell]*mark{}
	for _, c := range a.Safe {
		marks[c] = safeMark
	}
	for _, c := range a.Mines {
		if p.At(c) != engine.Flagged {
			marks[c] = mineMark
		}
	}
	for _, c := range a.Flags.Wrong {
		marks[c] = wrongFlagMark
	}
	if a.Best != nil && a.Best.Safety != nil && len(a.Safe) == 0 {
		marks[a.Best.Cell()] = guessMark
	}
	return marks
}

// entry is one item of the legend. A remark has no mark.
type entry struct {
	mark  *mark
	words string
	at    image.Point // its top left corner within the legend, before the legend is enlarged
}

// entriesOf names the marks that are used.
func entriesOf(a *wire.Analysis, marks map[engine.Cell]*mark) (entries []entry) {
	used := map[*mark]bool{}
	for _, m := range marks {
		used[m] = true
	}
	chance := ""
	if used[guessMark] {
		chance = percent.Format(*a.Best.Safety)
	}
	if !a.Exact {
		chance = "about " + chance
	}
	for _, e := range []entry{
		{mark: safeMark, words: "safe"},
		{mark: mineMark, words: "mine"},
		{mark: wrongFlagMark, words: "wrong flag: safe"},
		{mark: guessMark, words: fmt.Sprintf("best guess, %s safe", chance)},
	} {
		if used[e.mark] {
			entries = append(entries, e)
		}
	}
	if len(entries) == 0 {
		entries = append(entries, entry{words: "nothing to mark"})
	}
	if a.TrustFlags {
		entries = append(entries, entry{words: "if the flags are right"})
	}
	return entries
}

// The legend is laid out in the pixels of its small typeface, and then enlarged to suit the picture.
const lineHeight, padding = 20, 4

var face = basicfont.Face7x13

// legend is the strip below the picture.
type legend struct {
	entries []entry
	zoom    int
	size    image.Point // once it is enlarged
}

// layOut places the entries in as few lines as fit below a picture of a given size.
func layOut(entries []entry, picture image.Point) legend {
	l := legend{entries: entries, zoom: 1 + min(max(picture.X, picture.Y)/700, picture.X/300)}
	next := image.Pt(padding, padding)
	for i, e := range entries {
		length := lineHeight + padding + face.Advance*len(e.words) + 2*padding
		if next.X > padding && next.X+length > picture.X/l.zoom {
			next = image.Pt(padding, next.Y+lineHeight)
		}
		entries[i].at = next
		next.X += length
		l.size = image.Pt(max(l.size.X, next.X*l.zoom), (next.Y+lineHeight+padding)*l.zoom)
	}
	return l
}

func (l legend) draw(out *image.RGBA, top int) {
	words := image.NewRGBA(image.Rectangle{Max: l.size.Div(l.zoom)})
	pen := font.Drawer{Dst: words, Src: image.NewUniform(color.Black), Face: face}
	for _, e := range l.entries {
		pen.Dot = fixed.P(e.at.X, e.at.Y+(lineHeight+face.Ascent)/2-1)
		if e.mark != nil {
			pen.Dot.X += fixed.I(lineHeight + padding)
			corner := e.at.Mul(l.zoom).Add(image.Pt(0, top))
			e.mark.draw(out, image.Rectangle{corner, corner.Add(image.Pt(lineHeight, lineHeight).Mul(l.zoom))})
		}
		pen.DrawString(e.words)
	}
	enlarge(out, image.Pt(0, top), words, l.zoom)
}

// enlarge draws a picture over another, with each of its pixels as a square of zoom by zoom.
func enlarge(out *image.RGBA, at image.Point, picture image.Image, zoom int) {
	if zoom > 1 {
		picture = imaging.Resize(picture, zoom*picture.Bounds().Dx(), 0, imaging.NearestNeighbor)
	}
	draw.Draw(out, image.Rectangle{at, at.Add(picture.Bounds().Size())}, picture, picture.Bounds().Min, draw.Over)
}
