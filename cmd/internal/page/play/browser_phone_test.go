package play

import (
	"fmt"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
)

// tooSmall lists the text under 12 pixels, and the buttons and fields under 44 a side.
const tooSmall = `[...document.querySelectorAll("main *")].filter((part) => {
	const {width, height} = part.getBoundingClientRect();
	if (!width) return false;
	if (part.matches("button, select, input[type=number], label.check") && Math.min(width, height) < 44) return true;
	const hasText = [...part.childNodes].some((node) => node instanceof Text && node.data.trim());
	return hasText && parseFloat(getComputedStyle(part).fontSize) < 12;
}).map((part) => part.outerHTML.slice(0, 60))`

// The game is an expert one, and the phone is held upright and then on its side.
func onAPhone(u user) {
	check := func(name, farCorner string, controls ...string) {
		u.t.Helper()
		u.tab.Centre(farCorner)
		u.tab.MustShow(append(controls, farCorner)...)
		if small := pagetest.Eval[[]string](u.tab, tooSmall); len(small) > 0 {
			u.t.Errorf("%s: these are too small: %q", name, small)
		}
		u.tab.Glimpse(name)
	}
	u.click("#odds")
	for _, size := range [][2]int64{{360, 640}, {780, 340}} {
		u.tab.Do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateTouch))
		u.click("#show-game")
		u.click("#hint")
		check(fmt.Sprint("phone-game-", size[0]), cell(29, 15), "#flag-mode", "#undo", "#hint", "#cheapest", "#solve", "#mines-left")
		u.click("#show-editor")
		check(fmt.Sprint("phone-editor-", size[0]), editorCell(29, 15), `#brushes [value="1"]`, "#editor-undo")
	}
}

func focusSurvivesARedraw(u user) {
	focus := func(selector string) {
		pagetest.Eval[bool](u.tab, fmt.Sprintf(`document.querySelector(%q).focus(), true`, selector))
	}
	u.click(cell(0, 0))
	u.click("#deal")
	u.click(cell(0, 0), chromedp.ButtonRight)
	focus("#undo")
	u.press(kb.Enter) // which leaves nothing to undo, so the button is disabled
	u.counts("#game-board td:focus", 1)

	focus("#resume button")
	u.send("POST", "/api/game", `{"action": "flag", "cell": [1, 1]}`)
	pagetest.Eval[bool](u.tab, `document.dispatchEvent(new Event("visibilitychange"))`)
	u.settle()
	u.counts("td.flag, #resume button:focus", 2)
}
