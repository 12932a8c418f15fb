package session

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"

	"github.com/sapper/sapper/cmd/internal/annotate"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/wire"
)

// pictureView is what was read from a screenshot, for the player to check in the editor.
type pictureView struct {
	wire.Position
	Grid      box            `json:"grid"` // of the cells
	Questions []questionView `json:"questions"`
	Doubtful  []engine.Cell  `json:"doubtful,omitempty"` // the cells of all the questions
}

// questionView is a [notation.Question].
type questionView struct {
	Cells   []engine.Cell `json:"cells"`
	Sample  box           `json:"sample"`
	Answers []string      `json:"answers"` // squares as the rows spell them
}

// box is the left, top, width and height of a part of a picture, in pixels.
type box [4]int

func boxOf(r image.Rectangle) box { return box{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }

// loadPicture reads a screenshot. A question is no error, since the editor asks it.
func (s *Session) loadPicture(body []byte) (any, error) {
	s.reading.Lock()
	defer s.reading.Unlock()
	picture, err := notation.ReadPicture(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	view := &pictureView{
		Position: wire.NewPosition(picture.Position, engine.Safe), Grid: boxOf(picture.Grid),
		Questions: []questionView{}, Doubtful: picture.Doubtful,
	}
	for _, q := range picture.Questions {
		answers := &engine.Position{Size: engine.Size{Width: 1, Height: len(q.Answers)}, Squares: q.Answers}
		view.Questions = append(view.Questions, questionView{q.Cells, boxOf(q.Sample), answers.Rows()})
	}
	return loaded{Picture: view, Warnings: picture.Warnings}, CheckSize(picture.Position.Size)
}

// drawing is a picture with an answer on it.
type drawing struct {
	PNG []byte `json:"png"`
}

// draw draws an analysis on a picture. It takes the analysis that the page shows, so that the two cannot differ.
func (s *Session) draw(_ context.Context, r Request) (any, error) {
	var order struct {
		Picture  []byte `json:"picture"`
		Grid     box    `json:"grid"`
		Analysis struct {
			wire.Analysis
			Warnings []string `json:"warnings"` // as in an analysisView
		} `json:"analysis"`
	}
	if err := json.Unmarshal(r.Body, &order); err != nil {
		return nil, fmt.Errorf("cannot read what to draw: %w", err)
	}
	analysis := &order.Analysis.Analysis
	position, _, err := analysis.Position.Decode()
	if err != nil {
		return nil, err
	}
	s.reading.Lock()
	defer s.reading.Unlock()
	picture, err := notation.DecodePicture(order.Picture)
	if err != nil {
		return nil, err
	}
	left, top, width, height := order.Grid[0], order.Grid[1], order.Grid[2], order.Grid[3]
	grid := image.Rect(left, top, left+width, top+height)
	// The cells at a picture's edge may be cut off, so the grid may stick out, but not far.
	frame := picture.Bounds().Inset(-max(picture.Bounds().Dx(), picture.Bounds().Dy()))
	if width < position.Size.Width || height < position.Size.Height || !grid.In(frame) {
		return nil, errors.New("the grid does not fit the picture and its cells")
	}
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err = encoder.Encode(&file, annotate.Draw(picture, grid, position, analysis))
	return drawing{file.Bytes()}, err
}
