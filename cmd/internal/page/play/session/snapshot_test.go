package session

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
)

func (c client) snapshot() string {
	c.t.Helper()
	data, err := c.session.Snapshot()
	if err != nil {
		c.t.Fatal(err)
	}
	return string(data)
}

func restore(t *testing.T, snapshot string) client {
	t.Helper()
	s, err := Restore([]byte(snapshot), spec(t, "greedy"))
	if err != nil {
		t.Fatalf("%v, restoring %s", err, snapshot)
	}
	return client{t, s}
}

// A session that is stored and restored before every command must answer as one that never was.
func TestSnapshotLosesNothing(t *testing.T) {
	size := engine.Size{Width: 6, Height: 5, Mines: 4}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		steady, stored := start(t, seeded(size, seed)), start(t, seeded(size, seed))
		for range 40 {
			cell := size.Cell(random.IntN(size.Cells()))
			commands := []string{
				fmt.Sprintf(`"open", "cell": [%v]`, cell), fmt.Sprintf(`"flag", "cell": [%v]`, cell), fmt.Sprintf(`"chord", "cell": [%v]`, cell),
				`"solve"`, `"solve", "new_run": true`, `"undo"`, `"new", "no_guess": false`, `"new", "no_guess": true`, `"resume"`,
			}
			command := `{"action": ` + commands[random.IntN(len(commands))] + "}"
			stored = restore(t, stored.snapshot())
			_, want := steady.send("POST", "/api/game", command)
			if _, got := stored.send("POST", "/api/game", command); got != want {
				t.Fatalf("seed %d: after a restore, %s gives\n%s\nwant\n%s", seed, command, got, want)
			}
		}
	}
}

// Browsers hold snapshots of this version, so the file must never change.
func TestFrozenSnapshot(t *testing.T) {
	frozen, err := os.ReadFile("testdata/snapshot-1.json")
	if err != nil {
		t.Fatal(err)
	}
	c := restore(t, string(frozen))
	game := decode[gameView](t, c.must("GET", "/api/game", ""))
	if game.NoGuess != "uniform" || game.Open == 0 || !game.Last.BySolver || len(game.SetAside) != 1 {
		t.Errorf("the current game is %+v", game)
	}
	if game := c.do("undo", "resume"); strings.Join(game.Rows, " ") != "00000 11111 FHHHH HHHHH" || !game.CanUndo {
		t.Errorf("the game set aside is %+v", game)
	}

	for damaged, cause := range map[string]string{
		string(frozen[:len(frozen)/2]):                            "JSON",
		strings.Replace(string(frozen), "flag:0,2", "dig:0,2", 1): "not an action",
		strings.Replace(string(frozen), `"view"`, `"scenery"`, 1): "damaged saved game",
		`{"version": 2, "games": {}}`:                             "version 2",
		`{}`:                                                      "no game",
	} {
		if _, err := Restore([]byte(damaged), spec(t, "greedy")); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("restoring %.40q gives the error %v, want %q", damaged, err, cause)
		}
	}
}
