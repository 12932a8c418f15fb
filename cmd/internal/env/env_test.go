package env

import (
	"encoding/binary"
	"io"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/cli/clitest"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

func init() { clitest.Use(Command()) }

func appendOrder(request []byte, o order) []byte {
	le := binary.LittleEndian
	return le.AppendUint32(le.AppendUint64(le.AppendUint64(request, o.seed), o.game), uint32(o.cell))
}

func riskIn(r record, cells, cell int) float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(r[atSquares+cells+8*cell:]))
}

func TestFollowingTheSolverWinsItsGames(t *testing.T) {
	const games = 60
	size := engine.Size{Width: 7, Height: 5, Mines: 6}
	greedy, err := solver.Parse("greedy")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range []settings{
		{boards: sim.Boards{Rule: engine.Safe}},
		{boards: sim.Boards{Rule: engine.XP}, certain: true},
		{boards: sim.Boards{Rule: engine.None, Start: &engine.Cell{X: 2, Y: 1}}},
		{boards: sim.Boards{Rule: engine.Opening, NoGuess: true}},
		{boards: sim.Boards{Rule: engine.Opening, NoGuess: true}, certain: true},
	} {
		s.size, s.boards.Size, s.odds, s.best = size, size, true, true
		b := newBatch(&s, greedy, games, 3)
		for moves := 0; moves <= size.Cells(); moves++ {
			var request []byte
			for i := range b.episodes {
				o, r := order{seed: 9, game: uint64(i), cell: orderWait}, b.episodes[i].record
				if moves == 0 {
					o.cell = orderDeal
				} else if outcome(r[atOutcome]) < won {
					o.cell = int(binary.LittleEndian.Uint32(r[atBest:]))
					if risk := riskIn(r, size.Cells(), o.cell); s.certain && risk == 0 || risk == 1 || (r[atExact] == 1) == s.boards.NoGuess {
						t.Fatalf("%+v: game %d offers a move of risk %v, with exact %d", s, i, risk, r[atExact])
					}
				}
				request = appendOrder(request, o)
			}
			if err := b.answer(t.Context(), request); err != nil {
				t.Fatal(err)
			}
		}
		s.boards.Seed = 9
		for i := range b.episodes {
			game, err := s.boards.Play(greedy.New(), uint64(i))
			if got := outcome(b.episodes[i].record[atOutcome]); err != nil || got < won || (got == won) != (game.State() == engine.Won) {
				t.Fatalf("%+v: game %d has the outcome %d, but the solver %v it (%v)", s, i, got, game.State(), err)
			}
		}
	}
}

func TestTheEndOfTheInputStopsASlowDeal(t *testing.T) {
	request := string(appendOrder(nil, order{cell: orderDeal}))
	if end := clitest.Try(t, request, "env --board 30x16x200 --no-guess-kind uniform"); end.Code != 0 || strings.Count(end.Stdout, "\n") != 1 {
		t.Errorf("got %+v", end)
	}
}

func TestABadOrderIsAnError(t *testing.T) {
	s := &settings{boards: sim.Boards{Size: engine.Beginner}, size: engine.Beginner}
	for want, request := range map[string][]byte{
		"no game":       appendOrder(nil, order{cell: 0}),
		"off the board": appendOrder(appendOrder(nil, order{cell: orderDeal}), order{cell: 81}),
	} {
		in, client := io.Pipe()
		go client.Write(request)
		if err := newBatch(s, solver.Spec{}, 1, 1).serve(t.Context(), in, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		client.Close()
	}
}

func TestBadUsage(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("mixed.list", []byte("3x3x1 0,0 000000001\n4x3x1 0,0 000000000001\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for flags, want := range map[string]string{
		"--seed 2": "each request", "--solver greedy": "without --best", "--boards -": "standard input",
		"--boards mixed.list": "one width and height", "--best --solver exec:cat": "built-in",
	} {
		clitest.WantRefusal(t, "env "+flags, cli.ExitUsage, want)
	}
}
