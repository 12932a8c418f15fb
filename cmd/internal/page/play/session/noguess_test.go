package session

import (
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/noguess"
)

func noGuessSeries(size engine.Size) Config {
	config := seeded(size, 7)
	config.Rule, config.NoGuess = engine.Opening, true
	return config
}

func TestNoGuessBoardIsMadeForTheFirstClick(t *testing.T) {
	config := noGuessSeries(engine.Intermediate)
	config.Game = 3
	c := start(t, config)
	for _, first := range []engine.Cell{{X: 0, Y: 0}, {X: 9, Y: 4}} {
		if status, answer := c.send("POST", "/api/save", ""); status != statusBadRequest || !strings.Contains(answer, "first click") {
			t.Errorf("saving before the first click gives %s", answer)
		}
		view := c.do("flag 15,15", "open 15,15", "open "+first.String())
		if view.NoGuess != noguess.Uniform || view.OddsNote == "" || view.Rows[15][15] != 'F' {
			t.Errorf("after the first click: %+v", view)
		}
		want, err := noguess.Deal(t.Context(), noguess.Series{Size: config.Size, Rule: config.Rule, Start: first, Seed: 7}, 3)
		if err != nil || !slices.Equal(c.session.current.game.Layout().Mined, want.Mined) {
			t.Errorf("a click at %v does not give board 3 of its series (error: %v)", first, err)
		}
		if view := c.do("undo", "undo"); view.Open != 0 || view.Rule != engine.Opening || view.CanUndo {
			t.Errorf("undoing the first click gives %+v", view)
		}
	}
}

func TestNoGuessSurvivesSaveAndLoad(t *testing.T) {
	c := start(t, noGuessSeries(engine.Beginner))
	c.do("open 4,4")
	game := decode[loaded](t, start(t, smallBoard(t)).must("POST", "/api/load", c.save())).Game
	if game.NoGuess != fromFile || game.OddsNote == "" {
		t.Errorf("the loaded game is %+v", game)
	}
}

func TestNoGuessBoardHasTheChosenLevel(t *testing.T) {
	c := start(t, noGuessSeries(engine.Beginner))
	for _, level := range noguess.Levels()[:2] {
		c.do(`{"action": "new", "no_guess_level": "` + string(level) + `"}`)
		c = restore(t, c.snapshot())
		view := c.do("open 4,4")
		verdict, err := noguess.Check(t.Context(), c.session.current.game.Layout(), engine.Cell{X: 4, Y: 4})
		if err != nil || verdict.Level != level || view.Level != level {
			t.Errorf("asking for %s gives a board of %s, shown as %s (error: %v)", level, verdict.Level, view.Level, err)
		}
	}
}

func TestSolverNeverGuessesOnNoGuessBoards(t *testing.T) {
	c := start(t, noGuessSeries(engine.Size{Width: 9, Height: 9, Mines: 22}))
	for range 5 {
		for view := c.do("new"); view.State != "won"; {
			view = c.do("solve")
			if view.Last.Kind == solver.Guessed || view.State == "lost" {
				t.Fatalf("the solver guessed: %+v", view)
			}
		}
	}
	if view := c.do(`{"action": "new", "no_guess": false}`); view.NoGuess != "" || view.OddsNote != "" {
		t.Errorf("an ordinary deal gives %+v", view)
	}
}
