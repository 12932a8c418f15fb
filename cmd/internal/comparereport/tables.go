package comparereport

import (
	"encoding/csv"
	"io"
	"slices"

	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/internal/text"
)

// WriteMarkdown writes the table of the runs, with all that a reader needs to know of it as its caption.
func (r *Report) WriteMarkdown(w io.Writer) error {
	caption := slices.Concat([]string{r.Conclusion, "Played on " + r.heading() + "."}, r.Notes)
	for _, warning := range r.Warnings {
		caption = append(caption, phrase.Sentence(warning))
	}
	_, err := io.WriteString(w, text.MarkdownTable(r.runTable(), caption...))
	return err
}

// WriteCSV writes a row for each run, in the order of the table. Each is set against the run with the most wins.
func (r *Report) WriteCSV(w io.Writer) error {
	rows := [][]string{{
		"solver", "label", "file", "rank", "board", "first_click", "no_guess", "seed", "games", "wins", "win_rate", "ci95_low", "ci95_high",
		"adjusted", "adjusted_low", "adjusted_high", "difference", "difference_low", "difference_high", "p_value_holm", "seconds_per_game",
		"no_guess_level",
	}}
	for _, i := range r.shownOrder() {
		run := r.Runs[i]
		rank := r.Ranking[slices.IndexFunc(r.Ranking, func(s Standing) bool { return s.Run == i })].Rank
		withoutLuck, difference := make([]string, 3), make([]string, 4)
		if a := run.Adjusted; a != nil {
			withoutLuck = text.CSVFields(a.WinRate, a.CI95[0], a.CI95[1])
		}
		if i != r.leader() {
			c := leadOf(i, r.pair(i, r.leader()), plain)
			difference = text.CSVFields(c.Difference, c.CI95[0], c.CI95[1], c.Holm)
		}
		rows = append(rows, slices.Concat(
			text.CSVFields(run.Solver, run.Label, run.File, rank, run.Board, run.FirstClick, run.NoGuess, run.Seed),
			text.CSVFields(run.Games, run.Wins, run.WinRate, run.CI95[0], run.CI95[1]),
			withoutLuck, difference, text.CSVFields(run.SecondsPerGame, run.NoGuessLevel),
		))
	}
	return csv.NewWriter(w).WriteAll(rows)
}
