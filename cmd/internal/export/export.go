// Package export is "solve export", which prints the games of run files as a table.
package export

import (
	"cmp"
	"encoding/csv"
	"io"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/runstore"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "export",
		Args:    "FILE...",
		Summary: "print the games of run files as CSV or JSON lines",
		About: `One row a game, for pandas or R. Each row names its board, rule, solver and seed,
so several runs can share a table.`,
		Examples: []string{
			"solve export long.run > games.csv",
			"solve export greedy.run learned.run --out games.jsonl",
		},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			format := cli.AddChoiceFlag(flags, "format", "",
				"the `FORMAT`: csv or jsonl (default: csv, unless --out ends in .jsonl)", "csv", "jsonl")
			out, force := flags.String("out", "-", "write the rows to `FILE`"), cli.AddForceFlag(flags)
			partial := flags.Bool("partial", false, "export the games of an unfinished run")
			return func(e *cli.Env, paths []string) error {
				runs, err := runstore.LoadAll(e, paths, *partial)
				if err != nil {
					return err
				}
				export := exportCSV
				if *format == "jsonl" || *format == "" && namesJSON(*out) {
					export = exportJSONLines
				}
				return e.WriteFile(*out, *force, func(w io.Writer) error { return export(e, w, runs) })
			}
		},
	}
}

func namesJSON(path string) bool {
	return slices.Contains([]string{".jsonl", ".ndjson", ".json"}, strings.ToLower(filepath.Ext(path)))
}

// gameRow is one exported game. The columns of the CSV are its keys.
type gameRow struct {
	Game       uint64      `json:"game"`
	Won        bool        `json:"won"`
	Outcome    string      `json:"outcome"`
	Guesses    uint32      `json:"guesses"`
	Inexact    bool        `json:"inexact"`
	Adjusted   *float64    `json:"adjusted"`
	Hash       uint32      `json:"moves_hash"`
	Board      string      `json:"board"`
	FirstClick engine.Rule `json:"first_click"`
	Solver     string      `json:"solver"`
	Seed       uint64      `json:"seed"`
	*extraColumns
	Clicks *uint32 `json:"clicks"` // nil unless the game was won, and its file keeps them
	BBBV   *uint32 `json:"bbbv"`
}

// extraColumns follow the others if any of the runs has a use for one of them.
type extraColumns struct {
	Label         string  `json:"label"`
	NoGuess       string  `json:"no_guess"`
	Blunders      *uint32 `json:"blunders"` // nil where they were not counted
	LostByBlunder *bool   `json:"lost_by_blunder"`
	NoGuessLevel  string  `json:"no_guess_level"`
}

func needExtraColumns(runs []*runstore.Saved) bool {
	return slices.ContainsFunc(runs, func(run *runstore.Saved) bool {
		s := results.Summarize(run.Header.Settings, run.Tally, run.Timing)
		return s.Label != "" || s.NoGuess != "" || s.Blunders != nil
	})
}

func eachRow(e *cli.Env, runs []*runstore.Saved, write func(gameRow) error) error {
	extended := needExtraColumns(runs)
	for _, run := range runs {
		s := run.Header.Settings
		err := run.Each(e, func(g results.Game) error {
			row := gameRow{g.Index, g.Won(), g.Outcome.String(), g.Guesses, g.Inexact, nil, g.Hash, s.Board, s.FirstClick, s.Solver, s.Seed, nil, nil, nil}
			if g.Clicks > 0 {
				row.Clicks, row.BBBV = &g.Clicks, &g.BBBV
			}
			if s.Adjustable() {
				row.Adjusted = new(float64(g.Adjusted) / results.One)
			}
			if extended {
				row.extraColumns = &extraColumns{Label: s.Label, NoGuess: s.NoGuess, NoGuessLevel: s.NoGuessLevel}
			}
			if g.Refereed && extended {
				row.Blunders, row.LostByBlunder = &g.Blunders, &g.LostByBlunder
			}
			return write(row)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func exportJSONLines(e *cli.Env, w io.Writer, runs []*runstore.Saved) error {
	return eachRow(e, runs, func(row gameRow) error { return cli.WriteJSON(w, row) })
}

func exportCSV(e *cli.Env, w io.Writer, runs []*runstore.Saved) error {
	var names []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[gameRow]()) {
		if isExtra := len(field.Index) > 1; !field.Anonymous && (!isExtra || needExtraColumns(runs)) {
			names = append(names, field.Tag.Get("json"))
		}
	}
	table := csv.NewWriter(w)
	_ = table.Write(names) // a csv.Writer keeps its first error for the end
	err := eachRow(e, runs, func(row gameRow) error { return table.Write(row.fields()) })
	table.Flush()
	return cmp.Or(err, table.Error())
}

func (r gameRow) fields() []string {
	fields := text.CSVFields(r.Game, r.Won, r.Outcome, r.Guesses, r.Inexact, r.Adjusted, r.Hash, r.Board, r.FirstClick, r.Solver, r.Seed)
	if r.extraColumns != nil {
		fields = append(fields, text.CSVFields(r.Label, r.NoGuess, r.Blunders, r.LostByBlunder, r.NoGuessLevel)...)
	}
	return append(fields, text.CSVFields(r.Clicks, r.BBBV)...)
}
