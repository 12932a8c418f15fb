package bot

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// The dialogue of version 1 is frozen: bots in the wild depend on every byte of it.
const (
	hostSays = "sapper 1\ngame 4x3x2 safe\nposition\n001H\n002H\n001H\nover lost\n"
	botSays  = "ready 1 test\n3,0\nok\n"
)

func TestServe(t *testing.T) {
	for name, input := range map[string]string{
		"clean":         hostSays,
		"typed":         byteOrderMark + strings.ReplaceAll(strings.ToUpper(strings.TrimSpace(hostSays)), "\n", " \r\n"),
		"later version": strings.NewReplacer("sapper 1", "sapper 2\nclock 5\n", "safe", "safe torus").Replace(hostSays),
	} {
		var out strings.Builder
		if err := Serve(strings.NewReader(input), &out, "test", firstHidden{}); err != nil || out.String() != botSays {
			t.Errorf("%s: got %q, %v; want %q", name, out.String(), err, botSays)
		}
	}
}

func TestServeBatchesABuiltInSolver(t *testing.T) {
	var out strings.Builder
	err := Serve(strings.NewReader("sapper 1\ngame 5x1x1 safe\nposition\nH0H1H\n"), &out, "best", solver.Spec{}.New())
	if moves := strings.Fields(out.String())[3:]; err != nil || len(moves) != 2 {
		t.Errorf("got %q, %v; want both safe cells", out.String(), err)
	}
}

// A host that only wants advice may send positions that have nothing to do with the moves.
func TestServeFollowsAHostThatJumpsAbout(t *testing.T) {
	const input = "sapper 1\ngame 4x1x1 safe\nposition\nHHHH\nposition\n1HHH\nposition\nHH1H\ngame 2x2x1 none\nposition\n11\nHH\n"
	var out strings.Builder
	err := Serve(strings.NewReader(input), &out, "test", firstHidden{})
	if want := "ready 1 test\n0,0\n1,0\n0,0\n0,1\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", out.String(), err, want)
	}
}

// wrapped hides that a player is built in, so that it is served a cell at a time.
type wrapped struct{ solver.Player }

func TestAServedPlayerMakesItsOwnMoves(t *testing.T) {
	p := start(t.Context(), actor("wrapped"), 0)
	defer p.Close()
	direct := solver.Spec{}.New()
	for i := range uint64(30) {
		size := engine.Size{Width: 9, Height: 8, Mines: 13}
		got, want := deal(t, size, i), deal(t, size, i)
		if err := errors.Join(p.Play(got.View()), direct.Play(want.View())); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(got.Moves(), want.Moves()) {
			t.Fatalf("game %d: played %v, want %v", i, got.Moves(), want.Moves())
		}
	}
}

func efficient() solver.Player {
	spec, _ := solver.Parse("efficient")
	return spec.New()
}

func TestAServedPlayerFlagsAndChords(t *testing.T) {
	p := start(t.Context(), actor("efficient"), 0)
	defer p.Close()
	direct, chords := efficient(), 0
	for i := range uint64(20) {
		got, want := deal(t, engine.Intermediate, i), deal(t, engine.Intermediate, i)
		if err := errors.Join(p.Play(got.View()), direct.Play(want.View())); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(got.Actions(), want.Actions()) {
			t.Fatalf("game %d: played %v, want %v", i, got.Actions(), want.Actions())
		}
		chords += strings.Count(formatActions(got.Actions()), "chord")
	}
	if chords == 0 {
		t.Error("no game had a chord")
	}
}

func init() {
	acts["efficient"] = func() { Serve(os.Stdin, os.Stdout, "test", efficient()) }
	acts["wrapped"] = func() { Serve(os.Stdin, os.Stdout, "test", wrapped{solver.Spec{}.New()}) }
	acts["records"] = func() { Serve(io.TeeReader(os.Stdin, os.Stderr), os.Stdout, "test", firstHidden{}) }
}

func TestHostSendsVersion1(t *testing.T) {
	layout, err := engine.NewLayout(4, 3, []engine.Cell{{X: 3, Y: 0}, {X: 3, Y: 2}})
	if err != nil {
		t.Fatal(err)
	}
	var game engine.Game
	game.Load(layout, engine.Safe)
	game.Reveal(engine.Cell{})
	p := start(t.Context(), actor("records"), 0)
	err = p.Play(game.View())
	p.Close()
	if sent := string(p.bot.child.stderr.kept); err != nil || sent != hostSays {
		t.Errorf("sent %q, %v; want %q", sent, err, hostSays)
	}
}

func TestServeRefuses(t *testing.T) {
	const game = "sapper 1\ngame 3x2x1 safe\nposition\n"
	for input, want := range map[string]string{
		"hello\n":                         `line 1 of the input: expected "sapper 1"`,
		"sapper 1\rgame 9x9x10 safe\r":    "not in CR alone",
		"sapper 0\n":                      `expected "sapper 1"`,
		"sapper 1\nposition\n":            "must follow",
		"sapper 1\ngame 9x9x10\n":         "a size and a rule",
		"sapper 1\ngame 9x9 safe\n":       "not a board size",
		"sapper 1\ngame 9x9x10 easy\n":    "not a first-click rule",
		"sapper 1\ngame 9999x9999x1 xp\n": "too large",
		game + "HHH\n":                    "ends after 1 of its 2 rows",
		game + "HHH\nHH\n":                "line 5 of the input: the row \"HH\" is not 3 cells wide",
		game + "HH9\n":                    "column 2",
		game + "000\n000\n":               "no move left",
		strings.Repeat("x", 1<<17):        "too long",
	} {
		err := Serve(strings.NewReader(input), io.Discard, "test", firstHidden{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q: got %v, want %q", input, err, want)
		}
	}
}

// FuzzProtocol checks that neither end panics, and that no accepted move is off the board.
func FuzzProtocol(f *testing.F) {
	f.Add(hostSays)
	f.Add("3,0 8,8 flag:1,1 chord:2,2")
	f.Fuzz(func(t *testing.T, text string) {
		Serve(strings.NewReader(text), io.Discard, "test", firstHidden{})
		untouched, _ := engine.NewPosition(engine.Beginner)
		actions, _ := parseActions(text, untouched)
		for _, a := range actions {
			if !engine.Beginner.Contains(a.Cell) {
				t.Errorf("accepted %v", a)
			}
		}
	})
}
