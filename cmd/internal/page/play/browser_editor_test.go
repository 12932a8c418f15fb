package play

import (
	"os"
	"strings"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/engine/notation"
)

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
	u.counts("#editor:not([hidden]) td.wrong-flag", 1)

	u.fill("#text", "3x3x1\n1H")
	u.sees("#editor-advice", "Cannot read the text")
	u.wasRefused("400")
	u.click("#show-game")
	u.load(path)
	u.counts("#editor:not([hidden]) td.wrong-flag", 1)
}

func pasteAndDrop(u user) {
	u.click("#show-editor")
	u.paste("3x1x1\nH1H")
	u.sees(editorCell(0, 0), "50")
	u.click("#clear")
	u.counts("td.odds-safe", 3) // the first click is safe
	u.press("u")
	u.sees(editorCell(0, 0), "50")
	u.drop("list.txt", []byte("3x3x1 0,0 000010000"))
	u.counts("#game:not([hidden]) td.covered", 8)
	u.counts(`#rule [value="safe"]:checked`, 1)
}

func typeAndTakeBack(u user) {
	u.click("#show-editor")
	u.press("12111")
	u.counts(editorCell(0, 1)+":focus", 1)
	u.press(kb.Backspace + kb.Backspace)
	u.holds("#text", "5x4x2\n121HH\nHHHHH\nHHHHH\nHHHHH\n# first click none\n")
	u.counts(editorCell(3, 0)+":focus", 1)
	u.press("0u")
	u.holds("#text", "5x4x2\n121HH\nHHHHH\nHHHHH\nHHHHH\n# first click none\n")
	u.counts(editorCell(4, 0)+":focus, #editor td.move", 2)
	u.press(kb.Home + kb.Backspace)
	u.holds("#text", "5x4x2\nH21HH\nHHHHH\nHHHHH\nHHHHH\n# first click none\n")
}

func pasteInheritsNothing(u user) {
	u.paste("9x9x20\n" + strings.Repeat("HHHHHHHHH\n", 9))
	u.click("#trust-flags")
	u.paste("1FH\nHHH\nHHH\n")
	u.holds("#editor-mines", "")
	u.sees("#editor-advice", "mine total")
	u.counts("#trust-flags:checked", 0)
	u.counts("#editor td.move, td.unproved", 2)

	u.click("#editor-mines")
	u.press("2") // and no Enter
	u.sees(editorCell(0, 1), "33")
	u.sees("#editor-advice", "Exact odds")
	u.counts("#editor-mines:focus", 1)
	u.click("#trust-flags")
	check := func() {
		u.t.Helper()
		u.holds("#editor-mines", "2")
		u.counts("#trust-flags:checked, "+editorCell(0, 1)+".odds-safe", 2)
		u.sees("#editor-advice h3", "safe if the flags are right")
	}
	check()
	u.reload()
	check()
	path := u.tab.Download("#save")
	u.paste("3x1x1\nH1H")
	u.load(path)
	check()
}

func wrongFlagIsShown(u user) {
	u.click(cell(0, 0))
	u.click(cell(2, 2), chromedp.ButtonRight)
	u.click(cell(0, 2), chromedp.ButtonRight)
	u.counts("td.wrong-flag, td.unproved", 0)
	u.click("#odds")
	u.counts(cell(2, 2)+".wrong-flag, "+cell(0, 2)+".unproved", 2)
	u.sees("#game-advice", "flag at 2,2")
	u.click("#show-editor")
	u.counts(editorCell(2, 2)+".wrong-flag, "+editorCell(0, 2)+".unproved", 2)
	u.tab.Screenshots(u.place() + "-flags")
}

func strayPasteHasAWayBack(u user) {
	const position = "4x3x2\n1HHH\nHHHH\nHHHH\n"
	u.paste(position)
	u.paste("Dear Ann, see you at noon.")
	u.wasRefused("400")
	u.holds("#text", position)
	u.click("#notice button") // edits it as text after all
	u.wasRefused("400")
	u.sees("#editor-advice", "Cannot read the text")
	u.tab.Do(chromedp.KeyEvent("z", chromedp.KeyModifiers(kb.ModifierCtrl)))
	u.settle()
	u.holds("#text", position)

	u.paste("3x1x1\nH1H")
	u.click("#notice button")
	u.holds("#text", position)
	u.paste("3x1x1\nH1H")
	u.reload()
	u.click("#editor-undo")
	u.holds("#text", position)
}

