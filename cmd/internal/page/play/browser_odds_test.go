package play

import (
	"fmt"
	"strings"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
)

// choose picks an option of a select element.
func (u user) choose(selector, value string) {
	u.t.Helper()
	pagetest.Eval[bool](u.tab, fmt.Sprintf(`{
		const select = document.querySelector(%q);
		select.value = %q, select.dispatchEvent(new Event("change", {bubbles: true}))
	}`, selector, value))
	u.settle()
}

func untouchedBoardFollowsItsRule(u user) {
	u.press("o")
	u.counts("#game td.odds-safe", 480)
	u.sees("#game-advice", "chance of an opening is 49.85% at 0,0, and 15.45% at worst")
	u.press("h")
	u.sees("#game-advice", "chance of an opening is 49.85%")

	// The ticks promised only one safe click, so they must go with it, and not wait for the next odds.
	pagetest.Eval[bool](u.tab, `{
		const board = document.querySelector("#game-board");
		const watcher = new MutationObserver(() => {
			if (!board.querySelector("td:not(.covered)")) return;
			watcher.disconnect();
			window.ticksLeft = board.querySelectorAll("td.odds-safe").length;
		});
		watcher.observe(board, {subtree: true, attributeFilter: ["class"]}), true
	}`)
	u.click(cell(0, 0))
	if ticks := pagetest.Eval[int](u.tab, "window.ticksLeft"); ticks != 0 {
		u.t.Errorf("just after the first click, %d cells were still called safe", ticks)
	}

	u.choose("#rule", "none")
	u.click("#deal")
	u.sees(cell(0, 0), "21")
	u.click("#show-editor")
	u.sees(editorCell(0, 0), "21")
	u.sees("#editor-advice h3", "79.4% safe")
	u.choose("#editor-rule", "opening")
	u.counts("#editor td.odds-safe", 480)
	u.sees("#editor-advice", "opens an area")
}

// After a click at 3,0 under the XP rule, 0,0 is where a mine may have moved to.
func editorKeepsTheGamesRule(u user) {
	u.click(cell(3, 0))
	u.press("o")
	want := u.tab.Text(cell(0, 0))
	if want == u.tab.Text(cell(8, 8)) {
		u.t.Fatalf("0,0 shows %q, as if there were no such rule", want)
	}
	u.click("#show-editor")
	u.sees(editorCell(0, 0), want)
	u.tab.Wait(`location.hash.endsWith("&first_click=xp&start=3,0")`)
	link := pagetest.Eval[string](u.tab, "location.href")
	u.paste("4x3x3\nHH1H\nHHHH\nHHH1\n")
	u.choose("#editor-rule", "xp")
	u.sees("#editor-advice p.warn", "first click")
	u.choose("#editor-rule", "safe")
	u.paste(link)
	u.holds("#editor-rule", "xp")
	u.sees(editorCell(0, 0), want)
}

func hugeCount(u user) {
	u.paste("40x40x300\n" + strings.Repeat(strings.Repeat("H", 40)+"\n", 40))
	u.sees("#editor-advice", "Exact odds: about 5.5 × 10³³³ layouts.") // 1,600 choose 300
}

// A position that is too tangled to count takes seconds, so this marks the answers for a small one as estimates.
func estimatesAreLabelled(u user) {
	const position = "4x3x2\n1HHH\nHHHH\nHHHH\n"
	u.paste(position)
	u.sees("#editor-legend", "Chance of a mine")
	pagetest.Eval[bool](u.tab, `{
		const {parse} = JSON;
		window.change = (analysis) => Object.assign(analysis, {exact: false, layouts: "9.96e400"});
		JSON.parse = (text) => (text.includes("mine_probability") ? change(parse(text)) : parse(text));
		true
	}`)
	u.paste(position)
	u.sees("#editor-legend", "Estimated chance of a mine")
	u.sees("#editor-advice h3", "an estimated")
	u.sees("#editor-advice table", "Safe (est.)")
	u.sees("#editor-advice", "Estimated odds: about 1.0 × 10⁴⁰¹ layouts")

	pagetest.Eval[bool](u.tab, `window.change = (analysis) => {
		analysis.mine_probability[0][1] = null;
		return {...analysis, exact: false, warnings: ["too tangled"], layouts: null, best: analysis.best && {...analysis.best, safety: null}};
	}, true`)
	u.paste(position)
	u.sees("#editor-advice h3", "no reliable odds")
	u.sees("#editor-advice p.warn", "Too tangled.")
	u.counts("#editor td.odds", 10)
}
