package play

import (
	"fmt"
	"os"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
)

// secondTab opens the same page beside the user's.
func (u user) secondTab() user {
	u.t.Helper()
	u.tab = u.tab.OpenBeside(u.url)
	u.settle()
	return u
}

// download presses a button, and returns the file that it saves.
func (u user) download(selector string) string {
	u.t.Helper()
	content, err := os.ReadFile(u.tab.Download(selector))
	if err != nil {
		u.t.Fatal(err)
	}
	return string(content)
}

// The game changes with no word to this tab, which must then act on nothing that its player has not seen.
func overtakenTab(u user) {
	u.send("POST", "/api/game", `{"action": "open", "cell": [0, 0]}`)
	u.click(cell(0, 2))
	u.sees("#notice", "changed elsewhere")
	u.sees("#state", "Playing")
	u.counts("td.n1", 5)
	u.wasRefused("409")

	u.send("POST", "/api/game", `{"action": "new", "board": "9x9x10"}`)
	pagetest.Eval[bool](u.tab, `URL.createObjectURL = () => console.error("a file was saved"), true`)
	u.click("#save")
	u.sees("#notice", "nothing was saved")
	u.counts("td.covered", 81)
	u.sees("#resume", "5x4x2")

	u.send("POST", "/api/game", `{"action": "resume"}`)
	u.click("#hint")
	u.sees("#game-advice h3", "Open 2,2: safe")
	u.counts("td.n1", 5)
}

func twoTabsFollowEachOther(u user) {
	other := u.secondTab()
	other.click(cell(0, 0))
	u.tab.ToFront()
	u.tab.Wait(`document.querySelector("td.n1")`)
	u.click(cell(0, 2), chromedp.ButtonRight)
	other.tab.ToFront()
	other.tab.Wait(`document.querySelector("td.flag")`)
	other.click(`button[value="9x9x10"]`)

	u.tab.ToFront()
	u.tab.Wait(`document.querySelectorAll("td.covered").length === 81`)
	u.sees("#notice", "Your game is under Unfinished games")
	u.click("#resume button")
	if saved := u.download("#save"); !strings.Contains(saved, `"FHHHH"`) {
		u.t.Errorf("the first tab saves %s, want the game that it shows", saved)
	}
}

// One tab's worker is held up while another tab moves. What it then stores must not erase that move.
func slowJobErasesNothing(u user) {
	u.click(cell(0, 0))
	other := u.secondTab()
	u.tab.ToFront()
	u.settle()
	pagetest.Eval[bool](u.tab, `{
		const {postMessage} = Worker.prototype;
		Worker.prototype.postMessage = function (job) {
			Worker.prototype.postMessage = postMessage;
			window.release = () => postMessage.call(this, job);
		}, true
	}`)
	u.tab.Click(cell(4, 3), chromedp.ButtonRight)
	u.tab.Wait(`window.release`)
	other.tab.ToFront()
	other.click(cell(0, 2), chromedp.ButtonRight)
	u.tab.ToFront()
	pagetest.Eval[bool](u.tab, `release(), true`)
	u.settle()
	u.sees("#notice", "changed elsewhere")
	u.reload()
	u.counts("td.flag", 1)
	u.counts(cell(0, 2)+".flag", 1)
}

func (u user) storedGames() string {
	u.t.Helper()
	return pagetest.Eval[string](u.tab, `localStorage["sapper-games"]`)
}

func unreadableGamesAreKept(u user) {
	for stored, cause := range map[string]string{"{damaged": "invalid character", `{"version": 99}`: "version 99"} {
		pagetest.Eval[string](u.tab, fmt.Sprintf(`localStorage["sapper-games"] = %q`, stored))
		u.reload()
		u.click(cell(0, 0))
		u.reload()
		u.sees("#not-kept", cause)
		u.sees("#clicks", "1")
		if got := u.storedGames(); got != stored {
			u.t.Errorf("the stored text %q became %.80q", stored, got)
		}
		if got := u.download("#not-kept button"); got != stored {
			u.t.Errorf("the stored text %q was saved as %.80q", stored, got)
		}
		u.reload()
		u.counts("#not-kept[hidden]", 1)
		u.sees("#clicks", "1")
	}
}

func storageIsRefused(u user) {
	pagetest.Eval[bool](u.tab, `window.setItem = Storage.prototype.setItem, Storage.prototype.setItem = () => { throw new Error("full") }, true`)
	u.click(cell(0, 0))
	u.click(cell(0, 2), chromedp.ButtonRight)
	u.counts("td.n1, td.flag", 6)
	u.sees("#not-kept", "save it before you leave")
	u.tab.MustShow("#not-kept")
	u.tab.Screenshots("site-not-kept")

	pagetest.Eval[bool](u.tab, `Storage.prototype.setItem = setItem, true`)
	u.click(cell(2, 2))
	u.counts("#not-kept[hidden]", 1)
	u.reload()
	u.sees("#clicks", "3")
}
