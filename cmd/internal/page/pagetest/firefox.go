package pagetest

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

// firefoxSettings keep Firefox from calling out: it uses no proxy and looks up no name.
const firefoxSettings = `
user_pref("network.proxy.type", 0);
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

// firefox is one tab of Firefox, driven by WebDriver BiDi: https://www.w3.org/TR/webdriver-bidi/.
type firefox struct {
	tab    *Tab
	socket *websocket.Conn
	name   string // of the tab, which the protocol calls a browsing context
	sent   int    // how many commands
}

type object = map[string]any

// OpenFirefox is [Open] for Firefox. Its tab can load pages, run scripts, left-click and type printable keys. The
// other methods need Chromium.
func OpenFirefox(t testing.TB, address string) *Tab {
	t.Helper()
	endpoint := startFirefox(t, findBrowser(t, "SAPPER_FIREFOX", "firefox-esr", "firefox"))
	socket, _, err := websocket.Dial(t.Context(), endpoint+"/session", nil)
	if err != nil {
		t.Fatalf("connecting to Firefox: %v", err)
	}
	socket.SetReadLimit(-1)
	tab := &Tab{t: t}
	f := &firefox{tab: tab, socket: socket}
	tab.firefox = f
	t.Cleanup(func() {
		defer socket.CloseNow()
		f.call("browser.close", object{}, nil)
		tab.reportProblems()
	})
	f.call("session.new", object{"capabilities": object{}}, nil)
	f.call("session.subscribe", object{"events": []string{"log.entryAdded"}}, nil)
	var created struct{ Context string }
	f.call("browsingContext.create", object{"type": "tab"}, &created)
	f.name = created.Context
	f.call("browsingContext.setViewport", object{"context": f.name, "viewport": object{"width": Wide.Width, "height": Wide.Height}}, nil)
	tab.Navigate(address)
	return tab
}

// startFirefox starts Firefox with a fresh profile, and returns the address on which it takes commands.
func startFirefox(t testing.TB, program string) string {
	t.Helper()
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	cmd.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	stderr, err := cmd.StderrPipe()
	if err = errors.Join(err, cmd.Start()); err != nil {
		t.Fatalf("starting Firefox: %v", err)
	}
	killer := time.AfterFunc(patience, func() { cmd.Process.Kill() })
	defer killer.Stop()
	t.Cleanup(func() {
		killer.Reset(patience)
		cmd.Wait()
		killer.Stop()
	})
	var said strings.Builder
	for lines := bufio.NewScanner(stderr); lines.Scan(); fmt.Fprintln(&said, lines.Text()) {
		if endpoint, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); found {
			go io.Copy(io.Discard, stderr)
			return endpoint
		}
	}
	t.Fatalf("Firefox did not start:\n%s", &said)
	return ""
}

// call sends a command, and decodes its answer into result unless that is nil. On the way it notes the page's errors.
func (f *firefox) call(method string, params object, result any) {
	f.tab.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	f.sent++
	var reply struct {
		ID      int
		Message string // of an error
		Result  json.RawMessage
		Params  struct{ Level, Text string } // of an entry in the page's log
	}
	err := wsjson.Write(ctx, f.socket, object{"id": f.sent, "method": method, "params": params})
	for err == nil && reply.ID != f.sent {
		reply.Params.Level = ""
		err = wsjson.Read(ctx, f.socket, &reply)
		if reply.Params.Level == "error" {
			f.tab.problems = append(f.tab.problems, "console error: "+reply.Params.Text)
		}
	}
	if err == nil && result != nil {
		err = json.Unmarshal(reply.Result, result)
	}
	if err != nil || reply.Message != "" {
		f.tab.t.Fatalf("%s: %s (error: %v)", method, reply.Message, err)
	}
}

// evaluate decodes the value of a JavaScript expression into value.
func (f *firefox) evaluate(expression string, value any) {
	f.tab.t.Helper()
	var outcome struct {
		Result           struct{ Value any }
		ExceptionDetails struct{ Text string }
	}
	target := object{"context": f.name}
	f.call("script.evaluate", object{"expression": expression, "target": target, "awaitPromise": true}, &outcome)
	text, _ := json.Marshal(plain(outcome.Result.Value))
	if err := json.Unmarshal(text, value); err != nil || outcome.ExceptionDetails.Text != "" {
		f.tab.t.Fatalf("%s: %s (error: %v)", expression, outcome.ExceptionDetails.Text, err)
	}
}

// plain unwraps the items of an array, each of which the protocol gives with its type.
func plain(value any) any {
	items, _ := value.([]any)
	for i, item := range items {
		items[i] = plain(item.(object)["value"])
	}
	return value
}

func (f *firefox) navigate(address string) {
	f.tab.t.Helper()
	f.call("browsingContext.navigate", object{"context": f.name, "url": address, "wait": "complete"}, nil)
}

func (f *firefox) click(x, y float64) {
	f.tab.t.Helper()
	f.perform("pointer", []object{
		{"type": "pointerMove", "x": int(x), "y": int(y)}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	})
}

func (f *firefox) press(keys string) {
	f.tab.t.Helper()
	for _, key := range keys {
		f.perform("key", []object{{"type": "keyDown", "value": string(key)}, {"type": "keyUp", "value": string(key)}})
	}
}

func (f *firefox) perform(device string, actions []object) {
	f.tab.t.Helper()
	f.call("input.performActions", object{"context": f.name, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}
