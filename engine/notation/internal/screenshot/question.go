package screenshot

import (
	"fmt"
	"image"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// Picture is what was read from a screenshot.
type Picture struct {
	Position *engine.Position // the cells of a question hold its first answer
	Image    image.Image      // the picture, upright
	Grid     image.Rectangle  // where the cells are, in pixels from the top left of Image; they divide it evenly

	Questions []Question
	Doubtful  []engine.Cell // the cells of all the questions
	Warnings  []string
}

// Question asks what a group of cells shows. They look alike, so one answer serves for all of them.
type Question struct {
	Name    string          // such as "group1", by which a hint answers it
	Cells   []engine.Cell   // row by row
	Sample  image.Rectangle // the first of the cells, in the picture
	Answers []engine.Square // the likeliest first
}

// ReadFile reads a PNG or JPEG file.
func ReadFile(data []byte, o document.Options) (*Picture, error) {
	decoded, err := Decode(data)
	if err != nil {
		return nil, err
	}
	b, err := Read(decoded)
	if err != nil {
		return nil, err
	}
	p := &Picture{Position: b.Position, Image: decoded, Grid: b.Bounds, Doubtful: append(b.Unclear, b.Impossible...)}
	p.Position.TotalUnknown = true
	for i, c := range p.Doubtful {
		size := p.Position.Size
		corner := func(x, y int) image.Point {
			return p.Grid.Min.Add(image.Pt(x*p.Grid.Dx()/size.Width, y*p.Grid.Dy()/size.Height))
		}
		p.Questions = append(p.Questions, Question{fmt.Sprint("group", i+1), []engine.Cell{c},
			image.Rectangle{corner(c.X, c.Y), corner(c.X+1, c.Y+1)}, []engine.Square{engine.Hidden, engine.Flagged, 0, 1, 2, 3, 4, 5, 6, 7, 8}})
	}
	return p, nil
}

// Document reads a file where no one can be asked, so that a question is an error.
func Document(data []byte, o document.Options) (*document.Document, error) {
	p, err := ReadFile(data, o)
	if err != nil {
		return nil, err
	}
	if len(p.Questions) > 0 {
		return nil, fmt.Errorf("the picture is unclear at %s", nameCells(p.Doubtful))
	}
	return &document.Document{Format: document.Screenshot, Position: p.Position, Warnings: p.Warnings}, nil
}

// nameCells lists cells for a message, leaving out the end of a long list.
func nameCells(cells []engine.Cell) string {
	const maxNamed = 6
	if len(cells) == 1 {
		return "cell " + cells[0].String()
	}
	var names []string
	for _, c := range cells[:min(len(cells), maxNamed)] {
		names = append(names, c.String())
	}
	if len(cells) > maxNamed {
		names = append(names, fmt.Sprintf("and %d more", len(cells)-maxNamed))
	}
	return "cells " + strings.Join(names, " ")
}
