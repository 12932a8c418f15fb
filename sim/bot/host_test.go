package bot

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

func init() {
	acts["odds"] = func() { playSafest("ready 2 odds") }
	acts["odds and certain"] = func() { playSafest("ready 2 certain odds a-name") }
	acts["two guesses"] = func() { converse("ready 2 certain", wordPosition, func([]string) string { return everyCell() }) }
	acts["scripted"] = playScripted
	acts["erratic"] = playErratically
}

// converse is a bot that answers each line that starts with the cue. It copies its input to stderr.
func converse(ready, cue string, answer func(words []string) string) {
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		fmt.Fprintln(os.Stderr, in.Text())
		switch words := strings.Fields(in.Text()); words[0] {
		case wordHello:
			fmt.Println(ready)
		case wordOver:
			fmt.Println(wordOK)
		case cue:
			fmt.Println(answer(words[1:]))
		}
	}
}

func playSafest(ready string) {
	converse(ready, wordOdds, func(words []string) (best string) {
		lowest := math.Inf(1)
		for pair := range slices.Chunk(words[1:], 2) {
			if risk, _ := strconv.ParseFloat(pair[1], 64); risk < lowest {
				best, lowest = pair[0], risk
			}
		}
		return best
	})
}

// The dialogue of version 2 is frozen too.
func TestHostSendsVersion2(t *testing.T) {
	const opening = "sapper 1\ngame 5x2x2 safe\n"
	const guess = "position\n01HHH\n01HHH\nodds exact 2,0 0.5 3,0 0.25 4,0 0.25 2,1 0.5 3,1 0.25 4,1 0.25\nover lost\n"
	for act, want := range map[string]string{
		"odds and certain": opening + guess,
		"odds": opening + "position\nHHHHH\nHHHHH\nodds exact 0,0 0.2 1,0 0.2 2,0 0.2 3,0 0.2 4,0 0.2 " +
			"0,1 0.2 1,1 0.2 2,1 0.2 3,1 0.2 4,1 0.2\n" + guess,
	} {
		layout, err := engine.NewLayout(5, 2, []engine.Cell{{X: 2, Y: 0}, {X: 3, Y: 0}})
		if err != nil {
			t.Fatal(err)
		}
		var game engine.Game
		game.Load(layout, engine.Safe)
		p := start(t.Context(), actor(act), 0)
		err = p.Play(game.View())
		p.Close()
		if sent := string(p.bot.child.stderr.kept); err != nil || sent != want {
			t.Errorf("%s: sent %q, %v; want %q", act, sent, err, want)
		}
	}
}

func TestABotFlagsAndChords(t *testing.T) {
	for replies, want := range map[string]string{
		"0,0 0,0 flag:1,1 chord:0,0;CHORD:1,0": "position\nHHH\nHHH\nposition\n11H\n1FH\nover won\n",
		"flag:1,1":                             `opened nothing with "flag:1,1"`,
		"0,0;chord:0,0":                        `opened nothing with "chord:0,0"`,
		"mark:1,1":                             "not with cells",
	} {
		t.Setenv("REPLIES", replies)
		layout, _ := engine.NewLayout(3, 2, []engine.Cell{{X: 1, Y: 1}})
		var game engine.Game
		game.Load(layout, engine.Safe)
		p := start(t.Context(), actor("scripted"), 0)
		err := p.Play(game.View())
		p.Close()
		if got := fmt.Sprint(string(p.bot.child.stderr.kept), err); !strings.Contains(got, want) || err == nil && game.Clicks() != 4 {
			t.Errorf("%s: %d clicks, and %q; want %q", replies, game.Clicks(), got, want)
		}
	}
}

// playScripted gives the replies that a variable of the environment lists.
func playScripted() {
	replies := strings.Split(os.Getenv("REPLIES"), ";")
	converse("ready 1", wordPosition, func([]string) (reply string) {
		reply, replies = replies[0], replies[1:]
		return reply
	})
}

// safest is playSafest in Go.
type safest struct{}

