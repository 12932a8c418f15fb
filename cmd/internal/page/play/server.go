// Package play serves the page on which a person plays a game, or edits a position, with the solver's help.
//
// The server holds one game. A browser sees only what a player sees, until the game ends or it is saved.
// The routes are described in docs/playing.md.
package play

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
)

// The limits on a request.
const (
	maxSide   = 256
	maxCells  = 128 * 128
	maxBody   = 2 << 20
	maxHeader = 64 << 10
	readTime  = 30 * time.Second
)

// CheckSize refuses a board that is too large for the page.
func CheckSize(size engine.Size) error {
	if max(size.Width, size.Height) > maxSide || size.Cells() > maxCells {
		return fmt.Errorf("board %v is too large for the page: the limit is %d a side and %d cells", size, maxSide, maxCells)
	}
	return nil
}

// Config says what a server starts with.
type Config struct {
	Size   engine.Size
	Rule   engine.Rule
	Seed   *uint64      // nil deals each game from a fresh, secret seed
	Game   uint64       // the seed's game to deal first; new games count on from it
	Start  *engine.Cell // a first click to make in that game
	Solver solver.Spec

	Document *notation.Document // a game to play in place of that one, or a position to edit; New may add warnings
}

// Server is the page and the game behind it.
type Server struct {
	routes  *http.ServeMux
	thinker *thinker
	seed    *uint64
	reading sync.Mutex

	mu       sync.Mutex // guards the rest
	current  *history
	setAside *history // the last game that was replaced while under way
	last     *lastMove
	revision int
	nextGame uint64
	rule     engine.Rule // of the last deal
}

// New returns a server that holds its first game.
func New(config Config) (*Server, error) {
	s := &Server{
		routes: http.NewServeMux(), thinker: newThinker(config.Solver),
		seed: config.Seed, nextGame: config.Game, rule: config.Rule,
	}
	position, err := s.begin(config)
	if err != nil {
		return nil, err
	}
	html, err := render(config, position)
	if err != nil {
		return nil, err
	}
	s.routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Write(html)
	})
	s.routes.Handle("GET /api/game", route(s.getGame))
	s.routes.Handle("POST /api/game", route(s.postGame))
	s.routes.Handle("POST /api/analyze", route(s.analyze))
	s.routes.Handle("POST /api/save", route(s.save))
	s.routes.Handle("POST /api/load", route(s.load))
	return s, nil
}

// begin sets up the first game, and returns the text that the editor starts with, if any.
func (s *Server) begin(config Config) (position string, err error) {
	if config.Document != nil {
		if err := CheckSize(config.Document.Position.Size); err != nil {
			return "", err
		}
		if position, err = s.open(config.Document); err != nil || position == "" {
			return "", err
		}
	}
	if err = s.deal(config.Size, config.Rule); err == nil && config.Start != nil {
		_, err = s.click(context.Background(), notation.Open, config.Start)
	}
	return position, err
}

// Serve answers requests until ctx ends, which is no error. It closes the listener.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: s, ReadTimeout: readTime, MaxHeaderBytes: maxHeader}
	// The game lives only in memory, so no request is worth waiting for.
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// ServeHTTP implements http.Handler.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'")
	if err := admit(r); err != nil {
		reply(w, nil, err)
		return
	}
	s.routes.ServeHTTP(w, r)
}

// route answers a request, whose body is already read, with a value for JSON.
type route func(r *http.Request, body []byte) (any, error)

func (answer route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var value any
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		err = &refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the request is larger than the limit of %d MiB", maxBody>>20)}
	} else if err == nil {
		value, err = answer(r, body)
	}
	reply(w, value, err)
}

// refusal is an error with a status of its own. Any other error is a bad request.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func reply(w http.ResponseWriter, value any, err error) {
	w.Header().Set("Content-Type", "application/json")
	if err != nil {
		status := http.StatusBadRequest
		if r, ok := errors.AsType[*refusal](err); ok {
			status = r.status
		}
		w.WriteHeader(status)
		value = map[string]string{"error": err.Error()}
	}
	// A failed write means that the browser has gone, and there is nobody to tell.
	if raw, ok := value.(json.RawMessage); ok {
		w.Write(raw)
	} else {
		json.NewEncoder(w).Encode(value)
	}
}
