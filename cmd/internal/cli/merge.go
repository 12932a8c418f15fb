package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/results"
)

func mergeCommand() command {
	return command{
		name:    "merge",
		args:    "FILE...",
		summary: "join the shards of a run, or report a saved run",
		about: `The files, in any order, must hold every game of one run exactly once. The result
is that of the same run on one machine, signature included; the times are sums.`,
		examples: []string{
			"solve merge part*.run --out whole.run",
			"solve merge whole.run --json",
			"solve merge --partial part*.run      # how is it going so far?",
		},
		setup: func(flags *pflag.FlagSet) action {
			f := mergeFlags{
				out:     flags.String("out", "", "save the joined run in `FILE`"),
				force:   addForceFlag(flags),
				partial: flags.Bool("partial", false, "report the games that are there, though some are missing"),
				asJSON:  addJSONFlag(flags),
			}
			return f.run
		},
	}
}

type mergeFlags struct {
	out                    *string
	force, partial, asJSON *bool
}

func (f mergeFlags) run(e *env, paths []string) error {
	switch {
	case *f.out == "-":
		return usagef("--out needs a file name: standard output is for the report")
	case *f.out != "" && *f.partial:
		return usagef("--out saves only a whole run, so it cannot go with --partial")
	}
	runs, err := e.loadRuns(paths, *f.partial)
	defer closeRuns(runs)
	if err != nil {
		return err
	}
	header, totals, err := joinRuns(runs, *f.partial)
	if err != nil {
		return err
	}
	if *f.out != "" {
		err := e.writeFile(*f.out, *f.force, func(w io.Writer) error { return writeRuns(e, w, header, runs) })
		if err != nil {
			return err
		}
	}
	return newRunReport(header, totals, nil).print(e, *f.asJSON)
}

// loadRuns checks the run files of a command line. Close them even after an error.
func (e *env) loadRuns(paths []string, allowUnfinished bool) (runs []*savedRun, err error) {
	if len(paths) == 0 {
		return nil, usagef(`name at least one run file, as saved by "solve --out FILE"`)
	}
	for _, path := range paths {
		run, err := e.loadRun(path)
		if err != nil {
			return runs, err
		}
		if runs = append(runs, run); run.unfinished != nil && !allowUnfinished {
			return runs, fmt.Errorf("%w\nor add --partial to use the games that it holds", run.unfinished)
		}
	}
	return runs, nil
}

func closeRuns(runs []*savedRun) {
	for _, run := range runs {
		run.close()
	}
}

// joinRuns sorts the parts of one run into board order and adds them up.
func joinRuns(runs []*savedRun, allowGaps bool) (whole results.Header, totals runTotals, err error) {
	for _, run := range runs[1:] {
		if err := runs[0].header.SameRun(run.header); err != nil {
			return whole, totals, fmt.Errorf("%s and %s are not of one run: %w", runs[0].path, run.path, err)
		}
	}
	slices.SortStableFunc(runs, func(a, b *savedRun) int {
		firstA, countA := a.header.Span()
		firstB, countB := b.header.Span()
		return cmp.Or(cmp.Compare(firstA, firstB), cmp.Compare(countA, countB))
	})
	whole = runs[0].header
	var next uint64
	for i, run := range runs {
		first, count := run.header.Span()
		if first < next {
			return whole, totals, fmt.Errorf("%s and %s overlap: both hold game %d (shards %v and %v)",
				runs[i-1].path, run.path, first, runs[i-1].header.Shard, run.header.Shard)
		}
		if first > next && !allowGaps {
			return whole, totals, gapError(whole, next, first)
		}
		next = first + count
		totals.tally.Merge(run.tally)
		totals.timing.Merge(run.timing)
		totals.lostGame = cmp.Or(totals.lostGame, run.lostGame)
	}
	if next < whole.Games && !allowGaps {
		return whole, totals, gapError(whole, next, whole.Games)
	}
	whole.Shard = results.Shard{}
	return whole, totals, nil
}

// gapError names the missing games, and the shards that they would be if the run was split as the header's was.
func gapError(header results.Header, from, to uint64) error {
	var missing []results.Shard
	for index := range header.Shard.Count {
		shard := results.Shard{Index: index, Count: header.Shard.Count}
		if first, count := shard.Span(header.Games); count > 0 && first >= from && first+count <= to {
			missing = append(missing, shard)
		}
	}
	which := ""
	if len(missing) == 1 {
		which = fmt.Sprintf(" (shard %v)", missing[0])
	} else if len(missing) > 1 {
		which = fmt.Sprintf(" (shards %v to %v)", missing[0], missing[len(missing)-1])
	}
	return fmt.Errorf("games %d to %d%s are missing; add --partial to report the rest", from, to-1, which)
}

func writeRuns(e *env, w io.Writer, header results.Header, runs []*savedRun) error {
	writer, err := results.NewWriter(w, header)
	if err != nil {
		return err
	}
	for _, run := range runs {
		writer.Spend(run.timing)
		if err := run.each(e, writer.Add); err != nil {
			return err
		}
	}
	return writer.Flush()
}
