package sweep

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/sim"
)

// setting is one use of a flag on the command line.
type setting struct{ flag, value string }

// recorder is a flag's value that also notes each use of the flag. Other commands keep only the last.
type recorder struct {
	pflag.Value
	flag string
	uses *[]setting
}

func (r recorder) Set(value string) error {
	*r.uses = append(*r.uses, setting{r.flag, value})
	return r.Value.Set(value)
}

// record returns the uses of some flags, in the order of the command line.
func record(flags *pflag.FlagSet, names ...string) *[]setting {
	uses := new([]setting)
	for _, name := range names {
		flag := flags.Lookup(name)
		flag.Value = recorder{flag.Value, name, uses}
	}
	cli.Repeatable(flags, names...)
	return uses
}

// warnOfRepeats is for a sweep that is not by board, in which only the last use of each flag counts.
func (f *sweepFlags) warnOfRepeats(e *cli.Env) {
	values := map[string][]string{}
	for _, use := range slices.Concat(*f.sizes, *f.rules) {
		values[use.flag] = append(values[use.flag], use.value)
	}
	for _, flag := range slices.Sorted(maps.Keys(values)) {
		e.WarnOfRepeats(flag, values[flag])
	}
}

var standardBoards = []setting{{"difficulty", "beginner"}, {"difficulty", "intermediate"}, {"difficulty", "expert"}}

// boardStops returns the rows of a table by board: every board that was named, under each rule that was named.
func (f *sweepFlags) boardStops(e *cli.Env) (stops []sim.Boards, _ error) {
	sizes := *f.sizes
	if len(sizes) == 0 {
		sizes = standardBoards
	}
	rules := *f.rules
	if len(rules) == 0 {
		rules = []setting{{"first-click", f.Rule().String()}}
	}
	for _, rule := range rules {
		for _, size := range sizes {
			stop, err := f.boardsWith(e, size, rule, setting{"seed", fmt.Sprint(f.Seed.Value)})
			if err != nil {
				return nil, err
			}
			isSame := func(other sim.Boards) bool { return other.Size == stop.Size && other.Rule == stop.Rule }
			if !slices.ContainsFunc(stops, isSame) {
				stops = append(stops, stop)
			}
		}
	}
	if f.Seed.Random {
		e.Warnf("the seed is %d", f.Seed.Value)
	}
	return stops, nil
}

// boardsWith reads one row's settings, and the other board flags, just as "solve run" would.
func (f *sweepFlags) boardsWith(e *cli.Env, settings ...setting) (sim.Boards, error) {
	row := cli.AddBoardFlags(pflag.NewFlagSet("", pflag.ContinueOnError))
	f.Flags.Visit(func(flag *pflag.Flag) {
		if row.Flags.Lookup(flag.Name) != nil && !slices.Contains([]string{"board", "difficulty", "first-click", "seed"}, flag.Name) {
			settings = append(settings, setting{flag.Name, flag.Value.String()})
		}
	})
	for _, s := range settings {
		if err := row.Flags.Set(s.flag, s.value); err != nil {
			return sim.Boards{}, cli.Usage(err)
		}
	}
	return row.Boards(e)
}
