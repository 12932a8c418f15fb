package sweep

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"

	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/internal/text"
)

func (r *sweepReport) writeCSV(w io.Writer) error {
	rows := r.rowForEachPoint()
	if r.By == byBoard {
		rows = r.rowForEachBoard()
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// startFields are empty where the solver chose its first click.
func (p sweepPoint) startFields() []string {
	if p.Start == nil {
		return text.CSVFields("", "")
	}
	return text.CSVFields(p.Start.X, p.Start.Y)
}

func (r *sweepReport) rowForEachPoint() [][]string {
	rows := [][]string{{
		"board", "mines", "density", "first_click", "start_x", "start_y", "mirrored", "solver", "seed", "games", "wins",
		"win_rate", "ci95_low", "ci95_high", "adjusted", "adjusted_low", "adjusted_high",
		"guesses_per_game", "inexact_games", "seconds_per_game", "label", "forfeits", "no_guess", "no_guess_level",
	}}
	for _, p := range r.Points {
		adjusted := text.CSVFields("", "", "")
		if p.Adjusted != nil {
			adjusted = text.CSVFields(p.Adjusted.WinRate, p.Adjusted.CI95[0], p.Adjusted.CI95[1])
		}
		rows = append(rows, slices.Concat(
			text.CSVFields(p.Board, p.Mines, p.Density, p.FirstClick), p.startFields(),
			text.CSVFields(p.MirrorOf != nil, p.Solver, p.Seed, p.Games, p.Wins, p.WinRate, p.CI95[0], p.CI95[1]), adjusted,
			text.CSVFields(p.GuessesPerGame, p.InexactGames, p.SecondsPerGame, p.Label, p.Forfeits, p.NoGuess, p.NoGuessLevel),
		))
	}
	return rows
}

// rowForEachBoard gives each solver a column of win rates under its own name, and a few more beside it.
func (r *sweepReport) rowForEachBoard() [][]string {
	rows := [][]string{{"board", "first_click", "start_x", "start_y", "no_guess", "seed", "games"}}
	for _, p := range r.Points[:r.solvers] {
		name := text.ForCSV(phrase.Name(p.Settings))
		rows[0] = append(rows[0], name, name+" ci95_low", name+" ci95_high", name+" wins")
		if p.Forfeit {
			rows[0] = append(rows[0], name+" forfeits")
		}
	}
	if r.Points[0].NoGuessLevel != "" {
		rows[0] = append(rows[0], "no_guess_level")
	}
	for points := range slices.Chunk(r.Points, r.solvers) {
		first := points[0]
		row := slices.Concat(text.CSVFields(first.Board, first.FirstClick), first.startFields(), text.CSVFields(first.NoGuess, first.Seed, first.Games))
		for _, p := range points {
			row = append(row, text.CSVFields(p.WinRate, p.CI95[0], p.CI95[1], p.Wins)...)
			if p.Forfeit {
				row = append(row, fmt.Sprint(p.Forfeits))
			}
		}
		if first.NoGuessLevel != "" {
			row = append(row, first.NoGuessLevel)
		}
		rows = append(rows, row)
	}
	return rows
}
