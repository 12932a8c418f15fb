package commands_test

import (
	"os"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/cmd/internal/page/pagetest"
)

// Each page's own tests go further, in Chromium alone. The play page has the like of this one among them.
func TestMainPathOfEachPageInEachBrowser(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("corner.mine", []byte("4x3x2\n1HHH\nHHHH\nHHHH\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	pagetest.InEachBrowser(t, func(t *testing.T, tab *pagetest.Tab) {
		visit := func(command string) {
			tab.Navigate(pagetest.FileURL(t, []byte(clitest.Output(t, command+" --html -"))))
		}

		visit("watch --difficulty beginner --seed 1 --solver greedy")
		hidden := tab.Count("td.covered")
		tab.Click("#to-end")
		if left := tab.Count("td.covered"); hidden == 0 || left >= hidden {
			t.Errorf("the replay has %d hidden cells at its start, and %d at its end", hidden, left)
		}

		visit("analyze corner.mine")
		tab.Click(pagetest.Cell(1, 0))
		clitest.WantPhrases(t, tab.Text("#chosen"), "1,0", "33.33%")

		visit("compare naive greedy --games 600" + clitest.Tight)
		tab.Click("summary")
		clitest.WantPhrases(t, tab.Text("main"), "greedy", "wins more")
		if tab.Count("details[open]") != 1 || !pagetest.Eval[bool](tab, `document.querySelector("main svg").getBBox().width > 100`) {
			t.Error("the comparison's details do not open, or its chart is not drawn")
		}
	})
}
