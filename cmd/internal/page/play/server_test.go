package play

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/page/play/session"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
)

// client is a test's handle on a server of its own.
type client struct {
	t   *testing.T
	url string
}

func serve(t *testing.T, config session.Config) client {
	t.Helper()
	server, err := New(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	running := httptest.NewServer(server)
	t.Cleanup(running.Close)
	return client{t, running.URL}
}

// seeded plays with the solver of the static site, so that a scene goes alike there and on a server.
func seeded(size engine.Size, seed uint64) session.Config {
	best, _ := solver.Parse("best")
	return session.Config{Size: size, Seed: &seed, Solver: best}
}

// smallBoard shows the rows on the right after a click at 0,0. That leaves one 50/50, which only a guess such as 1,2 settles.
//
//	. . . . .    0 0 0 0 0
//	. . . . .    1 1 1 1 1
//	* . . * .    H H H H H
//	. . . . .    H H H H H
func smallBoard(t *testing.T) session.Config {
	return fromFile(t, "5x4x2\nhhhhh\nhhhhh\nmhhmh\nhhhhh\n")
}

func fromFile(t *testing.T, text string) session.Config {
	t.Helper()
	document, err := notation.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	config := seeded(engine.Expert, 1)
	config.Document = document
	return config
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

func TestRefusalsKeepTheirStatus(t *testing.T) {
	c := serve(t, smallBoard(t))
	for body, want := range map[string]int{
		`{"action": "dig"}`:                    http.StatusBadRequest,
		`{"action": "undo", "revision": 7}`:    http.StatusConflict,
		strings.Repeat("H", session.MaxBody+1): http.StatusRequestEntityTooLarge,
	} {
		status, answer := c.send("POST", "/api/game", body)
		if status != want || !strings.HasPrefix(answer, `{"error":`) {
			t.Errorf("%.40q: status %d and %s, want %d and an error", body, status, answer, want)
		}
	}
}

func TestPageDoesNotDependOnTheSeed(t *testing.T) {
	if serve(t, seeded(engine.Beginner, 1)).must("GET", "/", "") != serve(t, seeded(engine.Beginner, 2)).must("GET", "/", "") {
		t.Error("the page gives away a difference between two seeds")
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
