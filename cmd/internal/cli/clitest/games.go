package clitest

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/replay/replaytest"
	"github.com/sapper/sapper/engine/notation"
)

// Watched holds the promised keys of a game, as a user's script would read them.
type Watched struct {
	File, Board, Solver, Result string
	Game, BBBV                  int
	Won                         bool
	Luck                        float64
	Mines, Open                 [][2]int
	Moves                       []struct {
		X, Y         int
		Kind, Reason string
		Safety       float64
		Best         *struct{ Safety float64 }
	}
	Against *Watched
	Parting []int
}

func (w Watched) Kinds() string {
	var kinds []string
	for _, m := range w.Moves {
		kinds = append(kinds, m.Kind)
	}
	return strings.Join(kinds, " ")
}

// SaveClicks writes a game on the coin-toss board to a file, in a format.
func SaveClicks(t *testing.T, name string, format notation.Format, clicks string) {
	t.Helper()
	game := replaytest.Click(t, replaytest.Toss, clicks)
	var file bytes.Buffer
	if _, err := notation.Write(&file, &notation.Document{Game: game, Layout: game.Layout(), Position: game.Position()}, format); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, bytes.Replace(file.Bytes(), []byte("Mode: upk"), []byte("Mode: classic"), 1), 0o666); err != nil {
		t.Fatal(err)
	}
}
