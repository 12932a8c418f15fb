package play

import (
	"context"
	"net/url"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/engine"
)

func winAndLose(u user) {
	u.click(cell(0, 0))
	u.click(cell(1, 2), chromedp.ButtonRight)
	u.sees("#mines-left", "1")
	u.counts("td.mine", 0)
	u.click(cell(0, 1)) // a chord that trusts the wrong flag
	u.sees("#state", "Lost")
	u.sees("#game-advice", "A mine at 0,2")
	u.sees("#game-advice", "You chorded on the 1 at 0,1, but the flag at 1,2 was wrong.")
	u.counts(cell(0, 2)+".exploded, "+cell(1, 2)+".wrong-flag, "+cell(3, 2)+".mine", 3)

	u.click("#undo")
	u.click("#undo")
	u.sees("#state", "Playing")
	u.counts("td.mine, td.flag", 0)
	u.click(cell(0, 2), chromedp.ButtonRight)
	u.click(cell(1, 1), chromedp.ButtonMiddle)
	u.sees(cell(2, 2), "1")
	for _, selector := range []string{cell(1, 2), cell(3, 3), cell(4, 3), cell(4, 2)} {
		u.click(selector)
	}
	u.sees("#state", "Won")
	u.sees("#mines-left", "0")
	u.counts("td.flag", 2)
}

func hintOddsAndSolver(u user) {
	u.click(cell(0, 0))
	u.click("#hint")
	u.sees("#game-advice h3", ": safe")
	u.counts("td.move", 1)
	u.counts("td.odds", 0)
	u.click("#odds")
	u.sees(cell(0, 2), "50")
	u.counts("td.odds-safe", 6)
	u.counts("td.inland", 0)
	u.click("td.move")
	u.sees("#state", "Playing")
	u.counts("td.move", 0)
	u.click(cell(1, 2))
	u.click("#solve")
	u.sees("#state", "Won")
	u.counts("td.odds", 0)
}

func saveLoadAndReload(u user) {
	u.click(cell(0, 0))
	u.click(cell(3, 2), chromedp.ButtonRight)
	want := u.save()
	path := u.tab.Download("#save")
	u.click(`button[value="9x9x10"]`)
	u.counts("td.covered", 81)
	u.load(path)
	u.counts(cell(3, 2)+".flag", 1)
	u.reload()
	u.counts(cell(3, 2)+".flag, td.n1", 6)

	u.load(u.writeFile("&lt;damaged.json", want[:len(want)/2]))
	u.sees("#notice", "Cannot load &lt;damaged.json")
	u.wasRefused("400")
	if got := u.save(); got != want {
		u.t.Errorf("the game is now\n%s\nwant\n%s", got, want)
	}
}

func keyboard(u user) {
	u.press(" ")
	u.press(kb.ArrowDown + kb.ArrowDown + "f" + kb.ArrowUp + kb.Enter)
	u.counts(cell(0, 2)+".flag, "+cell(1, 2)+".n1, "+cell(0, 1)+":focus", 3)
	u.press("uuuuu")
	u.counts("td.covered", 20)
	u.counts("#notice[hidden]", 1)
}

// A click counts where it ends, even between two cells.
func hastyClicks(u user) {
	left := chromedp.ButtonLeft
	fromX, fromY := u.tab.Centre(cell(0, 2))
	toX, toY := u.tab.Centre(cell(0, 1))
	u.tab.Do(
		chromedp.MouseEvent("mousePressed", fromX, fromY, left, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseReleased", toX, toY, left, chromedp.ClickCount(1)),
	)
	u.settle()
	u.counts(cell(0, 1)+".n1", 1)
	nextX, _ := u.tab.Centre(cell(1, 1))
	u.tab.Do(chromedp.MouseClickXY((toX+nextX)/2+2*(nextX-toX), toY))
	u.settle()
	u.counts("td.n1", 2)
}

func newGames(u user) {
	u.fill("#game-width", "10")
	u.fill("#game-height", "10")
	u.fill("#game-mines", "100")
	u.click("#deal")
	u.counts("#game-mines:invalid", 1)
	u.counts("td", 480)
	u.fill("#game-mines", "20")
	u.click("#deal")
	u.counts("td", 100)
	u.sees("#mines-left", "20")
	u.click(cell(0, 0))
	u.click(`button[value="30x16x99"]`)
	u.click("#resume button")
	u.counts("td", 100)
}

func touch(u user) {
	u.tab.Do(chromedp.EmulateViewport(pagetest.Narrow.Width, pagetest.Narrow.Height, chromedp.EmulateTouch))
	u.tab.Do(chromedp.TapXY(u.tab.Centre(cell(0, 0))))
	u.tab.Wait(`document.querySelector("td.n1")`)

	finger := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		u.tab.Do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
			params := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...)}
			_, err := cdp.Call(ctx, target, input.DispatchTouchEvent, params)
			return err
		}))
	}
	x, y := u.tab.Centre(cell(0, 2))
	finger("touchStart", &input.TouchPoint{X: x, Y: y})
	u.tab.Wait(`document.querySelector("td.flag")`)
	finger("touchEnd")

	u.click("#flag-mode")
	u.tab.Do(chromedp.TapXY(u.tab.Centre(cell(3, 2))))
	u.tab.Wait(`document.querySelectorAll("td.flag").length === 2`)
	u.sees("#state", "Playing")
}

