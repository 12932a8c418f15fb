package replay

import (
	"context"
	"fmt"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/solver"
)

// Parting is the first choice that two sides do not share. A side is nil if it plays on by certain moves there.
type Parting struct {
	A *Choice `json:"a"`
	B *Choice `json:"b"`
}

// Choice is a first click or a guess. The order of certain moves is no choice, since it changes nothing.
type Choice struct {
	Move   int         `json:"move"` // from 1
	Cell   engine.Cell `json:"cell"`
	Safety float64     `json:"safety"`
	Exact  bool        `json:"exact"`

	Open int `json:"-"` // how many cells were open before it
}

// Choices lists the choices in a game's log.
func Choices(ctx context.Context, played *engine.Game) (choices []Choice, _ error) {
	game, referee := played.Rewound(played.Given()), solver.Referee{Budget: solver.Budget{Depth: solver.DepthOdds}}
	for v, err := range referee.Follow(ctx, game.View(), played.Actions()[played.Given():]) {
		if err != nil {
			return nil, err
		}
		if v.Kind == solver.First || v.Risky() {
			choices = append(choices, Choice{game.Clicks() + 1, v.Cell, v.Safety, v.Exact, game.OpenCount()})
		}
	}
	return choices, nil
}

// sharedChoices counts the choices that two games on one layout have in common before they part.
func sharedChoices(a, b []Choice) (n int) {
	for n < len(a) && n < len(b) && a[n].Cell == b[n].Cell && a[n].Open == b[n].Open {
		n++
	}
	return n
}

// FindParting takes the choices of two games with different results, which must part somewhere.
func FindParting(a, b []Choice) *Parting {
	shared := sharedChoices(a, b)
	a, b = a[shared:], b[shared:]
	var p Parting
	if len(a) > 0 && (len(b) == 0 || a[0].Open <= b[0].Open) {
		p.A = &a[0]
	}
	if len(b) > 0 && (len(a) == 0 || b[0].Open <= a[0].Open) {
		p.B = &b[0]
	}
	return &p
}

// AtFirstClick reports whether the sides began on different cells, and so may have met different mines.
func (p *Parting) AtFirstClick() bool { return p.A != nil && p.A.Open == 0 }

func (c *Choice) String() string {
	if c == nil {
		return "has a certain move"
	}
	safety := percent.Format(c.Safety)
	if !c.Exact {
		safety = "an estimated " + safety
	}
	return fmt.Sprintf("opens %v (move %d, %s safe)", c.Cell, c.Move, safety)
}
