package wire

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// Game is a game that has been judged.
type Game struct {
	Won      bool            `json:"won"`
	Result   string          `json:"result"`  // "won", "lost" or "unfinished"
	Summary  string          `json:"verdict"` // a sentence on the result
	Survival float64         `json:"survival"`
	Actions  []engine.Action `json:"actions"`
	Verdicts []Verdict       `json:"moves"` // on opening each cell that an action revealed, in the position before that action
}

// Add appends an action, given its verdict and the cells that it revealed.
func (g *Game) Add(v *solver.Verdict, revealed []engine.Cell) {
	for _, c := range revealed {
		onCell := NewVerdict(v)
		if part := slices.IndexFunc(v.Parts, func(part solver.Verdict) bool { return part.Cell == c }); part >= 0 {
			onCell = NewVerdict(&v.Parts[part])
			if v.Risky() {
				onCell.Chord = new(NewVerdict(v))
			}
		}
		onCell.Action = new(len(g.Actions))
		g.Verdicts = append(g.Verdicts, onCell)
	}
	g.Actions = append(g.Actions, v.Action)
}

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

	// These are set only in a [Game].
	Action *int     `json:"action,omitzero"` // an index into its actions
	Chord  *Verdict `json:"chord,omitzero"`  // the verdict on the whole of a chord that was not certain
}

// NewVerdict converts a verdict.
func NewVerdict(v *solver.Verdict) Verdict {
	written := Verdict{
		Place: Place(v.Cell), Kind: v.Kind, Safety: figure(v.Safety, v.Unreliable), Exact: v.Exact, Reason: v.Reason, Numbers: v.Numbers,
		Blunder: v.Kind == solver.Blunder, FiftyFifty: v.FiftyFifty, Early: v.Early, Best: NewAdvice(v.Best), Rivals: newCandidates(v.Rivals),
		WinEstimate: newEstimate(v.WinEstimate), WhyNoRollouts: v.WhyNoRollouts,
	}
	if v.Best != nil {
		written.Safest = figure(v.Safest, v.Safest < 1 && slices.ContainsFunc(v.Rivals, func(c solver.Candidate) bool { return c.Unreliable }))
	}
	if v.Cost != nil {
		written.Leader, written.LeaderEstimate = &v.Leader, newEstimate(v.LeaderEstimate)
		written.Cost, written.CostCI95 = &v.Cost.Value, &[2]float64{v.Cost.Low, v.Cost.High}
	}
	return written
}

// NoGuessNote is a sentence to show beside the odds of a board that is known to need no guess.
const NoGuessNote = "This board needs no guess. The odds do not use that fact: they assume an even deal."
