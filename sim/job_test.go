package sim

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/solver"
)

type playFunc func(engine.View) error

func (f playFunc) Play(game engine.View) error { return f(game) }

func inOrder(game engine.View) error {
	for i := 0; game.State() == engine.Playing; i++ {
		game.Reveal(game.Size().Cell(i))
	}
	return nil
}

func entrants(players ...solver.Player) (list []Entrant) {
	for _, player := range players {
		list = append(list, Entrant{"test", func(context.Context) (solver.Player, error) { return player, nil }})
	}
	return list
}

func builtin(t testing.TB, name string) Entrant {
	t.Helper()
	spec, err := solver.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return Builtin(spec)
}

var tiny = Boards{Size: engine.Size{Width: 4, Height: 4, Mines: 2}, Seed: 3}

// collect returns every result of a job in order, without its time.
func collect(ctx context.Context, job Job) (games []results.Game, err error) {
	err = job.Each(ctx, func(row []results.Game) error {
		for _, game := range row {
			game.Time = 0
			games = append(games, game)
		}
		return nil
	})
	return games, err
}

func mustCollect(t *testing.T, job Job) []results.Game {
	t.Helper()
	games, err := collect(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return games
}

func TestWorkersAndShardsChangeNothing(t *testing.T) {
	var audited []auditedGuess
	job := Job{
		Boards: Boards{Size: engine.Beginner, Seed: 5}, Games: 1500, Workers: 1,
		Audit: func(safety float64, exact, survived bool) {
			audited = append(audited, auditedGuess{safety, exact, survived})
		},
		Entrants: append([]Entrant{builtin(t, "greedy")}, entrants(playFunc(inOrder))...),
	}
	want := mustCollect(t, job)
	wantAudited := audited
	for i, game := range want {
		if game.Index != uint64(i/2) {
			t.Fatalf("result %d is of game %d", i, game.Index)
		}
	}
	for _, workers := range []int{0, 3, 40} {
		var got []results.Game
		job.Workers, audited = workers, nil
		for shard := range uint64(3) {
			job.First, job.Games = results.Shard{Index: shard, Count: 3}.Span(1500)
			got = append(got, mustCollect(t, job)...)
		}
		if !slices.Equal(got, want) || len(audited) == 0 || !slices.Equal(audited, wantAudited) {
			t.Errorf("%d workers give other results than one", workers)
		}
	}
}

func TestPlayGivesTheJobsGame(t *testing.T) {
	boards := tiny
	boards.Start = &engine.Cell{X: 2, Y: 1}
	for _, result := range mustCollect(t, Job{Boards: boards, Entrants: entrants(playFunc(inOrder)), Games: 50}) {
		game, err := boards.Play(playFunc(inOrder), result.Index)
		if err != nil {
			t.Fatal(err)
		}
		if game.Moves()[0] != *boards.Start || hashMoves(game.Moves()) != result.Hash || (game.State() == engine.Won) != result.Won() {
			t.Fatalf("game %d went %v, but its result is %+v", result.Index, game.Moves(), result)
		}
	}
}

func TestHashIsFrozen(t *testing.T) {
	if got := hashMoves([]engine.Cell{{X: 0, Y: 0}, {X: 29, Y: 15}, {X: 3, Y: 7}}); got != 1818825935 {
		t.Errorf("the hash of three moves is now %d", got)
	}
}

func readList(t *testing.T, text string) *notation.List {
	t.Helper()
	list, err := notation.ReadList(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestListIsPlayedInOrder(t *testing.T) {
	list := readList(t, "3x3x1 0,0 000000001\n4x3x1 0,0 100000000000\n3x3x1 0,0 010000000\n")
	job := Job{Boards: Boards{List: list}, Entrants: entrants(playFunc(inOrder)), Games: 3}
	if games := mustCollect(t, job); !games[0].Won() || games[1].Outcome != results.LostEarly || games[2].Won() {
		t.Errorf("got %+v", games)
	}
	if s := job.Boards.Settings(""); s.Board != "mixed" || s.Adjustable() {
		t.Errorf("got %+v", s)
	}
	job.Games++
	if _, err := job.Run(t.Context()); err == nil {
		t.Error("it played past the end of the list")
	}
}

func TestFirstFailureInBoardOrderIsReported(t *testing.T) {
	// The player fails wherever the corner shows a 2, which Boards.Play finds without the pool.
	for want, fail := range map[string]func() error{
		"broken":                   func() error { return errors.New("broken") },
		"before the game was over": func() error { return nil },
		"panic at job_test.go:":    func() error { panic("oops") },
		"index out of range":       func() error { return []error{}[runtime.NumCPU()] },
	} {
		player := playFunc(func(game engine.View) error {
			if game.Reveal(engine.Cell{})[0].Number == 2 {
				return fail()
			}
			return inOrder(game)
		})
		var first int
		var alone error
		for ; alone == nil; first++ {
			_, alone = tiny.Play(player, uint64(first))
		}
		for _, workers := range []int{1, 8} {
			games, err := collect(t.Context(), Job{Boards: tiny, Entrants: entrants(player), Games: 1e9, Workers: workers})
			if len(games) != first-1 || err == nil || err.Error() != "test: "+alone.Error() {
				t.Fatalf("%d workers: %d games, then %v; want %d, then %v", workers, len(games), err, first-1, alone)
			}
			if !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "of seed 3") {
				t.Errorf("got %q, want the seed and %q", err, want)
			}
		}
	}
}

type closingPlayer struct {
	playFunc
	open *atomic.Int32
	err  error
}

func (p closingPlayer) Close() error {
	p.open.Add(-1)
	return p.err
}

func closingEntrant(open *atomic.Int32, closeErr error) Entrant {
	return Entrant{"closer", func(context.Context) (solver.Player, error) {
		open.Add(1)
		return closingPlayer{inOrder, open, closeErr}, nil
	}}
}

func TestPlayersAreClosedHoweverTheJobEnds(t *testing.T) {
	broken := errors.New("broken")
	unmakeable := Entrant{"none", func(context.Context) (solver.Player, error) { return nil, broken }}
	for name, c := range map[string]struct {
		others                   []Entrant
		closeErr, visitErr, want error
	}{
		"finished":      {},
		"stopped":       {visitErr: ErrStop},
		"visitor fails": {visitErr: broken, want: broken},
		"close fails":   {closeErr: broken, want: broken},
		"factory fails": {others: []Entrant{unmakeable}, want: broken},
		"player fails":  {others: entrants(playFunc(func(engine.View) error { return broken })), want: broken},
	} {
		var open atomic.Int32
		job := Job{Boards: tiny, Entrants: append([]Entrant{closingEntrant(&open, c.closeErr)}, c.others...), Games: 500, Workers: 4}
		err := job.Each(t.Context(), func([]results.Game) error { return c.visitErr })
		if !errors.Is(err, c.want) || open.Load() != 0 {
			t.Errorf("%s: got %v with %d players open, want %v", name, err, open.Load(), c.want)
		}
	}
}

func TestCancelDoesNotWaitForALongGame(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var open, played atomic.Int32
	endless := playFunc(func(game engine.View) error {
		if played.Add(1) == 4 {
			cancel()
			<-t.Context().Done()
		}
		return inOrder(game)
	})
	job := Job{Boards: tiny, Entrants: append(entrants(endless), closingEntrant(&open, nil)), Games: 4, Workers: 1}
	games, err := collect(ctx, job)
	if !errors.Is(err, context.Canceled) || len(games) != 2*3 || open.Load() != 0 {
		t.Errorf("got %d results and %v, with %d players open", len(games), err, open.Load())
	}
}

func TestTwoGamesUseTwoWorkers(t *testing.T) {
	var both sync.WaitGroup
	both.Add(2)
	meet := playFunc(func(game engine.View) error {
		both.Done()
		both.Wait()
		return inOrder(game)
	})
	if games := mustCollect(t, Job{Boards: tiny, Entrants: entrants(meet), Games: 2, Workers: 2}); len(games) != 2 {
		t.Errorf("got %d games", len(games))
	}
}

func TestWorkersRunOnlySoFarAhead(t *testing.T) {
	var played atomic.Int64
	counting := playFunc(func(game engine.View) error {
		played.Add(1)
		return inOrder(game)
	})
	var visited int64
	err := Job{Boards: tiny, Entrants: entrants(counting), Games: 40_000, Workers: 1}.Each(t.Context(), func([]results.Game) error {
		runtime.Gosched()
		if visited++; played.Load()-visited > 64*256 {
			return errors.New("the results pile up")
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}

func TestImpossibleJobsAreRefused(t *testing.T) {
	player := entrants(playFunc(inOrder))
	for want, job := range map[string]Job{
		"needs an entrant": {Boards: tiny, Games: 1},
		"workers":          {Boards: tiny, Entrants: player, Workers: -1},
		"games":            {Boards: tiny, Entrants: player, Games: results.MaxGames + 1},
		"too small":        {Entrants: player},
		"off the board":    {Boards: Boards{Size: tiny.Size, Start: &engine.Cell{X: 4}}, Entrants: player},
	} {
		if _, err := job.Run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAStartMustSuitTheList(t *testing.T) {
	for _, test := range []struct {
		text  string
		start engine.Cell
		want  string
	}{
		{"?b=1\n?b=43", engine.Cell{X: 3, Y: 2}, "<nil>"},
		{"?b=1\n?b=43", engine.Cell{X: 4}, "start 4,0 is off board 4x3x0"},
		{"1x1x0 0,0 0", engine.Cell{}, "start 0,0 has no use: each board has a first click of its own, or has begun"},
	} {
		if got := fmt.Sprint(Boards{List: readList(t, test.text), Start: &test.start}.Check()); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}
