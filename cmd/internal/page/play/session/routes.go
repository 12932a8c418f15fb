package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"net/url"

	"github.com/sapper/sapper/engine/notation"
)

// Request is one request of the page.
type Request struct {
	Route string // a method and a path, such as "GET /api/game"
	Query url.Values
	Body  []byte // at most MaxBody bytes
}

// Reply is the answer to a request.
type Reply struct {
	Status int    // as in HTTP
	Body   []byte // JSON
}

// The statuses of a reply. They are spelled out because net/http would add to the size of the static site.
const (
	statusOK         = 200
	statusBadRequest = 400
	statusNotFound   = 404
	statusStale      = 409
	statusOutOfTime  = 503
)

// routes maps each route to a function that returns a value for JSON.
var routes = map[string]func(*Session, context.Context, Request) (any, error){
	"GET /api/game":     (*Session).getGame,
	"POST /api/game":    (*Session).postGame,
	"POST /api/analyze": (*Session).analyze,
	"POST /api/save":    (*Session).save,
	"POST /api/load":    (*Session).load,
	"POST /api/draw":    (*Session).draw,
	"POST /api/figures": (*Session).figures,
}

// Routes lists the routes that a session answers.
func Routes() iter.Seq[string] { return maps.Keys(routes) }

// Answer carries out a request. A request that is refused changes nothing.
func (s *Session) Answer(ctx context.Context, r Request) Reply {
	answer, ok := routes[r.Route]
	if !ok {
		return Refuse(statusNotFound, fmt.Errorf("%.60q is not a route", r.Route))
	}
	value, err := answer(s, ctx, r)
	if special, ok := errors.AsType[*refusal](err); ok {
		return Refuse(special.status, err)
	}
	if err != nil {
		return Refuse(statusBadRequest, err)
	}
	return encode(statusOK, value)
}

// Refuse returns the reply that reports an error. For a text that can be read in several ways, it lists them.
func Refuse(status int, err error) Reply {
	type reading struct {
		Value string `json:"value"`
		Words string `json:"words"`
	}
	view := struct {
		Error    string    `json:"error"`
		Readings []reading `json:"readings,omitempty"`
	}{Error: err.Error()}
	if ambiguous, ok := errors.AsType[*notation.AmbiguousError](err); ok {
		for _, r := range ambiguous.Readings {
			view.Readings = append(view.Readings, reading(r))
		}
	}
	return encode(status, view)
}

func encode(status int, value any) Reply {
	if raw, ok := value.(json.RawMessage); ok {
		return Reply{status, raw} // a saved game keeps its line breaks
	}
	body, err := json.Marshal(value)
	if err != nil {
		return Refuse(statusBadRequest, err)
	}
	return Reply{status, append(body, '\n')}
}

// refusal is an error with a status of its own. Any other error is a bad request.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }
