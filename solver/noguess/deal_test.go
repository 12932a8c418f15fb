package noguess_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/noguess"
)

func series(size string, rule engine.Rule, x, y int, kind noguess.Kind) noguess.Series {
	parsed, err := engine.ParseSize(size)
	if err != nil {
		panic(err)
	}
	return noguess.Series{Size: parsed, Rule: rule, Start: engine.Cell{X: x, Y: y}, Seed: 1, Kind: kind}
}

// smallSeries are within the reach of brute force.
var smallSeries = []noguess.Series{
	series("4x4x3", engine.Safe, 0, 0, ""),
	series("5x4x5", engine.Safe, 1, 0, ""),
	series("5x5x5", engine.Opening, 0, 0, ""),
	series("5x5x9", engine.Opening, 2, 2, ""),
	series("6x4x12", engine.Opening, 1, 1, ""),
	series("3x8x5", engine.Opening, 2, 3, ""),
}

func deal(t testing.TB, s noguess.Series, index int) *engine.Layout {
	t.Helper()
	layout, err := noguess.Deal(t.Context(), s, uint64(index))
	if err != nil {
		t.Fatalf("%+v, board %d: %v", s, index, err)
	}
	return layout
}

func TestBruteForceClearsEveryBoard(t *testing.T) {
	for _, s := range smallSeries {
		brute := newBruteForce(s.Size, s.Rule, s.Start)
		for _, s.Kind = range []noguess.Kind{noguess.Uniform, noguess.Repaired} {
			for index := range 400 {
				layout := deal(t, s, index)
				broken := layout.IsMine(s.Start) || s.Rule == engine.Opening && layout.Number(s.Start) > 0
				if broken || len(layout.Mines()) != s.Size.Mines || brute.needsGuess(maskOf(layout)) {
					t.Fatalf("%+v, board %d: mines at %v", s, index, layout.Mines())
				}
			}
		}
	}
}

// This is a chi-square test over every layout that brute force clears. On so small a board, mixing should hide a
// repair from it too.
func TestUniformBoardsAreUniform(t *testing.T) {
	const boardsPerLayout = 30
	for _, s := range []noguess.Series{
		series("4x4x4", engine.Opening, 0, 0, noguess.Uniform),
		series("4x4x3", engine.Safe, 1, 0, noguess.Uniform),
		series("5x4x5", engine.Opening, 0, 1, noguess.Uniform),
		series("5x4x5", engine.Opening, 0, 1, noguess.Repaired),
	} {
		brute, counts := newBruteForce(s.Size, s.Rule, s.Start), map[uint64]int{}
		for _, layout := range brute.layouts {
			if !brute.needsGuess(layout) {
				counts[layout] = 0
			}
		}
		layouts := len(counts)
		for index := range boardsPerLayout * layouts {
			counts[maskOf(deal(t, s, index))]++
		}
		chiSquare := 0.0
		for _, count := range counts {
			chiSquare += math.Pow(float64(count-boardsPerLayout), 2) / boardsPerLayout
		}
		freedom := float64(layouts - 1)
		deviations := (chiSquare - freedom) / math.Sqrt(2*freedom)
		t.Logf("%+v: chi-square %.0f on %.0f degrees of freedom", s, chiSquare, freedom)
		if len(counts) != layouts || math.Abs(deviations) > 3 {
			t.Errorf("%+v: dealt %d layouts of %d, and chi-square is %.1f deviations out", s, len(counts), layouts, deviations)
		}
	}
}

// These digests are a promise to everyone who has noted a seed. If one changes, mend the code and not the digest.
func TestSeedsDealTheSameBoardsForEver(t *testing.T) {
	for _, c := range []struct {
		series noguess.Series
		boards int
		digest string
	}{
		{series("9x9x10", engine.Opening, 4, 4, ""), 100, "fd184a1b35b2a81f"},
		{series("9x9x10", engine.Safe, 0, 0, ""), 100, "7b1947dc5bd4e351"},
		{series("30x16x99", engine.Opening, 14, 7, ""), 100, "918e06e8c39974d1"},
		{series("30x16x99", engine.Opening, 29, 0, noguess.Repaired), 10, "3d6ba7283960cd76"},
		{series("30x16x170", engine.Opening, 14, 7, ""), 5, "76ada8efa2bfcb1f"},
		{series("30x16x220", engine.Safe, 3, 3, ""), 3, "6a18907d610f37fa"},
		{series("9x9x60", engine.Opening, 0, 8, ""), 20, "1c03e11935545e5e"},
		{series("3x100x70", engine.Opening, 1, 49, ""), 5, "8ac766ada636dd65"},
		{series("100x100x2200", engine.Opening, 49, 49, ""), 1, "f6cfbb7a82237888"},
	} {
		hash := sha256.New()
		for index := range c.boards {
			fmt.Fprintln(hash, deal(t, c.series, index).Mines())
		}
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != c.digest {
			t.Errorf("%+v: the digest is %s, want %s", c.series, got, c.digest)
		}
	}
}

func TestLevelsDealTheSameBoardsForEver(t *testing.T) {
	hash := sha256.New()
	for _, size := range []string{"9x9x10", "16x16x60", "16x16x73", "30x16x140"} {
		s := series(size, engine.Opening, 4, 4, "")
		for _, s.Level = range noguess.Levels() {
			fmt.Fprintln(hash, s.ChosenKind(), deal(t, s, 0).Mines())
		}
	}
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "51b327ef2ae52c54"; got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}