func (safest) Guess(odds *solver.Odds) (best engine.Cell) {
	lowest := math.Inf(1)
	for c := range odds.Unknown() {
		if odds.Risk(c) < lowest {
			best, lowest = c, odds.Risk(c)
		}
	}
	return best
}

func TestABotWithOddsPlaysAsAGuesserDoes(t *testing.T) {
	p, guesser := start(t.Context(), actor("odds and certain"), 0), solver.NewPlayer(safest{})
	defer p.Close()
	for i := range uint64(50) {
		got, want := deal(t, engine.Intermediate, i), deal(t, engine.Intermediate, i)
		if err := errors.Join(p.Play(got.View()), guesser.Play(want.View())); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(got.Moves(), want.Moves()) {
			t.Fatalf("game %d: played %v, want %v", i, got.Moves(), want.Moves())
		}
	}
}

func TestCertainMovesLeaveOneGuessAtATime(t *testing.T) {
	p := start(t.Context(), actor("two guesses"), 0)
	defer p.Close()
	err := p.Play(deal(t, engine.Size{Width: 9, Height: 9, Mines: 60}, 0).View())
	if !errors.Is(err, sim.ErrForfeit) || !strings.Contains(err.Error(), "one at a time") {
		t.Errorf("got %v", err)
	}
}

// playErratically wins on a board with no mines, unless the board's width calls for a fault.
func playErratically() {
	fmt.Println("ready 1")
	var width string
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		switch words := strings.Fields(in.Text()); words[0] {
		case wordGame:
			width, _, _ = strings.Cut(words[1], "x")
		case wordOver:
			fmt.Println(wordOK)
		case wordPosition:
			switch width {
			case "3":
				fmt.Println("99,0")
			case "4":
				fmt.Println("Let me think.\nI would open 0,0.")
			case "5":
				hang()
			case "6":
				os.Exit(1)
			default:
				fmt.Println("0,0")
			}
		}
	}
}

func TestForfeitsCostOneGame(t *testing.T) {
	t.Parallel()
	player, _ := Program{Args: actor("erratic"), Timeout: 2 * time.Second, Forfeit: true}.Start(t.Context())
	p := player.(*host)
	defer p.Close()
	for _, c := range []struct {
		width    int
		want     string
		restarts bool
	}{{3, "off the board", false}, {4, "not with cells", true}, {5, "timed out", true}} {
		before := p.bot
		err := p.Play(deal(t, engine.Size{Width: c.width, Height: 3}, 0).View())
		if !errors.Is(err, sim.ErrForfeit) || !strings.Contains(err.Error(), c.want) || (p.bot != before) != c.restarts {
			t.Errorf("got %v, want a forfeit for %q", err, c.want)
		}
		next := deal(t, engine.Size{Width: 7, Height: 3}, 0)
		if err := p.Play(next.View()); err != nil || next.State() != engine.Won {
			t.Fatalf("the game after %q is %v, with %v", c.want, next.State(), err)
		}
	}
	if err := p.Play(deal(t, engine.Size{Width: 6, Height: 3}, 0).View()); err == nil || errors.Is(err, sim.ErrForfeit) {
		t.Errorf("a crash gave %v", err)
	}
}

func playPythonGuessRule(t testing.TB, games uint64) results.Summary {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	job := sim.Job{
		Boards:   sim.Boards{Size: engine.Expert, Rule: engine.Safe, Seed: 1},
		Entrants: []sim.Entrant{{Name: "python", New: Program{Args: []string{"python3", "../../docs/examples/guess.py"}}.Start}},
		Games:    games, Workers: 1,
	}
	runs, err := job.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return runs[0]
}

func TestPythonGuessRule(t *testing.T) {
	if run := playPythonGuessRule(t, 200); run.CI95[1] < 0.37 || run.Blunders.Guesses > 0 {
		t.Errorf("got %+v", run)
	}
}

// BenchmarkPythonGuessRule measures whole expert games on one worker.
func BenchmarkPythonGuessRule(b *testing.B) {
	b.ReportMetric(playPythonGuessRule(b, uint64(b.N)).GamesPerSecond, "games/s")
}
