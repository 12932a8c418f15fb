// Package compare is "solve compare", which tells which solvers win more than others.
package compare

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/comparereport"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
)

// The exit codes of --sprt, which is 0 for a pass.
const (
	exitSPRTFailed       cli.ExitStatus = 3
	exitSPRTInconclusive cli.ExitStatus = 4
)

const (
	maxEntrants = 256        // every pair of them is tallied on every board
	sprtGames   = 10_000_000 // the default of --games under --sprt
	maxShown    = 10_000
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "compare",
		Args:    "A B [C...]",
		Summary: "tell which of two solvers wins more on the same boards, or rank several",
		About: `
Each argument is a solver (NAME, NAME:key=value,... or exec:COMMAND) or a run
file. With a run file, the solvers play its boards, and all are compared on the
games that they share. Three or more are ranked, by a test of every pair.

Give --label once for each argument, or once for each that is not a file.

--sprt LOW,HIGH stops as soon as it can tell whether B is better than A by HIGH
points (exit code 0) or by no more than LOW (3). If --games runs out first, the
exit code is 4; it then defaults to ` + text.Grouped(sprtGames) + `.`,
		Examples: []string{
			"solve compare greedy lookahead",
			"solve compare greedy lookahead learned --games 100k --html report.html",
			"solve compare before.run best --markdown",
			"solve compare versions/*.run --html ranking.html",
			"solve compare 'exec:./old bot' 'exec:./new bot' --sprt 0,0.2",
		},
		Words: cli.SolverNames(),
		Bots:  true,
		Setup: func(flags *pflag.FlagSet) cli.Action {
			f := &compareFlags{
				games: cli.AddGamesFlag(flags, 10_000),
				sprt: cli.AddFlag(flags, "sprt", "",
					"stop early, by a sequential test between `LOW,HIGH` percentage points, such as 0,0.2", parseSPRT),
				show:    cli.AddCountFlag(flags, "show", "3", "for each solver of a pair, list the first `N` games that it alone won", 0, maxShown),
				labels:  cli.AddLabelsFlag(flags),
				forfeit: cli.AddForfeitFlag(flags),
				partial: flags.Bool("partial", false, "accept the games of an unfinished run file"),
				json:    cli.AddJSONFlag(flags),
				workers: cli.AddWorkersFlag(flags),
			}
			flags.String("html", "", "write a page with plots to `FILE`")
			flags.String("csv", "", "write a row for each solver to `FILE`, or to - in place of the text")
			flags.String("markdown", "", "print the table as Markdown in place of the text, or with =, write it to `FILE`")
			flags.Lookup("markdown").NoOptDefVal = "-"
			cli.AddForceFlag(flags)
			f.BoardFlags = cli.AddBoardFlags(flags)
			return f.run
		},
	}
}

type compareFlags struct {
	*cli.BoardFlags
	games, show            *uint64
	sprt                   **results.SPRT // nil without the flag
	labels                 *[]string
	partial, forfeit, json *bool
	workers                *int
}

// parseSPRT reads LOW,HIGH in percentage points.
func parseSPRT(text string) (*results.SPRT, error) {
	bound := func(text string) (float64, error) {
		points, err := strconv.ParseFloat(strings.Trim(text, " \t%[]()"), 64)
		return math.Round(points*1e10) / 1e12, err // 0.07 is 0.0007, not 0.0007000000000000001
	}
	lowText, highText, _ := strings.Cut(strings.ReplaceAll(text, "−", "-"), ",")
	low, errLow := bound(lowText)
	high, errHigh := bound(highText)
	if errLow != nil || errHigh != nil {
		return nil, fmt.Errorf("%.40q is not a pair of bounds: write LOW,HIGH in percentage points, such as 0,0.2", text)
	}
	test := &results.SPRT{Low: low, High: high}
	return test, test.Check()
}

func (f *compareFlags) check(args []string) error {
	switch {
	case len(args) < 2:
		return cli.Usagef(`compare needs two solvers or run files, as in "solve compare greedy lookahead"`)
	case len(args) > maxEntrants:
		return cli.Usagef("compare takes up to %d solvers and run files, not %d", maxEntrants, len(args))
	case slices.Contains(args[slices.Index(args, "-")+1:], "-"):
		return cli.Usagef("only one run file can come from standard input")
	case *f.sprt != nil && len(args) > 2:
		return cli.Usagef("--sprt tests one solver against one other, but there are %d", len(args))
	case f.Flags.Changed("markdown") && slices.ContainsFunc(args, func(arg string) bool { return strings.HasSuffix(arg, ".md") }):
		return cli.Usagef("--markdown prints the table; to save it, write --markdown=FILE")
	}
	return nil
}

func (f *compareFlags) run(e *cli.Env, args []string) error {
	if err := f.check(args); err != nil {
		return err
	}
	c := &contest{sprt: *f.sprt, splits: newSplits(len(args), int(*f.show))}
	if err := c.enter(e, args, *f.partial); err != nil {
		return err
	}
	if err := c.label(*f.labels); err != nil {
		return err
	}
	if err := c.plan(e, f); err != nil {
		return err
	}
	if err := e.FitWorkers(&c.job); err != nil {
		return err
	}
	var report *comparereport.Report
	forms, err := e.CreateForms(
		cli.Form{Flag: "html", Write: func(w io.Writer) error { return report.WritePage(w, c.history) }},
		cli.Form{Flag: "csv", Write: func(w io.Writer) error { return report.WriteCSV(w) }},
		cli.Form{Flag: "markdown", Write: func(w io.Writer) error { return report.WriteMarkdown(w) }},
	)
	if err != nil {
		return err
	}
	if f.Flags.Changed("html") {
		c.history = comparereport.NewHistory(len(args))
	}

	stopped := c.play(e)
	if stopped != nil && (e.Ctx.Err() == nil || c.match.Games() == 0) {
		return stopped
	}
	report = c.report(e, stopped != nil)
	c.addExamples(e, report, f.pairsToExplain(report))
	err = forms.Write(report, func() { report.Print(e, f.Flags.Changed("show") && *f.show > 0) })
	return cmp.Or(err, stopped, exitStatusOf(report))
}

// pairsToExplain lists the pairs whose examples will be seen. Each example takes a game to be played again.
func (f *compareFlags) pairsToExplain(r *comparereport.Report) []*comparereport.Pair {
	pairs := r.Neighbours()
	for i := range r.Pairs {
		if withFirst := &r.AllPairs[i]; *f.json && !slices.Contains(pairs, withFirst) {
			pairs = append(pairs, withFirst)
		}
	}
	return pairs
}

// exitStatusOf is the exit code that the sequential test calls for, if any.
func exitStatusOf(r *comparereport.Report) error {
	switch {
	case r.SPRT == nil || r.SPRT.Decision == results.Passed:
		return nil
	case r.SPRT.Decision == results.Failed:
		return exitSPRTFailed
	}
	return exitSPRTInconclusive
}
