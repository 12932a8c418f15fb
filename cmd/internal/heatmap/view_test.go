package heatmap

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// cornerOpen analyses a board whose only open cell is a 1 at the bottom right.
func cornerOpen(t *testing.T, size engine.Size, name string, options solver.AnalysisOptions) Report {
	t.Helper()
	position, err := engine.NewPosition(size)
	if err != nil {
		t.Fatal(err)
	}
	position.Set(engine.Cell{X: size.Width - 1, Y: size.Height - 1}, 1)
	spec, err := solver.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := spec.New().Analyze(t.Context(), position, options)
	if err != nil {
		t.Fatal(err)
	}
	return Report{Analysis: analysis, Solver: name}
}

// axesAreInTheFrame scrolls the board to its far corner and back, and tells whether the coordinates stayed.
const axesAreInTheFrame = `{
	const frame = document.querySelector(".board-frame"), {scrollLeft, scrollTop} = frame;
	frame.scrollTo(frame.scrollWidth, frame.scrollHeight);
	const [box, columns, row] = [".board-frame", "#board thead th:last-child", "#board tbody tr:last-child th"]
		.map((selector) => document.querySelector(selector).getBoundingClientRect());
	frame.scrollTo(scrollLeft, scrollTop);
	columns.top >= box.top && row.left >= box.left
}`

func TestTheMoveAndItsReasonAreInView(t *testing.T) {
	tab := pagetest.Open(t, "about:blank")
	check := func(t *testing.T, r Report) {
		var page bytes.Buffer
		if err := r.WriteHTML(&page); err != nil {
			t.Fatal(err)
		}
		for _, window := range []pagetest.Window{pagetest.Narrow, pagetest.Medium} {
			tab.Resize(window)
			tab.Navigate(pagetest.FileURL(t, page.Bytes()))
			reason := "#reason"
			if window == pagetest.Narrow {
				reason = "#why:not(:empty), #why-best:not(:empty)"
			}
			pagetest.Eval[float64](tab, `new Promise(requestAnimationFrame)`) // a large board draws its rows once they are in view
			tab.MustShow("#board .move", "#chosen", reason)
			tab.Click(pagetest.Cell(1, r.Position.Size.Height-1))
			tab.MustShow("#board .chosen", "#chosen")
			if !pagetest.Eval[bool](tab, axesAreInTheFrame) {
				t.Errorf("in the %s window, an axis has scrolled out of the board's frame", window.Name)
			}
		}
	}
	tab.Run("expert", func(t *testing.T) {
		r := cornerOpen(t, engine.Expert, "lookahead", solver.AnalysisOptions{Rollouts: 16})
		check(t, r)
		if got := tab.Text("#table tr:nth-child(2)"); !strings.HasSuffix(got, r.Best.WinEstimate.String()) {
			t.Errorf("the best move wins %v, but its row is %q", r.Best.WinEstimate, got)
		}
		if pagetest.Eval[bool](tab, `table.offsetWidth > table.parentElement.clientWidth`) {
			t.Error("the table of candidates is cut off")
		}
		tab.Screenshots("analysis-expert")
	})
	tab.Run("a large board", func(t *testing.T) {
		r := cornerOpen(t, engine.Size{Width: 70, Height: 50, Mines: 1400}, "greedy", solver.AnalysisOptions{})
		if r.Best.Cell.X < 60 || r.Best.Cell.Y < 40 {
			t.Fatalf("the best move, %v, is in view without any scrolling", r.Best.Cell)
		}
		check(t, r)
	})
	tab.Run("a public midgame", func(t *testing.T) {
		text, err := os.ReadFile("../../../../shared/data/positions/probability/large-midgame.mine")
		if err != nil {
			t.Skipf("the public test files are not beside the checkout: %v", err)
		}
		check(t, reportOf(t, string(text)))
	})
}

func TestTheTableIsSortedAsItSays(t *testing.T) {
	for _, name := range []string{"best", "lookahead"} {
		r := cornerOpen(t, engine.Expert, name, solver.AnalysisOptions{})
		if text := r.Text(Screen{}); !strings.Contains(text, "Score") || !strings.Contains(text, "sorted by its score") {
			t.Errorf("no score in\n%s", text)
		}
		for i := 2; i < len(r.Candidates); i++ {
			if r.Candidates[i].Score > r.Candidates[i-1].Score {
				t.Errorf("%s: row %d scores above the row before it: %+v", name, i, r.Candidates)
			}
		}
	}
}
