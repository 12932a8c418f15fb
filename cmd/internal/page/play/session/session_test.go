package session

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
)

// client is a test's handle on a session of its own.
type client struct {
	t       *testing.T
	session *Session
}

func spec(t *testing.T, name string) solver.Spec {
	t.Helper()
	parsed, err := solver.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func start(t *testing.T, config Config) client {
	t.Helper()
	if config.Solver == (solver.Spec{}) {
		config.Solver = spec(t, "greedy")
	}
	s, err := New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return client{t, s}
}

func (c client) send(method, address, body string) (status int, answer string) {
	c.t.Helper()
	parsed, err := url.Parse(address)
	if err != nil {
		c.t.Fatal(err)
	}
	reply := c.session.Answer(c.t.Context(), Request{Route: method + " " + parsed.Path, Query: parsed.Query(), Body: []byte(body)})
	return reply.Status, string(reply.Body)
}

func (c client) must(method, path, body string) string {
	c.t.Helper()
	status, answer := c.send(method, path, body)
	if status != statusOK {
		c.t.Fatalf("%s %s %.80q: status %d: %s", method, path, body, status, answer)
	}
	return answer
}

func seeded(size engine.Size, seed uint64) Config { return Config{Size: size, Seed: &seed} }

// smallBoard shows the rows on the right after a click at 0,0. That leaves one 50/50, which only a guess such as 1,2 settles.
//
//	. . . . .    0 0 0 0 0
//	. . . . .    1 1 1 1 1
//	* . . * .    H H H H H
//	. . . . .    H H H H H
func smallBoard(t *testing.T) Config {
	t.Helper()
	layout, err := engine.NewLayout(5, 4, []engine.Cell{{X: 0, Y: 2}, {X: 3, Y: 2}})
	if err != nil {
		t.Fatal(err)
	}
	position, _ := engine.NewPosition(layout.Size)
	return Config{Document: &notation.Document{Layout: layout, Position: position}}
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

// do sends commands such as "undo", "open 3,1" or whole JSON, and returns the game after the last.
func (c client) do(commands ...string) (view gameView) {
	c.t.Helper()
	for _, command := range commands {
		body := fmt.Sprintf(`{"action": %q}`, command)
		action, cell, hasCell := strings.Cut(command, " ")
		if strings.HasPrefix(command, "{") {
			body = command
		} else if hasCell {
			body = fmt.Sprintf(`{"action": %q, "cell": [%s]}`, action, cell)
		}
		view = decode[gameView](c.t, c.must("POST", "/api/game", body))
	}
	return view
}

// analyze asks about a game as the page does.
func (c client) analyze(game gameView, query string) analysisView {
	c.t.Helper()
	position := game.Board.String() + "\n" + strings.Join(game.Rows, "\n")
	return decode[analysisView](c.t, c.must("POST", "/api/analyze?ignore_flags=true&"+query, position))
}

func (c client) save() string {
	c.t.Helper()
	return c.must("POST", "/api/save", "")
}

func TestBadRequestsNameTheirCauseAndChangeNothing(t *testing.T) {
	c := start(t, smallBoard(t))
	c.do("open 0,0")
	before := c.save()
	tooLarge := "129x128x1\n" + strings.Repeat(strings.Repeat("H", 129)+"\n", 128)
	for _, bad := range []struct {
		path, body string
		status     int
		cause      string
	}{
		{"/api/game", `{"action": "open"`, 400, "cannot read the command"},
		{"/api/game", `{"action": "dig"}`, 400, "not an action"},
		{"/api/game", `{"action": "open"}`, 400, "needs a"},
		{"/api/game", `{"action": "open", "cell": [5, 0]}`, 400, "off board"},
		{"/api/game", `{"action": "open", "cell": [0, 2], "revision": 0}`, 409, "changed elsewhere"},
		{"/api/game", `{"action": "new", "size": "9x9x10"}`, 400, "unknown field"},
		{"/api/game", `{"action": "new", "board": "9x9x81"}`, 400, "too many mines"},
		{"/api/game", `{"action": "new", "board": "2x9x1"}`, 400, "too small"},
		{"/api/game", `{"action": "new", "board": "257x3x1"}`, 400, "too large"},
		{"/api/game", `{"action": "resume"}`, 400, "set aside"},
		{"/api/game", `{"action": "resume", "index": -1}`, 400, "set aside"},
		{"/api/game", `{"action": "new", "no_guess": true, "first_click": "none"}`, 400, "guess"},
		{"/api/save?revision=0", "", 409, "changed elsewhere"},
		{"/api/figures", "2x1x1\n1H", 400, "saved game"},
		{"/api/draw", `{"picture": 3}`, 400, "what to draw"},
		{"/api/game", `{"action": "new", "no_guess": true, "no_guess_level": "hard"}`, 400, "not a level"},
		{"/api/dig", "", 404, "not a route"},
		{"/api/load", before[:len(before)/2], 400, "damaged"},
		{"/api/load", tooLarge, 400, "too large"},
		{"/api/analyze", tooLarge, 400, "too large"},
		{"/api/analyze?odds_only=perhaps", "2x1x1\n1H", 400, "true or false"},
		{"/api/analyze?rollouts=many", "2x1x1\n1H", 400, "whole number"},
		{"/api/analyze?rollouts=-1", "2x1x1\n1H", 400, "out of range"},
		{"/api/analyze?first_click=lucky", "2x1x1\n1H", 400, "first-click rule"},
	} {
		status, answer := c.send("POST", bad.path, bad.body)
		if status != bad.status || !strings.Contains(decode[map[string]string](t, answer)["error"], bad.cause) {
			t.Errorf("%s %.60q: status %d and %s, want %d and %q", bad.path, bad.body, status, answer, bad.status, bad.cause)
		}
	}
	if c.save() != before {
		t.Error("a bad request changed the game")
	}
}

func TestAnalysisWaitsItsTurnOnlySoLong(t *testing.T) {
	busy := newThinker(spec(t, "greedy"))
	busy.limit = 0
	<-busy.idle
	position, _ := engine.NewPosition(engine.Beginner)
	_, err := busy.analyze(context.Background(), position, solver.AnalysisOptions{})
	if r, ok := err.(*refusal); !ok || r.status != statusOutOfTime {
		t.Errorf("got %v, want a refusal with status 503", err)
	}
}

func TestRolloutsGiveWayToAnotherRequest(t *testing.T) {
	thinker := newThinker(spec(t, "greedy"))
	thinker.limit = time.Hour
	began, ended := make(chan bool), make(chan error)
	go func() {
		ended <- thinker.borrowUntilNeeded(t.Context(), func(ctx context.Context, _ *solver.Solver) error {
			close(began)
			<-ctx.Done()
			return ctx.Err()
		})
	}()
	<-began
	position, _ := engine.NewPosition(engine.Beginner)
	view, err := thinker.analyze(t.Context(), position, solver.AnalysisOptions{})
	if stopped := <-ended; err != nil || view.Unfinished || stopped == nil {
		t.Errorf("the request got %+v and %v, and the rollouts ended with %v", view, err, stopped)
	}
}
