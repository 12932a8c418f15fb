package session

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

// loaded is what a file turned out to hold: a game, or else a position or a screenshot for the editor.
type loaded struct {
	Game     *gameView    `json:"game,omitzero"`
	Position string       `json:"position,omitzero"`
	Picture  *pictureView `json:"picture,omitzero"`
	Warnings []string     `json:"warnings,omitempty"`
}

// pictureView is what was read from a screenshot, for the player to check in the editor.
type pictureView struct {
	Board    string        `json:"board"` // WxHxM, or WxH if the mine total must be asked for
	Rows     []string      `json:"rows"`
	Grid     [4]int        `json:"grid"` // the left, top, width and height of the cells, in the picture's pixels
	Doubtful []engine.Cell `json:"doubtful,omitempty"`
}

// save is the only route that gives away the mines of a game under way.
func (s *Session) save(_ context.Context, r Request) (any, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r.Query.Has("revision") && r.Query.Get("revision") != strconv.Itoa(s.revision) {
		return nil, &refusal{statusStale, "the game was changed elsewhere, so nothing was saved"}
	}
	if s.current.awaitsBoard() {
		return nil, errors.New("a board that needs no guess is made at the first click, so there is nothing to save yet")
	}
	data, err := s.current.game.Save()
	return json.RawMessage(data), err
}

func (s *Session) load(ctx context.Context, r Request) (any, error) {
	body := r.Body
	if notation.IsPicture(body) {
		return s.loadPicture(body)
	}
	document, err := s.read(body)
	_, ambiguous := errors.AsType[*notation.AmbiguousError](err)
	if (ambiguous || errors.Is(err, notation.ErrNoMineTotal)) && utf8.Valid(body) {
		return loaded{Position: string(body)}, nil // the editor asks for the reading, and has a field for the total
	}
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	position, err := s.open(ctx, document)
	if err != nil || position != "" {
		return loaded{Position: position, Warnings: document.Warnings}, err
	}
	s.revision++
	return loaded{Game: s.view(), Warnings: document.Warnings}, nil
}

// loadPicture reads a screenshot. Doubtful cells and a missing total are no error, since the editor asks about them.
func (s *Session) loadPicture(body []byte) (any, error) {
	s.reading.Lock()
	defer s.reading.Unlock()
	picture, err := notation.ReadPicture(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	size, grid := picture.Position.Size, picture.Grid
	view := &pictureView{
		Board: size.String(), Rows: picture.Position.Rows(), Grid: [4]int{grid.Min.X, grid.Min.Y, grid.Dx(), grid.Dy()},
		Doubtful: picture.Doubtful,
	}
	if picture.Position.TotalUnknown {
		view.Board = fmt.Sprintf("%dx%d", size.Width, size.Height)
	}
	return loaded{Picture: view, Warnings: picture.Warnings}, CheckSize(size)
}

// read reads a request's body as a file, one at a time, since a short text can describe a large board.
func (s *Session) read(body []byte, with ...notation.Option) (*notation.Document, error) {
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
func (s *Session) open(ctx context.Context, document *notation.Document) (position string, err error) {
	game, err := document.NewGame(engine.None)
	if err != nil {
		if !errors.Is(err, notation.ErrNoLayout) {
			document.Warnings = append(document.Warnings, fmt.Sprintf("it can be edited but not played: %v", err))
		}
		var text strings.Builder
		_, err := notation.Write(&text, &notation.Document{Position: document.Position, IgnoreFlags: document.IgnoreFlags}, notation.Mine)
		return text.String(), err
	}
	if document.Start != nil && len(game.Moves()) == 0 {
		game.Reveal(*document.Start)
	}
	if document.NoGuess {
		game.MarkNoGuess()
	}
	h, err := newHistory(game)
	if err != nil {
		return "", err
	}
	if game.State() == engine.Lost {
		h.Last = s.verdict(ctx, h, nil)
	}
	s.switchTo(h)
	return "", nil
}