// runSolverOnce starts the solver, and stops it as soon as it has changed the game.
func (u user) runSolverOnce() {
	u.t.Helper()
	pagetest.Eval[bool](u.tab, `new Promise((done) => {
		const button = document.querySelector("#solve");
		const watcher = new MutationObserver(() => (watcher.disconnect(), button.click(), done(true)));
		button.click();
		watcher.observe(document.querySelector("#game-advice"), {childList: true});
	})`)
	u.settle()
}

func undoOneRunOfTheSolver(u user) {
	u.runSolverOnce()
	afterFirst := u.save()
	u.runSolverOnce()
	if u.save() == afterFirst {
		u.t.Fatal("the second run changed nothing")
	}
	u.click("#undo")
	if got := u.save(); got != afterFirst {
		u.t.Errorf("undo gives\n%s\nwant the game after the first run:\n%s", got, afterFirst)
	}
}

func dealTwiceAndGoBack(u user) {
	u.click(cell(0, 0))
	want := u.save()
	u.click(`button[value="30x16x99"]`)
	u.click(cell(0, 0))
	u.click("#deal")
	u.reload()
	u.counts("#resume button", 2)
	u.counts("#set-aside-full[hidden]", 1)
	u.sees("#resume :last-child", "5x4x2, 55% cleared")
	u.click("#resume :last-child")
	if got := u.save(); got != want {
		u.t.Errorf("the game is now\n%s\nwant\n%s", got, want)
	}
	for range 7 {
		u.send("POST", "/api/game", `{"action": "new", "board": "30x16x99"}`)
		u.send("POST", "/api/game", `{"action": "open", "cell": [0, 0]}`)
	}
	u.reload()
	u.counts("#set-aside-full:not([hidden])", 1)
}

func keyboardStaysOnTheBoard(u user) {
	u.press(" ")
	u.press("h")
	u.counts("td.move:focus", 1)
	u.click("#game-mines")
	u.press(kb.Enter)
	u.counts("td.covered", 20)
	u.counts("#game-board td:focus", 1)
	u.press("h")
	u.counts("td.move:focus", 1)
	u.click(`button[value="9x9x10"]`)
	u.counts("#game-board td:focus", 1)
}

func loadALostGame(u user) {
	u.click(cell(0, 0))
	u.click(cell(1, 2), chromedp.ButtonRight)
	u.click(cell(0, 1))
	path := u.tab.Download("#save")
	u.click("#deal")
	u.load(path)
	u.sees("#game-advice", "Your move was 50.0% safe")
	u.sees("#game-advice", "the flag at 1,2 was wrong")
	u.sees("#game-advice", "This is a 50/50")
	u.counts(cell(1, 2)+".wrong-flag", 1)
}

// Stop must take effect in the click itself, and no step may come after the page has settled.
func stopOnALargeBoard(u user) {
	u.press("o")
	u.tab.Click("#solve")
	u.tab.Wait(`document.querySelectorAll("td.n1").length > 20`)
	label := pagetest.Eval[string](u.tab, `{
		const button = document.querySelector("#solve");
		const before = button.textContent;
		button.click();
		before + " / " + button.textContent
	}`)
	if label != "Stop / Solver" {
		u.t.Errorf("before and after the click, the button read %q", label)
	}
	u.settle()
	u.sees("#state", "Playing")
	open := u.tab.Count("#game-board td:not(.covered, .flag)")
	u.send("POST", "/api/game", `{"action": "chord", "cell": [99, 99]}`) // this would wait for any step still under way
	u.reload()
	u.counts("#game-board td:not(.covered, .flag)", open)
}

