package play

import (
	"regexp"
	"strings"

	"github.com/chromedp/chromedp"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
)

// watchTheHint notes each form of the advice panel in window.shown.
const watchTheHint = `{
	const panel = document.querySelector("#game-advice");
	window.shown = [];
	const texts = (selector) => [...panel.querySelectorAll(selector)].map((part) => part.textContent).join(" ");
	const note = () => panel.querySelector("table") && shown.push({
		Advice: texts("h3, td:first-child"), Reason: texts("h3 + p"), Heads: texts("th"), Figures: texts("td:last-child"),
	});
	new MutationObserver(note).observe(panel, {childList: true}), true
}`

type shownHint struct{ Advice, Reason, Heads, Figures string }

// countRollouts keeps in window.rounds the number of requests for rollouts that are neither answered nor withdrawn.
const countRollouts = `{
	const open = new Set();
	const {fetch} = window, {postMessage, terminate} = Worker.prototype;
	window.fetch = (address, options) => {
		if (address.includes("rollouts=")) open.add(options);
		return fetch(address, options).finally(() => open.delete(options));
	};
	Worker.prototype.postMessage = function (job) {
		if (job.query?.includes("rollouts=")) open.add(this), this.addEventListener("message", () => open.delete(this), {once: true});
		postMessage.call(this, job);
	};
	Worker.prototype.terminate = function () { open.delete(this), terminate.call(this) };
	Object.defineProperty(window, "rounds", {get: () => open.size}), true
}`

func hintIsRefined(u user) {
	pagetest.Eval[bool](u.tab, watchTheHint)
	pagetest.Eval[bool](u.tab, countRollouts)
	u.press("h")
	u.tab.Wait(`shown.length > 1`)
	u.click("#show-editor") // the rollouts wait while the table cannot be seen
	u.fill("#text", "3x1x1\nH1H")
	u.tab.Wait(`rounds === 0`)
	u.click("#show-game")
	u.tab.Wait(`shown.length > 2 && rounds === 1`)
	u.sees("#game-advice", "Wins are estimates, with 95% intervals")
	u.tab.Screenshots(u.place() + "-refined")

	u.click(cell(29, 15), chromedp.ButtonRight)
	u.tab.Wait(`rounds === 0`)
	u.counts("#game-advice table", 0)
	shown := pagetest.Eval[[]shownHint](u.tab, "shown")
	first, last := shown[0], shown[len(shown)-1]
	if !strings.HasSuffix(first.Heads, "Score") {
		u.t.Errorf("before any rollout, the hint is %+v", first)
	}
	estimates := regexp.MustCompile(`^(\d+\.\d ±\d+\.\d% ?){2,}$`)
	for i, hint := range shown[1:] {
		if hint.Advice != first.Advice || !strings.HasSuffix(hint.Heads, "Wins (est.)") || !estimates.MatchString(hint.Figures) {
			u.t.Errorf("the hint %+v became %+v", first, hint)
		}
		if hint.Figures == shown[i].Figures {
			u.t.Errorf("round %d left the figures as they were: %s", i+1, hint.Figures)
		}
	}

	// The flag has taken the hint off the page, but the verdict still quotes it. 25,1 is a mine, and not a proved one.
	u.click(cell(25, 1))
	u.sees("#game-advice", "The hint was to open")
	u.reload()
	u.sees("#game-advice", last.Reason)
}

// In this position the one best move, 0,2, is a mine.
const hintLoses = "7x6x10\n1mhhhm1\nhhhhhhh\nmhMmhmh\n134mh2h\n01M22hm\n01111mh\n"

func loseByTheHint(u user) {
	u.press("h")
	reason := u.tab.Text("#game-advice h3 + p")
	u.sees("#game-advice th:last-child", "Wins")
	u.press(" ")
	u.sees("#game-advice", "That was the hint's move. "+reason)
}
