package analyze

import (
	"bufio"
	"encoding/json"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/clock"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/sim/positions"
	"github.com/sapper/sapper/solver"
)

// guesses returns the position lines of some games.
func guesses(t testing.TB, size engine.Size, games uint64) (lines []string, boards []string) {
	job := sim.Job{Boards: sim.Boards{Size: size, Seed: 1}, Entrants: []sim.Entrant{sim.Builtin(solver.Spec{})}, Games: games}
	err := positions.Collect(t.Context(), job, positions.Selection{}, func(line positions.Line) error {
		data, err := json.Marshal(line)
		lines, boards = append(lines, string(data)+"\n"), append(boards, line.Position.String())
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines, boards
}

func TestLinesGetTheAnswersOfSinglePositions(t *testing.T) {
	lines, boards := guesses(t, engine.Size{Width: 9, Height: 7, Mines: 14}, 8)
	for _, flags := range []string{"--solver greedy", "--odds-only"} {
		end := clitest.Try(t, strings.Join(lines, ""), "analyze --lines - --workers 3 "+flags)
		answers := json.NewDecoder(strings.NewReader(end.Stdout))
		for i, board := range boards {
			want := clitest.Decode[map[string]any](t, clitest.Try(t, board, "analyze - --json --first-click safe "+flags), 0)
			var got map[string]any
			if err := answers.Decode(&got); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: line %d gets %v, %v; want %v", flags, i+1, got, err, want)
			}
		}
	}
}

// TestLinesServeAProgramThatWaits sends each line only once the one before has been answered.
func TestLinesServeAProgramThatWaits(t *testing.T) {
	const good = `{"board": "3x3x1", "rows": ["01H", "01H", "0HH"], "game": "mine"}`
	stdin, ask := io.Pipe()
	replies, stdout := io.Pipe()
	code := make(chan int)
	go func() {
		code <- cli.Program{Command()}.Run(t.Context(), []string{"analyze", "--lines"}, stdin, stdout, io.Discard)
	}()
	answers := bufio.NewReader(replies)
	for _, c := range []struct{ line, want string }{
		{"\ufeff" + good + "\r", `"layouts":"2"`},
		{" ", ""},
		{good[:20], `"line":3}`},
		{strings.Replace(good, "0HH", "0H", 1), "row 2 has 2 cells"},
		{strings.Replace(good, "0HH", "8HH", 1), "impossible position"},
		{strings.Replace(good, "3x3x1", "3x3", 1), `"total_known":false`},
		{strings.Replace(good, "{", `{"total_known": false, `, 1), `"board":"3x3"`},
		{strings.Replace(good, "{", `{"open_edges": ["left"], `, 1), `"open_edges":["left"]`},
		{strings.Replace(good, "{", `{"no_guess": true, `, 1), `"exact":false`},
		{strings.Replace(good, "01H", "01F", 1), `"unproved":[[2,0]]`},
		{strings.Replace(good, "[", "["+strings.Repeat(`"",`, engine.MaxSide), 1), "at most 10000 rows"},
		{good, `"layouts":"2"`},
	} {
		io.WriteString(ask, c.line+"\n")
		if got, err := answers.ReadString('\n'); err != nil || !strings.Contains(got, c.want) || (got == "\n") != (c.want == "") {
			t.Errorf("%q gets %q, %v; want %q", c.line, got, err, c.want)
		}
	}
	ask.Close()
	if got := <-code; got != 0 {
		t.Errorf("it exits with %d", got)
	}
	clitest.WantRefusal(t, "analyze --lines --why 1,1", cli.ExitUsage, "--why has no use")
}

// BenchmarkLines measures the odds of the positions at which expert games need a guess, from JSON to JSON.
func BenchmarkLines(b *testing.B) {
	lines, _ := guesses(b, engine.Expert, 300)
	input := strings.Join(lines, "")
	stopwatch := clock.Start()
	for b.Loop() {
		args := []string{"analyze", "--lines", "--odds-only"}
		if code := (cli.Program{Command()}).Run(b.Context(), args, strings.NewReader(input), io.Discard, io.Discard); code != 0 {
			b.Fatalf("it exits with %d", code)
		}
	}
	_, cpu := stopwatch.Lap()
	b.ReportMetric(float64(b.N*len(lines))/cpu.Seconds(), "positions/cpu-s")
}
