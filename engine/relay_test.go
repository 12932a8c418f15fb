package engine

import (
	"slices"
	"testing"
)

func TestRelayShowsWhatTheGameDoes(t *testing.T) {
	size, ends := Size{Width: 7, Height: 5, Mines: 3}, map[State]int{}
	for index := range uint64(200) {
		var game Game
		if err := game.Deal(size, Safe, 1, index); err != nil {
			t.Fatal(err)
		}
		var want []Opened
		view, err := Relay(game.Position(), Safe, func(a Action) (*Position, State) {
			want = game.Do(a)
			return game.Position(), game.State()
		})
		if err != nil {
			t.Fatal(err)
		}
		for i := 0; view.State() == Playing; i += 11 {
			want = nil
			got := view.Reveal(size.Cell(i % size.Cells()))
			if game.State() == Playing && (!slices.Equal(got, want) || view.OpenCount() != game.OpenCount() ||
				view.Position().String() != game.Position().String()) {
				t.Fatalf("game %d: opened %v, want %v", index, got, want)
			}
		}
		if view.State() != game.State() {
			t.Fatalf("game %d is %v, but its relay is %v", index, game.State(), view.State())
		}
		ends[game.State()]++
	}
	if ends[Won] == 0 || ends[Lost] == 0 {
		t.Errorf("the games should include wins and losses, got %v", ends)
	}
}
