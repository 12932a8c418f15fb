// Package analysisjson gives the parts of an analysis their JSON form, so that the analyze command and the play
// page answer with the same keys. Those keys are promised for good.
//
// It imports no view, since it is also compiled into the static site, where every byte is downloaded.
package analysisjson

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// Place puts a cell's keys in the object that embeds it.
type Place struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Cell returns the cell at the place.
func (p Place) Cell() engine.Cell { return engine.Cell(p) }

// WinEstimate is a [solver.Estimate] of the chance of winning.
type WinEstimate struct {
	WinRate  float64    `json:"win_rate"`
	CI95     [2]float64 `json:"ci95"`
	Rollouts int        `json:"rollouts"` // 0 if the rate is exact
}

// NewWinEstimate converts an estimate, and returns nil if there is none.
func NewWinEstimate(e *solver.Estimate) *WinEstimate {
	if e == nil {
		return nil
	}
	return &WinEstimate{e.Value, [2]float64{e.Low, e.High}, e.Rollouts}
}

// Best is a [solver.Advice].
type Best struct {
	Place
	Kind           solver.Kind  `json:"kind"`
	Safety         *float64     `json:"safety"`
	WinProbability *float64     `json:"win_probability"`
	WinEstimate    *WinEstimate `json:"win_estimate,omitempty"`
	Optimal        bool         `json:"optimal"`
	Reason         string       `json:"reason"`
}

// NewBest converts advice, and returns nil if there is none.
func NewBest(advice *solver.Advice) *Best {
	if advice == nil {
		return nil
	}
	best := &Best{
		Place: Place(advice.Cell), Kind: advice.Kind, Safety: Figure(advice.Safety, advice.Unreliable),
		WinEstimate: NewWinEstimate(advice.WinEstimate), Optimal: advice.Optimal, Reason: advice.Reason,
	}
	if advice.Optimal {
		best.WinProbability = &advice.WinProbability
	}
	return best
}

// Candidate is a [solver.Candidate].
type Candidate struct {
	Place
	Safety         *float64     `json:"safety"`
	Progress       *float64     `json:"progress"`
	Score          *float64     `json:"score"`
	WinProbability *float64     `json:"win_probability"`
	WinEstimate    *WinEstimate `json:"win_estimate,omitempty"`
	Dead           bool         `json:"dead"`
}

// NewCandidates converts candidates. The result is never nil, so that an empty list is not written as null.
func NewCandidates(candidates []solver.Candidate) []Candidate {
	converted := []Candidate{}
	for _, c := range candidates {
		converted = append(converted, Candidate{
			Place: Place(c.Cell), Safety: Figure(c.Safety, c.Unreliable), Progress: ifKnown(c.Progress), Score: ifKnown(c.Score),
			WinProbability: ifKnown(c.WinProbability), WinEstimate: NewWinEstimate(c.WinEstimate), Dead: c.Dead,
		})
	}
	return converted
}

// RiskRows returns each cell's chance of being a mine, row by row, with nil for an open cell and for an estimate
// that is not fit to show.
func RiskRows(a *solver.Analysis) [][]*float64 {
	cells := make([]*float64, len(a.Risk))
	for i, square := range a.Position.Squares {
		if !square.IsOpen() && (a.Unreliable == nil || !a.Unreliable[i]) {
			cells[i] = &a.Risk[i]
		}
	}
	return slices.Collect(slices.Chunk(cells, a.Position.Size.Width))
}

// Figure returns a chance, or nil if it is an estimate that is not fit to show.
func Figure(chance float64, unreliable bool) *float64 {
	if unreliable {
		return nil
	}
	return &chance
}

// Layouts returns the number of layouts, or nil if there is no reliable one.
func Layouts(a *solver.Analysis) *string {
	if a.Layouts == "" {
		return nil
	}
	return &a.Layouts
}

// ifKnown turns the negative value that stands for unknown into nil.
func ifKnown(value float64) *float64 {
	if value < 0 {
		return nil
	}
	return &value
}
