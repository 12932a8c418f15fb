package notation

import (
	"image"
	"io"

	"github.com/sapper/sapper/engine/notation/internal/screenshot"
)

// Picture is what was read from a screenshot. It has the Position, with an unknown total and the open edges that the
// picture shows; the upright Image, and the Grid of the cells within it; Warnings; and the Questions that must be
// answered before the position can be trusted, whose cells are also listed as Doubtful.
type Picture = screenshot.Picture

// Question asks what a group of cells that look alike shows. It has a Name for [ParseReading], the Cells, the rectangle
// of a Sample in the picture, and the possible Answers with the likeliest first.
type Question = screenshot.Question

// IsPicture reports whether a file begins as a PNG or a JPEG does.
func IsPicture(data []byte) bool { return screenshot.IsPicture(data) }

// DecodePicture decodes a PNG or JPEG file to the upright image that [ReadPicture] reads.
func DecodePicture(data []byte) (image.Image, error) { return screenshot.Decode(data) }

// ReadPicture reads a PNG or JPEG screenshot of a board, or of a part of one. It needs to know no skin.
//
// [Read] reads screenshots too, but fails with an [AmbiguousError] if there is a question. ReadPicture returns the
// questions, with its best guess in their cells. A picture's mine counter is not read, so the total is unknown unless
// [WithMines] gives it.
func ReadPicture(r io.Reader, with ...Option) (*Picture, error) {
	data, err := readWhole(r)
	if err != nil {
		return nil, err
	}
	o := optionsOf(with)
	o.AllowUnknownTotal = true
	p, err := screenshot.ReadFile(data, o)
	if err != nil {
		return nil, err
	}
	return p, o.Apply(&Document{Position: p.Position})
}
