package notation

import (
	"cmp"
	"errors"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/recording"
)

// replayDocument plays a recording, and checks the outcome against what the file claims.
func replayDocument(format Format, r *recording.Recording) (*Document, error) {
	m, err := playRecording(r, r.Marks)
	if err != nil {
		return nil, err
	}
	if r.MarksUnsure && r.Won && m.game.State() != engine.Won {
		if other, _ := playRecording(r, !r.Marks); other.game.State() == engine.Won {
			m = other
		}
	}
	if r.ClockStartsLater {
		m.replay.StartClockAtFirstOpen()
		m.replay.Duration = cmp.Or(r.StatedTime, m.replay.Duration)
	}
	d := &Document{Format: format, Position: m.game.Position(), Layout: r.Layout, Replay: &m.replay, Warnings: r.Warnings}
	if moves := m.game.Moves(); len(moves) > 0 {
		d.Start = &moves[0]
	}
	switch state := m.game.State(); {
	case state == engine.Playing && r.MustEnd:
		return nil, errors.New("it is cut short: its events stop before the game ends")
	case r.Won && state != engine.Won && r.Mode != recording.Recursive:
		return nil, errors.New("it claims a win, but its clicks do not clear its board")
	case state == engine.Playing:
		d.Warnf("the replay stops before the game ends: it was given up, or the file is cut short")
	}
	if r.BBBV != 0 && r.BBBV != r.Layout.BBBV() {
		d.Warnf("the replay may be damaged: it claims a 3BV of %d, but its board has %d", r.BBBV, r.Layout.BBBV())
	}
	return d, nil
}

// mouse turns button events into actions, as the classic game does.
type mouse struct {
	game   engine.Game
	replay Replay

	left, right, shift bool
	spent              bool // the left button has been part of a chord, so letting it go opens nothing
	marks, superClick  bool
	questioned         map[engine.Cell]bool
}

func playRecording(r *recording.Recording, marks bool) (*mouse, error) {
	if r.CellSize <= 0 {
		return nil, errors.New("its cells have no size")
	}
	m := &mouse{marks: marks, superClick: r.SuperClick, questioned: map[engine.Cell]bool{}}
	m.replay.Mode, m.replay.Uniform = string(r.Mode), r.Mode.Uniform()
	if err := m.game.Load(r.Layout, engine.None); err != nil {
		return nil, err
	}
	for _, event := range r.Events {
		if m.game.State() != engine.Playing {
			break
		}
		c := engine.Cell{X: event.X / r.CellSize, Y: event.Y / r.CellSize}
		if event.X < 0 || event.Y < 0 || !r.Layout.Size.Contains(c) {
			c = offBoard
		}
		m.replay.Duration = event.Time
		m.handle(event.Kind, c)
	}
	return m, nil
}

// offBoard is too far out to touch any cell.
var offBoard = engine.Cell{X: -2, Y: -2}

func (m *mouse) handle(kind recording.Kind, c engine.Cell) {
	switch kind {
	case recording.LeftPress:
		m.left, m.spent = true, m.right
	case recording.ShiftPress:
		m.left, m.shift = true, true
	case recording.RightPress:
		m.right, m.spent = true, m.left
		if !m.left {
			m.cycleMark(c)
		}
	case recording.LeftRelease:
		switch {
		case m.right || m.shift || !m.spent && m.superClick && m.game.At(c).IsOpen():
			m.do(Chord, c)
		case !m.spent:
			m.do(Open, c)
		}
		m.left, m.shift, m.spent = false, false, m.spent && m.right
	case recording.RightRelease:
		if m.left {
			m.do(Chord, c)
		}
		m.right, m.spent = false, m.left
	case recording.MiddleRelease:
		m.do(Chord, c)
	case recording.EarlyFlag:
		if m.game.At(c) == engine.Hidden {
			m.do(Flag, c)
		}
	case recording.ToggleMarks:
		m.marks = !m.marks
	}
}

// cycleMark goes from no mark to a flag, then to a question mark if those are on, and back.
func (m *mouse) cycleMark(c engine.Cell) {
	if m.questioned[c] {
		delete(m.questioned, c)
		return
	}
	if m.marks && m.game.At(c) == engine.Flagged {
		m.questioned[c] = true
	}
	m.do(Flag, c)
}

// do makes an action, and keeps it if it changed the board.
func (m *mouse) do(kind ActionKind, c engine.Cell) {
	action := Action{Kind: kind, Cell: c, Time: m.replay.Duration}
	moves, flags := len(m.game.Moves()), m.game.FlagCount()
	action.Apply(&m.game)
	if len(m.game.Moves()) != moves || m.game.FlagCount() != flags {
		m.replay.Actions = append(m.replay.Actions, action)
	}
}
