package wire

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// Verdict is a [solver.Verdict]. X and Y are those of the cell at stake.
type Verdict struct {
	Place
	Kind       solver.Kind   `json:"kind"`
	Safety     *float64      `json:"safety"`
	Exact      bool          `json:"exact"`
	Reason     string        `json:"reason"`
	Numbers    []engine.Cell `json:"numbers,omitempty"`
	Blunder    bool          `json:"blunder,omitzero"`
	FiftyFifty bool          `json:"toss,omitzero"`
	Early      bool          `json:"early,omitzero"`
	Safest     *float64      `json:"safest,omitzero"`
	Best       *Advice       `json:"best,omitzero"`
	Rivals     []Candidate   `json:"rivals,omitempty"`

	WinEstimate    *Estimate    `json:"win_estimate,omitzero"`
	Leader         *engine.Cell `json:"leader,omitzero"`
	LeaderEstimate *Estimate    `json:"leader_estimate,omitzero"`
	Cost           *float64     `json:"cost,omitzero"`
	CostCI95       *[2]float64  `json:"cost_ci95,omitzero"`
	WhyNoRollouts  string       `json:"why_no_rollouts,omitzero"`
}

// NewVerdict converts a verdict.
func NewVerdict(v *solver.Verdict) Verdict {
	written := Verdict{
		Place: Place(v.Cell), Kind: v.Kind, Safety: Figure(v.Safety, v.Unreliable), Exact: v.Exact, Reason: v.Reason, Numbers: v.Numbers,
		Blunder: v.Kind == solver.Blunder, FiftyFifty: v.FiftyFifty, Early: v.Early, Best: NewAdvice(v.Best), Rivals: NewCandidates(v.Rivals),
		WinEstimate: NewEstimate(v.WinEstimate), WhyNoRollouts: v.WhyNoRollouts,
	}
	if v.Best != nil {
		written.Safest = Figure(v.Safest, v.Safest < 1 && slices.ContainsFunc(v.Rivals, func(c solver.Candidate) bool { return c.Unreliable }))
	}
	if v.Cost != nil {
		written.Leader, written.LeaderEstimate = &v.Leader, NewEstimate(v.LeaderEstimate)
		written.Cost, written.CostCI95 = &v.Cost.Value, &[2]float64{v.Cost.Low, v.Cost.High}
	}
	return written
}