// The 1 may have its mine beyond an open edge, so the cell beside it is no longer proved.
func openAnEdge(u user) {
	u.paste("3x1x1\n1HH\n")
	u.counts(editorCell(1, 0)+".odds-mine", 1)
	u.click(`#edges [value="left"]`)
	u.tab.Wait(`location.hash.includes("open_edges=left")`)
	u.visit(pagetest.Eval[string](u.tab, "location.href"))
	u.counts(`td.odds-mine, td.odds-safe`, 0)
	u.counts(`#edges :checked, #editor-board[data-open="left"], #editor-mines:disabled`, 3)
	u.click("#whole-board")
	u.press("1")
	u.holds("#text", "3x1x1\n1HH\n")
}

// The address follows an edit a little later, so a reload may set out with the address of an earlier position.
func reloadOutrunsTheAddress(u user) {
	u.paste("3x1x1\nH1H")
	u.tab.Wait(`window.earlier = location.hash`)
	u.paste("4x1x1\nH1HH")
	u.tab.Wait(`location.hash !== earlier && location.hash`)
	pagetest.Eval[bool](u.tab, `{
		dispatchEvent(new Event("pagehide"));
		Storage.prototype.setItem = () => {};
		history.replaceState(null, "", earlier), true
	}`)
	u.reload()
	u.holds("#text", "4x1x1\nH1HH\n")
}

func pasteReplacesTheText(u user) {
	u.click("#show-editor")
	u.click("#text")
	u.paste("3x1x1\nH1H\n")
	u.holds("#text", "3x1x1\nH1H\n")
	u.sees(editorCell(0, 0), "50")
	pagetest.Eval[bool](u.tab, `document.querySelector("#text").setSelectionRange(6, 9), true`)
	u.paste("1HH")
	u.holds("#text", "3x1x1\n1HH\n")
}

func typeASize(u user) {
	u.click("#show-editor")
	pagetest.Eval[bool](u.tab, `{ const field = document.querySelector("#editor-width"); field.focus(), field.select(), true }`)
	u.press("9" + kb.Tab + "9" + kb.Tab + "10" + kb.Tab)
	u.holds("#editor-mines", "10")
	u.holds("#text", "9x9x10\n"+strings.Repeat("HHHHHHHHH\n", 9))
}

func shareALink(u user) {
	const position = "4x3x2\n1FHH\nHHHH\nHHHH\n"
	u.paste(position + "# warning: Row 3 <b>was cut off.\n")
	u.click("#trust-flags")
	u.tab.Wait(`location.hash.includes("trust_flags")`)
	link := pagetest.Eval[string](u.tab, "location.href")
	u.tab.AllowClipboard()
	u.click("#copy-link")
	if copied := pagetest.Eval[string](u.tab, "navigator.clipboard.readText()"); copied != link {
		u.t.Errorf("the button copied %q, want %q", copied, link)
	}
	u.click("#clear")
	u.click("#show-game")
	u.tab.Wait(`location.hash === ""`)

	u.visit(link)
	u.counts("#editor:not([hidden]) "+pagetest.Cell(1, 0)+".flag, #editor td.move, #trust-flags:checked", 3)
	u.sees("#editor-advice", "8 layouts")
	u.sees("#editor-advice", "Row 3 <b>was cut off.")
	u.holds("#text", position+"# trust flags\n# warning: Row 3 <b>was cut off.\n")

	// The same link is a position wherever one is read.
	document, err := notation.Read(strings.NewReader(link))
	if err != nil || document.Position.String() != position || !document.TrustFlags || len(document.Warnings) != 1 {
		u.t.Errorf("the link %s reads as %v (error: %v)", link, document, err)
	}
}

func settleAReading(u user) {
	const dots = "01..\n01..\n12..\n....\n"
	u.click("#show-editor")
	u.load(u.writeFile("dots.txt", dots))
	u.wasRefused("400")
	u.sees("#editor-advice", "Which is meant?")
	u.click(`#editor-advice button[value="dot=hidden"]`)
	u.fill("#editor-mines", "4")
	u.reload()
	u.counts("#editor td.covered", 10)
	u.counts("#editor td.move", 1)
	if saved, err := os.ReadFile(u.tab.Download("#save")); string(saved) != "4x4x4\n01HH\n01HH\n12HH\nHHHH\n" {
		u.t.Errorf("saved %q (error: %v)", saved, err)
	}
}
