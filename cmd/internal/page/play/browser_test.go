package play

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/engine"
)

// user works the page, and waits after each act until the page has its answer.
type user struct {
	client
	tab *pagetest.Tab
}

// TestBrowser shares one browser, which is slow to start, among scenes that each get a new server.
func TestBrowser(t *testing.T) {
	tab := pagetest.Open(t, "about:blank")
	for _, scene := range []struct {
		config Config
		play   func(user)
	}{
		{smallBoard(t), winAndLose},
		{smallBoard(t), hintOddsAndSolver},
		{smallBoard(t), saveLoadAndReload},
		{smallBoard(t), keyboard},
		{smallBoard(t), hastyClicks},
		{smallBoard(t), secondTab},
		{smallBoard(t), editor},
		{smallBoard(t), pasteAndDrop},
		{seeded(engine.Expert, 1), newGames},
		{seeded(engine.Expert, 1), stopTheSolver},
		{smallBoard(t), touch},
	} {
		u := user{serve(t, scene.config), tab}
		tab.Navigate(u.url)
		u.settle()
		scene.play(u)
	}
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
	if problems := u.tab.TakeProblems(); len(problems) != 1 || !strings.Contains(problems[0], "status of "+status) {
		u.t.Errorf("the browser logged %q, want one refusal with status %s", problems, status)
	}
}

func cell(x, y int) string       { return "#game-board " + pagetest.Cell(x, y) }
func editorCell(x, y int) string { return "#editor-board " + pagetest.Cell(x, y) }

func winAndLose(u user) {
	u.click(cell(0, 0))
	u.click(cell(1, 2), chromedp.ButtonRight)
	u.sees("#mines-left", "1")
	u.counts("td.mine", 0)
	u.click(cell(0, 1)) // a chord that trusts the wrong flag
	u.sees("#state", "Lost")
	u.sees("#game-advice", "A mine at 0,2")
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

	damaged := filepath.Join(u.t.TempDir(), "&lt;damaged.json")
	if err := os.WriteFile(damaged, []byte(want[:len(want)/2]), 0o600); err != nil {
		u.t.Fatal(err)
	}
	u.load(damaged)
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

// A click must not land on a board that the player has not seen.
func secondTab(u user) {
	u.do("open 0,0")
	u.click(cell(0, 2))
	u.sees("#notice", "changed elsewhere")
	u.sees("#state", "Playing")
	u.counts("td.n1", 5)
	u.wasRefused("409")
}

func editor(u user) {
	u.click("#show-editor")
	u.fill("#text", "```\n4 x 3 x 2\n1 H H H\nH H H H\nH H H H\n```")
	u.sees(editorCell(1, 0), "33")
	u.sees("#editor-advice", "24 layouts")
	u.counts("td.inland", 8)

	u.click(`#brushes [value="0"]`)
	u.click(editorCell(1, 1))
	u.sees("#editor-advice", "No layout fits")
	u.counts("td.conflict", 2)
	u.press("1f")
	u.fill("#editor-width", "5")
	const want = "5x3x2\n1HHHH\nH1FHH\nHHHHH\n"
	path := u.tab.Download("#save")
	if got, err := os.ReadFile(path); string(got) != want {
		u.t.Errorf("saved %q (error: %v), want %q", got, err, want)
	}
	u.reload()
	u.counts("#editor:not([hidden]) td.flag", 1)

	u.fill("#text", "3x3x1\n1H")
	u.sees("#editor-advice", "Cannot read the text")
	u.wasRefused("400")
	u.click("#show-game")
	u.load(path)
	u.counts("#editor:not([hidden]) td.flag", 1)
}

func pasteAndDrop(u user) {
	deliver := func(data, event string) {
		pagetest.Eval[bool](u.tab, "{ const data = new DataTransfer(); "+data+"; document.body.dispatchEvent("+event+") }")
		u.settle()
	}
	u.click("#show-editor")
	deliver(`data.setData("text", "3x1x1\nH1H")`, `new ClipboardEvent("paste", {clipboardData: data, bubbles: true})`)
	u.sees(editorCell(0, 0), "50")
	u.click("#clear")
	u.sees(editorCell(0, 0), "33")
	u.press("u")
	u.sees(editorCell(0, 0), "50")
	deliver(`data.items.add(new File(["3x3x1 0,0 000010000"], "list.txt"))`, `new DragEvent("drop", {dataTransfer: data, bubbles: true})`)
	u.counts("#game:not([hidden]) td.covered", 8)
	u.counts(`#rule [value="safe"]:checked`, 1)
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
	u.click("#resume")
	u.counts("td", 100)
}

func stopTheSolver(u user) {
	label := pagetest.Eval[string](u.tab, `{
		const button = document.querySelector("#solve");
		button.click();
		const label = button.textContent;
		button.click();
		label
	}`)
	u.settle()
	if steps := decode[gameView](u.t, u.must("GET", "/api/game", "")).Revision; label != "Stop" || steps != 1 {
		u.t.Errorf("the button read %q and the solver took %d steps, want Stop and 1", label, steps)
	}
	u.sees("#solve", "go on")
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

// TestBrowserLooks shows an expert game at each stage, in every window.
func TestBrowserLooks(t *testing.T) {
	c := serve(t, seeded(engine.Expert, 1))
	playToLateGuess(c)
	u := user{c, pagetest.Open(t, c.url)}
	u.settle()
	u.press("o")
	u.press("h")
	u.sees("#game-advice h3", "Guess")
	u.counts("td.move", 1)
	u.tab.Screenshots("play-hint")
	u.click("#show-editor")
	u.counts("#editor td.move", 1)
	u.tab.Screenshots("play-editor")
	u.click("#show-game")
	for _, mine := range c.server.current.game.Layout().Mines() {
		if c.do("open "+mine.String()).State == "lost" {
			break
		}
	}
	u.reload()
	u.counts("td.exploded", 1)
	u.tab.Screenshots("play-lost")
}

// playToLateGuess lets the solver play until, in the middle of some game, no cell is proved safe.
func playToLateGuess(c client) {
	for {
		view := c.do("solve")
		if view.State != "playing" || view.Open > 250 {
			c.do("new")
		} else if view.Open > 100 && c.analyze(view, "odds_only=true").provesNothingSafe() {
			return
		}
	}
}

func (a analysisView) provesNothingSafe() bool {
	return !slices.ContainsFunc(slices.Concat(a.Risk...), func(risk *float64) bool { return risk != nil && *risk == 0 })
}
