package bot

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/engine"
)

// TestMain lets the test binary stand in for a bot.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "act" {
		acts[os.Args[2]]()
		os.Exit(3)
	}
	os.Exit(m.Run())
}

func actor(act string) []string { return []string{os.Args[0], "act", act} }

var acts = map[string]func(){
	"honest":      func() { Serve(os.Stdin, os.Stdout, "test", firstHidden{}) },
	"windows":     func() { fmt.Print(byteOrderMark); Serve(os.Stdin, crlfWriter{os.Stdout}, "test", firstHidden{}) },
	"lingers":     func() { Serve(os.Stdin, os.Stdout, "test", firstHidden{}); hang() },
	"exits":       func() { fmt.Fprint(os.Stderr, strings.Repeat("noise\n", 50_000), "\x1b[2Jlast words\n") },
	"crashes":     func() { onPosition(func() { fmt.Fprintln(os.Stderr, "out of ideas"); os.Exit(4) }) },
	"silent":      hang,
	"deaf":        func() { fmt.Println("ready 1"); hang() },
	"hangs up":    func() { os.Stdout.Close(); hang() },
	"echoes":      func() { io.Copy(os.Stdout, os.Stdin) },
	"banner":      func() { fmt.Println("Loading\x1b[0m"); hang() },
	"future":      func() { fmt.Println("ready 3"); hang() },
	"long line":   func() { forever(os.Stdout, "0,0 ") },
	"many lines":  func() { fmt.Println("ready 1"); forever(os.Stdout, "0,0\n") },
	"noisy":       func() { forever(os.Stderr, "thinking\n") },
	"off board":   func() { onPosition(func() { fmt.Println("0,0 9,0") }) },
	"negative":    func() { onPosition(func() { fmt.Println("0,-1") }) },
	"no comma":    func() { onPosition(func() { fmt.Println("0 0") }) },
	"passes":      func() { onPosition(func() { fmt.Println() }) },
	"line a move": func() { onPosition(func() { fmt.Println(everyCell()); fmt.Println("1,1") }) },
}

func hang() { time.Sleep(time.Minute) }

func forever(w io.Writer, text string) {
	for {
		io.WriteString(w, strings.Repeat(text, 1000))
		time.Sleep(time.Millisecond)
	}
}

func everyCell() string { return strings.Trim(fmt.Sprint(slices.Collect(engine.Beginner.All())), "[]") }

func onPosition(answer func()) {
	fmt.Println("ready 1")
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		if in.Text() == "position" {
			answer()
		}
	}
}

type crlfWriter struct{ io.Writer }

func (w crlfWriter) Write(p []byte) (int, error) {
	return io.WriteString(w.Writer, strings.ReplaceAll(string(p), "\n", " \r\n"))
}

// firstHidden opens the cells in reading order.
type firstHidden struct{}

func (firstHidden) Play(game engine.View) error {
	for c := range game.Size().All() {
		game.Reveal(c)
	}
	return nil
}

func start(ctx context.Context, args []string, timeout time.Duration) *host {
	player, _ := Program{Args: args, Timeout: timeout}.Start(ctx)
	return player.(*host)
}

func deal(t testing.TB, size engine.Size, index uint64) *engine.Game {
	t.Helper()
	var game engine.Game
	if err := game.Deal(size, engine.Safe, 1, index); err != nil {
		t.Fatal(err)
	}
	return &game
}

func TestProcessPlaysTheBotsMoves(t *testing.T) {
	for _, act := range []string{"honest", "windows"} {
		p := start(t.Context(), actor(act), 0)
		defer p.Close()
		results := map[engine.State]int{}
		for i := range uint64(100) {
			size := engine.Size{Width: 4 + int(i%3), Height: 3, Mines: 2}
			got, want := deal(t, size, i), deal(t, size, i)
			if i%2 == 1 { // a forced first click
				got.Reveal(engine.Cell{X: 3, Y: 2})
				want.Reveal(engine.Cell{X: 3, Y: 2})
			}
			if err := p.Play(got.View()); err != nil {
				t.Fatal(err)
			}
			firstHidden{}.Play(want.View())
			if !slices.Equal(got.Moves(), want.Moves()) {
				t.Fatalf("%s, game %d: played %v, want %v", act, i, got.Moves(), want.Moves())
			}
			results[got.State()]++
		}
		if results[engine.Won] == 0 || results[engine.Lost] == 0 {
			t.Errorf("%s: the games should include wins and losses, got %v", act, results)
		}
	}
}

