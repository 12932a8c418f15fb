package watch

import (
	"sort"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver"
)

// watchJSON is what "watch --json" prints.
type watchJSON struct {
	Board      engine.Size   `json:"board"`
	FirstClick engine.Rule   `json:"first_click"`
	NoGuess    string        `json:"no_guess,omitempty"`
	Level      string        `json:"no_guess_level,omitempty"`
	Seed       *uint64       `json:"seed,omitempty"`
	File       string        `json:"file,omitempty"`
	Game       uint64        `json:"game"`
	Mines      []engine.Cell `json:"mines"`
	Open       []engine.Cell `json:"open,omitempty"` // the cells of a position, open before the first move
	Warnings   []string      `json:"warnings"`
	playedJSON
	Against *playedJSON `json:"against,omitempty"`
	Parting []int       `json:"parting,omitempty"` // an index into the verdicts of each game
}

type playedJSON struct {
	Solver string `json:"solver"`
	wire.Game
}

func newWatchJSON(m *match, show *replay.Show) watchJSON {
	g := show.Games[0]
	out := watchJSON{
		Board: g.Size(), FirstClick: g.Rule, NoGuess: m.noGuess, Level: m.level, Seed: m.seed, File: m.file, Game: m.index,
		Mines: g.Layout.Mines(), Warnings: append([]string{}, show.Warnings...), playedJSON: newPlayedJSON(g),
	}
	for c := range g.Size().All() {
		if g.Face(0, c).IsOpen() {
			out.Open = append(out.Open, c)
		}
	}
	if len(show.Games) > 1 {
		out.Against = new(newPlayedJSON(show.Games[1]))
	}
	if show.Parting != replay.Never {
		out.Parting = []int{out.verdictsBefore(show.Frame(show.Parting, 0)), out.Against.verdictsBefore(show.Frame(show.Parting, 1))}
	}
	return out
}

// newPlayedJSON keeps to watch's three kinds of verdict: a blunder is a guess with a mark on it.
func newPlayedJSON(g *replay.Game) playedJSON {
	game := g.JSON()
	for i := range game.Verdicts {
		for v := &game.Verdicts[i]; v != nil; v = v.Chord {
			if v.Blunder {
				v.Kind = solver.Guessed
			}
		}
	}
	return playedJSON{g.Player, game}
}

// verdictsBefore counts the verdicts that come before those on an action.
func (p *playedJSON) verdictsBefore(action int) int {
	return sort.Search(len(p.Verdicts), func(i int) bool { return *p.Verdicts[i].Action >= action })
}
