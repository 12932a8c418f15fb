package bot

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// DefaultTimeout is how long a bot may take over one reply, unless the user says otherwise.
const DefaultTimeout = 20 * time.Second

// exitTime is how long a bot gets to leave by itself once its input has ended.
const exitTime = time.Second

// Program is a bot that this program can start and play against, as its host.
type Program struct {
	Args    []string      // the program and its arguments; see [Split]
	Timeout time.Duration // for one reply; 0 means [DefaultTimeout]
}

// Start runs the program, and returns a player that is an [io.Closer]. It fits the New field of a sim.Entrant.
// One process plays many games, one at a time, and the end of ctx kills it.
//
// Start waits for the bot's greeting, so that its start-up is not timed as part of a game. If the bot fails
// to start or to greet, the first game reports why.
func (b Program) Start(ctx context.Context) (solver.Player, error) {
	if len(b.Args) == 0 {
		return nil, errors.New("a bot needs a command")
	}
	b.Timeout = cmp.Or(b.Timeout, DefaultTimeout)
	p := &process{Program: b, ctx: ctx}
	if err := p.start(); err != nil {
		p.err = p.explain(err)
	}
	return p, nil
}

// process is a running bot, as a player.
type process struct {
	Program
	ctx context.Context

	child   *child
	replies *bufio.Reader
	turns   atomic.Uint64 // odd while a reply is awaited
	stalled atomic.Bool
	asked   string // what the last message was, for errors
	err     error  // why the bot plays no more
}

// Play implements solver.Player. After an error the program is gone, and every later call fails too.
func (p *process) Play(game engine.View) error {
	if p.err == nil && game.State() == engine.Playing {
		if err := p.play(game); err != nil {
			p.err = p.explain(err)
		}
	}
	return p.err
}

// Close ends the program and whatever it started.
func (p *process) Close() error {
	if p.err == nil {
		p.child.stop(exitTime)
	}
	p.err = os.ErrClosed
	return nil
}

// The errors below continue the sentence "The bot …".

func (p *process) start() (err error) {
	if p.child, err = startChild(p.Args); err != nil {
		return startError(p.Args[0], err)
	}
	p.replies = bufio.NewReader(p.child.stdout)
	go p.watch()

	reply, err := p.ask("the greeting", []byte(greeting+"\n"), engine.Size{})
	switch words := strings.Fields(reply); {
	case err != nil:
		return err
	case len(words) > 0 && words[0] == wordHello:
		return fmt.Errorf("echoed the greeting, where a bot answers \"%s 1\"", wordReady)
	case len(words) < 2 || words[0] != wordReady:
		return fmt.Errorf("answered the greeting with %.60q, not with \"%s 1\"%s", reply, wordReady, stderrHint)
	case words[1] != "1":
		return fmt.Errorf("speaks version %.20q of the protocol, and this program only version 1", words[1])
	}
	return nil
}

func (p *process) play(game engine.View) error {
	size := game.Size()
	opening := fmt.Sprintf("%s %v %v\n", wordGame, size, game.Rule())
	_, grid, _ := strings.Cut(game.Position().String(), "\n")
	message := []byte(opening + wordPosition + "\n" + grid)
	rows := message[len(message)-len(grid):]

	for skip := 0; game.State() == engine.Playing; skip = len(opening) {
		reply, err := p.ask("a position", message[skip:], size)
		if err != nil {
			return err
		}
		moves, err := parseMoves(reply, size)
		if err != nil {
			return err
		}
		before := game.OpenCount()
		for _, move := range moves {
			for _, o := range game.Reveal(move) {
				rows[o.Cell.Y*(size.Width+1)+o.Cell.X] = '0' + byte(o.Number)
			}
		}
		if game.OpenCount() == before && game.State() == engine.Playing {
			return fmt.Errorf("played only cells that were already open: %.60q (column first, from 0)%s", reply, oneLineHint)
		}
	}
	return p.finish(game)
}

// finish reports the result. The bot's answer proves that it was in step: had it written a line too many, its
// moves would have been played in the wrong positions, and the result would mean nothing.
func (p *process) finish(game engine.View) error {
	reply, err := p.ask(`the end of the game, which takes "`+wordOK+`"`, []byte(wordOver+" "+game.State().String()+"\n"), game.Size())
	if err == nil && reply != wordOK {
		return fmt.Errorf("answered the end of the game with %.60q, not with %q%s", reply, wordOK, oneLineHint)
	}
	return err
}

var errHungUp = errors.New("closed its stdin or stdout")

// ask sends a message and returns the line that answers it.
func (p *process) ask(about string, message []byte, size engine.Size) (string, error) {
	p.asked = about
	p.turns.Add(1)
	defer p.turns.Add(1)
	if _, err := p.child.stdin.Write(message); err != nil {
		return "", errHungUp
	}
	reply, err := readLine(p.replies, lineLimit(size))
	if err == errLongLine {
		return "", fmt.Errorf("flooded its output with a line of over %d bytes", lineLimit(size))
	} else if err != nil {
		return "", errHungUp
	}
	return reply, nil
}

// watch kills the program when the context ends or a reply is overdue. It counts ticks rather than reading the
// clock, so that time spent suspended is not held against the bot.
func (p *process) watch() {
	const ticksAllowed = 20
	ticker := time.NewTicker(max(p.Timeout/ticksAllowed, time.Millisecond))
	defer ticker.Stop()
	defer p.child.kill()
	var seen uint64
	for waited := 0; waited < ticksAllowed; {
		select {
		case <-p.ctx.Done():
			return
		case <-p.child.exited:
			return
		case <-ticker.C:
		}
		if turn := p.turns.Load(); turn == seen && turn%2 == 1 {
			waited++
		} else {
			seen, waited = turn, 0
		}
	}
	p.stalled.Store(true)
}

// explain stops a program that has failed, and returns the whole story.
func (p *process) explain(fault error) error {
	var stderr []string
	if p.child != nil {
		grace := exitTime / 10 // enough for a bot that is already on its way out to say why
		if fault == errHungUp {
			grace = exitTime
		}
		left := p.child.stop(grace)
		stderr = p.child.stderr.lines()
		switch {
		case p.ctx.Err() != nil:
			return p.ctx.Err()
		case p.stalled.Load():
			fault = fmt.Errorf("stalled: it timed out after %v without a reply to %s. Does it flush its output after "+
				"each line? If it is only slow, raise --bot-timeout", p.Timeout, p.asked)
		case fault == errHungUp && left:
			fault = fmt.Errorf("exited without a reply (%v)", p.child.state)
		}
	}
	if len(stderr) > 0 {
		fault = fmt.Errorf("%w\nits last lines on stderr:\n  %s", fault, strings.Join(stderr, "\n  "))
	}
	return fmt.Errorf("the bot %q %w", p.Args[0], fault)
}
