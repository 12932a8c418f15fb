package watch_test

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/cmd/internal/page/play"
	"github.com/sapper/sapper/cmd/internal/page/play/session"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver/clicks"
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
		{"a cost is a drop from the position's chance", aCostIsADropFromThePositionsChance},
		{"flags and chords are drawn, and wasted clicks marked", flagsAndChordsAreDrawnAndWasteMarked},
		{"the fewest clicks keep pace with the player's", theFewestClicksKeepPace},
		{"any position can be practised", anyPositionCanBePractised},
		{"a large board keeps its axes", aLargeBoardKeepsItsAxes},
		{"the practice link opens a play page", thePracticeLinkOpensAPlayPage},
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
	wantMarks(t, tab, "◆2 !3 !24")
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
			wantText(t, tab, ".headline", g.Verdicts[frame].Headline())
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
	tab.Wait(`copied.textContent.startsWith("Copied")`)
	want := fmt.Sprintf("#move=%d", pagetest.Eval[int](tab, "scrubber.valueAsNumber")+1)
	address, copied := pagetest.Eval[string](tab, "location.href"), pagetest.Eval[string](tab, "navigator.clipboard.readText()")
	if !strings.HasSuffix(address, "/"+copied) || !strings.HasSuffix(copied, ".html"+want) || strings.Contains(copied, "/") {
		t.Errorf("the address is %q and the link %q, want the file's name alone with %s", address, copied, want)
	}
}

// estimated describes a solver's game with a few rollouts at each guess.
func estimated(t *testing.T, g *replay.Game) *replay.Game {
	game := new(engine.Game)
	if err := game.Load(g.Layout, g.Rule); err != nil {
		t.Fatal(err)
	}
	for _, move := range g.Verdicts {
		game.Reveal(move.Cell)
	}
	return replaytest.Describe(t, replay.Record{Game: game, Player: g.Player, Rollouts: 16}, g.Player)
}

var laptop = pagetest.Window{Name: "laptop", Width: 1280, Height: 800, Scale: 1}

