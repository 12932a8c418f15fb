package cli

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
)

func exportCommand() command {
	return command{
		name:    "export",
		args:    "FILE...",
		summary: "print the games of run files as CSV or JSON lines",
		about: `One row a game, for pandas or R. Each row names its board, rule, solver and seed,
so several runs can share a table.`,
		examples: []string{
			"solve export long.run > games.csv",
			"solve export greedy.run learned.run --out games.jsonl",
		},
		setup: func(flags *pflag.FlagSet) action {
			format := addChoiceFlag(flags, "format", "",
				"the `FORMAT`: csv or jsonl (default: csv, unless --out ends in .jsonl)", "csv", "jsonl")
			out, force := flags.String("out", "-", "write the rows to `FILE`"), addForceFlag(flags)
			partial := flags.Bool("partial", false, "export the games of an unfinished run")
			return func(e *env, paths []string) error {
				runs, err := e.loadRuns(paths, *partial)
				defer closeRuns(runs)
				if err != nil {
					return err
				}
				export := exportCSV
				if *format == "jsonl" || *format == "" && namesJSON(*out) {
					export = exportJSONLines
				}
				return e.writeFile(*out, *force, func(w io.Writer) error { return export(e, w, runs) })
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
}

var csvColumns = []string{
	"game", "won", "outcome", "guesses", "inexact", "adjusted", "moves_hash", "board", "first_click", "solver", "seed",
}

func eachRow(e *env, runs []*savedRun, write func(gameRow) error) error {
	for _, run := range runs {
		s := run.header.Settings
		err := run.each(e, func(g results.Game) error {
			row := gameRow{g.Index, g.Won(), g.Outcome.String(), g.Guesses, g.Inexact, nil, g.Hash, s.Board, s.FirstClick, s.Solver, s.Seed}
			if s.Adjustable() {
				row.Adjusted = new(float64(g.Adjusted) / results.One)
			}
			return write(row)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func exportJSONLines(e *env, w io.Writer, runs []*savedRun) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return eachRow(e, runs, func(row gameRow) error { return encoder.Encode(row) })
}

func exportCSV(e *env, w io.Writer, runs []*savedRun) error {
	table := csv.NewWriter(w)
	if err := table.Write(csvColumns); err != nil {
		return err
	}
	if err := eachRow(e, runs, func(row gameRow) error { return table.Write(row.fields()) }); err != nil {
		return err
	}
	table.Flush()
	return table.Error()
}

// fields writes truth as 1 or 0, which pandas and R can both average.
func (r gameRow) fields() []string {
	number := func(n uint64) string { return strconv.FormatUint(n, 10) }
	bit := func(set bool) string {
		if set {
			return "1"
		}
		return "0"
	}
	adjusted := ""
	if r.Adjusted != nil {
		adjusted = strconv.FormatFloat(*r.Adjusted, 'f', -1, 64)
	}
	return []string{
		number(r.Game), bit(r.Won), r.Outcome, number(uint64(r.Guesses)), bit(r.Inexact), adjusted,
		number(uint64(r.Hash)), csvText(r.Board), r.FirstClick.String(), csvText(r.Solver), number(r.Seed),
	}
}

// csvText keeps a spreadsheet from running text as a formula.
func csvText(text string) string {
	if text = printable(text); strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
