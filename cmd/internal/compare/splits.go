package compare

import (
	"slices"

	"github.com/sapper/sapper/results"
)

// splits keeps, for every two entrants, the first few boards that one of them won and the other lost. Nobody knows
// which pairs will be shown until the ranking is final, and most of those boards serve many pairs.
type splits struct {
	limit  int              // of boards that one entrant alone won, in each pair
	boards [][]results.Game // each has a game for every entrant
	wanted [][]wish         // for each winner, the losers against whom it needs more boards
}

type wish struct{ loser, left int }

func newSplits(entrants, limit int) *splits {
	s := &splits{limit: limit, wanted: make([][]wish, entrants)}
	for winner := range entrants {
		for loser := range entrants {
			if loser != winner && limit > 0 {
				s.wanted[winner] = append(s.wanted[winner], wish{loser, limit})
			}
		}
	}
	return s
}

func (s *splits) add(games []results.Game) {
	keep := false
	for winner, wishes := range s.wanted {
		if !games[winner].Won() {
			continue
		}
		for i := range wishes {
			if !games[wishes[i].loser].Won() {
				wishes[i].left--
				keep = true
			}
		}
		if keep {
			s.wanted[winner] = slices.DeleteFunc(wishes, func(w wish) bool { return w.left == 0 })
		}
	}
	if keep {
		s.boards = append(s.boards, slices.Clone(games))
	}
}

// between returns the kept boards of one pair, in board order.
func (s *splits) between(a, b int) (boards [][]results.Game) {
	wins := map[bool]int{} // by whether it was a that won
	for _, games := range s.boards {
		wonA := games[a].Won()
		if wonA != games[b].Won() && wins[wonA] < s.limit {
			wins[wonA]++
			boards = append(boards, games)
		}
	}
	return boards
}
