package heatmap

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
)

const (
	provable = "3x3x3\nHHH\nHHH\n121"
	evenPair = "8x3x8\nH3FHHHHH\nH6FHHH1H\nFFFHHHHH\n# trust flags"
)

// corner is the top left of a board, with a wrong flag and an unproved one.
const corner = "6x5\n001FHH\n001HHH\n112HHH\nHHFHHH\nHH3HHH\n# open edges right,bottom"

func reportOf(t *testing.T, text string) Report {
	t.Helper()
	document, err := notation.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := solver.Spec{}.New().Analyze(t.Context(), document.Position, solver.AnalysisOptions{Rule: engine.None, CheckFlags: !document.TrustFlags})
	if err != nil {
		t.Fatal(err)
	}
	return Report{Analysis: analysis, Solver: "best"}
}

func TestTextShowsTheBoardAndEveryProvedCell(t *testing.T) {
	text := reportOf(t, provable).Text(Screen{})
	for _, want := range []string{"3 layouts, exact odds", "0  33~33 33\n1   *> S  *\n2   1  2  1\n", "Safe (1): 1,1\n", "Mines (2): 0,1 2,1\n", "optimal"} {
		if !strings.Contains(text, want) || strings.Contains(text, "\x1b") {
			t.Errorf("no plain %q in\n%s", want, text)
		}
	}
}

