package watch_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/cmd/internal/page/watch"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/engine"
)

func render(t *testing.T, caption string, games ...*replay.Game) []byte {
	t.Helper()
	var page bytes.Buffer
	if err := watch.Write(&page, replay.NewShow(caption, games...)); err != nil {
		t.Fatal(err)
	}
	return page.Bytes()
}

func wantText(t *testing.T, tab *pagetest.Tab, selector, want string) {
	t.Helper()
	if got := tab.Text(selector); !strings.Contains(got, want) {
		t.Errorf("%s says %q, want %q", selector, got, want)
	}
}

func wantCount(t *testing.T, tab *pagetest.Tab, selector string, want int) {
	t.Helper()
	if got := tab.Count(selector); got != want {
		t.Errorf("the page has %d of %s, want %d", got, selector, want)
	}
}

func TestExpertStaysUnder300kB(t *testing.T) {
	for _, g := range []*replay.Game{replaytest.Won(t, "greedy", engine.Expert), replaytest.Won(t, "best", engine.Expert)} {
		if size := len(render(t, "", g, g)); size >= 300_000 {
			t.Errorf("the page of two won games by %s has %d bytes", g.Player, size)
		}
	}
}

func TestControls(t *testing.T) {
	const markup = `</script><img src=x onerror="alert(1)">`
	g := replaytest.Clicked(t, replaytest.Toss, replaytest.TossLost)
	g.Player, g.OddsNote = markup, markup
	address := pagetest.FileURL(t, render(t, markup, g))
	tab := pagetest.Open(t, address+"#move=2")
	wantText(t, tab, ".headline", "4,0 is proved safe")
	wantText(t, tab, "h1", markup)
	wantText(t, tab, "#warnings:not([hidden])", markup)
	wantCount(t, tab, "img", 0)
	wantCount(t, tab, "table.board td", 10)

	for _, c := range []struct{ press, click, headline string }{
		{press: kb.ArrowRight, headline: "4,1 is proved safe"},
		{press: kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft, headline: "First click at 0,0"},
		{press: "n", headline: "at 3,0: 50.0% safe"},
		{press: kb.End + kb.ArrowRight, headline: "Lost on move 4, at 3,0"},
		{press: "P", headline: "at 3,0: 50.0% safe"},
		{press: kb.Home, headline: "First click"},
		{click: "#forward", headline: "4,0 is proved safe"},
		{click: "#next-guess", headline: "50.0% safe"},
		{click: "#back", headline: "4,1 is proved safe"},
		{click: "#to-end", headline: "Lost"},
		{click: "#previous-guess", headline: "50.0% safe"},
		{click: "#to-start", headline: "First click"},
		{click: ".guesses a", headline: "50.0% safe"},
		{click: "#scrubber", headline: "4,1 is proved safe"},
		{click: "#stops a", headline: "50.0% safe"},
	} {
		if c.click != "" {
			tab.Click(c.click)
		} else {
			tab.Press(c.press)
		}
		wantText(t, tab, ".headline", c.headline)
	}
	wantText(t, tab, pagetest.Cell(3, 1), "50")
	wantText(t, tab, ".rivals .played", "3,0")
	tab.Press("oo")
	wantCount(t, tab, "td.odds", 0)

	tab.Press(kb.ArrowLeft)
	tab.Wait(`location.hash === "#move=3"`)
	tab.Reload()
	wantText(t, tab, ".headline", "4,1 is proved safe")

	tab.Navigate(address) // with no move named, it plays to the end
	tab.Press("+++")
	tab.Wait(`document.querySelector("td.exploded") && !document.querySelector("#play.playing")`)
	wantText(t, tab, ".reason", "The guess was forced")
	tab.Press("------- ")
	wantCount(t, tab, "#play.playing", 1)
	tab.Press(" ")
	wantCount(t, tab, "#play.playing", 0)
}

