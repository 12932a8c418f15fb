package clicks

import (
	"fmt"
	"strings"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
)

type report struct {
	Games    []finding `json:"games"`
	Warnings []string  `json:"warnings"`
}

// finding is what is known of one board's clicks.
type finding struct {
	Game       int             `json:"game"`
	Board      engine.Size     `json:"board"`
	BBBV       int             `json:"bbbv"`
	ZiNi       int             `json:"zini"`
	Fewest     int             `json:"fewest"`
	Exact      bool            `json:"exact"`
	LowerBound int             `json:"lower_bound"`
	Actions    []engine.Action `json:"actions"`
}

func (r *report) print(e *cli.Env) {
	if len(r.Games) == 1 {
		r.Games[0].print(e)
		return
	}
	rows := [][]string{{"Game", "Board", "3BV", "ZiNi", "Fewest", "Efficiency", "Proved"}}
	for _, f := range r.Games {
		proved := "yes"
		if !f.Exact {
			proved = "no: at least " + text.Grouped(f.LowerBound)
		}
		rows = append(rows, []string{
			fmt.Sprint(f.Game), f.Board.String(), text.Grouped(f.BBBV), text.Grouped(f.ZiNi), text.Grouped(f.Fewest), f.efficiency(), proved,
		})
	}
	e.PrintColumns(rows)
}

func (f finding) efficiency() string {
	return fmt.Sprintf("%.0f%%", 100*float64(f.BBBV)/float64(max(f.Fewest, 1)))
}

// mostListed is the longest sequence that the text lists.
const mostListed = 1000

func (f finding) print(e *cli.Env) {
	e.Printf("Board %v can be cleared in %s.\n\n", f.Board, e.Bold(text.Counted(f.Fewest, "click")))
	if f.Exact {
		e.Row("Proved", "no way is shorter")
	} else {
		e.Row("Not exact", "the board is too large for a proof, but no way is shorter than %s", text.Grouped(f.LowerBound))
	}
	kinds := map[engine.ActionKind]int{}
	for _, action := range f.Actions {
		kinds[action.Kind]++
	}
	e.Row("Clicks", "%s, %s and %s",
		text.Counted(kinds[engine.Open], "open"), text.Counted(kinds[engine.Flag], "flag"), text.Counted(kinds[engine.Chord], "chord"))
	e.Row("3BV", "%s, so the efficiency is %s", text.Grouped(f.BBBV), f.efficiency())
	e.Row("ZiNi", "%s", text.Grouped(f.ZiNi))
	if f.Fewest > mostListed {
		e.Printf("\nThe clicks are too many to list: add --json or --out FILE.\n")
		return
	}
	e.Printf("\n")
	const perLine = 6
	for first := 0; first < f.Fewest; first += perLine {
		line := ""
		for _, action := range f.Actions[first:min(first+perLine, f.Fewest)] {
			line += fmt.Sprintf("  %-11v", action)
		}
		e.Printf("%s\n", strings.TrimRight(line, " "))
	}
}
