package bot

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// Serve makes a bot of any player: it answers a host until the input ends. A program whose main function calls
// Serve with os.Stdin and os.Stdout can be named to solve as exec:PROGRAM. The name goes into the greeting.
//
// The player gets a view of the host's game, as described at [engine.Relay]. If the host abandons a game, the
// player sees it as lost.
func Serve(in io.Reader, out io.Writer, name string, player solver.Player) error {
	s := &server{in: bufio.NewReader(in), out: out, name: name}
	for s.err == nil {
		builtin, isBuiltin := player.(*solver.Solver)
		switch {
		case s.message != wordPosition:
			s.receive()
		// A position alone is not enough under xp, which depends on the first click, nor to plan flags and chords.
		case isBuiltin && s.rule != engine.XP && !builtin.SavesClicks():
			s.answerAtOnce(builtin)
		default:
			s.play(player)
		}
	}
	if s.err == io.EOF {
		return nil
	}
	return fmt.Errorf("line %d of the input: %w", s.lines, s.err)
}

var errNoMove = errors.New("the position has no move left")

// answerAtOnce sends all the safe cells that a built-in solver knows in one reply, which saves most of the turns.
func (s *server) answerAtOnce(builtin *solver.Solver) {
	moves, err := builtin.Next(s.position, s.rule)
	switch {
	case err != nil:
		s.err = err
	case len(moves) == 0:
		s.err = errNoMove
	default:
		actions := make([]engine.Action, len(moves))
		for i, c := range moves {
			actions[i] = engine.Action{Kind: engine.Open, Cell: c}
		}
		s.reply(formatActions(actions))
	}
}

// play has the player play on from the position just received, with a turn of the protocol for each open or chord.
func (s *server) play(player solver.Player) {
	moved, abandoned := false, false
	var unsent []engine.Action // flags wait for the open or chord that follows them
	var view engine.View
	view, err := engine.Relay(s.position, s.rule, func(a engine.Action) (*engine.Position, engine.State) {
		unsent = append(unsent, a)
		targets := view.Targets(a)
		if len(targets) == 0 {
			return nil, engine.Playing
		}
		moved = true
		before := slices.Clone(s.position.Squares)
		s.reply(formatActions(unsent))
		unsent = unsent[:0]
		s.receive()
		switch {
		case s.message == wordOver:
			return nil, s.result
		case s.message == wordPosition && s.position.At(targets[0]).IsOpen() && follows(before, s.position.Squares):
			return s.position, engine.Playing
		}
		abandoned = true
		return nil, engine.Lost
	})
	if err == nil {
		err = player.Play(view)
	}
	switch {
	case abandoned: // the player may well complain, if it had proved its last cell safe
	case err != nil:
		s.err = err
	case view.State() == engine.Playing:
		s.err = errors.New("the player stopped before the game was over")
	case !moved:
		s.err = errNoMove
	}
}

// follows reports whether every cell that was open before is still open, with the same number.
func follows(before, after []engine.Square) bool {
	return slices.EqualFunc(before, after, func(b, a engine.Square) bool { return !b.IsOpen() || a == b })
}
