package noguess_test

import (
	"bytes"
	"math"
	"os"
	"os/exec"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver/noguess"
)

// measures are the two figures by which the manual compares generators. Clumps of mines and large empty areas lower
// the first and raise the second.
var measures = []struct {
	name string
	of   func(*engine.Layout) float64
}{
	{"3BV", func(l *engine.Layout) float64 { return float64(l.BBBV()) }},
	{"mines beside a mine", func(l *engine.Layout) float64 {
		total := 0
		for _, mine := range l.Mines() {
			total += l.Number(mine)
		}
		return float64(total) / float64(l.Size.Mines)
	}},
}

// meanOf returns the mean of a measure, and half the width of its 95% interval.
func meanOf(layouts []*engine.Layout, measure func(*engine.Layout) float64) (mean, margin float64) {
	var sum, squares float64
	for _, layout := range layouts {
		value := measure(layout)
		sum, squares = sum+value, squares+value*value
	}
	n := float64(len(layouts))
	mean = sum / n
	return mean, 1.96 * math.Sqrt((squares/n-mean*mean)/(n-1))
}

// This test prints the manual's table. Each of our boards has the first click of one of Tatham's.
func TestRepairedBoardsAreNearerToUniformThanTathams(t *testing.T) {
	if os.Getenv("SAPPER_SLOW") == "" {
		t.Skip("set SAPPER_SLOW=1 to compare boards with Tatham's, which takes a few minutes")
	}
	program, err := exec.LookPath("sgt-mines")
	if err != nil {
		t.Skip("sgt-mines is not on the PATH")
	}
	ids, err := exec.CommandContext(t.Context(), program, "--generate", "1000", "30x16n130#1").Output()
	if err != nil {
		t.Fatal(err)
	}
	list, err := notation.ReadList(bytes.NewReader(ids))
	if err != nil {
		t.Fatal(err)
	}
	var uniform, repaired, tathams []*engine.Layout
	for i := range list.Len() {
		start, _ := list.Start(i)
		tathams = append(tathams, list.Layout(i, nil))
		uniform = append(uniform, deal(t, series("30x16x130", engine.Opening, start.X, start.Y, noguess.Uniform), i))
		repaired = append(repaired, deal(t, series("30x16x130", engine.Opening, start.X, start.Y, noguess.Repaired), i))
		if verdict, err := noguess.Check(t.Context(), tathams[i], start); err != nil || verdict.NeedsGuess {
			t.Errorf("his board %d should need no guess: got %v, %v", i, verdict.NeedsGuess, err)
		}
	}
	for _, measure := range measures {
		ideal, idealMargin := meanOf(uniform, measure.of)
		ours, ourMargin := meanOf(repaired, measure.of)
		his, hisMargin := meanOf(tathams, measure.of)
		t.Logf("%s: uniform %.3f ±%.3f, repaired %.3f ±%.3f, Tatham's %.3f ±%.3f",
			measure.name, ideal, idealMargin, ours, ourMargin, his, hisMargin)
		if math.Abs(ours-ideal) >= math.Abs(his-ideal) {
			t.Errorf("by %s, repaired boards are no nearer to uniform than his", measure.name)
		}
	}
}
