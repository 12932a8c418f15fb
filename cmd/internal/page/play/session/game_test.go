package session

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// Two games that look alike must get the same bytes from every route but save, wherever their mines are.
func TestAnswersDoNotDependOnHiddenMines(t *testing.T) {
	other := smallBoard(t)
	other.Document.Layout, _ = engine.NewLayout(5, 4, []engine.Cell{{X: 1, Y: 2}, {X: 4, Y: 2}})
	for name, pair := range map[string][2]Config{
		"layouts": {smallBoard(t), other},
		"seeds":   {seeded(engine.Beginner, 1), seeded(engine.Beginner, 2)},
	} {
		a, b := start(t, pair[0]), start(t, pair[1])
		if a.save() == b.save() {
			t.Fatalf("%s: the games are the same", name)
		}
		requests := [][3]string{{"GET", "/api/game"}, {"POST", "/api/game", `{"action": "flag", "cell": [0, 2]}`}}
		if name == "layouts" {
			requests = append(requests, [3]string{"POST", "/api/game", `{"action": "open", "cell": [0, 0]}`},
				[3]string{"POST", "/api/analyze", "5x4x2\n00000\n11111\nHHHHH\nHHHHH\n"})
		}
		for _, r := range requests {
			if x, y := a.must(r[0], r[1], r[2]), b.must(r[0], r[1], r[2]); x != y {
				t.Errorf("%s: %q gives away a difference:\n%s\n%s", name, r, x, y)
			}
		}
	}
}

func TestLosingShowsTheMinesAndUndoHidesThem(t *testing.T) {
	c := start(t, smallBoard(t))
	lost := c.do("open 0,0", "open 1,2", "open 3,2", "open 2,2")
	if lost.State != "lost" || len(lost.Mines) != 2 || *lost.Exploded != (engine.Cell{X: 3, Y: 2}) || lost.Open != 11 {
		t.Errorf("after a mine: %+v", lost)
	}
	if last := lost.Last; last == nil || last.Kind != solver.Blunder || *last.Safety != 0 || len(last.Numbers) == 0 {
		t.Errorf("the losing move is judged %+v, want a blunder on a proved mine", last)
	}
	if again := c.do("undo"); again.State != "playing" || again.Mines != nil || again.Exploded != nil || again.BBBV != 0 {
		t.Errorf("after undo: %+v", again)
	}
}

// Undo must retrace any play exactly, and so must a copy that was saved and loaded on the way.
func TestUndoAndLoadAgreeWithSnapshots(t *testing.T) {
	size := engine.Size{Width: 7, Height: 6, Mines: 5}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		game := new(engine.Game)
		if err := game.Deal(size, engine.Rule(seed%4), seed, 0); err != nil {
			t.Fatal(err)
		}
		h := newHistory(game)
		var snapshots []string
		for range 30 {
			before, shown := saved(t, h), game.Position().String()+game.State().String()
			game.Do(h.clickOf(engine.ActionKind(random.IntN(4)), size.Cell(random.IntN(size.Cells()))))
			if game.Position().String()+game.State().String() != shown { // a wasted click is no step to undo
				snapshots = append(snapshots, before)
			}
		}
		var loaded engine.Game
		if err := loaded.Restore([]byte(saved(t, h))); err != nil {
			t.Fatal(err)
		}
		if got := saved(t, newHistory(&loaded)); got != saved(t, h) {
			t.Fatalf("seed %d: loading gives\n%s\nwant\n%s", seed, got, saved(t, h))
		}
		for _, want := range slices.Backward(snapshots) {
			if err := h.undo(); err != nil || saved(t, h) != want {
				t.Fatalf("seed %d: undo gives %v and\n%s\nwant\n%s", seed, err, saved(t, h), want)
			}
		}
		if h.undo() == nil {
			t.Fatalf("seed %d: undo went past the start", seed)
		}
	}
}

