// Package tui shows a replay in a terminal.
package tui

import (
	"context"
	"errors"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/sapper/sapper/cmd/internal/replay"
)

// ErrInterrupted reports that Ctrl-C was pressed, which a terminal in raw mode passes on as a key.
var ErrInterrupted = errors.New("interrupted")

// ErrNoScreen reports a terminal that cannot be drawn on. It has been left as it was.
var ErrNoScreen = errors.New("the terminal cannot show the replay")

// Run takes over the terminal until the user quits or ctx ends. It restores the terminal even in a panic.
func Run(ctx context.Context, show *replay.Show, colour bool) error {
	screen, err := tcell.NewScreen()
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return errors.Join(ErrNoScreen, err)
	}
	return newViewer(screen, show, colour).run(ctx)
}

// run draws and handles events until it is time to leave, and then gives the screen back.
func (v *viewer) run(ctx context.Context) error {
	defer v.screen.Fini()
	events, stop := make(chan tcell.Event, 64), make(chan struct{})
	defer close(stop)
	go v.screen.ChannelEvents(events, stop)

	var due <-chan time.Time
	for !v.done {
		if len(events) == 0 { // a held key must not queue up drawings
			v.draw()
		}
		if !v.playing {
			due = nil
		} else if due == nil {
			due = time.After(v.delay())
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-due:
			due = nil
			v.advance()
		case event, ok := <-events:
			if !ok {
				return nil
			}
			v.handle(event)
		}
	}
	return v.err
}
