// Package replaytest makes replays for the tests of their views.
package replaytest

import (
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// Toss is a board that ends in a coin toss. A click at 0,0 opens three columns. The one mine is then at 3,0 or
// 3,1, so the last column is safe, and no number can tell the two apart.
const (
	Toss     = "...*. ....."
	TossWon  = "0,0 4,0 4,1 3,1"
	TossLost = "0,0 4,0 4,1 3,0"
)

// Pattern is a board that needs no guess. After a click at 0,0, numbers prove 2,2 and 2,0 safe, and 2,1 a mine.
const (
	Pattern    = ".... ..*. ...*"
	PatternWon = "0,0 2,2 2,0 3,0 3,1"
)

// Hasty is a board on which, after a click at 0,1, the guess at 1,1 is needed. That proves the third column safe, so
// the next two clicks of HastyLost are blunders, of which the second hits a mine.
const (
	Hasty     = "*.... ..... ....*"
	HastyLost = "0,1 1,1 1,0 0,0"
)

// Load returns the untouched game of a board, given as rows of * and . with spaces between them.
func Load(t testing.TB, board string) *engine.Game {
	t.Helper()
	rows := strings.Fields(board)
	var mines []engine.Cell
	for i, cell := range strings.Join(rows, "") {
		if cell == '*' {
			mines = append(mines, engine.Cell{X: i % len(rows[0]), Y: i / len(rows[0])})
		}
	}
	layout, err := engine.NewLayout(len(rows[0]), len(rows), mines)
	check(t, err)
	game := new(engine.Game)
	check(t, game.Load(layout, engine.Safe))
	return game
}

// Click plays clicks such as "0,0 F3,1 C2,1" on a board. F marks a right click, and C a chord.
func Click(t testing.TB, board, clicks string) *engine.Game {
	t.Helper()
	game := Load(t, board)
	for click := range strings.FieldsSeq(clicks) {
		c, err := engine.ParseCell(strings.TrimLeft(click, "FC"))
		check(t, err)
		switch click[0] {
		case 'F':
			game.Flag(c)
		case 'C':
			game.Chord(c)
		default:
			game.Reveal(c)
		}
	}
	return game
}

// Clicked describes the game that [Click] plays, with lookahead for its judge.
func Clicked(t testing.TB, board, clicks string) *replay.Game {
	t.Helper()
	return Describe(t, replay.Record{Game: Click(t, board, clicks), Player: "human"}, "lookahead")
}

// Played describes a solver's game of seed 1, begun in the top left corner.
func Played(t testing.TB, name string, size engine.Size, index uint64) *replay.Game {
	t.Helper()
	game := new(engine.Game)
	check(t, game.Deal(size, engine.Safe, 1, index))
	game.Reveal(engine.Cell{})
	spec, err := solver.Parse(name)
	check(t, err)
	check(t, spec.New().Play(game.View()))
	return Describe(t, replay.Record{Game: game, Player: name}, name)
}

// Won describes the first game of seed 1 that a solver wins after a guess.
func Won(t testing.TB, name string, size engine.Size) *replay.Game {
	t.Helper()
	for index := range uint64(200) {
		if g := Played(t, name, size, index); g.State == engine.Won && g.Tally().Risks > 0 {
			return g
		}
	}
	t.Fatalf("%s wins no %v game after a guess", name, size)
	return nil
}

// Describe describes a record, with the named solver for its judge.
func Describe(t testing.TB, record replay.Record, judge string) *replay.Game {
	t.Helper()
	spec, err := solver.Parse(judge)
	check(t, err)
	g, err := replay.Describe(t.Context(), record, spec, nil)
	check(t, err)
	return g
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
