package wire

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// Analysis is a [solver.Analysis]. An empty list is written as [], and never as null.
type Analysis struct {
	Position
	Solver     string    `json:"solver,omitzero"`
	Exact      bool      `json:"exact"`
	Warnings   []Warning `json:"warnings"`
	Density    float64   `json:"assumed_density,omitzero"`
	Unfinished bool      `json:"unfinished,omitzero"`

	Layouts *string       `json:"layouts"`
	Risk    Grid          `json:"mine_probability,omitzero"`
	Opening Grid          `json:"opening_probability,omitzero"`
	Safe    []engine.Cell `json:"safe"`
	Mines   []engine.Cell `json:"mines"`
	Flags   Flags         `json:"flags"`

	Best          *Advice         `json:"best"`
	Candidates    []Candidate     `json:"candidates"`
	Asked         []Candidate     `json:"asked,omitempty"`
	WhyNoRollouts string          `json:"why_no_rollouts,omitzero"`
	Dead          []engine.Cell   `json:"dead"`
	FiftyFifties  [][]engine.Cell `json:"fifty_fifties"`
	Proofs        []Proof         `json:"proofs,omitzero"` // nil unless the caller sets it to NewProofs
}

// NewAnalysis converts an analysis. The doubts are sentences on how its position was read, which lead the warnings.
func NewAnalysis(a *solver.Analysis, doubts ...string) *Analysis {
	p := a.Position
	risk := slices.Clone(a.Risk)
	for i, square := range p.Squares {
		if square.IsOpen() || a.Unreliable != nil && a.Unreliable[i] {
			risk[i] = -1
		}
	}
	written := &Analysis{
		Position: NewPosition(p, a.Rule), Exact: a.Exact, Warnings: []Warning{},
		Density: a.Density, Unfinished: a.Unfinished,
		Risk: NewGrid(risk, p.Size.Width), Opening: NewGrid(a.Opening, p.Size.Width),
		Safe: list(a.Safe), Mines: list(a.Mines), Flags: Flags{list(a.WrongFlags), list(a.UnprovedFlags)},
		Best: NewAdvice(a.Best), Candidates: newCandidates(a.Candidates), Asked: newCandidates(a.Asked),
		WhyNoRollouts: a.WhyNoRollouts, Dead: list(a.Dead), FiftyFifties: list(a.FiftyFifties),
	}
	written.TotalKnown, written.OpenEdges, written.NoGuess = new(p.TotalKnown()), &p.OpenEdges, a.NoGuess
	written.TrustFlags, written.IgnoreFlags = a.FlagsTrusted, a.FlagsIgnored
	if a.Layouts != "" {
		written.Layouts = &a.Layouts
	}
	for _, doubt := range doubts {
		written.Warnings = append(written.Warnings, Warning{Message: doubt})
	}
	for _, w := range a.Warnings {
		warning := Warning{Message: w.Message}
		if w.Cell != nil {
			warning.X, warning.Y = &w.Cell.X, &w.Cell.Y
		}
		written.Warnings = append(written.Warnings, warning)
	}
	return written
}

// Flags lists the flags that are on proved safe cells, and those on cells that are not proved either way.
type Flags struct {
	Wrong    []engine.Cell `json:"wrong"`
	Unproved []engine.Cell `json:"unproved"`
}

// Warning is a [solver.Warning]. X and Y are null unless it is about one cell.
type Warning struct {
	X       *int   `json:"x"`
	Y       *int   `json:"y"`
	Message string `json:"message"`
}

// Place puts a cell's keys in the object that embeds it.
type Place struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Cell returns the cell at the place.
func (p Place) Cell() engine.Cell { return engine.Cell(p) }

// Proof is a [solver.Proof], with its cell.
type Proof struct {
	Place
	Mine      bool          `json:"mine"`
	Numbers   []engine.Cell `json:"numbers"`
	MineCount bool          `json:"mine_count"`
	Reason    string        `json:"reason"`
}

// mostProofs bounds the proofs of one analysis. Cells past it are still listed as proved.
const mostProofs = 20_000

// NewProofs explains the proved cells, safe ones first. That can take longer than the analysis did.
func NewProofs(a *solver.Analysis) []Proof {
	proofs := []Proof{}
	for _, cells := range [][]engine.Cell{a.Safe, a.Mines} {
		for _, c := range cells[:min(len(cells), mostProofs-len(proofs))] {
			p, _ := a.Proof(c)
			proofs = append(proofs, Proof{Place(c), p.Mine, list(p.Numbers), p.MineCount, p.Reason})
		}
	}
	return proofs
}

// Advice is a [solver.Advice].
type Advice struct {
	Place
	Kind           solver.Kind   `json:"kind"`
	Safety         *float64      `json:"safety"`
	WinProbability *float64      `json:"win_probability"`
	WinEstimate    *Estimate     `json:"win_estimate,omitzero"`
	Optimal        bool          `json:"optimal"`
	Reason         string        `json:"reason"`
	Numbers        []engine.Cell `json:"numbers,omitempty"`
}

// NewAdvice converts advice, and returns nil if there is none.
func NewAdvice(a *solver.Advice) *Advice {
	if a == nil {
		return nil
	}
	written := &Advice{
		Place: Place(a.Cell), Kind: a.Kind, Safety: figure(a.Safety, a.Unreliable),
		WinEstimate: newEstimate(a.WinEstimate), Optimal: a.Optimal, Reason: a.Reason, Numbers: a.Numbers,
	}
	if a.Optimal {
		written.WinProbability = &a.WinProbability
	}
	return written
}

// Candidate is a [solver.Candidate].
type Candidate struct {
	Place
	Safety         *float64  `json:"safety"`
	Progress       *float64  `json:"progress"`
	Score          *float64  `json:"score"`
	WinProbability *float64  `json:"win_probability"`
	WinEstimate    *Estimate `json:"win_estimate,omitzero"`
	WinText        string    `json:"win_text,omitzero"` // the estimate, rounded as a reason quotes it
	Dead           bool      `json:"dead"`
}

// newCandidates converts candidates. The result is never nil.
func newCandidates(candidates []solver.Candidate) []Candidate {
	known := func(value float64) *float64 { return figure(value, value < 0) }
	written := make([]Candidate, len(candidates))
	for i, c := range candidates {
		written[i] = Candidate{
			Place: Place(c.Cell), Safety: figure(c.Safety, c.Unreliable), Progress: known(c.Progress), Score: known(c.Score),
			WinProbability: known(c.WinProbability), WinEstimate: newEstimate(c.WinEstimate), Dead: c.Dead,
		}
		if c.WinEstimate != nil {
			written[i].WinText = c.WinEstimate.String()
		}
	}
	return written
}

// Estimate is a [solver.Estimate] of the chance of winning.
type Estimate struct {
	WinRate  float64    `json:"win_rate"`
	CI95     [2]float64 `json:"ci95"`
	Rollouts int        `json:"rollouts"` // 0 if the rate is exact
}

// newEstimate converts an estimate, and returns nil if there is none.
func newEstimate(e *solver.Estimate) *Estimate {
	if e == nil {
		return nil
	}
	return &Estimate{e.Value, [2]float64{e.Low, e.High}, e.Rollouts}
}

// figure returns a chance, or nil if it is not fit to show.
func figure(chance float64, withheld bool) *float64 {
	if withheld {
		return nil
	}
	return &chance
}

// list keeps an empty list from being written as null.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
