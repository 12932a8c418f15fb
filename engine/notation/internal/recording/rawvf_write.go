package recording

import (
	"fmt"
	"time"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

// WriteRAWVF writes a document that has a layout. A replay keeps every event of its mouse, but not its player's name.
// Any other document gets a click at the centre of a cell for each action of its game.
func WriteRAWVF(d *document.Document) ([]byte, error) {
	replay := d.Replay
	if replay == nil {
		game, err := d.NewGame(engine.None)
		if err != nil {
			return nil, err
		}
		if len(game.Moves()) == 0 && d.Start != nil { // the format can give a first click only by making it
			game.Reveal(*d.Start)
		}
		replay = mime(game)
	}
	size, mouse := d.Layout.Size, replay.Mouse
	text := []byte("RawVF_Version: Rev5\nProgram: Sapper\n")
	if !replay.Date.IsZero() {
		text = fmt.Appendf(text, "Timestamp: %s\n", replay.Date.Format("2006-01-02T15:04:05"))
	}
	text = fmt.Appendf(text, "Level: %s\nWidth: %d\nHeight: %d\nMines: %d\n", rawvfLevel(size), size.Width, size.Height, size.Mines)
	text = fmt.Appendf(text, "Marks: %s\n", map[bool]string{true: "on", false: "off"}[mouse.Marks])
	if mouse.SuperClick {
		text = append(text, "SuperClick: on\n"...)
	}
	if mouse.CellSize != defaultCellSize {
		text = fmt.Appendf(text, "SquareSize: %d\n", mouse.CellSize)
	}
	text = fmt.Appendf(text, "Mode: %s\nBBBV: %d\nTime: %.3f\nBoard:\n", rawvfMode(replay), d.Layout.BBBV(), replay.Duration.Seconds())
	text = textline.AppendRows(text, size, func(c engine.Cell) byte {
		if d.Layout.IsMine(c) {
			return '*'
		}
		return '0'
	})
	text = append(text, "Events:\n"...)
	for _, e := range mouse.Events {
		text = fmt.Appendf(text, "%.3f %s ", e.Time.Seconds(), e.Kind)
		if c := cellUnder(e, mouse.CellSize, size); c != offBoard {
			text = fmt.Appendf(text, "%d %d ", c.X+1, c.Y+1)
		}
		text = fmt.Appendf(text, "(%d %d)\n", e.X, e.Y)
	}
	return text, nil
}

// mime makes up a mouse for a game's log. Nothing shows that its player had not seen the board, so unless the board
// needs no guess it is marked as a known one.
func mime(game *engine.Game) *document.Replay {
	replay := &document.Replay{Mode: string(KnownBoard), Mouse: document.Mouse{CellSize: defaultCellSize}}
	if game.NoGuess() {
		replay.Mode = string(NoGuessing)
	}
	buttonOf := map[engine.ActionKind]int{engine.Open: 0, engine.Flag: 1, engine.Unflag: 1, engine.Chord: 2}
	board := game.Rewound(0)
	for _, e := range game.Log() {
		c, button := e.Cell, buttonOf[e.Kind]
		// A right click on a closed cell would toggle its flag, so one that changed nothing is made off the board.
		if !game.Size().Contains(c) || presses[button] == rightPress && !e.Changed && !board.At(c).IsOpen() {
			c = offBoard
		}
		board.Do(e.Action)
		if e.Timed {
			replay.Duration = e.Time.Round(time.Millisecond)
		}
		for _, kind := range []string{presses[button], releases[button]} {
			replay.Mouse.Events = append(replay.Mouse.Events, document.MouseEvent{
				Kind: kind, X: c.X*defaultCellSize + defaultCellSize/2, Y: c.Y*defaultCellSize + defaultCellSize/2, Time: replay.Duration,
			})
		}
	}
	return replay
}

func rawvfLevel(size engine.Size) string {
	switch size {
	case engine.Size{Width: 8, Height: 8, Mines: 10}:
		return "beginner"
	case engine.Intermediate:
		return "intermediate"
	case engine.Expert:
		return "expert"
	}
	return "custom"
}

// rawvfMode returns the nearest of the format's modes that keeps whether the deal was uniform, or needs no guess.
func rawvfMode(r *document.Replay) string {
	switch mode := Mode(r.Mode); {
	case mode == Density || mode == Lucky:
		return r.Mode
	case mode == NoGuessing:
		return "Classic NG"
	case r.Uniform:
		return "classic"
	}
	return "upk"
}
