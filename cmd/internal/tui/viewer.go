package tui

import (
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
)

// speeds are in moves a second.
var speeds = [...]int{1, 2, 4, 8, 15, 30, 60, 150, 600, 3000}

const (
	firstSpeed    = 3  // an index into speeds
	mostDrawings  = 30 // a second; faster play takes several steps at a time
	guessDuration = 16 // a guess stays up as long as this many moves
	longestPause  = 3 * time.Second
)

// overlay says when the odds are shown.
type overlay int

const (
	atGuesses overlay = iota
	always
	never
)

func (o overlay) String() string { return [...]string{"at guesses", "always", "off"}[o] }

// viewer is the state of the view.
type viewer struct {
	screen tcell.Screen
	theme  *theme
	show   *replay.Show
	panes  []*pane

	step    int
	playing bool
	speed   int
	overlay overlay
	solo    int        // of two games, 0 shows both, and 1 or 2 only that one
	cover   func(area) // if not nil, it is drawn in place of the boards until a key is pressed
	cut     bool       // a reason did not fit

	done bool
	err  error
}

// pane is the view of one game.
type pane struct {
	*replay.Game
	guesses   []int // the frames of the moves that were not proved safe
	frame     int
	corner    engine.Cell // the top left cell in sight
	scrolled  bool        // the user moved it, so it does not follow the move
	cellWidth int         // as last drawn
	clipped   bool        // some of the board is out of sight

	odds      *replay.Odds
	oddsFrame int // the frame that odds belongs to, or -1
}

func newViewer(screen tcell.Screen, show *replay.Show, colour bool) *viewer {
	v := &viewer{screen: screen, theme: chooseTheme(screen.Colors(), colour), show: show, speed: firstSpeed}
	for r, plain := range asciiFallbacks {
		screen.RegisterRuneFallback(r, plain)
	}
	for _, g := range show.Games {
		v.panes = append(v.panes, &pane{Game: g, guesses: g.Guesses(), oddsFrame: -1})
	}
	if show.Parting != replay.Never {
		v.seek(show.Parting)
	} else {
		v.togglePlay()
	}
	return v
}

// seek pauses at a step.
func (v *viewer) seek(step int) {
	v.step, v.playing = max(0, min(step, v.show.Last())), false
	for side, p := range v.panes {
		p.frame, p.scrolled = v.show.Frame(v.step, side), false
	}
}

func (v *viewer) togglePlay() {
	if v.step == v.show.Last() {
		v.seek(0)
	}
	v.playing = !v.playing && v.step < v.show.Last()
}

// stride is the number of steps between two drawings.
func (v *viewer) stride() int { return max(1, speeds[v.speed]/mostDrawings) }

// delay is how long the present step stays up during play.
func (v *viewer) delay() time.Duration {
	move := time.Second / time.Duration(speeds[v.speed])
	if v.show.IsStop(v.step) {
		return min(guessDuration*move, longestPause)
	}
	return time.Duration(v.stride()) * move
}

// advance plays on, but never past a guess.
func (v *viewer) advance() {
	v.seek(min(v.step+v.stride(), v.show.NextStop(v.step)))
	v.playing = v.step < v.show.Last()
}

func (v *viewer) scroll(right, down int) {
	const cells = 4
	v.playing = false
	for _, p := range v.panes {
		p.corner.X += cells * right
		p.corner.Y += cells * down
		p.scrolled = true
	}
}

// oddsOf returns the overlay to draw on a pane, or nil.
func (v *viewer) oddsOf(p *pane) *replay.Odds {
	verdict := p.VerdictAt(p.frame)
	if verdict == nil || v.overlay == never || v.overlay == atGuesses && !verdict.Risky() {
		return nil
	}
	if p.oddsFrame != p.frame {
		var err error
		p.odds, err = p.Odds(p.frame)
		if err != nil {
			v.done, v.err = true, err
		}
		p.oddsFrame = p.frame
	}
	return p.odds
}
