package pagetest

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// Window is a size of browser window, in CSS pixels.
type Window struct {
	Name          string
	Width, Height int64
	Scale         float64
}

// The windows that every page must suit.
var (
	Wide   = Window{"wide", 1360, 800, 1}
	Medium = Window{"medium", 1024, 768, 1}
	Narrow = Window{"narrow", 390, 800, 2}
)

// Resize changes the window.
func (tab *Tab) Resize(window Window) {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(window.Width, window.Height, chromedp.EmulateScale(window.Scale)))
}

// SetDark chooses the dark or the light colour scheme.
func (tab *Tab) SetDark(dark bool) {
	tab.t.Helper()
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: schemeName(dark)}
	params := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}}
	if _, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, params); err != nil {
		tab.t.Fatalf("choosing the colour scheme: %v", err)
	}
}

func schemeName(dark bool) string {
	if dark {
		return "dark"
	}
	return "light"
}

// MustShow fails the test unless the first match of each CSS selector can be seen without scrolling: its top and
// its middle are in the window, and nothing covers them.
func (tab *Tab) MustShow(selectors ...string) {
	tab.t.Helper()
	for _, selector := range selectors {
		shown := Eval[bool](tab, fmt.Sprintf(`{
			const target = document.querySelector(%q);
			const {x, y, width, height} = target.getBoundingClientRect();
			[y + 2, y + height / 2].every((level) => target.contains(document.elementFromPoint(x + width / 2, level)))
		}`, selector))
		if !shown {
			tab.t.Errorf("%s is out of view in a window %d pixels wide", selector, Eval[int](tab, "innerWidth"))
		}
	}
}

// Screenshots fails the test if the page is wider than a window, or if a board must be scrolled sideways in any but
// the narrow one. When SAPPER_SCREENSHOTS names a folder, it also saves NAME-{narrow,medium,wide}-{dark,light}.png
// there. It leaves the window wide and light.
func (tab *Tab) Screenshots(name string) {
	tab.t.Helper()
	folder := os.Getenv("SAPPER_SCREENSHOTS")
	for _, window := range []Window{Narrow, Medium, Wide} {
		tab.Resize(window)
		if width := Eval[int64](tab, "document.documentElement.scrollWidth"); width > window.Width {
			tab.t.Errorf("%s is %d pixels wide in a window of %d", name, width, window.Width)
		}
		const cutOff = `[...document.querySelectorAll(".board-frame")].some(frame => frame.scrollWidth > frame.clientWidth)`
		if window != Narrow && Eval[bool](tab, cutOff) {
			tab.t.Errorf("%s cuts off its board in a window of %d", name, window.Width)
		}
		if folder == "" {
			continue
		}
		for _, dark := range []bool{true, false} {
			tab.SetDark(dark)
			tab.saveScreenshot(filepath.Join(folder, name+"-"+window.Name+"-"+schemeName(dark)+".png"), chromedp.FullScreenshot(100))
		}
	}
}

// Glimpse saves what the window shows now as NAME.png, if SAPPER_SCREENSHOTS names a folder.
func (tab *Tab) Glimpse(name string) {
	tab.t.Helper()
	if folder := os.Getenv("SAPPER_SCREENSHOTS"); folder != "" {
		tab.saveScreenshot(filepath.Join(folder, name+".png"), chromedp.CaptureScreenshot())
	}
}

func (tab *Tab) saveScreenshot(path string, capture chromedp.Action[[]byte]) {
	tab.t.Helper()
	image := run(tab, "taking a screenshot", capture)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		tab.t.Fatal(err)
	}
	if err := os.WriteFile(path, image, 0o666); err != nil {
		tab.t.Fatal(err)
	}
}
