package tui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
)

func TestExpertFitsIn80x24(t *testing.T) {
	g := replaytest.Won(t, "greedy", engine.Expert)
	term := open(t, true, g)
	for term.keys("s"); term.step < term.show.Last(); term.keys(".") {
		if term.panes[0].clipped {
			t.Fatalf("the board is cut short:\n%v", term)
		}
		term.want(g.Verdicts[term.step].Headline(), "q quit")
	}
	for y, line := range term.lines()[2:18] {
		want := fmt.Sprintf("%2d ", y)
		for x := range 30 {
			want += " " + strings.NewReplacer("0", " ", "F", "⚑").Replace(string(g.Face(g.End(), engine.Cell{X: x, Y: y})))
		}
		if !strings.HasPrefix(line, want) {
			t.Errorf("row %d is %q, want %q", y, line, want)
		}
	}
}

func TestALongReasonCanBeReadWhole(t *testing.T) {
	g := replaytest.Played(t, "greedy", engine.Expert, 0)
	term := open(t, true, g)
	if term.shows("read on") {
		t.Errorf("a short reason counts as cut:\n%v", term)
	}
	g.Verdicts[0].Reason = strings.Repeat("and so on, ", 40) + "to the end."
	term.keys("s")
	term.want("…", "r read on")
	term.keys("r")
	term.want(g.Verdicts[0].Reason, "any key goes back")
}

func TestNumbersHaveTheirClassicColours(t *testing.T) {
	term := open(t, true, replaytest.Clicked(t, "...*.* ...**.", "0,0 4,0"))
	term.keys("e")
	cells, width, _ := term.sim.GetContents()
	inks := map[string]tcell.Color{}
	for _, cell := range cells[2*width:] {
		if ink, paper, _ := cell.Style.Decompose(); paper != tcell.ColorDefault {
			inks[string(cell.Runes)] = ink
		}
	}
	if r, g, b := inks["2"].RGB(); g <= r || g <= b {
		t.Errorf("2 is %v, want green", inks["2"].CSS())
	}
	if r, g, b := inks["4"].RGB(); b <= r || b <= g {
		t.Errorf("4 is %v, want navy", inks["4"].CSS())
	}
}

func TestWithoutColourEveryMarkIsACharacter(t *testing.T) {
	term := open(t, false, replaytest.Clicked(t, replaytest.Pattern, "0,0 2,2 2,0 3,0 3,2"))
	term.keys(".")
	term.want("0 (1) ·", "1 (1) ⚑", "2 1 >✓<")
	for range term.show.Last() {
		term.keys(".")
		cells, _, _ := term.sim.GetContents()
		for _, cell := range cells {
			if ink, paper, _ := cell.Style.Decompose(); ink != tcell.ColorDefault || paper != tcell.ColorDefault {
				t.Fatalf("%q is coloured", cell.Runes)
			}
		}
	}
	term.want("2 1 2 X")
}

func TestOddsOverlay(t *testing.T) {
	term := open(t, false, replaytest.Clicked(t, replaytest.Toss, replaytest.TossWon))
	term.keys(".")
	term.want("odds at guesses", "· ·")
	term.keys("o")
	term.want("odds always", "50 >✓<", "50 ✓")
	term.keys("on")
	if term.want("odds off"); term.shows("Shaded") {
		t.Errorf("the odds are still on:\n%v", term)
	}
}

func TestALossShowsTheMinesAndWhetherItWasForced(t *testing.T) {
	term := open(t, true, replaytest.Clicked(t, replaytest.Toss, replaytest.TossLost))
	term.keys("e")
	term.want("1 X 1", "Lost on move 4, at 3,0", "The guess was forced", "Survival 50.0%")
	term = open(t, true, replaytest.Clicked(t, "...*.* ......", "0,0 3,0"))
	term.keys("e")
	term.want("1 X *", "Guesses", "3,0 on move 2 50.0%")
}

func TestALargeBoardFollowsTheMoveAndScrolls(t *testing.T) {
	term := open(t, false, replaytest.Won(t, "greedy", engine.Size{Width: 50, Height: 30, Mines: 130}))
	for term.keys("s"); term.step < term.show.Last(); term.keys(".") {
		if !term.shows(">✓") && !term.shows(">?") {
			t.Fatalf("the move is out of sight:\n%v", term)
		}
	}
	term.keys("s")
	term.want("hjkl scroll")
	term.keys(strings.Repeat("lj", 20))
	if lines := term.lines(); !strings.Contains(lines[1], "45") || !strings.Contains(term.String(), "\n29 ") {
		t.Errorf("the far corner is out of sight:\n%v", term)
	}
	if term.resize(180, 45); term.panes[0].clipped || term.panes[0].corner != (engine.Cell{}) {
		t.Errorf("the board is not whole after a resize:\n%v", term)
	}
}

