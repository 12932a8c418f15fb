package runstore

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/results"
)

// Join sorts the parts of one run into board order and adds them up.
func Join(runs []*Saved, allowGaps, ignoreChanges bool) (whole results.Header, totals Totals, err error) {
	for _, run := range runs[1:] {
		err := runs[0].Header.SameRun(run.Header)
		if err == nil && !ignoreChanges {
			err = SameSolverFiles(runs[0].Header, run.Header)
		}
		if err != nil {
			return whole, totals, fmt.Errorf("%s and %s are not of one run: %w", runs[0].Path, run.Path, err)
		}
	}
	slices.SortStableFunc(runs, func(a, b *Saved) int {
		firstA, countA := a.Header.Span()
		firstB, countB := b.Header.Span()
		return cmp.Or(cmp.Compare(firstA, firstB), cmp.Compare(countA, countB))
	})
	whole = runs[0].Header
	var next uint64
	for i, run := range runs {
		first, count := run.Header.Span()
		if first < next {
			return whole, totals, fmt.Errorf("%s and %s overlap: both hold game %d (shards %v and %v)",
				runs[i-1].Path, run.Path, first, runs[i-1].Header.Shard, run.Header.Shard)
		}
		if first > next && !allowGaps {
			return whole, totals, gapError(whole, next, first)
		}
		next = first + count
		totals.Tally.Merge(run.Tally)
		totals.Timing.Merge(run.Timing)
		totals.LostGame = cmp.Or(totals.LostGame, run.LostGame)
		totals.BlunderGame = cmp.Or(totals.BlunderGame, run.BlunderGame)
		totals.ForfeitGame = cmp.Or(totals.ForfeitGame, run.ForfeitGame)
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

// WriteJoined writes the parts of a run, in the order that [Join] left them, as one run file.
func WriteJoined(e *cli.Env, w io.Writer, header results.Header, runs []*Saved) error {
	writer, err := results.NewWriter(w, header)
	if err != nil {
		return err
	}
	for _, run := range runs {
		writer.Spend(run.Timing)
		if err := run.Each(e, writer.Add); err != nil {
			return err
		}
	}
	return writer.Flush()
}

// AddIgnoreChangesFlag declares --ignore-changes, which passes over [SameSolverFiles].
func AddIgnoreChangesFlag(flags *pflag.FlagSet) *bool {
	return flags.Bool("ignore-changes", false, "take the solver to be the same, though a file that it names has changed")
}

// SameSolverFiles fails if a file that both parts of a run name was not the same in both. A file that only one of them
// found, the bot itself may have made.
func SameSolverFiles(a, b results.Header) error {
	for _, name := range slices.Sorted(maps.Keys(a.SolverFiles)) {
		if other, found := b.SolverFiles[name]; found && other != a.SolverFiles[name] {
			return fmt.Errorf("%s has changed, so one win rate would mix two solvers; if that file has no bearing on the moves, add --ignore-changes", name)
		}
	}
	return nil
}
