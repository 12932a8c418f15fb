// Package play is the page on which a person plays a game, or edits a position, with the solver's help.
//
// The page is the same wherever it runs, and so is its logic, which is in package session. A [Server] answers the
// page's requests over HTTP. On the static site that [BuildSite] makes, a WebAssembly worker answers them.
package play

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/sapper/sapper/cmd/internal/page/play/session"
)

// The limits on a request, besides those of the session.
const (
	maxHeader = 64 << 10
	readTime  = 30 * time.Second
)

// Server serves the page, and the one session behind it.
type Server struct {
	routes  *http.ServeMux
	session *session.Session
}

// New returns a server that holds its first game.
func New(ctx context.Context, config session.Config) (*Server, error) {
	games, err := session.New(ctx, config)
	if err != nil {
		return nil, err
	}
	html, err := render("with help from the "+config.Solver.String()+" solver", settings{Position: games.StartingPosition(), Rule: config.Rule})
	if err != nil {
		return nil, err
	}
	s := &Server{routes: http.NewServeMux(), session: games}
	s.routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Write(html)
	})
	for route := range session.Routes() {
		s.routes.HandleFunc(route, s.answer)
	}
	return s, nil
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
		send(w, session.Refuse(http.StatusForbidden, err))
		return
	}
	s.routes.ServeHTTP(w, r)
}

// answer passes a request on to the session.
func (s *Server) answer(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, session.MaxBody))
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case tooLarge:
		send(w, session.Refuse(http.StatusRequestEntityTooLarge, fmt.Errorf("the request is larger than the limit of %d MiB", session.MaxBody>>20)))
	case err != nil:
		send(w, session.Refuse(http.StatusBadRequest, err))
	default:
		send(w, s.session.Answer(r.Context(), session.Request{Route: r.Pattern, Query: r.URL.Query(), Body: body}))
	}
}

func send(w http.ResponseWriter, reply session.Reply) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(reply.Status)
	w.Write(reply.Body) // a failure means that the browser has gone, and there is nobody to tell
}
