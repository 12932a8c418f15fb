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
	Moves    []Move          `json:"moves"`
}

// Move is one cell that an action revealed, with the verdict on opening it in the position before that action.
type Move struct {
	Verdict
	Action int      `json:"action"`         // an index into the game's actions
	Chord  *Verdict `json:"chord,omitzero"` // the verdict on the whole of a chord that was not certain
}

// Add appends an action, given its verdict and the cells that it revealed.
func (g *Game) Add(v *solver.Verdict, revealed []engine.Cell) {
	for _, c := range revealed {
		move := Move{Verdict: NewVerdict(v), Action: len(g.Actions)}
		if part := slices.IndexFunc(v.Parts, func(part solver.Verdict) bool { return part.Cell == c }); part >= 0 {
			if v.Risky() {
				move.Chord = new(move.Verdict)
			}
			move.Verdict = NewVerdict(&v.Parts[part])
		}
		g.Moves = append(g.Moves, move)
	}
	g.Actions = append(g.Actions, v.Action)
}
