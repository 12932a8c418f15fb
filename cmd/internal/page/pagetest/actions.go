package pagetest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Do runs chromedp steps, for whatever the other methods lack.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	run(tab, "driving the page", chromedp.Steps(steps...))
}

func run[T any](tab *Tab, what string, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatalf("%s: %v", what, err)
	}
	return result
}

// Eval returns the value of a JavaScript expression.
func Eval[T any](tab *Tab, expression string) (value T) {
	tab.t.Helper()
	if tab.firefox != nil {
		tab.firefox.evaluate(expression, &value)
		return value
	}
	return run(tab, expression, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Navigate loads a URL afresh, even if only its fragment differs from the current one.
func (tab *Tab) Navigate(address string) {
	tab.t.Helper()
	home, err := url.Parse(address)
	if err != nil {
		tab.t.Fatal(err)
	}
	tab.mu.Lock()
	first := tab.home == nil
	tab.home = home
	tab.mu.Unlock()
	if tab.firefox != nil {
		tab.firefox.navigate("about:blank")
		tab.firefox.navigate(address)
		return
	}
	if !first {
		tab.Do(chromedp.Navigate("about:blank"))
	}
	run(tab, "loading "+address, chromedp.Navigate(address))
}

// ToFront shows the tab, and so hides the others.
func (tab *Tab) ToFront() {
	tab.t.Helper()
	if _, err := chromedp.Call(tab.ctx, page.BringToFront, cdp.Empty{}); err != nil {
		tab.t.Fatalf("showing the tab: %v", err)
	}
}

// Reload loads the page again.
func (tab *Tab) Reload() {
	tab.t.Helper()
	run(tab, "reloading", chromedp.Reload())
}

// Wait waits until a JavaScript expression is truthy.
func (tab *Tab) Wait(expression string) {
	tab.t.Helper()
	for deadline := time.Now().Add(patience); !Eval[bool](tab, "Boolean("+expression+")"); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			tab.t.Fatalf("waited %v in vain for %s", patience, expression)
		}
	}
}

// Text returns the text of the first element that matches a CSS selector.
func (tab *Tab) Text(selector string) string {
	tab.t.Helper()
	return Eval[string](tab, fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

// Count returns how many elements match a CSS selector.
func (tab *Tab) Count(selector string) int {
	tab.t.Helper()
	return Eval[int](tab, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// Cell returns the CSS selector of a board's cell.
func Cell(x, y int) string { return fmt.Sprintf(`td[data-cell="%d,%d"]`, x, y) }

// Centre scrolls the first match of a CSS selector into view, and returns its middle in the window.
func (tab *Tab) Centre(selector string) (x, y float64) {
	tab.t.Helper()
	point := Eval[[2]float64](tab, fmt.Sprintf(`{
		const target = document.querySelector(%q);
		target.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = target.getBoundingClientRect();
		if (!box.width) throw new Error("the element is not visible");
		[box.x + box.width / 2, box.y + box.height / 2]
	}`, selector))
	return point[0], point[1]
}

// Click clicks the first match of a CSS selector with the mouse. An option may be chromedp.ButtonRight.
func (tab *Tab) Click(selector string, options ...chromedp.MouseOption) {
	tab.t.Helper()
	x, y := tab.Centre(selector)
	if tab.firefox != nil {
		tab.firefox.click(x, y)
		return
	}
	run(tab, "clicking "+selector, chromedp.MouseClickXY(x, y, options...))
}

// Press types keys. Package chromedp/kb names those such as kb.ArrowRight.
func (tab *Tab) Press(keys string) {
	tab.t.Helper()
	if tab.firefox != nil {
		tab.firefox.press(keys)
		return
	}
	run(tab, "pressing keys", chromedp.KeyEvent(keys))
}

// Upload chooses a file in a file input.
func (tab *Tab) Upload(selector, path string) {
	tab.t.Helper()
	run(tab, "uploading "+path, chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path}))
}

// AllowClipboard lets the page write to the clipboard, and the test read it with navigator.clipboard.readText().
func (tab *Tab) AllowClipboard() {
	tab.t.Helper()
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		_, err := chromedp.CallBrowser(tab.ctx, browser.SetPermission, browser.SetPermissionParams{
			Permission: &browser.PermissionDescriptor{Name: name}, Setting: browser.PermissionSettingGranted,
		})
		if err != nil {
			tab.t.Fatalf("allowing %s: %v", name, err)
		}
	}
}

// Download clicks an element and returns the path of the file that the browser then saves.
func (tab *Tab) Download(selector string) string {
	tab.t.Helper()
	folder := tab.t.TempDir()
	_, err := chromedp.CallBrowser(tab.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder, EventsEnabled: new(true),
	})
	if err != nil {
		tab.t.Fatalf("allowing downloads: %v", err)
	}
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	progress := chromedp.BrowserEvents(ctx, browser.DownloadProgress)
	tab.Click(selector)
	for event, err := range progress {
		if err != nil || event.State != browser.DownloadProgressStateInProgress {
			break
		}
	}
	files, err := os.ReadDir(folder)
	if err != nil || len(files) != 1 {
		tab.t.Fatalf("clicking %s saved %v (error: %v), want one file", selector, files, err)
	}
	return filepath.Join(folder, files[0].Name())
}
