package recording

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// replayDocument plays a recording, and checks the outcome against what the file claims.
func replayDocument(format document.Format, r *recording) (*document.Document, error) {
	if r.CellSize <= 0 {
		return nil, errors.New("its cells have no size")
	}
	m, err := playMouse(r, r.Marks)
	if err != nil {
		return nil, err
	}
	if r.MarksUnsure && !r.endsAsClaimed(m) {
		if other, _ := playMouse(r, !r.Marks); r.endsAsClaimed(other) {
			m, r.Marks = other, !r.Marks
		}
	}
	r.Events = r.Events[:m.events]
	r.setClock(m)
	game, err := r.game(m)
	if err != nil {
		return nil, err
	}
	d := document.OfGame(format, game)
	d.Replay, d.Warnings = r.replay(m), r.Warnings
	switch state := game.State(); {
	case state == engine.Playing && r.MustEnd:
		return nil, errors.New("it is cut short: its events stop before the game ends")
	case r.Won && state != engine.Won && r.Mode != Recursive:
		return nil, errors.New("it claims a win, but its clicks do not clear its board")
	case state == engine.Playing:
		document.Warnf(d, "the replay stops before the game ends: it was given up, or the file is cut short")
	}
	if r.BBBV != 0 && r.BBBV != r.Layout.BBBV() {
		document.Warnf(d, "the replay may be damaged: it claims a 3BV of %d, but its board has %d", r.BBBV, r.Layout.BBBV())
	}
	return d, nil
}

// endsAsClaimed reports whether a playing of the events is won or lost as the file says, with no click left over.
func (r *recording) endsAsClaimed(m *mouse) bool {
	state := m.game.State()
	return state != engine.Playing && r.Won == (state == engine.Won) &&
		!slices.ContainsFunc(r.Events[m.events:], func(e document.MouseEvent) bool { return slices.Contains(presses, e.Kind) })
}

// setClock puts the events and the actions on the game's own clock.
func (r *recording) setClock(m *mouse) {
	var start time.Duration
	if r.ClockStartsLater && len(m.game.Moves()) > 0 {
		start = r.Events[m.opening].Time
	}
	for i := range r.Events {
		r.Events[i].Time -= start
	}
	// A file that was written from an untimed game has several clicks, and all of them at zero.
	timed := len(m.actions) == 1 || slices.ContainsFunc(m.actions, func(a engine.Action) bool { return a.Time != 0 })
	for i := range m.actions {
		m.actions[i].Time -= start
		m.actions[i].Timed = timed
	}
}

func (r *recording) replay(m *mouse) *document.Replay {
	var lastButton time.Duration
	for _, event := range r.Events {
		if event.Kind != move {
			lastButton = event.Time
		}
	}
	return &document.Replay{
		Player: strings.ToValidUTF8(strings.Trim(r.Player, " \x00"), "\uFFFD"), Date: r.Date,
		Duration: cmp.Or(r.StatedTime, lastButton), Mode: string(r.Mode), Uniform: r.Mode.Uniform(),
		Mouse: r.Mouse, Path: pathLength(r.Events[m.opening:], r.CellSize, r.Layout.Size),
	}
}

// game makes the mouse's actions in a game that logs them. No file states its first-click rule, so the game has the
// classic one unless its mode or its first click shows another.
func (r *recording) game(m *mouse) (*engine.Game, error) {
	rule := engine.Safe
	if moves := m.game.Moves(); len(moves) > 0 && r.Layout.IsMine(moves[0]) {
		rule = engine.None
	} else if len(moves) > 0 && r.Mode == SafeOpening && r.Layout.Number(moves[0]) == 0 {
		rule = engine.Opening
	}
	game := new(engine.Game)
	if err := game.Load(r.Layout, rule); err != nil {
		return nil, err
	}
	if r.Mode == NoGuessing {
		game.MarkNoGuess()
	}
	for _, a := range m.actions {
		game.Do(a)
	}
	return game, nil
}