// The kind and the first click decide which boards a seed deals, so they are promised too.
func TestDefaultsStayTheSameForEver(t *testing.T) {
	sides := []int{3, 5, 6, 7, 8, 9, 10, 15, 16, 17, 30, 31, 50, 51, 100, 101, 300, 301, 1000, 1001}
	hash := sha256.New()
	for _, width := range sides {
		for _, height := range sides {
			for perMille := 0; perMille < 1000; perMille += 5 {
				size := engine.Size{Width: width, Height: height, Mines: width * height * perMille / 1000}
				fmt.Fprintln(hash, noguess.Series{Size: size}.ChosenKind(), noguess.DefaultStart(size))
			}
		}
	}
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "df835f25c4a6536d"; got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
	for mines, want := range map[int]noguess.Kind{99: noguess.Uniform, 130: noguess.Uniform, 131: noguess.Repaired} {
		if got := (noguess.Series{Size: engine.Size{Width: 30, Height: 16, Mines: mines}}).ChosenKind(); got != want {
			t.Errorf("30x16x%d is %s, want %s", mines, got, want)
		}
	}
}

func TestEveryFirstClickGetsABoard(t *testing.T) {
	for _, size := range []string{"7x6x0", "7x6x8", "7x6x20", "7x6x33"} {
		s := series(size, engine.Opening, 0, 0, "")
		for s.Start = range s.Size.All() {
			verdict, err := noguess.Check(t.Context(), deal(t, s, 0), s.Start)
			if err != nil || verdict.NeedsGuess {
				t.Errorf("%+v: got %+v, %v", s, verdict, err)
			}
		}
	}
}

func TestDealRefusesBadSeries(t *testing.T) {
	for want, s := range map[string]noguess.Series{
		"opening or safe, not xp":   series("9x9x10", engine.XP, 0, 0, ""),
		"opening or safe, not none": series("9x9x10", engine.None, 0, 0, ""),
		"off the board":             series("9x9x10", engine.Opening, 9, 0, ""),
		"too many mines":            series("9x9x73", engine.Opening, 4, 4, ""),
		"not a kind":                series("9x9x10", engine.Opening, 4, 4, "easy"),
	} {
		if _, err := noguess.Deal(t.Context(), s, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", s, err, want)
		}
	}
}

// impossible has no board: the middle cell shows 1, and nothing tells its neighbours apart.
var impossible = series("3x3x1", engine.Safe, 1, 1, "")

func TestDealHasNoFallback(t *testing.T) {
	s := impossible
	for _, s.Kind = range []noguess.Kind{noguess.Uniform, noguess.Repaired} {
		layout, err := noguess.Deal(t.Context(), s, 0)
		if layout != nil || !errors.Is(err, noguess.ErrNotFound) || !strings.Contains(err.Error(), "another first click") {
			t.Errorf("%s: got %v, %v", s.Kind, layout, err)
		}
	}
}

func TestHopelessDealsEndEarly(t *testing.T) {
	for want, s := range map[string]noguess.Series{
		"in 65536 deals":              series("30x16x220", engine.Opening, 14, 7, noguess.Uniform),
		"too large for so many mines": series("100x100x8000", engine.Opening, 49, 49, ""),
	} {
		if _, err := noguess.Deal(t.Context(), s, 0); !errors.Is(err, noguess.ErrNotFound) || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", s, err, want)
		}
	}
}

// Only one layout in 156,849 has the corner open, and no other gets anywhere, so the first deals show no progress at all.
func TestALongShotIsNotTakenForHopeless(t *testing.T) {
	s := series("10x10x96", engine.Safe, 0, 0, noguess.Uniform)
	for index := range 4 {
		deal(t, s, index)
	}
}

func TestASlowDealReportsItsProgress(t *testing.T) {
	var got noguess.Progress
	ctx, cancel := context.WithCancel(t.Context())
	ctx = noguess.WithProgress(ctx, func(p noguess.Progress) {
		got = p
		cancel()
	})
	_, err := noguess.Deal(ctx, series("60x60x2900", engine.Opening, 29, 29, ""), 3)
	if !errors.Is(err, context.Canceled) || got.Index != 3 || got.Kind != noguess.Repaired || got.Layouts == 0 {
		t.Errorf("got %v after %+v", err, got)
	}
}

func TestDealStopsWithItsContext(t *testing.T) {
	s := impossible
	for _, s.Kind = range []noguess.Kind{noguess.Uniform, noguess.Repaired} {
		ctx, cancel := context.WithCancel(t.Context())
		go cancel()
		if _, err := noguess.Deal(ctx, s, 0); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", s.Kind, err)
		}
	}
}

func BenchmarkDeal(b *testing.B) {
	for _, size := range []string{"30x16x99", "30x16x130", "30x16x170", "30x16x220", "100x100x2000"} {
		b.Run(size, func(b *testing.B) {
			s := series(size, engine.Opening, 0, 0, "")
			s.Start = noguess.DefaultStart(s.Size)
			for index := 0; b.Loop(); index++ {
				deal(b, s, index)
			}
		})
	}
}
