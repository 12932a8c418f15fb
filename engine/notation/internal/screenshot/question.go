package screenshot

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/internal/glyph"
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
	return Read(decoded, o.Hint)
}

// Read reads the one board in a picture. The hint may answer questions by their names.
func Read(picture image.Image, hint document.Hint) (*Picture, error) {
	b, err := findBoard(picture)
	if err != nil {
		return nil, err
	}
	p := &Picture{Position: b.position, Image: picture, Grid: b.bounds(b.span)}
	if b.isLost {
		p.Warnings = append(p.Warnings, "the game in the picture is over; the mines that it shows are read as hidden cells")
	}
	for i, g := range b.doubtfulGroups() {
		q := Question{fmt.Sprint("group", i+1), g.cells, b.bounds(spanAround(b.placeOf(g.cells[0]), 0)), g.answers()}
		answer, isAnswered := answerIn(hint, q.Name)
		if !isAnswered {
			answer = q.Answers[0]
			p.Questions, p.Doubtful = append(p.Questions, q), append(p.Doubtful, q.Cells...)
		}
		for _, c := range q.Cells {
			p.Position.Set(c, answer)
		}
	}
	return p, nil
}

func answerIn(hint document.Hint, name string) (answer engine.Square, ok bool) {
	for symbol, meaning := range hint.Meanings {
		switch {
		case !strings.EqualFold(symbol, name):
		case meaning == document.MeansFlag:
			return engine.Flagged, true
		case meaning == document.MeansHidden, meaning == document.MeansMine:
			return engine.Hidden, true
		case meaning != document.MeansNothing:
			return engine.Square(meaning), true
		}
	}
	return 0, false
}

// doubts counts the cells that would be asked about.
func (r *reading) doubts() int {
	count := len(r.broken)
	for _, g := range r.unnamed() {
		count += len(g.cells)
	}
	return count
}

// doubtfulGroups returns the groups that are not named, and the numbers that break the rules, in the order of their
// first cells.
func (r *reading) doubtfulGroups() []*group {
	groups := r.unnamed()
	for _, c := range r.broken {
		groups = append(groups, &group{cells: []engine.Cell{c}, chances: r.at(c).chances})
	}
	rowByRow := func(a, b engine.Cell) int { return r.size.Index(a) - r.size.Index(b) }
	for _, g := range groups {
		slices.SortFunc(g.cells, rowByRow)
	}
	slices.SortFunc(groups, func(a, b *group) int { return rowByRow(a.cells[0], b.cells[0]) })
	return groups
}

// answers returns every square, with the likeliest first.
func (g *group) answers() []engine.Square {
	chance := func(s engine.Square) float32 {
		switch s {
		case engine.Hidden:
			return 1 - g.chances[glyph.Flag] - g.chanceOf(glyph.Class.IsDigit)
		case engine.Flagged:
			return g.chances[glyph.Flag]
		case 0:
			return g.chances[0] + g.chances[glyph.Blank]/2
		}
		return g.chances[s]
	}
	all := []engine.Square{engine.Hidden, engine.Flagged, 0, 1, 2, 3, 4, 5, 6, 7, 8}
	slices.SortStableFunc(all, func(a, b engine.Square) int { return cmp.Compare(chance(b), chance(a)) })
	return all
}

// Document reads a file where no one can be asked, so that a question is an error.
func Document(data []byte, o document.Options) (*document.Document, error) {
	p, err := ReadFile(data, o)
	if err != nil {
		return nil, err
	}
	if len(p.Questions) > 0 {
		return nil, ambiguity(p.Questions)
	}
	return &document.Document{Format: document.Screenshot, Position: p.Position, Image: p.Image, Grid: p.Grid, Warnings: p.Warnings, Caveats: p.Warnings}, nil
}

// ambiguity puts the questions into an error, with the likeliest answers to each.
func ambiguity(questions []Question) error {
	const maxOffered = 8
	e := new(document.AmbiguousError)
	var doubts []string
	for _, q := range questions {
		doubts = append(doubts, fmt.Sprintf("%s (%s)", nameCells(q.Cells), q.Name))
		for _, answer := range q.Answers[:max(1, min(3, maxOffered/len(questions)))] {
			value, words := fmt.Sprint(int(answer)), fmt.Sprint("shows ", int(answer))
			switch answer {
			case engine.Hidden:
				value, words = "hidden", "is hidden"
			case engine.Flagged:
				value, words = "flag", "is flagged"
			case 0:
				words = "is open and empty"
			}
			e.Readings = append(e.Readings, document.Reading{Value: q.Name + "=" + value, Words: fmt.Sprintf("cell %v %s", q.Cells[0], words)})
		}
	}
	e.Reason = "the picture is unclear at " + strings.Join(doubts, "; ") + ": say whether each group is hidden, a flag or a number from 0 to 8"
	return e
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
