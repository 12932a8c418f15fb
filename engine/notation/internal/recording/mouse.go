package recording

import (
	"math"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

// mouse turns button events into actions, as the classic game does. It counts clicks as ms-toollib does, so that a
// player's figures agree with those of the ranking sites.
type mouse struct {
	game    engine.Game // only to see what each click meets
	actions []engine.Action
	events  int // how many were played before the game ended
	opening int // the index of the event that opened the first cell

	left, right, shift bool
	spent              bool // the left button has been part of a chord, so letting it go opens nothing
	marks, superClick  bool
	questioned         map[engine.Cell]bool

	// idleRight says that the last action is a press of the right button, still held, that changed nothing. If the left
	// button joins it, it was only the start of a chord, and is no click of its own.
	idleRight bool
}

// playMouse plays a recording's events up to the end of its game.
func playMouse(r *recording, marks bool) (*mouse, error) {
	m := &mouse{marks: marks, superClick: r.SuperClick, questioned: map[engine.Cell]bool{}}
	m.game.SkipLog()
	if err := m.game.Load(r.Layout, engine.None); err != nil {
		return nil, err
	}
	for ; m.events < len(r.Events) && m.game.State() == engine.Playing; m.events++ {
		if len(m.game.Moves()) == 0 {
			m.opening = m.events
		}
		event := r.Events[m.events]
		m.handle(event.Kind, engine.Action{Cell: cellUnder(event, r.CellSize, r.Layout.Size)}.At(event.Time))
	}
	return m, nil
}

// offBoard stands for every place beyond the board's edge.
var offBoard = engine.Cell{X: -1, Y: -1}

func cellUnder(event document.MouseEvent, cellSize int, size engine.Size) engine.Cell {
	c := engine.Cell{X: event.X / cellSize, Y: event.Y / cellSize}
	if event.X < 0 || event.Y < 0 || !size.Contains(c) {
		return offBoard
	}
	return c
}

// handle takes one event. The click gives its place and time.
func (m *mouse) handle(kind string, click engine.Action) {
	switch kind {
	case leftPress:
		if m.idleRight {
			m.actions, m.idleRight = m.actions[:len(m.actions)-1], false
		}
		m.left, m.spent = true, m.right
	case shiftPress:
		m.left, m.shift = true, true
	case rightPress:
		if !m.left {
			m.cycleMark(click)
		}
		m.right, m.spent = true, m.left
	case leftRelease:
		shown := m.game.At(click.Cell)
		switch {
		case m.right || m.shift || !m.spent && m.superClick && shown.IsOpen():
			m.chord(click)
		case !m.spent && (m.left || shown == engine.Hidden && click.Cell != offBoard): // some files omit the first press
			m.do(engine.Open, click)
		}
		m.left, m.shift, m.spent = false, false, m.spent && m.right
	case rightRelease:
		if m.left {
			m.chord(click)
		}
		m.right, m.spent, m.idleRight = false, m.left, false
	case middleRelease:
		m.do(engine.Chord, click)
	case toggleMarks:
		m.marks = !m.marks
	}
}

// chord makes a chord of two buttons. Off the board it is not counted, although any other click there is.
func (m *mouse) chord(click engine.Action) {
	if click.Cell != offBoard {
		m.do(engine.Chord, click)
	}
}

// cycleMark goes from no mark to a flag, then to a question mark if those are on, and back. The engine knows no
// question marks, so taking one off is an unflag that changes nothing.
func (m *mouse) cycleMark(click engine.Action) {
	c := click.Cell
	switch shown := m.game.At(c); {
	case shown.IsOpen() || c == offBoard:
		m.do(engine.Flag, click)
		m.idleRight = true
	case shown == engine.Flagged || m.questioned[c]:
		m.questioned[c] = m.marks && shown == engine.Flagged
		m.do(engine.Unflag, click)
	default:
		m.do(engine.Flag, click)
	}
}

func (m *mouse) do(kind engine.ActionKind, click engine.Action) {
	click.Kind = kind
	m.game.Do(click)
	m.actions, m.idleRight = append(m.actions, click), false
}

// pathLength adds up the steps of the mouse over the board, as [document.Replay.Path] describes. It returns nil if the
// events hold no movement.
func pathLength(events []document.MouseEvent, cellSize int, size engine.Size) *float64 {
	var last *document.MouseEvent
	length, moved := 0.0, false
	for i, event := range events {
		moved = moved || event.Kind == move
		if event.Kind == toggleMarks || cellUnder(event, cellSize, size) == offBoard {
			continue
		}
		if last != nil {
			length += math.Hypot(float64(event.X-last.X), float64(event.Y-last.Y))
		}
		last = &events[i]
	}
	if !moved {
		return nil
	}
	return new(length * defaultCellSize / float64(cellSize))
}
