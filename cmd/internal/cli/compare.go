package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/results"
)

// The exit codes of --sprt, which is 0 for a pass.
const (
	exitSPRTFailed       exitStatus = 3
	exitSPRTInconclusive exitStatus = 4
)

const (
	maxSides  = 26         // they are lettered
	sprtGames = 10_000_000 // the default of --games under --sprt
	maxShown  = 10_000
)

func compareCommand() command {
	return command{
		name:    "compare",
		args:    "A B [C...]",
		summary: "tell whether one solver wins more than another, on the same boards",
		about: `
Each argument is a solver (NAME, NAME:key=value,... or exec:COMMAND) or a run
file, and each later one is set against the first. With a run file, the solvers
play its boards, and all are compared on the games that they share.

--sprt LOW,HIGH stops as soon as it can tell whether B is better than A by HIGH
points (exit code 0) or by no more than LOW (3). If --games runs out first, the
exit code is 4; it then defaults to ` + grouped(sprtGames) + `.`,
		examples: []string{
			"solve compare greedy lookahead",
			"solve compare greedy lookahead learned --games 100k --html report.html",
			"solve compare before.run best",
			"solve compare 'exec:./old bot' 'exec:./new bot' --sprt 0,0.2",
		},
		setup: func(flags *pflag.FlagSet) action {
			f := &compareFlags{
				games: addGamesFlag(flags, 10_000),
				sprt: addFlag(flags, "sprt", "",
					"stop early, by a sequential test between `LOW,HIGH` percentage points, such as 0,0.2", parseSPRT),
				show:    addCountFlag(flags, "show", "3", "for each side, list the first `N` games that it alone won", 0, maxShown),
				partial: flags.Bool("partial", false, "accept the games of an unfinished run file"),
				html:    flags.String("html", "", "write a page with plots to `FILE`"),
				force:   addForceFlag(flags),
				json:    addJSONFlag(flags),
				workers: addWorkersFlag(flags),
			}
			f.boardFlags = addBoardFlags(flags)
			return f.run
		},
	}
}

type compareFlags struct {
	*boardFlags
	games, show          *uint64
	sprt                 **results.SPRT // nil without the flag
	html                 *string
	partial, force, json *bool
	workers              *int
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
		return usagef(`compare needs two solvers or run files, as in "solve compare greedy lookahead"`)
	case len(args) > maxSides:
		return usagef("compare takes up to %d solvers and run files, not %d", maxSides, len(args))
	case slices.Contains(args[slices.Index(args, "-")+1:], "-"):
		return usagef("only one run file can come from standard input")
	case *f.sprt != nil && len(args) > 2:
		return usagef("--sprt tests one solver against one other, but there are %d", len(args))
	case *f.html == "-" && *f.json:
		return usagef("--html - and --json cannot share standard output")
	}
	return nil
}

func (f *compareFlags) run(e *env, args []string) error {
	if err := f.check(args); err != nil {
		return err
	}
	c := &contest{sprt: *f.sprt, show: int(*f.show)}
	defer c.close()
	if err := c.enter(e, args, *f.partial); err != nil {
		return err
	}
	if err := c.plan(e, f); err != nil {
		return err
	}
	if err := e.fitWorkers(&c.job); err != nil {
		return err
	}
	var page *output
	if f.flags.Changed("html") {
		var err error
		if page, err = e.create(*f.html, *f.force); err != nil {
			return err
		}
		defer page.discard()
		c.history = &history{}
	}

	stopped := c.play(e)
	if stopped != nil && (e.ctx.Err() == nil || c.match.Games() == 0) {
		return stopped
	}
	report := c.report(e, stopped != nil)
	var err error
	if page != nil { // before printing, since a closed pipe ends the process
		err = page.fill(func(w io.Writer) error { return report.writePage(w, c.history) })
	}
	if *f.json {
		err = errors.Join(err, e.printJSON(report))
	} else if *f.html != "-" {
		report.print(e)
	}
	return cmp.Or(err, stopped, report.status())
}

// status is the exit code that the sequential test calls for, if any.
func (r *compareReport) status() error {
	switch {
	case r.SPRT == nil || r.SPRT.Decision == results.Passed:
		return nil
	case r.SPRT.Decision == results.Failed:
		return exitSPRTFailed
	}
	return exitSPRTInconclusive
}
