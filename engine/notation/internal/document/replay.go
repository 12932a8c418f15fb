package document

import "time"

// Replay is what a person's recorded game holds besides its clicks, which are in the log of [Document.Game].
type Replay struct {
	Player   string        // as the file gives it, or empty; it is the player's own text, so escape it
	Date     time.Time     // when the game began, or zero; a time that names no zone is taken as UTC
	Duration time.Duration // the time on the game's clock at its end, or at the last button event

	// Mode names the kind of game, such as "classic", "known board" or "no guessing". Uniform says that its
	// mines were dealt evenly and unseen, as odds assume.
	Mode    string
	Uniform bool

	Mouse Mouse
	// Path is how far the mouse moved over the board from the first open on, in pixels of a board whose cells are 16
	// wide. It is nil if the file holds no movement.
	Path *float64
}

// Mouse is all that the mouse did up to the end of a game, with the settings that give it its meaning.
type Mouse struct {
	Events     []MouseEvent
	CellSize   int  // in pixels
	Marks      bool // right clicks also place question marks
	SuperClick bool // a left click on an open cell chords
}

// MouseEvent is a movement of the mouse, or a change of one of its buttons.
type MouseEvent struct {
	Kind string // its name in RAWVF, such as "mv" for a movement or "lr" for a release of the left button
	X, Y int    // in pixels from the board's top left corner
	Time time.Duration
}
