package play

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"unicode/utf8"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

// loaded is what a file turned out to hold: a game, or else a position for the editor.
type loaded struct {
	Game     *gameView `json:"game,omitzero"`
	Position string    `json:"position,omitzero"`
	Warnings []string  `json:"warnings,omitempty"`
}

// save is the only route that gives away the mines of a game under way.
func (s *Server) save(*http.Request, []byte) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	data, err := s.current.game.Save()
	return json.RawMessage(data), err
}

func (s *Server) load(_ *http.Request, body []byte) (any, error) {
	document, err := s.read(body)
	if errors.Is(err, notation.ErrNoMineTotal) && utf8.Valid(body) {
		return loaded{Position: string(body)}, nil // the editor has a field for the total
	} else if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	position, err := s.open(document)
	if err != nil || position != "" {
		return loaded{Position: position, Warnings: document.Warnings}, err
	}
	s.last = nil
	s.revision++
	return loaded{Game: s.view(), Warnings: document.Warnings}, nil
}

// read reads a request's body as a file, one at a time, since a short text can describe a large board.
func (s *Server) read(body []byte, with ...notation.Option) (*notation.Document, error) {
	s.reading.Lock()
	defer s.reading.Unlock()
	document, err := notation.Read(bytes.NewReader(body), with...)
	if err != nil {
		return nil, err
	}
	return document, CheckSize(document.Position.Size)
}

// open makes a document's game the current one. If it gives no mines, open returns its position as text. So it
// does, adding a warning to the document, if the mines disagree with the numbers.
func (s *Server) open(document *notation.Document) (position string, err error) {
	game, err := document.NewGame(engine.None)
	if err != nil {
		if !errors.Is(err, notation.ErrNoLayout) {
			document.Warnings = append(document.Warnings, fmt.Sprintf("it can be edited but not played: %v", err))
		}
		return document.Position.String(), nil
	}
	if document.Start != nil && len(game.Moves()) == 0 {
		game.Reveal(*document.Start)
	}
	return "", s.adopt(game)
}
