package oracle

import (
	"math/rand/v2"
	"testing"

	"github.com/sapper/sapper/engine"
)

// A corner start on 3x3 with three mines is known to win 33 of its 56 layouts.
func TestBestPlayOnAKnownBoard(t *testing.T) {
	position, err := engine.NewPosition(engine.Size{Width: 3, Height: 3, Mines: 3})
	if err != nil {
		t.Fatal(err)
	}
	all, corner := List(position), engine.Cell{}
	if safe, wins := len(all.Masks)-all.Mined(corner), all.WinsAfter(corner); safe != 56 || wins != 33 {
		t.Errorf("the corner wins %d of %d layouts, want 33 of 56", wins, safe)
	}
}

func TestRandomPositionsArePossibleUntilSpoilt(t *testing.T) {
	r, impossible := rand.New(rand.NewPCG(1, 1)), 0
	for range 200 {
		position := Random(r, 10)
		if len(List(position).Masks) == 0 {
			t.Fatalf("no layout fits\n%v", position)
		}
		if Spoil(r, position); len(List(position).Masks) == 0 {
			impossible++
		}
	}
	if impossible < 50 {
		t.Errorf("only %d of 200 spoilt positions are impossible", impossible)
	}
}
