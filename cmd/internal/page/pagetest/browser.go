// Package pagetest drives pages in headless Chromium or Firefox for tests.
//
// A test that opens a page fails if the page logs an error or throws. In Chromium it also fails if the page asks for
// anything outside its own file or server. Without the browser the test is skipped. SAPPER_BROWSER names Chromium and
// SAPPER_FIREFOX names Firefox, and each makes that browser's absence a failure. SAPPER_SCREENSHOTS names a folder
// for [Tab.Screenshots] to fill.
package pagetest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience bounds each step. It is generous because only a failing test waits it out.
const patience = 90 * time.Second

// Tab is a page open in a browser of its own. Its methods end the test when they fail.
type Tab struct {
	t       testing.TB
	ctx     context.Context // drives Chromium
	firefox *firefox        // nil in Chromium

	mu       sync.Mutex
	home     *url.URL
	problems []string
}

// Open starts Chromium, which the test's end stops, and loads a URL in a wide, light window.
func Open(t testing.TB, address string) *Tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], // these turn background networking off
		chromedp.ExecPath(findBrowser(t, "SAPPER_BROWSER", "chromium", "chromium-browser", "google-chrome", "chrome")),
		chromedp.StartTimeout(patience),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium has no sandbox for root
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopAllocator)
	return openTab(t, allocator, address)
}

// OpenBeside opens another tab of the same browser, which the test's end closes.
func (tab *Tab) OpenBeside(address string) *Tab {
	tab.t.Helper()
	return openTab(tab.t, tab.ctx, address)
}

func openTab(t testing.TB, browser context.Context, address string) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	tab := &Tab{t: t, ctx: ctx}
	t.Cleanup(func() {
		closeTab()
		tab.reportProblems()
	})
	if err := chromedp.Listen(ctx, tab.notice); err != nil {
		t.Fatalf("starting the browser: %v", err)
	}
	tab.Resize(Wide)
	tab.SetDark(false)
	tab.Navigate(address)
	return tab
}

// InEachBrowser runs a subtest in a blank tab of Chromium, and then of Firefox.
func InEachBrowser(t *testing.T, test func(*testing.T, *Tab)) {
	t.Run("Chromium", func(t *testing.T) { test(t, Open(t, "about:blank")) })
	t.Run("Firefox", func(t *testing.T) { test(t, OpenFirefox(t, "about:blank")) })
}

// Run runs a subtest in the same browser, which is slow to start. The window begins wide and light.
func (tab *Tab) Run(name string, scene func(t *testing.T)) {
	parent := tab.t.(*testing.T)
	defer func() { tab.t = parent }()
	parent.Run(name, func(t *testing.T) {
		tab.t = t
		tab.Resize(Wide)
		tab.SetDark(false)
		defer tab.reportProblems()
		scene(t)
		tab.Do(chromedp.Navigate("about:blank")) // the page must be gone before its server is
	})
}

func (tab *Tab) reportProblems() {
	for _, problem := range tab.TakeProblems() {
		tab.t.Error(problem)
	}
}

// OpenHTML is Open for a page saved as a file.
func OpenHTML(t testing.TB, page []byte) *Tab {
	t.Helper()
	return Open(t, FileURL(t, page))
}

// FileURL saves a page in a temporary file and returns its URL.
func FileURL(t testing.TB, page []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "page.html")
	if err := os.WriteFile(path, page, 0o600); err != nil {
		t.Fatal(err)
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// findBrowser returns the program that an environment variable names, or else the first of the usual ones.
func findBrowser(t testing.TB, variable string, usual ...string) string {
	t.Helper()
	if name := os.Getenv(variable); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			t.Fatalf("%s: %v", variable, err)
		}
		return path
	}
	if testing.Short() {
		t.Skip("skipping a browser test: -short is set")
	}
	for _, name := range usual {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Skipf("skipping a browser test: no %s on PATH (install it, or set %s)", usual[0], variable)
	return ""
}

// notice records the browser's events that should fail a test.
func (tab *Tab) notice(event any) {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	report := func(format string, args ...any) { tab.problems = append(tab.problems, fmt.Sprintf(format, args...)) }
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		report("uncaught exception: %v", &chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails})
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" || e.Type == "assert" {
			var words []string
			for _, arg := range e.Args {
				words = append(words, string(arg.Value)+arg.Description)
			}
			report("console error: %s", strings.Join(words, " "))
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			report("console error: %s %s", e.Entry.Text, e.Entry.URL)
		}
	case *network.EventRequestWillBeSent:
		if !isInside(tab.home, e.Request.URL) {
			report("outside request: %s", e.Request.URL)
		}
	}
}

// isInside reports whether a request stays with the page at home: its own file, its server, or inline data.
func isInside(home *url.URL, request string) bool {
	if strings.HasPrefix(request, "data:") || strings.HasPrefix(request, "blob:") || request == "about:blank" {
		return true
	}
	to, err := url.Parse(request)
	return err == nil && home != nil && to.Scheme == home.Scheme && to.Host == home.Host &&
		(to.Scheme != "file" || to.Path == home.Path)
}

// TakeProblems returns the errors and outside requests seen so far, which then no longer fail the test.
func (tab *Tab) TakeProblems() []string {
	tab.mu.Lock()
	defer tab.mu.Unlock()
	problems := tab.problems
	tab.problems = nil
	return problems
}
