package play

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/cmd/internal/page/play/session"
)

// user works the page, and waits after each act until the page has its answer.
type user struct {
	t      *testing.T
	tab    *pagetest.Tab
	url    string
	onSite bool

	// send makes a request behind the page's back, as a second tab would, and returns the reply.
	send func(method, path, body string) string
}

// visitServer opens the page of a new server.
func visitServer(t *testing.T, tab *pagetest.Tab, config session.Config) user {
	c := serve(t, config)
	u := user{t: t, tab: tab, url: c.url + "/", send: c.must}
	u.visit(u.url)
	return u
}

// visitSite opens the static site in a folder, as if an earlier visit had left the session that config describes.
// The site gets a host of its own, and so empty storage, and is not at that host's root.
func visitSite(t *testing.T, tab *pagetest.Tab, folder string, config session.Config) user {
	host := hostSite(t, folder)
	store := func(s *session.Session, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		snapshot, err := s.Snapshot()
		if err != nil {
			t.Fatal(err)
		}
		pagetest.Eval[string](tab, fmt.Sprintf(`localStorage["sapper-games"] = %q`, snapshot))
	}
	send := func(method, path, body string) string {
		t.Helper()
		s, err := session.Restore([]byte(pagetest.Eval[string](tab, `localStorage["sapper-games"]`)), config.Solver)
		if err != nil {
			t.Fatal(err)
		}
		reply := s.Answer(context.Background(), session.Request{Route: method + " " + path, Body: []byte(body)})
		store(s, nil)
		return string(reply.Body)
	}
	tab.Navigate(host + "/blank")
	store(session.New(t.Context(), config))
	u := user{t: t, tab: tab, url: host + "/sapper/", onSite: true, send: send}
	u.visit(u.url)
	return u
}

// hostSite serves a folder at /sapper/, and an empty page at /blank. It returns the host's URL.
func hostSite(t *testing.T, folder string) string {
	routes := http.NewServeMux()
	routes.Handle("/sapper/", http.StripPrefix("/sapper", http.FileServerFS(os.DirFS(folder))))
	routes.HandleFunc("/blank", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,">`)
	})
	host := httptest.NewServer(routes)
	t.Cleanup(host.Close)
	return host.URL
}

// place names where the page runs.
func (u user) place() string {
	if u.onSite {
		return "site"
	}
	return "play"
}

func (u user) visit(address string) {
	u.t.Helper()
	u.tab.Navigate(address)
	u.settle()
}

func (u user) settle() {
	u.t.Helper()
	u.tab.Wait(`document.body.ariaBusy === "false"`)
}

func (u user) click(selector string, options ...chromedp.MouseOption) {
	u.t.Helper()
	u.tab.Click(selector, options...)
	u.settle()
}

func (u user) press(keys string) {
	u.t.Helper()
	u.tab.Press(keys)
	u.settle()
}

// fill replaces a field's text as a paste would, and leaves the field.
func (u user) fill(selector, text string) {
	u.t.Helper()
	pagetest.Eval[bool](u.tab, fmt.Sprintf(`{
		const field = document.querySelector(%q);
		field.focus(), field.select(), document.execCommand("insertText", false, %q), field.blur(), true
	}`, selector, text))
	u.settle()
}

func (u user) load(path string) {
	u.t.Helper()
	u.tab.Upload("#file", path)
	u.tab.Wait(`document.querySelector("#file").value === ""`)
	u.settle()
}

func (u user) reload() {
	u.t.Helper()
	u.tab.Reload()
	u.settle()
}

func (u user) sees(selector, want string) {
	u.t.Helper()
	if got := u.tab.Text(selector); !strings.Contains(got, want) {
		u.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func (u user) counts(selector string, want int) {
	u.t.Helper()
	if got := u.tab.Count(selector); got != want {
		u.t.Errorf("%d elements match %s, want %d", got, selector, want)
	}
}

// wasRefused checks for the one line that a browser logs when the server refuses a request.
func (u user) wasRefused(status string) {
	u.t.Helper()
	if u.onSite {
		return // nothing went over the network
	}
	problems := u.tab.TakeProblems()
	if len(problems) != 1 || !strings.Contains(problems[0], "status of "+status) {
		u.t.Errorf("the browser logged %q, want one refusal with status %s", problems, status)
	}
}

func cell(x, y int) string       { return "#game-board " + pagetest.Cell(x, y) }
func editorCell(x, y int) string { return "#editor-board " + pagetest.Cell(x, y) }

// paste pastes text into whatever has the keyboard.
func (u user) paste(text string) {
	u.t.Helper()
	u.pasteData(fmt.Sprintf(`data.setData("text", %q)`, text))
}

// pasteData pastes what a script puts in the DataTransfer named data. Unless the page takes the paste over, any text
// goes in at the caret.
func (u user) pasteData(script string) {
	u.t.Helper()
	pagetest.Eval[bool](u.tab, `{
		const data = new DataTransfer();
		`+script+`;
		const event = new ClipboardEvent("paste", {clipboardData: data, bubbles: true, cancelable: true});
		document.activeElement.dispatchEvent(event) && document.execCommand("insertText", false, data.getData("text"))
	}`)
	u.settle()
}

func (u user) holds(field, want string) {
	u.t.Helper()
	got := pagetest.Eval[string](u.tab, fmt.Sprintf("document.querySelector(%q).value", field))
	if got != want {
		u.t.Errorf("%s holds %q, want %q", field, got, want)
	}
}

func (u user) save() string {
	u.t.Helper()
	return u.send("POST", "/api/save", "")
}

// writeFile returns the path of a new file.
func (u user) writeFile(name, content string) string {
	u.t.Helper()
	path := filepath.Join(u.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		u.t.Fatal(err)
	}
	return path
}
