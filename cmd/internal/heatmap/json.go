package heatmap

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// Summary is the JSON form of a report. Its keys are promised for good.
type Summary struct {
	Board           engine.Size     `json:"board"`
	FirstClick      engine.Rule     `json:"first_click"`
	Solver          string          `json:"solver"`
	Exact           bool            `json:"exact"`
	Layouts         string          `json:"layouts"`
	MineProbability [][]*float64    `json:"mine_probability"`
	Safe            []engine.Cell   `json:"safe"`
	Mines           []engine.Cell   `json:"mines"`
	Best            *bestJSON       `json:"best"`
	Candidates      []candidateJSON `json:"candidates"`
	Dead            []engine.Cell   `json:"dead"`
	Tosses          [][]engine.Cell `json:"fifty_fifties"`
	Proofs          []proofJSON     `json:"proofs"`
	Warnings        []warningJSON   `json:"warnings"`
}

// place puts a cell's keys in the object that embeds it.
type place struct {
	X int `json:"x"`
	Y int `json:"y"`
}

type bestJSON struct {
	place
	Kind           string   `json:"kind"`
	Safety         float64  `json:"safety"`
	WinProbability *float64 `json:"win_probability"`
	Optimal        bool     `json:"optimal"`
	Reason         string   `json:"reason"`
}

type candidateJSON struct {
	place
	Safety         float64  `json:"safety"`
	Progress       *float64 `json:"progress"`
	Score          *float64 `json:"score"`
	WinProbability *float64 `json:"win_probability"`
	Dead           bool     `json:"dead"`
}

type proofJSON struct {
	place
	Mine      bool          `json:"mine"`
	Numbers   []engine.Cell `json:"numbers"`
	MineCount bool          `json:"mine_count"`
	Reason    string        `json:"reason"`
}

type warningJSON struct {
	place
	Message string `json:"message"`
}

// Summary returns the report as it is written in JSON.
func (r Report) Summary() Summary {
	s := Summary{
		Board: r.Position.Size, FirstClick: r.Rule, Solver: r.Solver,
		Exact: r.Exact, Layouts: r.Layouts, MineProbability: RiskRows(r.Analysis),
		Safe: list(r.Safe), Mines: list(r.Mines), Dead: list(r.Dead), Tosses: list(r.Tosses),
		Candidates: []candidateJSON{}, Proofs: []proofJSON{}, Warnings: []warningJSON{},
	}
	if best := r.Best; best != nil {
		s.Best = &bestJSON{place(best.Cell), string(best.Kind), best.Safety, nil, best.Optimal, best.Reason}
		if best.Optimal {
			s.Best.WinProbability = &best.WinProbability
		}
	}
	for _, c := range r.Candidates {
		s.Candidates = append(s.Candidates,
			candidateJSON{place(c.Cell), c.Safety, IfKnown(c.Progress), IfKnown(c.Score), IfKnown(c.WinProbability), c.Dead})
	}
	for _, p := range r.proofs() {
		s.Proofs = append(s.Proofs, proofJSON{place(p.cell), p.Mine, list(p.Numbers), p.MineCount, p.Reason})
	}
	for _, w := range r.Warnings {
		s.Warnings = append(s.Warnings, warningJSON{place(w.Cell), w.Message})
	}
	return s
}

// RiskRows returns the risks as JSON gives them: row by row, and nil for an open cell.
func RiskRows(a *solver.Analysis) [][]*float64 {
	cells := make([]*float64, len(a.Risk))
	for i, square := range a.Position.Squares {
		if !square.IsOpen() {
			cells[i] = &a.Risk[i]
		}
	}
	return slices.Collect(slices.Chunk(cells, a.Position.Size.Width))
}

// list keeps an empty list from being written as null.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// IfKnown turns the negative value that stands for unknown into nil.
func IfKnown(value float64) *float64 {
	if value < 0 {
		return nil
	}
	return &value
}