// spoken returns what the page should call each cell in a frame, with the odds on.
func spoken(t *testing.T, g *replay.Game, frame int) (labels []string, risks []float64) {
	odds, err := g.Odds(frame)
	if err != nil {
		t.Fatal(err)
	}
	names := map[replay.Face]string{replay.Hidden: "hidden", replay.Flag: "flag", replay.Mine: "mine", replay.Exploded: "exploded mine"}
	for c := range g.Size().All() {
		name, risk := names[g.Face(frame, c)], float64(replay.Blank)
		if name == "" {
			name = string(g.Face(frame, c))
		}
		if odds != nil {
			risk = odds.Risk[g.Size().Index(c)]
		}
		labels, risks = append(labels, name), append(risks, risk)
	}
	return labels, risks
}

// The page holds only changes, so this goes both ways through a game.
func TestBoardsAgreeWithTheDescription(t *testing.T) {
	g := replaytest.Won(t, "lookahead", engine.Expert)
	tab := pagetest.Open(t, pagetest.FileURL(t, render(t, "game of seed 1, expert 30x16x99, first click safe", g))+"#move=1")
	tab.Press("o")
	stops := replay.NewShow("", g).Stops()
	wantCount(t, tab, "#stops a", len(stops))
	for _, frame := range []int{g.End() / 2, g.End(), g.End() - 1, 1, g.End() / 3, stops[len(stops)-1]} {
		tab.Wait(fmt.Sprintf(`(location.hash = "#move=%d", scrubber.value == %d)`, frame+1, frame))
		got := pagetest.Eval[[]string](tab, `[...document.querySelectorAll(".board td")].map((td) => td.ariaLabel.split(": ")[1])`)
		labels, risks := spoken(t, g, frame)
		for i, label := range got {
			var shown float64
			_, err := fmt.Sscanf(strings.TrimLeft(label, "<>"), "%f%% chance", &shown)
			switch hasOdds := err == nil || label == "safe"; {
			case risks[i] != replay.Blank && (!hasOdds || (label == "safe") != (risks[i] == 0) || shown-100*risks[i] > 0.1 || 100*risks[i]-shown > 0.1):
				t.Fatalf("frame %d: %v is %q, want a risk of %v", frame, g.Size().Cell(i), label, risks[i])
			case risks[i] == replay.Blank && label != labels[i] && !(hasOdds && labels[i] == "hidden"):
				t.Fatalf("frame %d: %v is %q, want %q", frame, g.Size().Cell(i), label, labels[i])
			}
		}
		if move := g.VerdictAt(frame); move != nil {
			wantCount(t, tab, pagetest.Cell(move.Cell.X, move.Cell.Y)+".move", 1)
			wantCount(t, tab, "td.proof", len(move.Numbers))
			wantText(t, tab, ".headline", move.Headline())
			wantText(t, tab, ".reason", move.Reason)
		}
	}
	tab.Screenshots("watch")

	tab.Resize(pagetest.Narrow)
	tab.Wait(`!zoom.hidden`)
	tab.Click("#zoom")
	tab.Wait(`((cell, frame) => cell.width >= 28 && cell.left >= frame.left && cell.right <= frame.right && cell.bottom <= frame.bottom)(
		...["td.move", ".board-frame"].map((selector) => document.querySelector(selector).getBoundingClientRect()))`)
}

func TestTwoGamesOpenWhereTheyPart(t *testing.T) {
	page := render(t, "", replaytest.Clicked(t, replaytest.Toss, replaytest.TossWon), replaytest.Clicked(t, replaytest.Toss, replaytest.TossLost))
	tab := pagetest.OpenHTML(t, page)
	wantText(t, tab, "#difference", "They part where human opens 3,1")
	tab.Press(kb.End)
	wantText(t, tab, ".side0 .headline", "Won")
	wantText(t, tab, ".side1 .headline", "Lost")
	tab.Click("#to-parting")
	wantCount(t, tab, ".side0 .move"+`[data-cell="3,1"]`, 1)
	wantCount(t, tab, ".side1 .move"+`[data-cell="3,0"]`, 1)
	tab.Screenshots("watch-two")
}
