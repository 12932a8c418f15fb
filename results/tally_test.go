package results

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
)

// madeUpGames returns the same games in every release: a frozen run file holds them.
func madeUpGames(first, count uint64) []Game {
	games := make([]Game, count)
	for i := range games {
		index := first + uint64(i)
		s := random.New(7, index)
		games[i] = Game{
			Index: index, Outcome: Outcome(s.Below(5)), Inexact: s.Below(4) == 0, Guesses: uint32(s.Below(20)),
			Hash: uint32(s.Uint64()), Adjusted: int32(s.Below(3*One) - One), Time: time.Duration(1 + s.Below(1e6)),
		}
	}
	return games
}

func tallyOf(games []Game) (t Tally) {
	for _, g := range games {
		t.Add(g)
	}
	return t
}

func TestTallyIgnoresOrderAndSplit(t *testing.T) {
	games := madeUpGames(0, 1000)
	games[3].Adjusted, games[4].Adjusted = math.MinInt32, math.MaxInt32
	for i := range 10 { // enough to carry out of 64 bits
		games[10+i].Adjusted = math.MinInt32
	}
	want := tallyOf(games)
	if want.adjusted.squaresHigh == 0 {
		t.Fatal("the squares did not carry")
	}
	chance := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		chance.Shuffle(len(games), func(i, j int) { games[i], games[j] = games[j], games[i] })
		cut := chance.IntN(len(games))
		got := tallyOf(games[cut:])
		got.Merge(tallyOf(games[:cut]))
		if got != want {
			t.Fatalf("split at %d: got %+v, want %+v", cut, got, want)
		}
	}
}

func TestSignatureTiesMovesToTheirGame(t *testing.T) {
	games := madeUpGames(0, 2)
	before := tallyOf(games).signature
	games[0].Hash, games[1].Hash = games[1].Hash, games[0].Hash
	if tallyOf(games).signature == before {
		t.Error("swapping two games' moves left the signature alone")
	}
}

// The values are those of Newcombe (1998), "Two-sided confidence intervals for the single proportion".
func TestWilson(t *testing.T) {
	for _, c := range []struct {
		successes, trials uint64
		want              Interval
	}{
		{81, 263, Interval{0.2553, 0.3662}}, {15, 148, Interval{0.0624, 0.1605}},
		{0, 20, Interval{0, 0.1611}}, {1, 29, Interval{0.0061, 0.1718}},
		{20, 20, Interval{0.8389, 1}}, {0, 0, Interval{0, 1}},
	} {
		got := Wilson(c.successes, c.trials)
		if math.Abs(got[0]-c.want[0]) > 5e-5 || math.Abs(got[1]-c.want[1]) > 5e-5 {
			t.Errorf("Wilson(%d, %d) = %v, want %v", c.successes, c.trials, got, c.want)
		}
	}
}

func TestAdjustedIntervalIsNeverAPoint(t *testing.T) {
	var tally Tally
	for i := range uint64(20) {
		tally.Add(Game{Index: i, Outcome: Won, Adjusted: One})
	}
	got, want := tally.adjustedEstimate(), Wilson(20, 20)
	if got.WinRate != 1 || math.Abs(got.CI95[0]-want[0]) > 1e-12 || got.CI95[1] != 1 {
		t.Errorf("20 sure wins give %+v, want the interval %v", got, want)
	}
}

func TestAdjustedNeedsUniformDeals(t *testing.T) {
	tally := tallyOf(madeUpGames(0, 10))
	for _, c := range []struct {
		settings Settings
		want     bool
	}{
		{Settings{FirstClick: engine.Safe}, true}, {Settings{FirstClick: engine.Opening}, true},
		{Settings{FirstClick: engine.None}, true}, {Settings{FirstClick: engine.XP}, false},
		{Settings{FirstClick: engine.XP, XPOdds: true}, true},
		{Settings{ListDigest: "00"}, false},
	} {
		if got := Summarize(c.settings, tally, Timing{}).Adjusted != nil; got != c.want {
			t.Errorf("%+v: has an adjusted estimate: %v", c.settings, got)
		}
	}
}

func TestSameRunNamesTheDifference(t *testing.T) {
	for want, change := range map[string]func(*Header){
		"boards differ: 9x9x10 and 8x8x10":  func(h *Header) { h.Board = "8x8x10" },
		"rules differ: opening and xp":      func(h *Header) { h.FirstClick = engine.XP },
		"starts differ: 2,3 and the solver": func(h *Header) { h.Start = nil },
		"seeds differ: 7 and 8":             func(h *Header) { h.Seed++ },
		`lists differ: none and "a" (0f)`:   func(h *Header) { h.List, h.ListDigest = "a", "0f" },
		"solvers differ: greedy and naive":  func(h *Header) { h.Solver = "naive" },
		"game counts differ: 30 and 31":     func(h *Header) { h.Games++ },
		"builds differ: v1.0.0 and v2":      func(h *Header) { h.Build = "v2" },
	} {
		other := sampleHeader
		change(&other)
		if err := sampleHeader.SameRun(other); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := (Settings{List: "a", ListDigest: "0f"}).SameBoards(Settings{List: "b", ListDigest: "0f"}); err != nil {
		t.Errorf("a renamed list: %v", err)
	}
}

func TestShardsTileTheRun(t *testing.T) {
	for _, games := range []uint64{1, 5, 1000, MaxGames} {
		for _, shards := range []uint64{1, 7, 64, 99_991} {
			var next uint64
			for i := range shards {
				first, count := Shard{i, shards}.Span(games)
				if first != next || count < games/shards || count > games/shards+1 {
					t.Fatalf("shard %d/%d of %d games is %d games from %d", i, shards, games, count, first)
				}
				next += count
			}
			if next != games {
				t.Errorf("%d shards hold %d of %d games", shards, next, games)
			}
		}
	}
}
