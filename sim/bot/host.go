package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// DefaultTimeout is how long a bot may take over one reply, unless the user says otherwise.
const DefaultTimeout = 20 * time.Second

// Program is a bot that this program can start, and be the host of.
type Program struct {
	Args    []string      // the program and its arguments
	Timeout time.Duration // for one reply; 0 means [DefaultTimeout]

	// Forfeit keeps the player going after an illegal move or a time-out, for a [sim.Job] that counts those as
	// forfeits. A bot that timed out is started again. Without it, every game after any fault fails too.
	Forfeit bool
}

// Start runs the program, and returns a player that is an [io.Closer]. It fits the New field of a [sim.Entrant].
// One process plays many games, one at a time, and the end of ctx kills it.
//
// Start waits for the bot's greeting, so that its start-up is not timed as part of a game. If the bot fails
// to start or to greet, the first game reports why.
func (b Program) Start(ctx context.Context) (solver.Player, error) {
	if len(b.Args) == 0 {
		return nil, errors.New("a bot needs a command")
	}
	b.Timeout = cmp.Or(b.Timeout, DefaultTimeout)
	h := &host{Program: b, ctx: ctx}
	h.certain = solver.NewPlayer(h)
	h.bot, h.err = startProcess(ctx, b)
	return h, nil
}

// host is a player whose moves come from a bot.
type host struct {
	Program
	ctx context.Context
	bot *process
	err error // why it plays no more

	certain solver.Player // makes the certain moves for a bot that asked for that, and calls Guess for the rest
	game    engine.View   // that it is playing
	fault   error         // of the last Guess, which cannot return one

	flagged bool // the bot has set a flag in this game, so it knows what an F in a position means
	odds    solver.Odds
	message []byte // what is to be sent next
}

// illegal marks the faults that a bot may be allowed to pay for with one game.
type illegal struct{ error }

func (illegal) Is(target error) bool { return target == sim.ErrForfeit }

// Play implements solver.Player.
func (h *host) Play(game engine.View) error {
	if h.err != nil || game.State() != engine.Playing {
		return h.err
	}
	h.message = fmt.Appendf(h.message[:0], "%s %v %v\n", wordGame, game.Size(), game.Rule())
	h.flagged = false
	fault := h.play(game)
	if fault == nil {
		fault = h.finish(game.State())
	} else if h.bot.stalled.Load() {
		fault = illegal{fault}
	}
	switch {
	case fault == nil:
		return nil
	case h.Forfeit && errors.Is(fault, sim.ErrForfeit):
		return h.forfeit(fault)
	}
	h.err = h.bot.explain(fault)
	return h.err
}

// forfeit readies the bot for the next game. It gets a new process if it has stalled, or is out of step.
func (h *host) forfeit(fault error) error {
	if !h.bot.stalled.Load() && h.finish(engine.Lost) == nil {
		return h.bot.blame(fault)
	}
	fault = h.bot.explain(fault)
	h.bot, h.err = startProcess(h.ctx, h.Program)
	return fault
}

// Close ends the program and whatever it started.
func (h *host) Close() error {
	if h.err == nil {
		h.bot.child.stop(exitTime)
	}
	h.err = os.ErrClosed
	return nil
}

// The errors below continue the sentence "The bot …".

func (h *host) play(game engine.View) error {
	if h.bot.wantsCertain {
		h.game, h.fault = game, nil
		err := h.certain.Play(game)
		if err != nil {
			return cmp.Or(h.fault, fmt.Errorf("could not be given the certain moves: %w", err))
		}
	}
	for game.State() == engine.Playing {
		if h.bot.wantsOdds {
			if err := h.odds.Load(game.Position(), game.Rule()); err != nil {
				return fmt.Errorf("could not be given the odds: %w", err)
			}
		}
		actions, err := h.askActions(game, &h.odds)
		if err != nil {
			return err
		}
		if err := h.carryOut(game, actions); err != nil {
			return err
		}
	}
	return nil
}

// carryOut makes the actions of one reply. They must reveal something, or a game might never end.
func (h *host) carryOut(game engine.View, actions []engine.Action) error {
	before := game.OpenCount()
	for _, a := range actions {
		switch {
		case a.Kind != engine.Open:
			h.flagged = h.flagged || a.Kind == engine.Flag
			game.Do(a)
		case !game.At(a.Cell).IsOpen(): // the bot could not know what a zero would open, so a skipped cell is no click
			game.Reveal(a.Cell)
		}
	}
	if game.State() == engine.Playing && game.OpenCount() == before {
		return illegal{fmt.Errorf("opened nothing with %.60q: send flags in one line with the open or chord that follows "+
			"them, and chord only a number that has as many flags around it", formatActions(actions))}
	}
	return nil
}

// Guess implements solver.Guesser. After a fault it names a cell off the board, which ends the game with an error.
func (h *host) Guess(odds *solver.Odds) engine.Cell {
	actions, err := h.askActions(h.game, odds)
	if len(actions) > 1 || err == nil && actions[0].Kind != engine.Open {
		err = illegal{fmt.Errorf("answered with %.60q, but a bot that leaves the certain moves to the host guesses cells one at a time",
			formatActions(actions))}
	}
	if err != nil {
		h.fault = err
		return engine.Cell{X: -1}
	}
	return actions[0].Cell
}

// askActions sends the position, and returns the actions of the reply.
func (h *host) askActions(game engine.View, odds *solver.Odds) ([]engine.Action, error) {
	position := game.Position()
	if h.flagged {
		for c := range position.Size.All() {
			if game.IsFlagged(c) {
				position.Set(c, engine.Flagged)
			}
		}
	}
	_, rows, _ := strings.Cut(position.String(), "\n")
	h.message = append(append(h.message, wordPosition+"\n"...), rows...)
	if h.bot.wantsOdds {
		h.message = appendOdds(h.message, position, odds, game.NoGuess())
	}
	reply, err := h.send("a position", position.Size)
	if err != nil {
		return nil, err
	}
	actions, err := parseActions(reply, position)
	if err != nil {
		return nil, illegal{err}
	}
	return actions, nil
}

// appendOdds writes the line "odds exact X,Y RISK X,Y RISK …", for every hidden cell in reading order.
func appendOdds(line []byte, position *engine.Position, odds *solver.Odds, noGuess bool) []byte {
	kind := wordEstimated
	if odds.Exact() && !noGuess { // the odds assume an even deal
		kind = wordExact
	}
	line = append(line, wordOdds+" "+kind...)
	lastRisk, digits := -1.0, ""
	for c := range position.Size.All() {
		if position.At(c).IsOpen() {
			continue
		}
		if risk := odds.Risk(c); risk != lastRisk { // most cells share the risk of the one before
			lastRisk, digits = risk, strconv.FormatFloat(risk, 'g', -1, 64)
		}
		line = append(line, " "+c.String()+" "+digits...)
	}
	return append(line, '\n')
}

// finish reports the result. The bot's answer proves that it was in step: had it written a line too many, its
// moves would have been played in the wrong positions, and the result would mean nothing.
func (h *host) finish(result engine.State) error {
	h.message = append(h.message, wordOver+" "+result.String()+"\n"...)
	reply, err := h.send(`the end of the game, which takes "`+wordOK+`"`, engine.Size{})
	if err == nil && reply != wordOK {
		return fmt.Errorf("answered the end of the game with %.60q, not with %q%s", reply, wordOK, oneLineHint)
	}
	return err
}

func (h *host) send(about string, size engine.Size) (reply string, err error) {
	reply, err = h.bot.ask(about, h.message, size)
	h.message = h.message[:0]
	return reply, err
}
