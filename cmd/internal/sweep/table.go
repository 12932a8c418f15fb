package sweep

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/internal/text"
)

// heading says what all the points have in common.
func (r *sweepReport) heading() string {
	first := r.Points[0]
	games := text.Counted(first.Games, "game")
	common := first.Settings
	switch r.By {
	case byBoard:
		return fmt.Sprintf("Win rates with 95%% intervals: seed %d, %s for each", first.Seed, games)
	case byMines:
		common.Board = fmt.Sprintf("%dx%d", r.size.Width, r.size.Height)
		if r.mixesKinds() {
			common.NoGuess = "uniform, then repaired"
		}
	case byStart:
		common.Start = nil
	}
	line := phrase.Boards(common) + ", " + games + " at each point"
	if r.solvers == 1 {
		line = phrase.Solver(common) + " on " + line
	}
	return line
}

// mixesKinds reports whether some points have uniform no-guess boards, and others repaired ones.
func (r *sweepReport) mixesKinds() bool {
	return slices.ContainsFunc(r.Points, func(p sweepPoint) bool { return p.NoGuess != r.Points[0].NoGuess })
}

// notes are the sentences that follow the table, and head the plot.
func (r *sweepReport) notes() (notes []string) {
	if r.Interrupted {
		notes = append(notes, fmt.Sprintf("The sweep was interrupted: only %s of its %s are here.",
			text.Grouped(len(r.played())/r.solvers), text.Counted(r.planned, "point")))
	}
	if len(r.played()) < len(r.Points) {
		notes = append(notes, "Each cell also stands for its mirror images, which were not played.")
	}
	for _, p := range r.Points[:r.solvers] {
		if p.Label != "" && (r.solvers > 1 || r.By == byBoard) {
			notes = append(notes, p.Label+" is "+text.Printable(p.Solver)+".")
		}
	}
	return notes
}

// played leaves out the mirror images.
func (r *sweepReport) played() []sweepPoint {
	return slices.DeleteFunc(slices.Clone(r.Points), func(p sweepPoint) bool { return p.MirrorOf != nil })
}

func (p sweepPoint) rate() string { return phrase.RateWithin(p.WinRate, p.CI95, p.Games) }

// rule names the first-click rule, with any forced first click.
func (p sweepPoint) rule() string {
	if p.Start == nil {
		return p.FirstClick.String()
	}
	return p.FirstClick.String() + " at " + p.Start.String()
}

// board names the point's board: "expert 30x16x99".
func (p sweepPoint) board() string {
	return phrase.BoardLabel(p.Board) + phrase.NoGuess(p.NoGuess, p.NoGuessLevel)
}

// table returns a row of headings, and then the others.
func (r *sweepReport) table() [][]string {
	if r.By == byBoard {
		return r.boardTable()
	}
	points := r.played()
	if r.By == byStart {
		slices.SortStableFunc(points, func(a, b sweepPoint) int { return cmp.Compare(b.Wins, a.Wins) })
	}
	rows := make([][]string, 1+len(points))
	column := func(title string, cell func(sweepPoint) string) {
		rows[0] = append(rows[0], title)
		for i, p := range points {
			rows[i+1] = append(rows[i+1], cell(p))
		}
	}
	if r.By == byMines {
		column("Mines", func(p sweepPoint) string { return text.Grouped(p.Mines) })
		column("Density", func(p sweepPoint) string { return fmt.Sprintf("%.1f%%", 100*p.Density) })
	} else {
		column("Start", func(p sweepPoint) string { return p.Start.String() })
	}
	if r.mixesKinds() {
		column("Kind", func(p sweepPoint) string { return p.NoGuess })
	}
	if r.solvers > 1 {
		column("Solver", func(p sweepPoint) string { return phrase.Name(p.Settings) })
	}
	column("Win rate (95% interval)", sweepPoint.rate)
	if points[0].Adjusted != nil {
		column("Luck-adjusted", func(p sweepPoint) string { return phrase.RateWithin(p.Adjusted.WinRate, p.Adjusted.CI95, p.Games) })
	}
	if slices.ContainsFunc(points, func(p sweepPoint) bool { return p.InexactGames > 0 }) {
		column("Inexact games", func(p sweepPoint) string { return text.Grouped(p.InexactGames) })
	}
	if points[0].Forfeit {
		column("Forfeits", func(p sweepPoint) string { return text.Grouped(p.Forfeits) })
	}
	return rows
}

// boardTable has a row for each board, and a column for each solver.
func (r *sweepReport) boardTable() [][]string {
	rows := [][]string{{"Board", "First click"}}
	for _, p := range r.Points[:r.solvers] {
		rows[0] = append(rows[0], phrase.Name(p.Settings))
	}
	for points := range slices.Chunk(r.Points, r.solvers) {
		row := []string{points[0].board(), points[0].rule()}
		for _, p := range points {
			cell := p.rate()
			if p.Forfeits > 0 {
				cell += ", " + text.Counted(p.Forfeits, "forfeit")
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return rows
}

func (r *sweepReport) print(e *cli.Env) {
	e.Printf("%s\n\n", r.heading())
	e.PrintColumns(r.table())
	if notes := r.notes(); len(notes) > 0 {
		e.Printf("\n%s\n", strings.Join(notes, "\n"))
	}
}

func (r *sweepReport) writeMarkdown(w io.Writer) error {
	_, err := io.WriteString(w, text.MarkdownTable(r.table(), append([]string{r.heading() + "."}, r.notes()...)...))
	return err
}