func noGuessBoard(u user) {
	u.click("#no-guess")
	u.choose("#level", "two-numbers")
	u.click(`button[value="30x16x99"]`)
	u.sees("#game-advice", "It is uniform")
	u.click(cell(20, 3))
	u.counts(cell(20, 3)+".n0", 1)
	u.press("o")
	u.sees("#game-advice", "assume an even deal")
	u.press("o")
	var game engine.Game
	if err := game.Restore([]byte(u.save())); err != nil {
		u.t.Fatal(err)
	}
	mine := game.Layout().Mines()[0]
	u.click(cell(mine.X, mine.Y))
	u.sees("#game-advice", "No guess was needed")
	u.sees("#game-advice", "assume an even deal")
	u.reload()
	u.sees("#no-guess-kind", "uniform")
	u.counts("#no-guess:checked", 1)
	u.holds("#level", "two-numbers")
	u.fill("#game-mines", "170")
	u.click("#deal")
	u.sees("#no-guess-kind", "repaired")
}

func reasonsStayInView(u user) {
	for _, window := range []pagetest.Window{pagetest.Medium, pagetest.Narrow} {
		u.tab.Resize(window)
		u.click("#show-game")
		u.click("#hint")
		u.tab.MustShow("#game-advice h3", "#game-advice h3 + p", "#game-board td.move")
		u.click("#show-editor")
		u.click(editorCell(5, 5))
		u.tab.MustShow("#editor-advice h3", "#editor-advice h3 + p")
		u.click("#show-game")
		u.click(cell(0, 0))
	}
}

// The first click searches for a board that is too rare to be found, so the step would run for many seconds.
func stopInTheMiddleOfAStep(u user) {
	pagetest.Eval[bool](u.tab, `{
		const {postMessage, terminate} = Worker.prototype;
		Worker.prototype.postMessage = function (job) { window.began = true; postMessage.call(this, job) };
		Worker.prototype.terminate = function () { window.ended = true; terminate.call(this) };
		true
	}`)
	for _, start := range []string{"#solve", cell(3, 3)} {
		pagetest.Eval[bool](u.tab, "window.began = window.ended = false")
		u.tab.Click(start)
		if u.onSite {
			u.tab.Wait("window.began")
		}
		u.sees("#solve", "Stop")
		u.click("#solve")
		if u.onSite && !pagetest.Eval[bool](u.tab, "window.ended") {
			u.t.Errorf("after a click on %s, Stop left the worker running", start)
		}
		u.counts("#notice[hidden], td.covered", 481)
	}
	u.click(cell(0, 0), chromedp.ButtonRight)
	u.counts("td.flag", 1)
}

func slowDealOffersTheQuickerKind(u user) {
	u.tab.Click(cell(3, 3))
	u.tab.Wait(`document.querySelector("#game-advice progress")`)
	u.sees("#game-advice", "s so far")
	u.click("#game-advice button")
	u.sees("#no-guess-kind", "repaired")
	u.counts(cell(3, 3)+".n0, #notice[hidden]", 2)
}

func clockAndFigures(u user) {
	u.sees("#clock", "0:00")
	u.click(cell(0, 0))
	u.tab.Wait(`document.querySelector("#clock").textContent !== "0:00"`)
	u.click(cell(0, 0)) // a wasted click
	u.click(cell(3, 2))
	u.reload()
	u.sees("#clicks", "3")
	if u.tab.Text("#clock") == "0:00" {
		u.t.Error("the game's time was not kept")
	}
	for _, figure := range []string{"3BV/s", "3 (2 left, 0 right, 1 chord)", "IOE", "ZiNi"} {
		u.sees("table.figures", figure)
	}
	u.tab.Screenshots(u.place() + "-figures")
}

// The mine at 0,0 is proved, and one flag on it allows a chord that opens five cells.
const chordAhead = "5x4x4\nm1hhm\n11hhh\nhhhhh\nmhhhm\n"

func cheapestClicks(u user) {
	u.press("c")
	u.sees("#game-advice h3", "Flag 0,0")
	u.press("fc")
	u.sees("#game-advice h3", "Chord on 1,1")
	u.press(" ")
	u.counts("td.flag", 1)
	u.counts(cell(2, 2)+".covered", 0)
}

func practiseFromALink(u user) {
	u.click(cell(0, 0))
	u.visit(u.url + "#play=" + url.PathEscape(chordAhead))
	u.counts("#game:not([hidden]) td.n1", 3)
	u.sees("#clicks", "0")
	u.sees("#resume", "5x4x2")
	u.click(cell(2, 0))
	u.reload() // which must not start it again
	u.sees("#clicks", "1")
	u.paste(chordAhead)
	u.sees("#clicks", "0")
}
