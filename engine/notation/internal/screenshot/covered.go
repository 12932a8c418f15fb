package screenshot

import (
	"image"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/raster"
)

// nameCovered names the numbers that a pointer or a drawn line partly covers. A skin draws each number in only one way,
// so such a cell is compared with the plain ones of the same picture, point by point. The number must have an ink of its
// own, since the cover may hide the one stroke that tells it from another.
func (r *reading) nameCovered(g *grid) {
	const maxCovered = 20
	patchOf := func(of *group) *raster.Patch {
		patch := new(raster.Patch)
		g.sample(patch, g.placeOf(of.cells[0]))
		return patch
	}
	squareOf := func(of *group) engine.Square { return r.position.At(of.cells[0]) }
	numbers := slices.DeleteFunc(slices.Clone(r.groups), func(of *group) bool { return squareOf(of) <= 0 || !of.look.isDigit() })
	unnamed := r.unnamed()
	for _, covered := range unnamed[:min(len(unnamed), maxCovered)] {
		if len(covered.cells) > 1 || covered.look.isBlank() {
			continue
		}
		patch := patchOf(covered)
		for _, plain := range numbers {
			sharesInk := func(other *group) bool {
				return squareOf(other) != squareOf(plain) && sameColours(other.look, plain.look)
			}
			seemsSo := covered.look.class == plain.look.class || !covered.look.class.IsDigit()
			if seemsSo && !slices.ContainsFunc(numbers, sharesInk) && showsThrough(plain.look, patchOf(plain), patch) &&
				allowsReading(r.position, covered.cells, squareOf(plain)) {
				r.name(covered, squareOf(plain))
				break
			}
		}
	}
}

// showsThrough reports whether a patch has most of the ink and most of the face of an original, and hardly any more of
// that ink, which would make it another digit.
func showsThrough(look *cell, original, patch *raster.Patch) bool {
	var ink, inkShown, face, faceShown, extraInk int
	contrast, around := look.glyph.Contrast, look.glyph.Box.Inset(-3).Intersect(image.Rect(3, 3, raster.PatchSide-3, raster.PatchSide-3))
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			strength, isShown := original[y][x].Distance(look.glyph.Face)/contrast, patch[y][x].Distance(original[y][x]) < 0.35*contrast
			switch {
			case strength > 0.7:
				if ink++; isShown {
					inkShown++
				}
			case strength < 0.15:
				if face++; isShown {
					faceShown++
				} else if patch[y][x].Distance(look.glyph.Ink) < 0.3*contrast {
					extraInk++
				}
			}
		}
	}
	return 3*inkShown > 2*ink && 5*faceShown > 3*face && 12*extraInk < ink
}
