package deduce

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver/internal/oracle"
)

// around returns the unknown neighbours of a cell, and counts its settled mines.
func around(b *Board, c engine.Cell) (unknown []int, mines int) {
	for n := range b.Size.Neighbours(c) {
		if t := b.Tiles[b.Index(n)]; t.IsUnknown() {
			unknown = append(unknown, b.Index(n))
		} else if t.IsMine() {
			mines++
		}
	}
	return unknown, mines
}

// checkTiles holds the packed counters to a plain count.
func checkTiles(t *testing.T, b *Board, p *engine.Position) {
	t.Helper()
	unknowns, mines := 0, p.Size.Mines
	var numbers []int32
	for c := range p.Size.All() {
		at := b.Index(c)
		tile := b.Tiles[at]
		want, flags := around(b, c)
		var got []int
		for ring := tile.Unknown(); ring != 0; ring &= ring - 1 {
			got = append(got, b.Neighbour(at, ring))
		}
		switch {
		case b.Cell(at) != c || !slices.Equal(got, want) || tile.IsShown() != p.At(c).IsOpen():
			t.Fatalf("%v has unknown neighbours %v, want %v, in\n%v", c, got, want, p)
		case tile.IsShown() && len(want) > 0:
			numbers = append(numbers, int32(at))
			if tile.Need() != int(p.At(c))-flags {
				t.Fatalf("%v needs %d in\n%v", c, tile.Need(), p)
			}
		case !tile.IsShown() && tile.Flags() != flags:
			t.Fatalf("%v touches %d mines, want %d, in\n%v", c, tile.Flags(), flags, p)
		}
		unknowns, mines = unknowns+one(tile.IsUnknown()), mines-one(tile.IsMine())
	}
	if b.Unknowns != unknowns || b.Mines != mines || !slices.Equal(b.Numbers(nil), numbers) {
		t.Fatalf("%d unknowns, %d mines and numbers %v, want %d, %d and %v, in\n%v", b.Unknowns, b.Mines, b.Numbers(nil), unknowns, mines, numbers, p)
	}
}

// checkExhausted fails if one number or two could still prove a cell.
func checkExhausted(t *testing.T, b *Board, p *engine.Position) {
	t.Helper()
	numbers := b.Numbers(nil)
	for _, i := range numbers {
		own, _ := around(b, b.Cell(int(i)))
		need := b.Tiles[i].Need()
		if need == 0 || need == len(own) {
			t.Fatalf("%v was left unfinished in\n%v", b.Cell(int(i)), p)
		}
		for _, j := range numbers {
			if x, y := b.Cell(int(i)), b.Cell(int(j)); max(x.X-y.X, y.X-x.X, x.Y-y.Y, y.Y-x.Y) > 2 {
				continue
			}
			theirs, _ := around(b, b.Cell(int(j)))
			only := slices.DeleteFunc(slices.Clone(own), func(c int) bool { return slices.Contains(theirs, c) })
			if need-b.Tiles[j].Need() == len(only) && !slices.Equal(own, theirs) {
				t.Fatalf("%v and %v prove more in\n%v", b.Cell(int(i)), b.Cell(int(j)), p)
			}
		}
	}
}

func TestRulesProveOnlyWhatBruteForceDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	var b Board
	broken := 0
	for i := range 6000 {
		p := oracle.Random(r, 11)
		if i%3 == 0 {
			oracle.Spoil(r, p)
		}
		b.Load(p, true)
		b.Propagate()
		layouts := oracle.List(p)
		broken += one(b.Broken)
		if len(layouts.Masks) == 0 {
			continue
		}
		if b.Broken {
			t.Fatalf("a contradiction was found in\n%v", p)
		}
		for c := range p.Size.All() {
			tile, risk := b.Tiles[b.Index(c)], layouts.Risk(c)
			listed := slices.Contains(b.Proved, int32(b.Index(c)))
			if tile.IsMine() && risk != 1 || tile.IsSafe() && risk != 0 || listed != (tile.IsSafe() && !tile.IsShown()) {
				t.Fatalf("%v has risk %v but tile %b in\n%v", c, risk, tile, p)
			}
		}
		checkTiles(t, &b, p)
		checkExhausted(t, &b, p)
	}
	if broken < 500 {
		t.Errorf("only %d positions were found to be impossible", broken)
	}
}

// The widths lie on both sides of each change of stride.
func TestRulesFollowAGameAtAnyWidth(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 1))
	var b, other Board
	for _, width := range []int{1, 5, 6, 7, 14, 15, 30, 31, 62, 63, 126, 127} {
		for range 6 {
			size := engine.Size{Width: width, Height: 9, Mines: width * 3 / 2}
			p, layout := oracle.Scatter(r, size, func(engine.Cell) bool { return r.IntN(6) == 0 })
			b.Load(p, true)
			for b.Propagate(); len(b.Proved) > 0; b.Propagate() {
				for _, at := range b.Proved {
					c := b.Cell(int(at))
					if layout.IsMine(c) {
						t.Fatalf("the mine at %v was called safe in\n%v", c, p)
					}
					p.Set(c, engine.Square(layout.Number(c)))
					b.Show(int(at), layout.Number(c))
				}
				b.Proved = b.Proved[:0]
				other.CopyFrom(&b)
				b, other = other, b
			}
			if b.Broken {
				t.Fatalf("a contradiction was found in\n%v", p)
			}
			checkTiles(t, &b, p)
			checkExhausted(t, &b, p)
		}
	}
}

func TestRetractUndoesSuppose(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 1))
	var b Board
	for range 500 {
		p := oracle.Random(r, 20)
		b.Load(p, false)
		b.Propagate()
		before := slices.Clone(b.Tiles)
		for c := range b.UnknownCells {
			was := b.Suppose(c)
			if !b.Tiles[c].IsShown() || b.Tiles[c].Need() != 0 {
				t.Fatalf("%v does not look like a number in\n%v", b.Cell(c), p)
			}
			if b.Retract(c, was); !slices.Equal(b.Tiles, before) {
				t.Fatalf("supposing %v left a trace in\n%v", b.Cell(c), p)
			}
		}
	}
}