func TestEverySizeOfScreenShowsTheWayOut(t *testing.T) {
	one, other := replaytest.Played(t, "greedy", engine.Expert, 0), replaytest.Played(t, "naive", engine.Expert, 0)
	for _, term := range []*terminal{open(t, true, one), open(t, true, one, other)} {
		for _, width := range []int{1, 29, 30, 47, 80, 97, 130} {
			for _, height := range []int{1, 9, 10, 17, 24, 27, 40} {
				term.resize(width, height)
				for _, key := range "sno?xe" {
					if term.keys(string(key)); width > 1 && height > 1 && term.cover == nil {
						term.want("quit")
					}
				}
			}
		}
	}
}

func TestTwoGamesOpenWhereTheyPart(t *testing.T) {
	winner, loser := replaytest.Clicked(t, replaytest.Toss, replaytest.TossWon), replaytest.Clicked(t, replaytest.Toss, replaytest.TossLost)
	winner.Player, loser.Player = "left", "right"
	term := open(t, true, winner, loser)
	term.want("left against right", "they part here", "at 3,1", "at 3,0", "space play")
	term.keys("e")
	term.want("Won in 4 moves", "Lost on move 4")
	term.keys("d")
	term.key(tcell.KeyTab)
	term.key(tcell.KeyTab)
	if term.want("they part here", "at 3,0: 50.0% safe", "Rivals"); term.shows("left") {
		t.Errorf("the first game is still in sight:\n%v", term)
	}
}

func TestANameCannotSteerTheTerminal(t *testing.T) {
	g := replaytest.Clicked(t, replaytest.Toss, replaytest.TossWon)
	g.Player = "a\x1b[2J\a\u009bb"
	open(t, true, g).want("a[2Jb")
}

func TestOnlyChangesAreSent(t *testing.T) {
	term := open(t, true, replaytest.Clicked(t, replaytest.Toss, replaytest.TossWon))
	cells, _, _ := term.sim.GetContents()
	clear(cells)
	if term.keys("-"); strings.TrimSpace(term.String()) != "4" {
		t.Errorf("going from 8/s to 4/s sent %q", term)
	}
}

func TestAGuessShowsItsChanceOfWinningAndItsCost(t *testing.T) {
	record := replay.Record{Game: replaytest.Click(t, replaytest.Hasty, replaytest.HastyLost), Rollouts: 200}
	g := replaytest.Describe(t, record, "greedy")
	term := open(t, true, g)
	term.resize(120, 30)
	term.keys("snn")
	blunder := &g.Verdicts[2]
	term.want("It wins an estimated "+blunder.Wins(), "points against", "wins", blunder.Best.WinEstimate.String())
}

func TestRivalsShowTheScoreThatSortsThem(t *testing.T) {
	g := replaytest.Won(t, "lookahead", engine.Expert)
	term := open(t, true, g)
	term.resize(130, 32)
	term.keys("sn")
	term.want("score", text.Score(g.Verdicts[g.Guesses()[0]].Rivals[0].Score))
}

func TestWithoutColourNeighbouringOddsStayApart(t *testing.T) {
	g := replaytest.Won(t, "greedy", engine.Expert)
	term := open(t, false, g)
	term.keys("o")
	for _, step := range []int{g.End() / 3, g.End() / 2} {
		term.seek(step)
		term.draw()
		var board strings.Builder
		for _, line := range term.lines()[2 : 2+engine.Expert.Height] {
			board.WriteString(string([]rune(line)[gutter(g.Size()):boardWidth(g.Size(), 2)]) + "\n")
		}
		if regexp.MustCompile(`\d\d`).MatchString(board.String()) || !regexp.MustCompile(`\.\d`).MatchString(board.String()) {
			t.Errorf("want odds, and no two digits together:\n%v", term)
		}
	}
}

func TestFlagsAndChordsAreDrawn(t *testing.T) {
	term := open(t, false, replaytest.Clicked(t, replaytest.Toss, "0,0 F3,1 C2,0"))
	term.keys("oo")
	for step, phrases := range [][]string{1: {"Flag at 3,1", "1 >⚑<"}, 2: {"by a chord at 2,0", ">1< ?", "1 ⚑"}, 3: {"1 X", "1 x"}} {
		term.seek(step)
		term.draw()
		term.want(phrases...)
	}
}
