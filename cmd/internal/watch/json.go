package watch

import (
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// watchJSON is what "watch --json" prints.
type watchJSON struct {
	Board      engine.Size   `json:"board"`
	FirstClick engine.Rule   `json:"first_click"`
	NoGuess    string        `json:"no_guess,omitempty"`
	Seed       *uint64       `json:"seed,omitempty"`
	File       string        `json:"file,omitempty"`
	Game       uint64        `json:"game"`
	Mines      []engine.Cell `json:"mines"`
	Open       []engine.Cell `json:"open,omitempty"` // the cells of a position, open before the first move
	playedJSON
	Against *playedJSON `json:"against,omitempty"`
	Parting []int       `json:"parting,omitempty"` // an index into each list of moves
}

type playedJSON struct {
	Solver string `json:"solver"`
	replay.ResultJSON
	Moves []replay.MoveJSON `json:"moves"`
}

func newWatchJSON(m *match, show *replay.Show) watchJSON {
	g := show.Games[0]
	out := watchJSON{
		Board: g.Size(), FirstClick: g.Rule, NoGuess: m.noGuess, Seed: m.seed, File: m.file, Game: m.index,
		Mines: g.Layout.Mines(), playedJSON: newPlayedJSON(g),
	}
	for c := range g.Size().All() {
		if m.records[0].Given > 0 && g.Face(0, c).IsOpen() {
			out.Open = append(out.Open, c)
		}
	}
	if len(show.Games) > 1 {
		out.Against = new(newPlayedJSON(show.Games[1]))
	}
	if show.Parting != replay.Never {
		out.Parting = []int{show.Frame(show.Parting, 0), show.Frame(show.Parting, 1)}
	}
	return out
}

// newPlayedJSON keeps to watch's three kinds of move: a blunder is a guess with a mark on it.
func newPlayedJSON(g *replay.Game) playedJSON {
	moves := replay.NewMovesJSON(g)
	for i := range moves {
		if moves[i].Blunder {
			moves[i].Kind = solver.Guessed
		}
	}
	return playedJSON{g.Player, replay.NewResultJSON(g), moves}
}
