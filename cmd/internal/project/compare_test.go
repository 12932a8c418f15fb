package project

import (
	"strings"
	"testing"
)

func TestCompareMixesSolversFilesAndBots(t *testing.T) {
	output := string(newSandbox(t).mustRun(t, `
		solve --board 8x8x14 --games 60 --solver 'exec:sh -c "touch started; exec solve bot --solver greedy"' --out bot.run
		rm started
		solve compare naive bot.run 'exec:solve bot --solver greedy' greedy --games 60 --show 1
		test ! -e started # a command that a file names is never run`))
	pairs := strings.Split(output, " against naive (A)\n")[1:]
	if len(pairs) != 3 {
		t.Fatal(output)
	}
	counts, _, _ := strings.Cut(pairs[2], "by D")
	for i, want := range []string{"the solver of bot.run is not built in", "they part where", "they part where"} {
		if !strings.HasPrefix(pairs[i], counts) || !strings.Contains(pairs[i], want) {
			t.Errorf("want %q and %q in:\n%s", counts, want, pairs[i])
		}
	}
}

func TestAClosedPipeCostsNoFile(t *testing.T) {
	newSandbox(t).mustRun(t, `
		mkfifo pipe
		exec 4<>pipe 3>pipe 4<&- # nobody reads 3
		solve compare naive greedy --html page.html >&3 || true
		solve sweep --solver naive --difficulty beginner --csv - --svg plot.svg >&3 || true
		grep -q '</html>' page.html
		grep -q '</svg>' plot.svg`)
}

func TestWatchWarnsOfABorrowedFirstClick(t *testing.T) {
	s := newSandbox(t)
	const watch, warning = "solve watch --board 8x8x10 --solver greedy --plain --against ", "is made to start at"
	for against, want := range map[string]bool{"lookahead": false, "'exec:solve bot'": true, "'exec:solve bot' --start 1,1": false} {
		if output := string(s.mustRun(t, watch+against)); strings.Contains(output, warning) != want {
			t.Errorf("against %s:\n%s", against, output)
		}
	}
}
