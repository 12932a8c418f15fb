package play

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/cmd/internal/cli"
)

// servePlay runs solve play until the test ends, checks that it then stops cleanly, and returns its URL.
func servePlay(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	ctx, interrupt := context.WithCancel(context.Background())
	stdout, writer := io.Pipe()
	var stderr strings.Builder
	code := make(chan int)
	go func() {
		c := cli.Program{Command()}.Run(ctx, append([]string{"play"}, args...), strings.NewReader(stdin), writer, &stderr)
		writer.Close()
		code <- c
	}()
	t.Cleanup(func() {
		interrupt()
		if c := <-code; c != cli.ExitInterrupted || stderr.Len() > 0 {
			t.Errorf("play %q ended with code %d and stderr %q", args, c, &stderr)
		}
	})
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/\n$`).MatchString(line) {
		t.Fatalf("play %q printed %q first, want its URL", args, line)
	}
	return strings.TrimSpace(line)
}

func TestPlayServesWhatItWasGiven(t *testing.T) {
	for _, c := range []struct{ args, stdin, path, want string }{
		{"", "", "api/game", `"board":"30x16x99"`},
		{"--board 10x10x20 --first-click xp", "", "api/game", `"board":"10x10x20","first_click":"xp"`},
		{"--board 3x3x8 --start 1,1", "", "api/game", `"state":"won","rows":["HHH","H8H","HHH"]`},
		{"--no-guess", "", "api/game", `"first_click":"opening"`},
		{"--no-guess --board 30x16x170 --start 4,4", "", "api/game", `"no_guess":"repaired"`},
		{"--boards - --game 1", "3x3x1 0,0 000010000\n3x3x2 2,2 000011000\n", "api/game", `"rows":["HHH","HHH","HH2"]`},
		{"--boards -", "03 03 00 01 01 01\n", "api/game", `"clicks":0`},
		{"-", "3x3x1 0,0 000010000\n", "api/game", `"rows":["1HH","HHH","HHH"]`},
		{"-", "1xx\nxxx\n", "", `"position":"3x2\n1HH\nHHH\n"`},
		{"--no-guess-level one-number --board 9x9x10", "", "api/game", `"no_guess_level":"one-number"`},
		{"- --mines 2", "1xx\nxxx\n", "", `"position":"3x2x2\n1HH\nHHH\n"`},
	} {
		response, err := http.Get(servePlay(t, c.stdin, strings.Fields(c.args)...) + c.path)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if !strings.Contains(string(body), c.want) {
			t.Errorf("play %s serves %.300s, want %s", c.args, body, c.want)
		}
	}
}

func TestPlayRefuses(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for _, c := range []struct {
		args, stdin string
		code        int
		cause       string
	}{
		{"--listen nonsense", "", cli.ExitUsage, "HOST:PORT"},
		{"--listen " + taken.Addr().String(), "", cli.ExitFailure, "--listen"},
		{"--board 200x200x10", "", cli.ExitUsage, "too large"},
		{"--solver exec:true", "", cli.ExitUsage, "built-in"},
		{"--mines 10", "", cli.ExitUsage, "--board"},
		{"- --seed 3", "", cli.ExitUsage, "no use with a file"},
		{"- -", "", cli.ExitUsage, "one file"},
		{"--boards - --game 1", "3x3x1 0,0 000010000\n", cli.ExitUsage, "from 0 to 0"},
		{"no-such-file", "", cli.ExitFailure, "no-such-file"},
	} {
		ctx, stop := context.WithTimeout(t.Context(), time.Minute) // a server that starts by mistake would never end
		defer stop()
		var stdout, stderr strings.Builder
		code := cli.Program{Command()}.Run(ctx, strings.Fields("play "+c.args), strings.NewReader(c.stdin), &stdout, &stderr)
		if code != c.code || stdout.Len() > 0 || !strings.Contains(stderr.String(), c.cause) {
			t.Errorf("play %s: code %d, stdout %q, stderr %q; want %d and %q", c.args, code, &stdout, &stderr, c.code, c.cause)
		}
	}
}
