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

// Browsers hold snapshots of each version, so the files must never change. They are of the same two games.
func TestFrozenSnapshots(t *testing.T) {
	for version := 1; version <= snapshotVersion; version++ {
		c := restore(t, restore(t, frozenSnapshot(t, version)).snapshot())
		game := decode[gameView](t, c.must("GET", "/api/game", ""))
		if game.NoGuess != "uniform" || game.Open == 0 || !game.Last.BySolver || !game.BySolver || len(game.SetAside) != 1 {
			t.Errorf("version %d: the current game is %+v", version, game)
		}
		if saved := c.save(); !strings.Contains(saved, `"no_guess": true`) || !strings.Contains(saved, `"*...*"`) {
			t.Errorf("version %d: it is saved as %s", version, saved)
		}
		if game := c.do("undo"); game.Open != 0 || game.Rule != engine.Safe || game.NoGuess != "uniform" || game.CanUndo {
			t.Errorf("version %d: undo gives %+v, want the board still to be made", version, game)
		}
		if game := c.do("resume"); strings.Join(game.Rows, " ") != "00000 11111 FHHHH HHHHH" {
			t.Errorf("version %d: the game set aside is %+v", version, game)
		}
		if game := c.do("undo", "undo"); game.Open != 0 || game.Flags != 0 {
			t.Errorf("version %d: its two steps are undone to %+v", version, game)
		}
	}
}

func frozenSnapshot(t *testing.T, version int) string {
	t.Helper()
	frozen, err := os.ReadFile(fmt.Sprintf("testdata/snapshot-%d.json", version))
	if err != nil {
		t.Fatal(err)
	}
	return string(frozen)
}

func TestUnreadableSnapshotNamesItsCause(t *testing.T) {
	old, frozen := frozenSnapshot(t, 1), frozenSnapshot(t, 2)
	for damaged, cause := range map[string]string{
		frozen[:len(frozen)/2]:                            "JSON",
		strings.Replace(old, "flag:0,2", "dig:0,2", 1):    "not an action",
		strings.Replace(frozen, `"view"`, `"scenery"`, 1): "damaged saved game",
		`{"version": 3, "games": {}}`:                     "version 3",
		`{}`:                                              "no game",
	} {
		if _, err := Restore([]byte(damaged), spec(t, "greedy")); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("restoring %.40q gives the error %v, want %q", damaged, err, cause)
		}
	}
}
