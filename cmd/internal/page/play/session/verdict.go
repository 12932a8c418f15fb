package session

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver"
)

// hint is the advice that the player saw in a position. The page says what it was, since the same position does not
// always give the same words: rollouts add to the reason, and a search may run out of time.
type hint struct {
	Cell   engine.Cell `json:"cell"`
	Reason string      `json:"reason"`
}

// reasonAfter returns what to say of an action, so that it agrees with the hint that was shown, if any.
func reasonAfter(shown *hint, v *solver.Verdict) string {
	switch {
	case shown == nil || v.Kind != solver.Guessed || v.Early || v.Safety == 0: // the verdict rests on a proof or on the rules
		return v.Reason
	case shown.Cell == v.Cell:
		return "That was the hint's move. " + shown.Reason
	case v.Best != nil && (hint{v.Best.Cell, v.Best.Reason}) == *shown:
		return v.Reason // it compares the action with the hint's
	}
	return fmt.Sprintf("The hint was to open %v. %s", shown.Cell, shown.Reason)
}

// verdict judges the action that lost a game, by the position before it. It names any wrong flag that was to blame.
// It returns nil if the solver cannot say in time.
func (s *Session) verdict(ctx context.Context, h *history, shown *hint) *lastMove {
	lost, actions := h.game, h.game.Actions()
	action, mine := actions[len(actions)-1], fatalMove(lost)
	before, rule := lost.Rewound(len(actions)-1).Position(), lost.Rule()
	if len(lost.Moves()) == 1 {
		rule = engine.None // nothing protected a first click that lost
	}
	var verdict solver.Verdict
	err := s.thinker.borrow(ctx, func(ctx context.Context, judge *solver.Solver) (err error) {
		verdict, err = judge.Judge(ctx, before, rule, action, solver.Budget{NoGuess: lost.NoGuess()})
		return err
	})
	if err != nil && verdict.Reason == "" {
		return nil
	}
	last := &lastMove{Verdict: wire.NewVerdict(&verdict), Cell: mine}
	last.Reason = reasonAfter(shown, &verdict)
	blame := "The %v at %v looked finished, but the %s wrong. %s"
	numbers := slices.Collect(before.Size.Neighbours(mine))
	if action.Kind == engine.Chord {
		blame = "You chorded on the %v at %v, but the %s wrong. %s"
		numbers = []engine.Cell{action.Cell}
	}
	for _, number := range numbers {
		last.WrongFlags = misleadingFlags(before, lost.Layout(), number)
		if len(last.WrongFlags) > 0 {
			last.Reason = fmt.Sprintf(blame, int(before.At(number)), number, nameFlags(last.WrongFlags), last.Reason)
			break
		}
	}
	return last
}

// misleadingFlags returns the wrong flags beside a number, if that number has just as many flags as it shows.
func misleadingFlags(p *engine.Position, layout *engine.Layout, number engine.Cell) (wrong []engine.Cell) {
	flags := 0
	for c := range p.Size.Neighbours(number) {
		if p.At(c) != engine.Flagged {
			continue
		}
		flags++
		if !layout.IsMine(c) {
			wrong = append(wrong, c)
		}
	}
	if !p.At(number).IsOpen() || int(p.At(number)) != flags {
		return nil
	}
	return wrong
}

// nameFlags returns "flag at 1,2 was" or "flags at 1,2 and 3,4 were".
func nameFlags(flags []engine.Cell) string {
	if len(flags) == 1 {
		return fmt.Sprintf("flag at %v was", flags[0])
	}
	var names []string
	for _, c := range flags {
		names = append(names, c.String())
	}
	return "flags at " + strings.Join(names, " and ") + " were"
}

func fatalMove(lost *engine.Game) engine.Cell { return lost.Moves()[len(lost.Moves())-1] }
