package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
)

func TestComparePage(t *testing.T) {
	const name = "<img>&'.run"
	saveRuns(t, map[string]string{name: "--solver greedy --games 600" + tight})
	tab := pagetest.OpenHTML(t, []byte(outputOf(t, "compare naive greedy "+name+" --html -")))
	tab.Click("summary")
	wantPhrases(t, tab.Text("main"), "greedy (B) wins more", "greedy in "+name+" (C)", "solve watch", "Holm")
	wantPhrases(t, tab.Text(".charts"), "Win rates", "Paired differences", "Difference over time", "Luck-adjusted difference over time")
	if lines := tab.Count(".wide polyline[points*=',']"); lines != 4 || tab.Count("img") > 0 {
		t.Errorf("the page has %d curves, or a file's name became an element", lines)
	}
	tab.Screenshots("compare")

	tab.Navigate(pagetest.FileURL(t, []byte(outputOf(t, "compare naive greedy --sprt 0,2 --html -"+tight))))
	wantPhrases(t, tab.Text("main"), "pass: greedy (B)", "Log-likelihood ratio")
	tab.Screenshots("compare-sprt")
}

func TestComparePageReplacesNoFileUnasked(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("page.html", []byte("mine"), 0o666)
	wantRefusal(t, "compare naive greedy --games 1e12 --html page.html", exitFailure, "--force")
	wantRefusal(t, "compare naive greedy --games 1e12 --html absent/page.html", exitFailure, "absent/page.html")
	wantPhrases(t, outputOf(t, "compare naive greedy --games 1 --html page.html --force"), "Verdict")
	if page, _ := os.ReadFile("page.html"); !strings.Contains(string(page), "<svg") {
		t.Errorf("the page reads %q", page)
	}
}

func TestHistoryStaysSmallAndEven(t *testing.T) {
	var h history
	for games := range uint64(100_000) {
		h.add(func() snapshot { return snapshot{games: games + 1} })
	}
	if len(h.snapshots) != 100_000/512 {
		t.Errorf("%d snapshots are kept", len(h.snapshots))
	}
	for i, s := range h.snapshots {
		if s.games != 512*uint64(i+1) {
			t.Fatalf("snapshot %d is of %d games", i, s.games)
		}
	}
}