func theReasonIsInView(t *testing.T, tab *pagetest.Tab) {
	for _, size := range []engine.Size{engine.Beginner, engine.Expert} {
		g := estimated(t, replaytest.Won(t, "lookahead", size))
		guess := fmt.Sprintf("#move=%d", g.Guesses()[0]+1)
		for _, window := range []pagetest.Window{pagetest.Narrow, pagetest.Medium, laptop} {
			tab.Resize(window)
			show(t, tab, guess, g)
			tab.MustShow(".headline", ".reason", "#to-start", "#play", "#to-end")
			show(t, tab, guess, g, g)
			tab.MustShow(".side0 .headline", ".side0 .reason", ".side1 .headline", ".side1 .reason", "#to-start", "#play", "#to-end")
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
	wantText(t, tab, ".rivals .played", fmt.Sprintf("%.4f", scored.Verdicts[first].Rivals[0].Score))

	g := estimated(t, plain)
	show(t, tab, "#move=1", g)
	var want []float64
	for _, move := range g.Verdicts {
		if move.LeaderEstimate != nil {
			want = append(want, move.LeaderEstimate.Value)
		}
	}
	want = append(want, 1)
	got := pagetest.Eval[[]float64](tab, `[...document.querySelectorAll("#wins circle")].map((point) => 1 - parseFloat(point.getAttribute("cy")) / 100)`)
	if len(want) != len(g.Guesses())+2 || fmt.Sprintf("%.4f", got) != fmt.Sprintf("%.4f", want) {
		t.Errorf("the plot shows %.4f, want %.4f: the first click, %d guesses and the end", got, want, len(g.Guesses()))
	}
	wantText(t, tab, "#chances figcaption", "an estimate from 16 rollouts, with its 95% interval")
	tab.Press(kb.End + "p")
	last := g.Verdicts[g.Guesses()[len(g.Guesses())-1]]
	wantText(t, tab, ".stakes", "It wins an estimated "+last.Wins())
	wantText(t, tab, ".rivals .played", last.Wins())
	tab.Resize(pagetest.Medium)
	if pagetest.Eval[bool](tab, `document.querySelector(".rivals").offsetWidth > document.querySelector(".panel .stats").offsetWidth`) {
		t.Error("the table of candidates is wider than its panel")
	}
	tab.Screenshots("watch-chances")
}

func aCostIsADropFromThePositionsChance(t *testing.T, tab *pagetest.Tab) {
	game := replaytest.Click(t, replaytest.Hasty, replaytest.HastyLost)
	g := replaytest.Describe(t, replay.Record{Game: game, Player: replay.Human, Rollouts: 16}, "best")
	show(t, tab, "#end", g)
	// The last click is on a proved mine, in a position that is sure to be won.
	if m := g.Fatal(); m.LeaderEstimate.Value != 1 || m.WinEstimate.Value != 0 {
		t.Fatalf("the position wins %v, and the move %v", m.LeaderEstimate, m.WinEstimate)
	}
	drop := pagetest.Eval[[]string](tab, `((line) => ["y1", "y2"].map((end) => line.getAttribute(end)))([...document.querySelectorAll("#wins .cost")].at(-1))`)
	if !slices.Equal(drop, []string{"0%", "100%"}) {
		t.Errorf("its cost runs %v down the plot, want from the top to the bottom", drop)
	}
}

// flagger describes a timed game with a wasted chord, a flag that is taken off again, one that is never used, and a long pause.
func flagger(t *testing.T) *replay.Game {
	game, clock := replaytest.Load(t, replaytest.Pattern), time.Duration(0)
	for i, action := range replaytest.Click(t, replaytest.Pattern, "0,0 C1,1 F3,0 F3,0 F2,1 C1,1 F3,2 C2,0").Actions() {
		game.Do(action.At(clock))
		if clock += time.Second / 10; i == 4 {
			clock += 5 * time.Second
		}
	}
	return replaytest.Describe(t, replay.Record{Game: game, Player: replay.Human}, "greedy")
}

func flagsAndChordsAreDrawnAndWasteMarked(t *testing.T, tab *pagetest.Tab) {
	show(t, tab, "#move=4", flagger(t))
	wantCount(t, tab, pagetest.Cell(3, 0)+".flag.move", 1)
	wantText(t, tab, ".headline", "Flag taken off 3,0")
	tab.Click(".of-pause a")
	wantText(t, tab, ".headline", "Chord at 1,1: proved safe")
	wantText(t, tab, ".remark", "5.10 s")
	wantCount(t, tab, "td.flag", 1)
	wantCount(t, tab, pagetest.Cell(2, 0)+".chorded, "+pagetest.Cell(2, 2)+".chorded, "+pagetest.Cell(1, 1)+".move", 3)
	tab.Click(".of-waste a")
	wantText(t, tab, ".headline", "Wasted chord at 1,1")
	tab.Click(".of-unused a")
	wantText(t, tab, ".headline", "Flag at 3,2")
	wantText(t, tab, ".remark", "No chord ever used this flag.")
	wantCount(t, tab, "#ticks .unused", 1)
	tab.Press(kb.End)
	wantCount(t, tab, pagetest.Cell(3, 2)+".unused, "+pagetest.Cell(1, 1)+".waste", 2)
	tab.Screenshots("watch-clicks")
}

func theFewestClicksKeepPace(t *testing.T, tab *pagetest.Tab) {
	g := flagger(t)
	fewest := clicks.Fewest(g.Layout).Actions
	show(t, tab, "#move=2", g)
	wantCount(t, tab, ".fewest", 0)
	tab.Click("#fewest")
	wantText(t, tab, ".fewest output", fmt.Sprintf("2 of %d", len(fewest)))
	wantCount(t, tab, ".fewest .move"+fmt.Sprintf(`[data-cell="%v"]`, fewest[1].Cell), 1)
	tab.Press(kb.End)
	wantText(t, tab, ".fewest output", fmt.Sprintf("Cleared in %d", len(fewest)))
	wantCount(t, tab, ".fewest td.covered", 0)
	tab.Screenshots("watch-fewest")
}

func anyPositionCanBePractised(t *testing.T, tab *pagetest.Tab) {
	g := flagger(t)
	for _, frame := range []int{0, 3, 6} {
		show(t, tab, fmt.Sprintf("#move=%d", frame+1), g)
		tab.Click(".practise")
		address, position, _ := strings.Cut(pagetest.Eval[string](tab, `document.getElementById("practice-link").href`), "#play=")
		text, err := url.PathUnescape(position)
		if err != nil || address != "http://127.0.0.1:8080/" {
			t.Fatalf("the link leads to %q (%v)", address, err)
		}
		document, err := notation.Read(strings.NewReader(text))
		if err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		if want := g.Game.Rewound(frame).Position(); !slices.Equal(document.Position.Squares, want.Squares) || !slices.Equal(document.Layout.Mined, g.Layout.Mined) {
			t.Errorf("frame %d is\n%swant the same mines, and\n%v", frame, text, want)
		}
		if frame == 6 {
			if saved, err := os.ReadFile(tab.Download("#practice-file")); string(saved) != text {
				t.Errorf("the file holds %q (%v), want %q", saved, err, text)
			}
			tab.Screenshots("watch-practice")
		}
	}
}

func thePracticeLinkOpensAPlayPage(t *testing.T, tab *pagetest.Tab) {
	page, err := play.New(t.Context(), session.Config{Size: engine.Beginner})
	if err != nil {
		t.Fatal(err)
	}
	asked := make(chan struct{}, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if page.ServeHTTP(w, r); r.URL.Path == "/api/load" {
			asked <- struct{}{}
		}
	}))
	defer server.Close()

	g := flagger(t)
	show(t, tab, "#move=4", g)
	tab.Click(".practise")
	pagetest.Eval[bool](tab, `(document.getElementById("play-page").select(), true)`)
	tab.Press(server.URL)
	if link := pagetest.Eval[string](tab, `document.getElementById("practice-link").href`); !strings.HasPrefix(link, server.URL+"#") && !strings.HasPrefix(link, server.URL+"/#") {
		t.Fatalf("the link leads to %s", link)
	}
	tab.Click("#practice-link")
	select {
	case <-asked:
	case <-time.After(time.Minute):
		t.Fatal("the play page did not load the position")
	}

	// The link's own tab is out of reach, but a second one shows the same game.
	second, want := tab.OpenBeside(server.URL), g.Game.Rewound(3)
	second.Wait(`document.body.ariaBusy === "false"`)
	wantCount(t, second, "#game-board td", want.Size().Cells())
	wantCount(t, second, "#game-board td.flag", want.FlagCount())
	for c := range want.Size().All() {
		if number := want.At(c); number > 0 {
			wantText(t, second, "#game-board "+pagetest.Cell(c.X, c.Y), fmt.Sprint(number))
		}
	}
	second.Screenshots("watch-practised")
}

func aLargeBoardKeepsItsAxes(t *testing.T, tab *pagetest.Tab) {
	game := new(engine.Game)
	if err := game.Deal(engine.Size{Width: 100, Height: 60, Mines: 1800}, engine.Safe, 1, 0); err != nil {
		t.Fatal(err)
	}
	game.Reveal(engine.Cell{X: 95, Y: 55})
	tab.Resize(laptop)
	show(t, tab, "#move=1", replaytest.Describe(t, replay.Record{Game: game}, "greedy"))
	tab.MustShow("td.move", ".board thead th:nth-child(97)", ".board tbody tr:nth-child(56) th")
}