func TestRoundingNeverShowsAProof(t *testing.T) {
	r := reportOf(t, provable)
	r.Risk[0], r.Risk[1], r.Asked = 1e-9, 1-1e-9, []engine.Cell{{X: 0}, {X: 1}}
	text := r.Text(Screen{})
	for _, want := range []string{"0  <1~99 33\n", "0,0 holds a mine in 0.0000001% of", "1,0 holds a mine in 99.9999999% of"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestTextFitsTheTerminal(t *testing.T) {
	r := reportOf(t, "50x3x30\n1"+strings.Repeat("H", 49)+strings.Repeat("\n"+strings.Repeat("H", 50), 2))
	for _, screen := range []Screen{{true, 60}, {false, 60}, {true, 120}} {
		for line := range strings.Lines(regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(r.Text(screen), "")) {
			if len(line) > screen.Columns+1 {
				t.Errorf("%+v: too wide: %s", screen, line)
			}
		}
	}
}

func TestLayoutCountsReadWell(t *testing.T) {
	for count, want := range map[string]string{
		"7": "7", "1234567": "1,234,567", "99999999999999999": "about 1.000e17", "1.23456789012e3000": "about 1.235e3000",
		"27186" + strings.Repeat("0", 400): "about 2.719e404",
	} {
		if got := (Report{Analysis: &solver.Analysis{Exact: true, Layouts: count}}).layouts(); got != want {
			t.Errorf("%s reads %q, want %q", count, got, want)
		}
	}
	if got := (Report{Analysis: &solver.Analysis{PastLimit: true, Layouts: "2e26"}}).layouts(); got != "roughly 2e26" {
		t.Errorf("an estimate reads %q", got)
	}
}

func openReport(t *testing.T, r Report) *pagetest.Tab {
	t.Helper()
	var page bytes.Buffer
	if err := r.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	return pagetest.OpenHTML(t, page.Bytes())
}

func TestPageExplainsTheChosenCell(t *testing.T) {
	r := reportOf(t, provable)
	r.Source = "<img src=x>.mine"
	tab := openReport(t, r)
	tab.Click(pagetest.Cell(0, 1))
	if got := tab.Text("#chosen"); got != "0,1 is a mine." || tab.Count("#board .proof") != 2 || !strings.Contains(tab.Text("#why"), "2 at 1,2") {
		t.Errorf("the page says %q and %q", got, tab.Text("#why"))
	}
	tab.Press(kb.ArrowUp)
	if got := tab.Text("#chosen"); !strings.Contains(got, "0,0 holds a mine in 33.33%") || tab.Count("img") > 0 {
		t.Errorf("the page says %q", got)
	}
	tab.Screenshots("analysis-proof")
}

func TestPageMarksGuesses(t *testing.T) {
	r := reportOf(t, evenPair)
	tab := openReport(t, r)
	if tab.Count("#board .even") != 2 || tab.Count("#board .move") != 1 || tab.Count("#table tr") != len(r.Candidates)+1 || tab.Text("#reason") != r.Best.Reason {
		t.Errorf("the page does not show %+v", r.Analysis)
	}
	tab.Screenshots("analysis-guess")
}

func TestAnUnreliableEstimateHasNoFigure(t *testing.T) {
	r := reportOf(t, evenPair)
	r.Exact, r.PastLimit, r.Layouts, r.Unreliable, r.Asked = false, true, "", make([]bool, len(r.Risk)), []engine.Cell{{X: 7}}
	r.Unreliable[7], r.Best.Unreliable, r.Candidates[0].Unreliable = true, true, true
	text := strings.Join(strings.Fields(r.Text(Screen{})), " ")
	for _, want := range []string{"uncounted layouts", "# no reliable odds", "7,0 has no reliable odds", "a guess with no reliable odds", r.Best.Cell.String() + " ? "} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	if s := r.JSON(); s.Layouts != nil || s.Risk[0][7] != nil || s.Risk[0][6] == nil || s.Best.Safety != nil || s.Candidates[0].Safety != nil {
		t.Errorf("the JSON is %+v", s)
	}
	tab := openReport(t, r)
	tab.Click(pagetest.Cell(7, 0))
	if got := tab.Text("#chosen"); got != "7,0 has no reliable odds." || tab.Text(pagetest.Cell(7, 0)) != "" {
		t.Errorf("the page says %q", got)
	}
	tab.Screenshots("analysis-unreliable")
}

func TestAnUntouchedBoardFollowsItsRule(t *testing.T) {
	position, _ := engine.NewPosition(engine.Expert)
	for rule, want := range map[engine.Rule][2]string{
		engine.Safe: {"0,0 is safe as the first click.", "Its chance of an opening is 49.85%."},
		engine.None: {"0,0 holds a mine in 20.63% of the layouts.", "Its chance of an opening is 39.57%."},
	} {
		analysis, err := solver.Spec{}.New().Analyze(t.Context(), position, solver.AnalysisOptions{Rule: rule})
		if err != nil {
			t.Fatal(err)
		}
		r := Report{Analysis: analysis, Solver: "best", Asked: []engine.Cell{{}}}
		if text := r.Text(Screen{}); !strings.Contains(text, want[0]+" "+want[1]) {
			t.Errorf("no %q in\n%s", want, text)
		}
		tab := openReport(t, r)
		if got := [2]string{tab.Text("#chosen"), tab.Text("#why")}; got != want || (tab.Count("#board .odds-safe") == 480) != (rule == engine.Safe) {
			t.Errorf("under %v the page says %q", rule, got)
		}
	}
}

func TestOpenEdgesAndDoubtfulFlagsAreShown(t *testing.T) {
	r := reportOf(t, corner)
	text := r.Text(Screen{})
	for _, want := range []string{
		"6x5, open edges bottom,right", "?F", "xF", "  :\n1 ", "\n    :  :  :  :  :  :  :\n", "Wrong flags (1): 2,3\n", "Unproved flags (1): 3,0\n",
		"Wrong flag 2,3: The 1 at 1,2", "part of a board",
	} {
		if !strings.Contains(text, want) || strings.Contains(text, "layouts") {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
	tab := openReport(t, r)
	tab.Click(pagetest.Cell(3, 0))
	if tab.Count("#board.beyond-right.beyond-bottom:not(.beyond-top, .beyond-left)") != 1 || tab.Count("#board .wrong-flag") != 1 ||
		!strings.Contains(tab.Text("#chosen"), "an estimated") || !strings.Contains(tab.Text("#notice"), "part of a board") {
		t.Errorf("the page says %q and %q", tab.Text("#chosen"), tab.Text("#notice"))
	}
	tab.Screenshots("analysis-part")
}