func TestBrokenBots(t *testing.T) {
	for act, want := range map[string]string{
		"exits":       "noise\n  \ufffd[2Jlast words",
		"crashes":     "exited without a reply (exit status 4)\nits last lines on stderr:\n  out of ideas",
		"silent":      "after 300ms without a reply to the greeting",
		"deaf":        "stalled",
		"noisy":       "stalled",
		"hangs up":    "closed its stdin or stdout",
		"echoes":      "echoed",
		"banner":      `"Loading\x1b[0m"`,
		"future":      `version "3"`,
		"long line":   "flooded",
		"many lines":  "already open",
		"off board":   "9,0, which is off the board",
		"negative":    "0,-1, which is off the board",
		"no comma":    `"0 0", not with cells`,
		"passes":      "empty line",
		"line a move": `answered the end of the game with "1,1"`,
	} {
		t.Run(act, func(t *testing.T) {
			t.Parallel()
			timeout, size := DefaultTimeout, engine.Beginner
			if want == "stalled" || act == "silent" {
				// A position this large does not fit in a pipe, so even writing it stalls.
				timeout, size = 300*time.Millisecond, engine.Size{Width: 400, Height: 400, Mines: 30_000}
			}
			p := start(t.Context(), actor(act), timeout)
			defer p.Close()
			err := p.Play(deal(t, size, 0).View())
			if err == nil || !strings.Contains(err.Error(), want) || strings.Count(err.Error(), "\n") > tailLines+1 {
				t.Fatalf("got %v, want a short error with %q", err, want)
			}
			if p.bot.child.state == nil {
				t.Error("the bot is still running")
			}
			if again := p.Play(deal(t, size, 1).View()); again != err {
				t.Errorf("the next game gave %v", again)
			}
		})
	}
}

func TestCancelInterruptsAReply(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(50*time.Millisecond, cancel)
	p := start(ctx, actor("silent"), time.Hour)
	defer p.Close()
	if err := p.Play(deal(t, engine.Beginner, 0).View()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}

func TestCloseEndsABotThatLingers(t *testing.T) {
	t.Parallel()
	p := start(t.Context(), actor("lingers"), 0)
	if err := p.Play(deal(t, engine.Beginner, 0).View()); err != nil {
		t.Fatal(err)
	}
	p.Close()
	if state := p.bot.child.state; state == nil || state.ExitCode() == 3 {
		t.Errorf("the bot was not killed: %v", state)
	}
}

func TestPythonExample(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	p := start(t.Context(), []string{"python3", "../../docs/examples/bot.py"}, 0)
	defer p.Close()
	wins := 0
	for i := range uint64(100) {
		game := deal(t, engine.Beginner, i)
		if err := p.Play(game.View()); err != nil {
			t.Fatal(err)
		}
		if game.State() == engine.Won {
			wins++
		}
	}
	if wins < 50 {
		t.Errorf("one-number rules should win most beginner games, but won %d of 100", wins)
	}
}

// BenchmarkProtocol measures one position sent and answered, with next to no thinking.
func BenchmarkProtocol(b *testing.B) {
	p := start(b.Context(), actor("honest"), 0)
	defer p.Close()
	if err := p.Play(deal(b, engine.Expert, 0).View()); err != nil {
		b.Fatal(err)
	}
	message := []byte("game 30x16x99 safe\nposition\n" + strings.Repeat(strings.Repeat("H", 30)+"\n", 16))
	for b.Loop() {
		if _, err := p.bot.ask("a position", message, engine.Expert); err != nil {
			b.Fatal(err)
		}
	}
}
