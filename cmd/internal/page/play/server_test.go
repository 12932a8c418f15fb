package play

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
)

// client is a test's handle on a server of its own.
type client struct {
	t      *testing.T
	server *Server
	url    string
}

func newServer(t *testing.T, config Config) *Server {
	t.Helper()
	var err error
	if config.Solver == (solver.Spec{}) {
		if config.Solver, err = solver.Parse("greedy"); err != nil {
			t.Fatal(err)
		}
	}
	server, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	return server
}

func serve(t *testing.T, config Config) client {
	t.Helper()
	server := newServer(t, config)
	running := httptest.NewServer(server)
	t.Cleanup(running.Close)
	return client{t, server, running.URL}
}

func seeded(size engine.Size, seed uint64) Config { return Config{Size: size, Seed: &seed} }

// smallBoard shows the rows on the right after a click at 0,0. That leaves one 50/50, which opening 1,2 settles.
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

func (c client) send(method, path, body string, headers ...string) (status int, answer string) {
	c.t.Helper()
	request, err := http.NewRequest(method, c.url+path, strings.NewReader(body))
	if err != nil {
		c.t.Fatal(err)
	}
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	return response.StatusCode, string(data)
}

func (c client) must(method, path, body string) string {
	c.t.Helper()
	status, answer := c.send(method, path, body)
	if status != http.StatusOK {
		c.t.Fatalf("%s %s %.80q: status %d: %s", method, path, body, status, answer)
	}
	return answer
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

// do sends commands such as "undo" and "open 3,1", and returns the game after the last.
func (c client) do(commands ...string) (view gameView) {
	c.t.Helper()
	for _, command := range commands {
		body := fmt.Sprintf(`{"action": %q}`, command)
		if action, cell, ok := strings.Cut(command, " "); ok {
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

func TestForeignRequestsAreRefused(t *testing.T) {
	c := serve(t, smallBoard(t))
	port := c.url[strings.LastIndex(c.url, ":"):]
	before := c.save()
	for _, headers := range [][]string{
		{"Host", "sapper.example" + port},
		{"Host", "localhost.sapper.example" + port},
		{"Host", "127.0.0.1:1"},
		{"Host", "sapper.example" + port, "Origin", "http://sapper.example" + port},
		{"Origin", "http://sapper.example"},
		{"Origin", "http://127.0.0.1:1"},
		{"Origin", "null"},
		{"Sec-Fetch-Site", "cross-site"},
		{"Sec-Fetch-Site", "same-site"},
	} {
		for _, path := range []string{"/api/game", "/api/save"} {
			if status, _ := c.send("POST", path, `{"action": "new"}`, headers...); status != http.StatusForbidden {
				t.Errorf("%s with %q: status %d, want 403", path, headers, status)
			}
		}
	}
	if c.save() != before {
		t.Error("a refused request changed the game")
	}
	for _, headers := range [][]string{{"Origin", c.url}, {"Host", "LocalHost" + port}, {"Sec-Fetch-Site", "cross-site"}} {
		if status, _ := c.send("GET", "/", "", headers...); status != http.StatusOK {
			t.Errorf("the page with %q: status %d, want 200", headers, status)
		}
	}
}

func TestBadRequestsNameTheirCauseAndChangeNothing(t *testing.T) {
	c := serve(t, smallBoard(t))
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
		{"/api/load", before[:len(before)/2], 400, "damaged"},
		{"/api/load", tooLarge, 400, "too large"},
		{"/api/load", strings.Repeat("H", maxBody+1), 413, "2 MiB"},
		{"/api/analyze", tooLarge, 400, "too large"},
		{"/api/analyze?odds_only=perhaps", "2x1x1\n1H", 400, "true or false"},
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

func TestNoRequestNamesAFile(t *testing.T) {
	c := serve(t, smallBoard(t))
	path := filepath.Join(t.TempDir(), "game.json")
	if err := os.WriteFile(path, []byte(c.save()), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, r := range [][3]string{{"GET", "/" + filepath.ToSlash(path)}, {"GET", "/web/main.js"}, {"POST", "/api/load", path}, {"GET", "/api/save"}} {
		if status, answer := c.send(r[0], r[1], r[2]); status < 400 {
			t.Errorf("%q: status %d: %s", r, status, answer)
		}
	}
}

func TestAnalysisWaitsItsTurnOnlySoLong(t *testing.T) {
	spec, err := solver.Parse("greedy")
	if err != nil {
		t.Fatal(err)
	}
	busy := newThinker(spec)
	busy.limit = 0
	<-busy.idle
	position, _ := engine.NewPosition(engine.Beginner)
	_, err = busy.analyze(context.Background(), position, solver.AnalysisOptions{})
	if r, ok := err.(*refusal); !ok || r.status != http.StatusServiceUnavailable {
		t.Errorf("got %v, want a refusal with status 503", err)
	}
}

func TestLoopbackAddress(t *testing.T) {
	for text, want := range map[string]string{
		"127.0.0.1:0": "127.0.0.1:0", "LOCALHOST:8080": "127.0.0.1:8080", ":8080": "127.0.0.1:8080", "8080": "127.0.0.1:8080",
		"[::1]:80": "[::1]:80", "0.0.0.0:80": "", "[::]:80": "", "sapper.example:80": "", "127.0.0.1": "", ":65536": "", "": "",
	} {
		if got, err := LoopbackAddress(text); got != want || (err == nil) != (want != "") {
			t.Errorf("LoopbackAddress(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}
