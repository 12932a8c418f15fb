package heatmap

import (
	"slices"

	"github.com/sapper/sapper/cmd/internal/analysisjson"
	"github.com/sapper/sapper/engine"
)

// Summary is the JSON form of a report. Its keys are promised for good.
type Summary struct {
	Board           engine.Size              `json:"board"`
	FirstClick      engine.Rule              `json:"first_click"`
	Solver          string                   `json:"solver"`
	Exact           bool                     `json:"exact"`
	Layouts         *string                  `json:"layouts"`
	MineProbability [][]*float64             `json:"mine_probability"`
	Opening         [][]float64              `json:"opening_probability,omitempty"`
	Safe            []engine.Cell            `json:"safe"`
	Mines           []engine.Cell            `json:"mines"`
	Best            *analysisjson.Best       `json:"best"`
	Candidates      []analysisjson.Candidate `json:"candidates"`
	Asked           []analysisjson.Candidate `json:"asked,omitempty"`
	WhyNoRollouts   string                   `json:"why_no_rollouts,omitempty"`
	Dead            []engine.Cell            `json:"dead"`
	Tosses          [][]engine.Cell          `json:"fifty_fifties"`
	Proofs          []proofJSON              `json:"proofs"`
	Warnings        []warningJSON            `json:"warnings"`
}

type proofJSON struct {
	analysisjson.Place
	Mine      bool          `json:"mine"`
	Numbers   []engine.Cell `json:"numbers"`
	MineCount bool          `json:"mine_count"`
	Reason    string        `json:"reason"`
}

type warningJSON struct {
	analysisjson.Place
	Message string `json:"message"`
}

// Summary returns the report as it is written in JSON.
func (r Report) Summary() Summary {
	s := Summary{
		Board: r.Position.Size, FirstClick: r.Rule, Solver: r.Solver,
		Exact: r.Exact, Layouts: analysisjson.Layouts(r.Analysis), MineProbability: analysisjson.RiskRows(r.Analysis),
		Safe: list(r.Safe), Mines: list(r.Mines), Dead: list(r.Dead), Tosses: list(r.Tosses),
		Best: analysisjson.NewBest(r.Best), Candidates: analysisjson.NewCandidates(r.Candidates),
		Asked: analysisjson.NewCandidates(r.Analysis.Asked), WhyNoRollouts: r.WhyNoRollouts,
		Proofs: []proofJSON{}, Warnings: []warningJSON{},
	}
	s.Opening = slices.Collect(slices.Chunk(r.Opening, r.Position.Size.Width))
	for _, p := range r.proofs() {
		s.Proofs = append(s.Proofs, proofJSON{analysisjson.Place(p.cell), p.Mine, list(p.Numbers), p.MineCount, p.Reason})
	}
	for _, w := range r.Warnings {
		s.Warnings = append(s.Warnings, warningJSON{analysisjson.Place(w.Cell), w.Message})
	}
	return s
}

// list keeps an empty list from being written as null.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
