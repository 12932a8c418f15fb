package session

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"

	"github.com/sapper/sapper/cmd/internal/figures"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
)

// loaded is what a file turned out to hold: a game, or else a position or a screenshot for the editor.
type loaded struct {
	Game     *gameView    `json:"game,omitzero"`
	Position string       `json:"position,omitzero"`
	Picture  *pictureView `json:"picture,omitzero"`
	Warnings []string     `json:"warnings,omitempty"`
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
	onlyPosition := false
	if err := override(r.Query, "edit", &onlyPosition, parseSwitch); err != nil {
		return nil, err
	}
	document, err := s.read(body)
	if _, ambiguous := errors.AsType[*notation.AmbiguousError](err); ambiguous && utf8.Valid(body) {
		return loaded{Position: string(body)}, nil // the editor asks for the reading
	}
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !onlyPosition && s.open(ctx, document) {
		s.revision++
		return loaded{Game: s.view(), Warnings: document.Warnings}, nil
	}
	position, err := writePosition(document, ruleOf(document), notation.Mine)
	return loaded{Position: position, Warnings: document.Warnings}, err
}

// figuresView is a player's figures, as numbers and in words.
type figuresView struct {
	figures.Figures
	Rows []figures.Row `json:"rows"`
}

// figures works out the figures of the game in the request. It does not look at the session's own game, whose 3BV a
// player must not learn too soon.
func (s *Session) figures(ctx context.Context, r Request) (any, error) {
	document, err := s.read(r.Body)
	if err != nil {
		return nil, err
	}
	if document.Game == nil || document.Layout == nil {
		return nil, errors.New("figures need a replay, or a saved game that has begun")
	}
	f := figures.Of(document.Game)
	err = s.thinker.borrow(ctx, func(context.Context, *solver.Solver) error {
		f.AddFewest(document.Layout)
		return nil
	})
	return figuresView{f, f.Rows()}, err
}

// read reads a request's body as a file, one at a time, since a short text can describe a large board.
func (s *Session) read(body []byte, with ...notation.Option) (*notation.Document, error) {
	s.reading.Lock()
	defer s.reading.Unlock()
	document, err := notation.Read(bytes.NewReader(body), append(with, notation.AllowUnknownTotal())...)
	if errors.Is(err, notation.ErrSeveralGames) {
		return nil, fmt.Errorf("%w, and the page takes one at a time: paste only that one", err)
	} else if err != nil {
		return nil, err
	}
	return document, CheckSize(document.Position.Size)
}

// open makes a document's game the current one, and reports whether it has one. If its mines disagree with its numbers,
// the document gets a warning instead.
func (s *Session) open(ctx context.Context, document *notation.Document) bool {
	game, err := document.NewGame(engine.None)
	if err != nil {
		if !errors.Is(err, notation.ErrNoLayout) {
			document.Warnings = append(document.Warnings, "it can be edited but not played: "+err.Error())
		}
		return false
	}
	if document.Start != nil && len(game.Moves()) == 0 {
		game.Do(engine.Action{Kind: engine.Open, Cell: *document.Start}.At(0))
	}
	if document.NoGuess {
		game.MarkNoGuess()
	}
	h := newHistory(game)
	if game.State() == engine.Lost {
		h.Last = s.verdict(ctx, h, nil)
	}
	s.switchTo(h)
	return true
}