func saved(t *testing.T, h *history) string {
	t.Helper()
	data, err := h.game.Save()
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestLoadedGameIsWholeAndCanBeUndone(t *testing.T) {
	first, second := start(t, smallBoard(t)), start(t, seeded(engine.Expert, 1))
	first.do("open 0,0", "flag 0,2", "open 2,2")
	second.must("POST", "/api/load", first.save())
	if first.save() != second.save() {
		t.Errorf("loaded\n%s\nwant\n%s", second.save(), first.save())
	}
	if view := second.do("undo"); view.Rows[2] != "FHHHH" {
		t.Errorf("undo after loading gives %+v, want the first click and the flag", view)
	}
	if view := second.do("undo"); view.Rows[2] != "HHHHH" || view.CanUndo {
		t.Errorf("a second undo gives %+v, want the first click alone", view)
	}
}

func TestFileThatCannotBePlayedGoesToTheEditor(t *testing.T) {
	c := start(t, smallBoard(t))
	for file, want := range map[string]loaded{
		"3x1x1\n1HH\n":           {Position: "3x1x1\n1HH\n"},
		"1xx\nxxx\n":             {Position: "3x2\n1HH\nHHH\n"},
		"3x3x1\n2mh\nhhh\nhhh\n": {Position: "3x3x1\n2HH\nHHH\nHHH\n# warning: ", Warnings: []string{"0,0 shows 2"}},
	} {
		got := decode[loaded](t, c.must("POST", "/api/load", file))
		if got.Game != nil || !strings.HasPrefix(got.Position, want.Position) || !slices.EqualFunc(got.Warnings, want.Warnings, strings.Contains) {
			t.Errorf("loading %q gives %+v, want %+v", file, got, want)
		}
	}
}

func TestReplacedGameCanBeResumed(t *testing.T) {
	c := start(t, smallBoard(t))
	c.do("open 0,0", "flag 0,2")
	before := c.save()
	if view := c.do("new", "new"); view.Open != 0 || !view.CanResume {
		t.Errorf("after two new games: %+v", view)
	}
	if view := c.do("resume"); c.save() != before || !view.CanUndo || view.CanResume {
		t.Errorf("after resuming: %+v", view)
	}
}

func TestSeedDealsTheGamesOfARun(t *testing.T) {
	config := seeded(engine.Beginner, 7)
	config.Game = 3
	c := start(t, config)
	for index := uint64(3); index < 5; index++ {
		var want engine.Game
		if err := want.Deal(engine.Beginner, engine.Safe, 7, index); err != nil {
			t.Fatal(err)
		}
		if got := c.save(); got != saved(t, &history{game: &want}) {
			t.Errorf("game %d is\n%s", index, got)
		}
		c.do("new")
	}
	unseeded := Config{Size: engine.Expert}
	if first, second := start(t, unseeded), start(t, unseeded); first.save() == second.save() {
		t.Error("two sessions without a seed deal the same game")
	}
}

func TestSolverOverrulesWrongFlagsAndIsUndoneAtOnce(t *testing.T) {
	c := start(t, smallBoard(t))
	view := c.do("open 0,0", "open 1,2", "flag 2,2", "flag 4,2", "flag 4,3")
	before := c.save()
	for steps := 0; view.State == "playing" && steps < 10; steps++ {
		view = c.do("solve")
		if view.Last.Kind != solver.Certain || view.Last.Reason == "" {
			t.Errorf("the solver's move is %+v, want a certain one with a reason", view.Last)
		}
	}
	if view.State != "won" {
		t.Errorf("the solver left the game %s", view.State)
	}
	if c.do("undo"); c.save() != before {
		t.Errorf("undo gives\n%s\nwant\n%s", c.save(), before)
	}
}

func TestSolverGuessesOnlyWhenItMust(t *testing.T) {
	c := start(t, smallBoard(t))
	if view := c.do("open 0,0", "solve"); view.Last.Kind != solver.Certain || view.Open != 16 {
		t.Errorf("the first step gives %+v, want every proved cell opened", view)
	}
	if last := c.do("solve").Last; last.Kind != solver.Guessed || *last.Safety != 0.5 || !last.BySolver {
		t.Errorf("the second step is %+v, want an even guess", last)
	}
}

// The solver must guess where the hint points, and never lose on a move that it called safe.
func TestSolverFollowsItsHints(t *testing.T) {
	c := start(t, seeded(engine.Size{Width: 4, Height: 3, Mines: 3}, 1))
	guesses := 0
	for range 12 {
		for view := c.do("new"); view.State == "playing"; {
			position, hint := view.Rows, c.analyze(view, "").Best
			view = c.do("solve")
			last := view.Last
			if last.Kind != hint.Kind || *last.Safety != *hint.Safety || *last.Safety == 1 && view.State == "lost" {
				t.Fatalf("%s\nthe hint is %+v, and the move %+v leaves the game %s", position, hint, last, view.State)
			}
			if last.Kind == solver.Guessed {
				guesses++
				if last.Cell != (engine.Cell{X: hint.X, Y: hint.Y}) {
					t.Fatalf("%s\nthe hint is %+v, but the guess is %v", position, hint, last.Cell)
				}
			}
		}
	}
	if guesses == 0 {
		t.Error("no game had a guess")
	}
}

func TestLaidMinesPromiseNoSafeFirstClick(t *testing.T) {
	config := smallBoard(t)
	config.Document.Game, _ = config.Document.NewGame(engine.Safe)
	if view := start(t, config).do("flag 0,0"); view.Rule != engine.None {
		t.Errorf("the rule is given as %v", view.Rule)
	}
	if view := start(t, smallBoard(t)).do("new"); view.Rule != engine.Safe {
		t.Errorf("the deal after a board from a file has the rule %v", view.Rule)
	}
}

func TestEachRunOfTheSolverIsUndoneApart(t *testing.T) {
	const newRun = `{"action": "solve", "new_run": true}`
	config := seeded(engine.Expert, 1)
	config.Rule = engine.Opening
	c := start(t, config)
	c.do(newRun, "solve")
	afterFirst := c.save()
	c.do(newRun, "solve", "undo")
	if c.save() != afterFirst {
		t.Errorf("undo gives\n%s\nwant\n%s", c.save(), afterFirst)
	}
	if view := c.do("undo"); view.Open != 0 {
		t.Errorf("a second undo leaves %d cells open", view.Open)
	}
}

func TestOnlyTheOldestUnfinishedGameIsDropped(t *testing.T) {
	c := start(t, seeded(engine.Expert, 1))
	var saves []string
	for range MaxSetAside + 1 {
		c.do("open 0,0")
		saves = append(saves, c.save())
		c.do("new")
	}
	if view := c.do(fmt.Sprintf(`{"action": "resume", "index": %d}`, MaxSetAside-1)); c.save() != saves[1] || len(view.SetAside) != MaxSetAside-1 {
		t.Errorf("the last game set aside is not the second one dealt: %+v", view)
	}
}

func TestEveryClickIsCountedAndTimed(t *testing.T) {
	c := start(t, smallBoard(t))
	click := func(action, cell string, seconds float64) string {
		return fmt.Sprintf(`{"action": %q, "cell": [%s], "time": %v}`, action, cell, seconds)
	}
	view := c.do(click("open", "0,0", 0), click("flag", "0,2", 1.5), click("chord", "4,1", 1))
	if view.Clicks != 3 || view.Seconds != 1.5 {
		t.Errorf("after a wasted click whose clock ran backward: %+v", view)
	}
	if view := c.do("undo"); view.Clicks != 1 || view.Seconds != 0 || view.Flags != 0 {
		t.Errorf("undo gives %+v, want the first click alone", view)
	}
}

func TestFiguresOfAFinishedGame(t *testing.T) {
	c := start(t, smallBoard(t))
	c.do("open 0,0", "open 0,0", "flag 0,2", "chord 1,1", "open 3,2")
	got := decode[figuresView](t, c.must("POST", "/api/figures", c.save()))
	if got.Clicks != 5 || got.Wasted != 2 || got.FewestClicks == 0 || len(got.Rows) == 0 {
		t.Errorf("the figures are %+v", got)
	}
}
