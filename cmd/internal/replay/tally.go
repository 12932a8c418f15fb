package replay

import (
	"math"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// Tally counts the actions of one game, or of several.
type Tally struct {
	Games, Wins, Losses        int
	Certain, Guesses, Blunders int // actions by kind; a chord counts once for each certain cell, and once for its risk
	Risks                      int // actions that were not proved safe, whatever their kind
	Estimates                  int // those whose safety is an estimate
	LostToBlunders             int

	ExpectedHits float64 // the risks added up: how many mines the actions should have hit
	variance     float64 // of the number of mines hit
}

// Tally counts the game's actions.
func (g *Game) Tally() (t Tally) {
	t.Games++
	if g.State == engine.Won {
		t.Wins++
	}
	if fatal := g.Fatal(); fatal != nil {
		t.Losses++
		if fatal.Kind == solver.Blunder {
			t.LostToBlunders++
		}
	}
	for i := range g.Verdicts {
		t.add(&g.Verdicts[i])
	}
	return t
}

// Merge adds the counts of other games.
func (t *Tally) Merge(other Tally) {
	t.Games, t.Wins, t.Losses = t.Games+other.Games, t.Wins+other.Wins, t.Losses+other.Losses
	t.Certain, t.Guesses, t.Blunders = t.Certain+other.Certain, t.Guesses+other.Guesses, t.Blunders+other.Blunders
	t.Risks, t.Estimates, t.LostToBlunders = t.Risks+other.Risks, t.Estimates+other.Estimates, t.LostToBlunders+other.LostToBlunders
	t.ExpectedHits, t.variance = t.ExpectedHits+other.ExpectedHits, t.variance+other.variance
}

func (t *Tally) add(v *Verdict) {
	for _, part := range v.Parts {
		if part.Kind == solver.Certain && slices.Contains(v.Revealed, part.Cell) {
			t.Certain++
		}
	}
	switch v.Kind {
	case solver.Certain:
		if v.Parts == nil {
			t.Certain++
		}
	case solver.Guessed:
		t.Guesses++
	case solver.Blunder:
		t.Blunders++
	}
	if !v.Risky() {
		return
	}
	t.Risks++
	if !v.Exact {
		t.Estimates++
	}
	t.ExpectedHits += 1 - v.Safety
	t.variance += float64(v.Safety * (1 - v.Safety))
}

// Luck is the mines that should have been hit, less those that were. Whoever plays, its mean is 0.
func (t Tally) Luck() float64 { return t.ExpectedHits - float64(t.Losses) }

// LuckDeviation is the standard deviation of Luck, for these risks.
func (t Tally) LuckDeviation() float64 { return math.Sqrt(t.variance) }
