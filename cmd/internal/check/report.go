package check

import (
	"fmt"
	"strconv"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver/noguess"
)

// report is all that check says, and its JSON.
type report struct {
	Boards    int                   `json:"boards"`
	NoGuess   int                   `json:"no_guess"`
	NeedGuess int                   `json:"need_guess"`
	Undecided int                   `json:"undecided"`
	Levels    map[noguess.Level]int `json:"levels"` // how many of the boards that need no guess have each
	Games     []finding             `json:"games"`
	Warnings  []string              `json:"warnings"`
}

// finding is the answer for one board.
type finding struct {
	Game       int           `json:"game"`
	Board      engine.Size   `json:"board"`
	Start      engine.Cell   `json:"start"`
	NeedsGuess *bool         `json:"needs_guess"` // null if the board is undecided
	Level      noguess.Level `json:"level,omitempty"`
	SafeLeft   int           `json:"safe_left,omitempty"` // the safe cells that logic does not reach
	Rows       []string      `json:"rows,omitempty"`      // of position, as in a .mine file

	position *engine.Position // where logic runs out; kept only if this is the one board checked
	onMine   bool             // the first click is on a mine
}

func (f *finding) record(verdict noguess.Verdict, layout *engine.Layout, keepPosition bool) {
	f.NeedsGuess, f.Level, f.onMine = new(verdict.NeedsGuess), verdict.Level, layout.IsMine(f.Start)
	if !verdict.NeedsGuess {
		return
	}
	for i, square := range verdict.Position.Squares {
		if !square.IsOpen() && !layout.Mined[i] {
			f.SafeLeft++
		}
	}
	if keepPosition {
		f.position, f.Rows = verdict.Position, verdict.Position.Rows()
	}
}

// headline says what was found, as a clause.
func (f finding) headline() string {
	switch {
	case f.NeedsGuess == nil:
		return "is undecided: " + noguess.ErrUndecided.Error()
	case !*f.NeedsGuess:
		return "needs no guess"
	case f.onMine:
		return "needs a guess: the first click is on a mine"
	}
	return fmt.Sprintf("needs a guess: logic runs out with %s left", text.Counted(f.SafeLeft, "safe cell"))
}

func (r *report) add(f finding) {
	r.Boards++
	r.Games = append(r.Games, f)
	switch {
	case f.NeedsGuess == nil:
		r.Undecided++
	case *f.NeedsGuess:
		r.NeedGuess++
	default:
		r.NoGuess++
		r.Levels[f.Level]++
	}
}

// mostListed is how many boards of a list the text names. The JSON has them all.
const mostListed = 10

func (r *report) print(e *cli.Env, path string) {
	if r.Boards == 1 {
		r.Games[0].print(e)
		return
	}
	e.Row("Boards", "%s", text.Grouped(r.Boards))
	e.Row("Need no guess", "%s (%s)", text.Grouped(r.NoGuess), phrase.Rate(float64(r.NoGuess)/float64(r.Boards), 0))
	for _, level := range noguess.Levels() {
		if boards := r.Levels[level]; boards > 0 {
			e.Row("", "%*s at the level %s", len(text.Grouped(r.NoGuess)), text.Grouped(boards), level)
		}
	}
	e.Row("Need a guess", "%s", text.Grouped(r.NeedGuess))
	if r.Undecided > 0 {
		e.Row("Undecided", "%s", text.Grouped(r.Undecided))
	}
	var listed []finding
	for _, f := range r.Games {
		if len(listed) < mostListed && (f.NeedsGuess == nil || *f.NeedsGuess) {
			listed = append(listed, f)
		}
	}
	if len(listed) == 0 {
		return
	}
	e.Printf("\n")
	for _, f := range listed {
		e.Printf("Game %d %s.\n", f.Game, f.headline())
	}
	if more := r.NeedGuess + r.Undecided - len(listed); more > 0 {
		e.Printf("And %s more, which --json lists.\n", text.Grouped(more))
	}
	first := listed[0]
	line := text.ShellLine("solve", "check", path, "--game", strconv.Itoa(first.Game), "--start", first.Start.String())
	e.Printf("\nSee where logic runs out:\n  %s\n", line)
}

var meanings = map[noguess.Level]string{
	noguess.OneNumber:      "no proof needs more than one number",
	noguess.TwoNumbers:     "its hardest proof needs two numbers at once",
	noguess.SeveralNumbers: "its hardest proof needs three or more numbers at once",
	noguess.MineTotal:      "its hardest proof needs the mine total",
}

func (f finding) print(e *cli.Env) {
	e.Printf("From its first click at %v, this %v board %s.\n", f.Start, f.Board, e.Bold(f.headline()))
	if f.Level != "" {
		e.Printf("Its level is %s: %s.\n", e.Bold(string(f.Level)), meanings[f.Level])
	}
	if f.position != nil && !f.onMine {
		e.Printf("No cell is proved safe here. H is hidden, and F is a proved mine.\n\n%v", f.position)
	}
}
