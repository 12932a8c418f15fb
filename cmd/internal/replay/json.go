package replay

import (
	"github.com/sapper/sapper/cmd/internal/analysisjson"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// ResultJSON is how a game ended, as watch and review print it.
type ResultJSON struct {
	Won      bool    `json:"won"`
	Result   string  `json:"result"`
	Verdict  string  `json:"verdict"`
	Survival float64 `json:"survival"`
}

type spotJSON struct {
	X      int      `json:"x"`
	Y      int      `json:"y"`
	Safety *float64 `json:"safety"`
}

// MoveJSON is one move, as watch and review print it.
type MoveJSON struct {
	X       int           `json:"x"`
	Y       int           `json:"y"`
	Kind    solver.Kind   `json:"kind"`
	Safety  *float64      `json:"safety"`
	Exact   bool          `json:"exact"`
	Reason  string        `json:"reason"`
	Numbers []engine.Cell `json:"numbers,omitempty"`
	Blunder bool          `json:"blunder,omitempty"`
	Toss    bool          `json:"toss,omitempty"`
	Safest  *float64      `json:"safest,omitempty"`
	Best    *spotJSON     `json:"best,omitempty"`
	Rivals  []spotJSON    `json:"rivals,omitempty"`
}

func NewResultJSON(g *Game) ResultJSON {
	return ResultJSON{g.State == engine.Won, g.Result(), g.Verdict(), g.Survival(g.End())}
}

func NewMovesJSON(g *Game) []MoveJSON {
	moves := make([]MoveJSON, len(g.Moves))
	for i := range g.Moves {
		m := &g.Moves[i]
		figure := func(safety float64) *float64 { return analysisjson.Figure(safety, m.Withholds(safety)) }
		moves[i] = MoveJSON{
			X: m.Cell.X, Y: m.Cell.Y, Kind: m.Kind, Safety: figure(m.Safety), Exact: m.Exact, Reason: m.Reason,
			Numbers: m.Numbers, Blunder: m.Kind == solver.Blunder, Toss: m.Toss,
		}
		if m.Best != nil {
			moves[i].Safest, moves[i].Best = figure(m.Safest), &spotJSON{m.Best.Cell.X, m.Best.Cell.Y, figure(m.Best.Safety)}
		}
		for _, rival := range m.Rivals() {
			moves[i].Rivals = append(moves[i].Rivals, spotJSON{rival.Cell.X, rival.Cell.Y, figure(rival.Safety)})
		}
	}
	return moves
}
