package project

import (
	"strings"
	"testing"
)

func TestCompareMixesSolversFilesAndBots(t *testing.T) {
	output := string(newSandbox(t).mustRun(t, `
		solve --board 8x8x14 --games 60 --solver 'exec:sh -c "touch started; exec solve bot --solver greedy"' --out bot.run
		rm started
		solve compare naive 'exec:solve bot --solver greedy' greedy bot.run --games 60 --show 1
		solve compare naive 'exec:solve bot --solver greedy' --board 8x8x14 --games 60
		test ! -e started # a command that a file names is never run`))
	for _, want := range []string{"the solver of bot.run is not built in", "today's program", "they part where"} {
		if !strings.Contains(output, want) {
			t.Errorf("want %q in:\n%s", want, output)
		}
	}
	if same := strings.Count(output, "every game had the same result"); same != 2 {
		t.Errorf("the three forms of greedy should win the same games:\n%s", output)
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
