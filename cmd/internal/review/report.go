package review

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/figures"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver"
)

// textReport prints each game in full, or if it is brief on one line.
type textReport struct {
	e          *cli.Env
	all, brief bool
	begun      bool
}

func (r *textReport) game(g *game) error {
	switch {
	case r.brief && !r.begun:
		r.e.Printf(lineFormat, "Board", "Result", "Time", "3BV", "3BV/s", "IOE", "Guesses", "Blunders", "File")
	case !r.brief && r.begun:
		r.e.Printf("\n")
	}
	r.begun = true
	if r.brief {
		printLine(r.e, g)
	} else {
		printGame(r.e, g, r.all)
	}
	return nil
}

// lineFormat has fixed widths, since a line is printed before the later games are known.
const lineFormat = "%-9v  %-10v  %7v  %7v  %5v  %5v  %7v  %8v  %v\n"

func printLine(e *cli.Env, g *game) {
	f, t := g.figures, g.judged.Tally()
	number := func(value *float64) string {
		if value == nil {
			return "-"
		}
		return fmt.Sprintf("%.2f", *value)
	}
	bbbv := strconv.Itoa(f.BBBV)
	if f.SolvedBBBV != f.BBBV {
		bbbv = fmt.Sprintf("%d/%d", f.SolvedBBBV, f.BBBV)
	}
	e.Printf(lineFormat, g.judged.Size(), g.judged.Result(), number(f.Seconds), bbbv, number(f.BBBVPerSecond), number(&f.IOE),
		t.Guesses, t.Blunders, text.Printable(g.path))
}

func printGame(e *cli.Env, g *game, all bool) {
	board := phrase.BoardLabel(g.judged.Size().String())
	e.Printf("%s: %s, 3BV %d, %s", e.Bold(text.Printable(g.path)), board, g.figures.BBBV, g.judged.Result())
	if seconds := g.figures.Seconds; seconds != nil {
		e.Printf(" in %.2f s", *seconds)
	}
	e.Printf("\n\n")
	printClicks(e, g.judged, all)
	e.Printf("\n")
	if g.player != "" {
		e.Row("Player", "%s", text.Printable(g.player))
	}
	printRows(e, g.figures.Rows())
	printRows(e, gradeRows(g.judged.Tally()))
	e.Row("Result", "%s. %s", g.judged.Outcome(), g.judged.Summary())
}

func printRows(e *cli.Env, rows []figures.Row) {
	for _, row := range rows {
		e.Row(row.Name, "%s", row.Value)
	}
}

// printClicks lists the clicks. Unless all are asked for, a run of certain ones takes one line.
func printClicks(e *cli.Env, g *replay.Game, all bool) {
	var rows [][]string
	notes := "Best move, by " + g.Judge
	if all {
		notes = "Reason"
	}
	row := func(number, cell, grade, safety, wins, cost, note string) {
		cells := []string{"  " + number, cell, grade, safety}
		if g.Rollouts > 0 {
			cells = append(cells, wins, cost)
		}
		rows = append(rows, append(cells, note))
	}
	row("Click", "Cell", "Grade", "Safe", "Wins", "Cost", notes)
	for i := 0; i < g.End(); i++ {
		v, first := &g.Verdicts[i], i+1
		if len(v.Revealed) == 0 {
			continue
		}
		number, cell, note := strconv.Itoa(first), v.Cell.String(), v.Advice()
		for !all && v.Kind != solver.First && !v.Risky() && i+1 < g.End() && !g.Verdicts[i+1].Risky() {
			i++
			number, cell = fmt.Sprintf("%d-%d", first, i+1), ""
		}
		if all {
			note = v.Reason
		}
		if v == g.Fatal() {
			note += "  <- hit a mine"
		}
		row(number, cell, string(v.Kind), v.Chance(v.Safety), v.Wins(), v.Loss(), strings.TrimSpace(note))
	}
	e.PrintColumns(rows)
	for _, note := range g.StakesNotes() {
		e.Printf("  %s\n", note)
	}
}

// finish sums up, if there was more than one game or file.
func (r *textReport) finish(s *season, failures []failureJSON) error {
	if s.Games == 0 || s.Games+len(failures) == 1 {
		return nil
	}
	e := r.e
	for _, b := range s.boards() {
		if b.Games > 1 { // a lone game is its own summary
			e.Printf("\n%s\n", e.Bold(b.String()))
			printRows(e, summaryRows(b.totals))
		}
	}
	e.Printf("\n%s: %d %v, %d %v (%d to a blunder)", e.Bold(text.Counted(s.Games, "game")),
		s.Wins, engine.Won, s.Losses, engine.Lost, s.LostToBlunders)
	if unfinished := s.Games - s.Wins - s.Losses; unfinished > 0 {
		e.Printf(", %d unfinished", unfinished)
	}
	if len(failures) > 0 {
		e.Printf("; %s could not be read", text.Counted(len(failures), "file"))
	}
	e.Printf("\n")
	printRows(e, gradeRows(s.Tally))
	e.Row("", "Chance alone gives 0 ± %.2f (one standard deviation); keeping only wins gives more.", s.LuckDeviation())
	return nil
}

func gradeRows(t replay.Tally) []figures.Row {
	grades := fmt.Sprintf("%s certain, %s, %s",
		text.Grouped(t.Certain), text.Counted(t.Guesses, "needed guess"), text.Counted(t.Blunders, "blunder"))
	return []figures.Row{{Name: "Grades", Value: grades}, luckRow(t)}
}

func luckRow(t replay.Tally) figures.Row {
	estimate := ""
	if t.Estimates > 0 {
		estimate = " (an estimate)"
	}
	luck := fmt.Sprintf("%+.2f%s: the risks taken would hit %.2f mines on average, and hit %d", t.Luck(), estimate, t.ExpectedHits, t.Losses)
	return figures.Row{Name: "Luck", Value: luck}
}

// summaryRows sums up the games on one board, for the text and the page alike.
func summaryRows(t totals) (rows []figures.Row) {
	add := func(name, format string, args ...any) {
		rows = append(rows, figures.Row{Name: name, Value: fmt.Sprintf(format, args...)})
	}
	add("Games", "%s", strings.TrimSuffix(text.Grouped(t.Games)+", "+t.dates(), ", "))
	rate, interval := t.winRate()
	add("Won", "%s, or %s (95%% interval %s to %s)",
		text.Grouped(t.Wins), percent.Format(rate), percent.Format(interval[0]), percent.Format(interval[1]))
	if t.Losses > 0 {
		add("Lost", "%s: %s to luck (%s), %s to a blunder", text.Grouped(t.Losses), text.Grouped(t.lostToLuck()),
			percent.Format(float64(t.lostToLuck())/float64(t.Losses)), text.Grouped(t.LostToBlunders))
	}
	for i, m := range t.measured {
		if unit := measures[i].unit; m.games > 0 {
			add(measures[i].name, "best %.3f%s, mean %.3f%s", m.best, unit, m.mean(), unit)
		}
	}
	add("Blunders", "%.2f a game", t.blundersPerGame())
	return append(rows, luckRow(t.Tally))
}
