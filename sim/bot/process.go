package bot

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/sapper/sapper/engine"
)

// exitTime is how long a bot gets to leave by itself once its input has ended.
const exitTime = time.Second

// process is a running bot that has answered the greeting. It trades messages for replies, within the time limit.
type process struct {
	Program
	ctx context.Context

	wantsOdds, wantsCertain bool // what a bot of version 2 asked for

	child   *child
	replies *bufio.Reader
	turns   atomic.Uint64 // odd while a reply is awaited
	stalled atomic.Bool
}

func startProcess(ctx context.Context, program Program) (*process, error) {
	p := &process{Program: program, ctx: ctx}
	if err := p.start(); err != nil {
		return p, p.explain(err)
	}
	return p, nil
}

// The errors below continue the sentence "The bot …".

func (p *process) start() (err error) {
	p.child, err = startChild(p.Args)
	if err != nil {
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
	case words[1] == "2":
		p.wantsOdds, p.wantsCertain = slices.Contains(words, wordOdds), slices.Contains(words, wordCertain)
	case words[1] != "1":
		return fmt.Errorf("speaks version %.20q of the protocol, and this program only versions 1 and 2", words[1])
	}
	return nil
}

var errHungUp = errors.New("closed its stdin or stdout")

// ask sends a message and returns the line that answers it.
func (p *process) ask(about string, message []byte, size engine.Size) (string, error) {
	p.turns.Add(1)
	defer p.turns.Add(1)
	var reply string
	_, err := p.child.stdin.Write(message)
	if err == nil {
		reply, err = readLine(p.replies, lineLimit(size))
	}
	switch {
	case p.stalled.Load():
		return "", fmt.Errorf("stalled: it timed out after %v without a reply to %s. Does it flush its output after "+
			"each line? If it is only slow, raise --bot-timeout", p.Timeout, about)
	case err == errLongLine:
		return "", fmt.Errorf("flooded its output with a line of over %d bytes", lineLimit(size))
	case err != nil:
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
	if p.child == nil {
		return p.blame(fault)
	}
	grace := exitTime / 10 // enough for a bot that is already on its way out to say why
	if fault == errHungUp {
		grace = exitTime
	}
	left := p.child.stop(grace)
	switch {
	case p.ctx.Err() != nil:
		return p.ctx.Err()
	case fault == errHungUp && left:
		fault = fmt.Errorf("exited without a reply (%v)", p.child.state)
	}
	if stderr := p.child.stderr.lines(); stderr != "" {
		fault = fmt.Errorf("%w\nits last lines on stderr:\n  %s", fault, stderr)
	}
	return p.blame(fault)
}

func (p *process) blame(fault error) error { return fmt.Errorf("the bot %q %w", p.Args[0], fault) }
