package watch_test

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
)

// TestScenes runs what a reader does with a replay, all in one browser.
func TestScenes(t *testing.T) {
	tab := pagetest.Open(t, "about:blank")
	for _, scene := range []struct {
		name string
		run  func(*testing.T, *pagetest.Tab)
	}{
		{"only blunders are marked as such", onlyBlundersAreMarkedAsSuch},
		{"a person's replay has its blunders marked", aPersonsReplayHasItsBlundersMarked},
		{"blunders are counted and listed apart", blundersAreCountedAndListedApart},
		{"every mark leads to its own move", everyMarkLeadsToItsOwnMove},
		{"the address and the link name the present move", theAddressAndTheLinkNameThePresentMove},
		{"the reason is in view", theReasonIsInView},
		{"the chance of winning is plotted", theChanceOfWinningIsPlotted},
	} {
		tab.Run(scene.name, func(t *testing.T) { scene.run(t, tab) })
	}
}

func show(t *testing.T, tab *pagetest.Tab, fragment string, games ...*replay.Game) {
	t.Helper()
	tab.Navigate(pagetest.FileURL(t, render(t, "game 9 of seed 1, expert 30x16x99, first click safe", games...)) + fragment)
}

func wantMarks(t *testing.T, tab *pagetest.Tab, want string) {
	t.Helper()
	got := pagetest.Eval[string](tab, `[...document.querySelectorAll("#stops a")].map((a) => a.text + a.hash.slice(6)).join(" ")`)
	if got != want {
		t.Errorf("the marks and their moves are %q, want %q", got, want)
	}
}

func onlyBlundersAreMarkedAsSuch(t *testing.T, tab *pagetest.Tab) {
	show(t, tab, "#end", replaytest.Clicked(t, replaytest.Hasty, replaytest.HastyLost))
	wantMarks(t, tab, "◆2 !3 !4 ✕4")
}

func aPersonsReplayHasItsBlundersMarked(t *testing.T, tab *pagetest.Tab) {
	file, err := os.ReadFile("../../../../../shared/data/replays/beginner-wrong-header-time.avf")
	if err != nil {
		t.Skipf("the public test files are not beside the checkout: %v", err)
	}
	document, err := notation.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	game := document.Game
	show(t, tab, "#end", replaytest.Describe(t, replay.Record{Game: game, Player: replay.Human}, "greedy"))
	wantMarks(t, tab, "◆2 !3 !13")
	wantText(t, tab, ".reason", "It took 1 needed guess and 2 blunders.")
}

func blundersAreCountedAndListedApart(t *testing.T, tab *pagetest.Tab) {
	hasty, careful := replaytest.Clicked(t, replaytest.Hasty, replaytest.HastyLost), replaytest.Clicked(t, replaytest.Hasty, "0,1 1,1 2,1")
	show(t, tab, "#end", hasty, careful)
	wantMarks(t, tab, "◆2 ▲3 !3 !4 ✕4")
	wantText(t, tab, "#marks", "◆ needed guess! blunder✕ hit a mine▲ the games part")
	wantText(t, tab, ".side0 .of-blunder", "2 blunders, and how safe each wasmove 3")
	wantText(t, tab, ".side0 .of-guess", "1 guess, and how safe it wasmove 2")
	wantText(t, tab, ".side0 .reason", "It came after 1 blunder.")
	wantCount(t, tab, ".side1 .of-blunder", 0)
}

func everyMarkLeadsToItsOwnMove(t *testing.T, tab *pagetest.Tab) {
	// This player opens the safe cells in a scattered order, so most of its clicks are guesses, one after another.
	game := new(engine.Game)
	if err := game.Deal(engine.Size{Width: 16, Height: 16, Mines: 64}, engine.Safe, 1, 0); err != nil {
		t.Fatal(err)
	}
	game.Reveal(engine.Cell{})
	for i := range game.Size().Cells() {
		if c := game.Size().Cell(i * 101 % game.Size().Cells()); !game.Layout().IsMine(c) {
			game.Reveal(c)
		}
	}
	g := replaytest.Describe(t, replay.Record{Game: game, Player: replay.Human}, "greedy")
	guesses := g.Guesses()
	if len(guesses) < 20 {
		t.Fatalf("%d guesses would not fill one row of marks on a phone", len(guesses))
	}
	show(t, tab, "#move=1", g)
	for _, window := range []pagetest.Window{pagetest.Narrow, pagetest.Medium} {
		tab.Resize(window)
		tab.Wait(`[...document.querySelectorAll("#stops a")].every((mark) => {
			mark.scrollIntoView({block: "center"});
			const {left, right, top, bottom} = mark.getBoundingClientRect();
			return [left + 1, right - 1].every((x) => document.elementFromPoint(x, (top + bottom) / 2) === mark);
		})`)
		for _, frame := range slices.Concat(guesses[:3], guesses[len(guesses)-2:]) {
			tab.Click(fmt.Sprintf(`#stops a[href="#move=%d"]`, frame+1))
			wantText(t, tab, ".headline", g.Moves[frame].Headline())
		}
	}
	tab.Screenshots("watch-marks")
}

