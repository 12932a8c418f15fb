package review

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver"
)

// printReview writes one game's grades.
func printReview(e *cli.Env, r reviewedJSON, g *replay.Game, all bool) {
	board := phrase.BoardLabel(r.Board.String())
	e.Printf("%s: %s, 3BV %d, %s", e.Bold(text.Printable(r.File)), board, r.BBBV, r.Result)
	if r.Seconds != nil {
		e.Printf(" in %.2f s", *r.Seconds)
	}
	e.Printf("\n\n")
	printClicks(e, g, all)
	e.Printf("\n")
	printGrades(e, g.Tally())
	e.Printf("  Result  %s. %s\n", g.Outcome(), g.Summary())
}

// printClicks lists the clicks. Unless all are asked for, a run of certain ones takes one line.
func printClicks(e *cli.Env, g *replay.Game, all bool) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	notes := "Best move, by " + g.Judge
	if all {
		notes = "Reason"
	}
	row := func(number, cell, grade, safety, wins, cost, note string) {
		fmt.Fprintf(table, "  %s\t%s\t%s\t%s\t", number, cell, grade, safety)
		if g.Rollouts > 0 {
			fmt.Fprintf(table, "%s\t%s\t", wins, cost)
		}
		fmt.Fprintln(table, note)
	}
	row("Click", "Cell", "Grade", "Safe", "Wins", "Cost", notes)
	for i := 0; i < g.End(); i++ {
		m, first := &g.Moves[i], i+1
		if len(m.Revealed) == 0 {
			continue
		}
		number, cell, note := strconv.Itoa(first), m.Cell.String(), m.Advice()
		for !all && m.Kind == solver.Certain && i+1 < g.End() && !g.Moves[i+1].Risky() {
			i++
			number, cell = fmt.Sprintf("%d-%d", first, i+1), ""
		}
		if all {
			note = m.Reason
		}
		if m == g.Fatal() {
			note += "  <- hit a mine"
		}
		row(number, cell, string(m.Kind), m.Chance(m.Safety), m.Wins(), m.Loss(), strings.TrimSpace(note))
	}
	table.Flush()
	for line := range strings.Lines(text.String()) {
		e.Printf("%s\n", strings.TrimRight(line, " \n"))
	}
	for _, note := range g.StakesNotes() {
		e.Printf("  %s\n", note)
	}
}

func printGrades(e *cli.Env, t replay.Tally) {
	e.Printf("  Clicks  %s certain, %s, %s\n",
		text.Grouped(t.Certain), text.Counted(t.Guesses, "needed guess"), text.Counted(t.Blunders, "blunder"))
	estimate := ""
	if t.Estimates > 0 {
		estimate = " (an estimate)"
	}
	e.Printf("  Luck    %+.2f%s: the risks taken would hit %.2f mines on average, and hit %d\n",
		t.Luck(), estimate, t.ExpectedHits, t.Losses)
}

func printReviewSummary(e *cli.Env, t replay.Tally, badFiles int) {
	e.Printf("\n%s: %d %v, %d %v (%d to a blunder)", e.Bold(text.Counted(t.Games, "game")),
		t.Wins, engine.Won, t.Losses, engine.Lost, t.LostToBlunders)
	if unfinished := t.Games - t.Wins - t.Losses; unfinished > 0 {
		e.Printf(", %d unfinished", unfinished)
	}
	if badFiles > 0 {
		e.Printf("; %s could not be read", text.Counted(badFiles, "file"))
	}
	e.Printf("\n")
	printGrades(e, t)
	e.Printf("          Chance alone gives 0 ± %.2f (one standard deviation); keeping only wins gives more.\n", t.LuckDeviation())
}
