package replay

import (
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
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
	X           int            `json:"x"`
	Y           int            `json:"y"`
	Safety      *float64       `json:"safety"`
	WinEstimate *wire.Estimate `json:"win_estimate,omitempty"`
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

	WinEstimate   *wire.Estimate `json:"win_estimate,omitempty"`
	Cost          *float64       `json:"cost,omitempty"`
	CostCI95      *[2]float64    `json:"cost_ci95,omitempty"`
	Leader        *engine.Cell   `json:"leader,omitempty"`
	WhyNoRollouts string         `json:"why_no_rollouts,omitempty"`
}

func NewResultJSON(g *Game) ResultJSON {
	return ResultJSON{g.State == engine.Won, g.Result(), g.Verdict(), g.Survival(g.End())}
}

func NewMovesJSON(g *Game) []MoveJSON {
	moves := make([]MoveJSON, len(g.Moves))
	for i := range g.Moves {
		m := &g.Moves[i]
		figure := func(safety float64) *float64 { return wire.Figure(safety, m.Withholds(safety)) }
		spot := func(c engine.Cell, safety float64, wins *solver.Estimate) spotJSON {
			return spotJSON{c.X, c.Y, figure(safety), wire.NewEstimate(wins)}
		}
		moves[i] = MoveJSON{
			X: m.Cell.X, Y: m.Cell.Y, Kind: m.Kind, Safety: figure(m.Safety), Exact: m.Exact, Reason: m.Reason,
			Numbers: m.Numbers, Blunder: m.Kind == solver.Blunder, Toss: m.Toss,
			WinEstimate: wire.NewEstimate(m.WinEstimate), WhyNoRollouts: m.WhyNoRollouts,
		}
		if m.Cost != nil {
			moves[i].Cost, moves[i].CostCI95, moves[i].Leader = &m.Cost.Value, &[2]float64{m.Cost.Low, m.Cost.High}, &m.Leader
		}
		if m.Best != nil {
			moves[i].Safest, moves[i].Best = figure(m.Safest), new(spot(m.Best.Cell, m.Best.Safety, m.Best.WinEstimate))
		}
		for _, rival := range m.Rivals() {
			moves[i].Rivals = append(moves[i].Rivals, spot(rival.Cell, rival.Safety, rival.WinEstimate))
		}
	}
	return moves
}