func theAddressAndTheLinkNameThePresentMove(t *testing.T, tab *pagetest.Tab) {
	show(t, tab, "#move=2", replaytest.Won(t, "greedy", engine.Expert))
	tab.AllowClipboard()
	tab.Press(" ")
	tab.Wait(`Number(location.hash.slice(6)) > 3 && document.querySelector("#play.playing")`)
	tab.Click("#link")
	tab.Wait(`copied.textContent === "Copied"`)
	want := fmt.Sprintf("#move=%d", pagetest.Eval[int](tab, "scrubber.valueAsNumber")+1)
	for _, source := range []string{"location.href", "navigator.clipboard.readText()"} {
		if got := pagetest.Eval[string](tab, source); !strings.HasPrefix(got, "file:") || !strings.HasSuffix(got, want) {
			t.Errorf("%s is %q, want the page's address with %s", source, got, want)
		}
	}
}

// estimated describes a solver's game with a few rollouts at each guess.
func estimated(t *testing.T, g *replay.Game) *replay.Game {
	game := new(engine.Game)
	if err := game.Load(g.Layout, g.Rule); err != nil {
		t.Fatal(err)
	}
	for _, move := range g.Moves {
		game.Reveal(move.Cell)
	}
	return replaytest.Describe(t, replay.Record{Game: game, Player: g.Player, Rollouts: 16}, g.Player)
}

func theReasonIsInView(t *testing.T, tab *pagetest.Tab) {
	for _, size := range []engine.Size{engine.Beginner, engine.Expert} {
		g := estimated(t, replaytest.Won(t, "lookahead", size))
		guess := fmt.Sprintf("#move=%d", g.Guesses()[0]+1)
		for _, window := range []pagetest.Window{pagetest.Narrow, pagetest.Medium} {
			tab.Resize(window)
			show(t, tab, guess, g)
			tab.MustShow(".headline", ".reason", "#play")
			show(t, tab, guess, g, g)
			tab.MustShow(".side0 .headline", ".side0 .reason", ".side1 .headline", ".side1 .reason")
		}
	}
}

func theChanceOfWinningIsPlotted(t *testing.T, tab *pagetest.Tab) {
	plain := replaytest.Won(t, "greedy", engine.Expert)
	show(t, tab, "#move=1", plain)
	wantCount(t, tab, "#chances[hidden]", 1)
	scored := replaytest.Won(t, "lookahead", engine.Expert)
	first := scored.Guesses()[0]
	show(t, tab, fmt.Sprintf("#move=%d", first+1), scored)
	wantText(t, tab, ".rivals .played", fmt.Sprintf("%.4f", scored.Moves[first].Rivals[0].Score))

	g := estimated(t, plain)
	show(t, tab, "#move=1", g)
	var want []float64
	for _, move := range g.Moves {
		if move.WinEstimate != nil {
			want = append(want, move.WinEstimate.Value)
		}
	}
	want = append(want, 1)
	got := pagetest.Eval[[]float64](tab, `[...document.querySelectorAll("#wins circle")].map((point) => 1 - parseFloat(point.getAttribute("cy")) / 100)`)
	if len(want) != len(g.Guesses())+2 || fmt.Sprintf("%.4f", got) != fmt.Sprintf("%.4f", want) {
		t.Errorf("the plot shows %.4f, want %.4f: the first click, %d guesses and the end", got, want, len(g.Guesses()))
	}
	wantText(t, tab, "#chances figcaption", "an estimate from 16 rollouts, with its 95% interval")
	tab.Press(kb.End + "p")
	last := g.Moves[g.Guesses()[len(g.Guesses())-1]]
	wantText(t, tab, ".stakes", "It wins an estimated "+last.Wins())
	wantText(t, tab, ".rivals .played", last.Wins())
	tab.Resize(pagetest.Medium)
	if pagetest.Eval[bool](tab, `document.querySelector(".rivals").offsetWidth > document.querySelector(".panel .stats").offsetWidth`) {
		t.Error("the table of candidates is wider than its panel")
	}
	tab.Screenshots("watch-chances")
}
