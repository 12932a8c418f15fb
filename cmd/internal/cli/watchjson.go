package cli

import (
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// watchJSON is what "watch --json" prints.
type watchJSON struct {
	Board      engine.Size   `json:"board"`
	FirstClick engine.Rule   `json:"first_click"`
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
	resultJSON
	Moves []moveJSON `json:"moves"`
}

type resultJSON struct {
	Won      bool    `json:"won"`
	Result   string  `json:"result"`
	Verdict  string  `json:"verdict"`
	Survival float64 `json:"survival"`
}

type spotJSON struct {
	X      int     `json:"x"`
	Y      int     `json:"y"`
	Safety float64 `json:"safety"`
}

type moveJSON struct {
	X       int           `json:"x"`
	Y       int           `json:"y"`
	Kind    solver.Kind   `json:"kind"`
	Safety  float64       `json:"safety"`
	Exact   bool          `json:"exact"`
	Reason  string        `json:"reason"`
	Numbers []engine.Cell `json:"numbers,omitempty"`
	Blunder bool          `json:"blunder,omitempty"`
	Toss    bool          `json:"toss,omitempty"`
	Safest  *float64      `json:"safest,omitempty"`
	Best    *spotJSON     `json:"best,omitempty"`
	Rivals  []spotJSON    `json:"rivals,omitempty"`
}

func newWatchJSON(m *match, show *replay.Show) watchJSON {
	g := show.Games[0]
	out := watchJSON{
		Board: g.Size(), FirstClick: g.Rule, Seed: m.seed, File: m.file, Game: m.index,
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
	moves := newMovesJSON(g)
	for i := range moves {
		if moves[i].Blunder {
			moves[i].Kind = solver.Guessed
		}
	}
	return playedJSON{g.Player, newResultJSON(g), moves}
}

func newResultJSON(g *replay.Game) resultJSON {
	return resultJSON{g.State == engine.Won, g.Result(), g.Verdict(), g.Survival(g.End())}
}

func newMovesJSON(g *replay.Game) []moveJSON {
	moves := make([]moveJSON, len(g.Moves))
	for i := range g.Moves {
		m := &g.Moves[i]
		moves[i] = moveJSON{
			X: m.Cell.X, Y: m.Cell.Y, Kind: m.Kind, Safety: m.Safety, Exact: m.Exact, Reason: m.Reason,
			Numbers: m.Numbers, Blunder: m.Kind == solver.Blunder, Toss: m.Toss,
		}
		if m.Best != nil {
			moves[i].Safest, moves[i].Best = new(m.Safest), &spotJSON{m.Best.Cell.X, m.Best.Cell.Y, m.Best.Safety}
		}
		for _, rival := range m.Rivals() {
			moves[i].Rivals = append(moves[i].Rivals, spotJSON{rival.Cell.X, rival.Cell.Y, rival.Safety})
		}
	}
	return moves
}
