package compare

import (
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/page/pagetest"
)

func TestComparePage(t *testing.T) {
	const name = "<img>&'.run"
	saveRuns(t, map[string]string{name: "--solver greedy --games 600" + clitest.Tight})
	tab := pagetest.OpenHTML(t, []byte(clitest.Output(t, "compare naive greedy "+name+" --html -")))
	tab.Click("summary")
	clitest.WantPhrases(t, tab.Text("main"), "(C) wins more", "greedy in "+name+" (C)", "solve watch", "Holm")
	clitest.WantPhrases(t, tab.Text(".charts"), "Win rates", "Paired differences", "Difference over time", "Luck-adjusted difference over time")
	if lines := tab.Count(".wide polyline[points*=',']"); lines != 4 || tab.Count("img") > 0 {
		t.Errorf("the page has %d curves, or a file's name became an element", lines)
	}
	if tab.Count(".matrix .ahead") != 2 || tab.Count(".matrix .behind") != 2 || tab.Count(".matrix .level") != 2 {
		t.Errorf("the matrix reads %q", tab.Text(".matrix"))
	}
	tab.Screenshots("compare")

	tab.Navigate(pagetest.FileURL(t, []byte(clitest.Output(t, "compare naive greedy --sprt 0,2 --html -"+clitest.Tight))))
	clitest.WantPhrases(t, tab.Text("main"), "pass: greedy (B)", "Log-likelihood ratio")
	tab.Screenshots("compare-sprt")
}

func TestComparePageReplacesNoFileUnasked(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("page.html", []byte("mine"), 0o666)
	clitest.WantRefusal(t, "compare naive greedy --games 1e12 --html page.html", cli.ExitFailure, "--force")
	clitest.WantRefusal(t, "compare naive greedy --games 1e12 --html absent/page.html", cli.ExitFailure, "absent/page.html")
	clitest.WantPhrases(t, clitest.Output(t, "compare naive greedy --games 1 --html page.html --force"), "Verdict")
	if page, _ := os.ReadFile("page.html"); !strings.Contains(string(page), "<svg") {
		t.Errorf("the page reads %q", page)
	}
}
