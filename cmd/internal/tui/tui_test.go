package tui

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
)

// terminal is a viewer on a simulated screen.
type terminal struct {
	*viewer
	t   *testing.T
	sim tcell.SimulationScreen
}

func open(t *testing.T, colour bool, games ...*replay.Game) *terminal {
	t.Helper()
	sim := tcell.NewSimulationScreen("UTF-8")
	if err := sim.Init(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(sim.Fini)
	term := &terminal{newViewer(sim, replay.NewShow("a test board", games...), colour), t, sim}
	term.resize(80, 24)
	return term
}

func (term *terminal) resize(width, height int) {
	term.sim.SetSize(width, height)
	term.handle(tcell.NewEventResize(width, height))
	term.draw()
}

// keys types letters, one at a time.
func (term *terminal) keys(letters string) {
	for _, r := range letters {
		term.handle(tcell.NewEventKey(tcell.KeyRune, r, tcell.ModNone))
		term.draw()
	}
}

func (term *terminal) key(key tcell.Key) {
	term.handle(tcell.NewEventKey(key, 0, tcell.ModNone))
	term.draw()
}

func (term *terminal) lines() (lines []string) {
	cells, width, _ := term.sim.GetContents()
	for row := range slices.Chunk(cells, width) {
		var line strings.Builder
		for _, cell := range row {
			line.WriteString(string(cell.Runes))
		}
		lines = append(lines, line.String())
	}
	return lines
}

func (term *terminal) String() string { return strings.Join(term.lines(), "\n") }

// shows reports whether some words are on the screen, however they are spaced.
func (term *terminal) shows(words string) bool {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return strings.Contains(squeeze(term.String()), squeeze(words))
}

func (term *terminal) want(phrases ...string) {
	term.t.Helper()
	for _, words := range phrases {
		if !term.shows(words) {
			term.t.Errorf("the screen lacks %q:\n%v", words, term)
		}
	}
}

func TestKeysMoveThroughTheGame(t *testing.T) {
	term := open(t, true, replaytest.Clicked(t, replaytest.Toss, replaytest.TossWon))
	term.want("space pause", "Move 1/4")
	for _, c := range []struct {
		key    tcell.Key
		letter string
		want   string
	}{
		{letter: " ", want: "space play"},
		{key: tcell.KeyLeft, want: "Move 1/4"},
		{key: tcell.KeyRight, want: "4,0 is proved safe"},
		{letter: ".", want: "Move 3/4"},
		{letter: ",", want: "Move 2/4"},
		{letter: "n", want: "at 3,1: 50.0% safe"},
		{letter: "n", want: "Won in 4 moves"},
		{key: tcell.KeyRight, want: "Won in 4 moves"},
		{letter: "p", want: "Move 4/4"},
		{key: tcell.KeyHome, want: "Move 1/4"},
		{key: tcell.KeyEnd, want: "Survival 50.0%"},
		{letter: "+", want: "15/s"},
		{letter: "--------", want: " 1/s"},
		{letter: "?", want: "previous guess"},
		{letter: "q", want: "Won in 4 moves"},
		{letter: " ", want: "Move 1/4"},
	} {
		if term.keys(c.letter); c.letter == "" {
			term.key(c.key)
		}
		term.want(c.want)
	}
	if term.done {
		t.Error("a key that closed the help also quit")
	}
}

func TestPlayWaitsAtAGuessAndStopsAtTheEnd(t *testing.T) {
	g := replaytest.Clicked(t, replaytest.Toss, replaytest.TossWon)
	synctest.Test(t, func(t *testing.T) {
		term := open(t, true, g)
		ended := make(chan error)
		go func() { ended <- term.run(t.Context()) }()
		for _, want := range []string{"Move 4/4", "Move 4/4", "Won in 4 moves", "space play"} {
			time.Sleep(time.Second)
			synctest.Wait()
			term.want(want)
		}
		term.sim.InjectKey(tcell.KeyRune, 'q', tcell.ModNone)
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
}

func TestFastPlayNeverPassesAGuess(t *testing.T) {
	term := open(t, true, replaytest.Clicked(t, replaytest.Toss, replaytest.TossWon))
	term.keys(strings.Repeat("+", len(speeds)))
	if term.advance(); term.step != 3 {
		t.Errorf("play went on to step %d, want the guess at 3", term.step)
	}
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	g := replaytest.Clicked(t, replaytest.Toss, replaytest.TossWon)
	errPanic, errGone := errors.New("panic"), errors.New("gone")
	for want, leave := range map[error]func(*terminal, context.CancelFunc){
		nil:              func(term *terminal, _ context.CancelFunc) { term.sim.InjectKey(tcell.KeyEscape, 0, tcell.ModNone) },
		ErrInterrupted:   func(term *terminal, _ context.CancelFunc) { term.sim.InjectKey(tcell.KeyCtrlC, 0, tcell.ModNone) },
		context.Canceled: func(_ *terminal, cancel context.CancelFunc) { cancel() },
		errGone:          func(term *terminal, _ context.CancelFunc) { _ = term.sim.PostEvent(tcell.NewEventError(errGone)) },
		errPanic:         func(term *terminal, _ context.CancelFunc) { term.panes = nil },
	} {
		term := open(t, true, g)
		ctx, cancel := context.WithCancel(t.Context())
		leave(term, cancel)
		got := func() (err error) {
			defer func() {
				if recover() != nil {
					err = errPanic
				}
			}()
			return term.run(ctx)
		}()
		cancel()
		if _, width, _ := term.sim.GetContents(); fmt.Sprint(got) != fmt.Sprint(want) || width != 0 {
			t.Errorf("got %v with %d columns still in use, want %v and none", got, width, want)
		}
	}
}
