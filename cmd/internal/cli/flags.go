package cli

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/count"
	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/internal/suggest"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver"
)

// parsedValue is a flag's value with a parser of our own.
type parsedValue[T any] struct {
	value T
	text  string
	parse func(string) (T, error)
}

func (v *parsedValue[T]) String() string { return v.text }
func (v *parsedValue[T]) Type() string   { return "value" }

func (v *parsedValue[T]) Set(text string) (err error) {
	v.text = text
	v.value, err = v.parse(text)
	return err
}

// AddFlag declares a flag that parse reads. An empty default leaves the zero value. The first `quoted` word
// of the help names the value.
func AddFlag[T any](flags *pflag.FlagSet, name, byDefault, help string, parse func(string) (T, error)) *T {
	v := &parsedValue[T]{parse: parse}
	if byDefault != "" {
		if err := v.Set(byDefault); err != nil {
			panic(err)
		}
	}
	flags.Var(v, name, help)
	return &v.value
}

// AddCountFlag declares a flag that takes a count from least to most.
func AddCountFlag(flags *pflag.FlagSet, name, byDefault, help string, least, most uint64) *uint64 {
	return AddFlag(flags, name, byDefault, help, countBetween(least, most))
}

// countBetween returns a parser of the counts from least to most.
func countBetween[N int | uint64](least, most N) func(string) (N, error) {
	return func(typed string) (N, error) {
		n, err := count.Parse(typed)
		if err == nil && (n < uint64(least) || n > uint64(most)) {
			err = fmt.Errorf("%.40s is out of range: choose from %s to %s", typed, text.Grouped(least), text.Grouped(most))
		}
		return N(n), err
	}
}

// These are the keys of a flag's annotations.
const (
	choicesAnnotation    = "choices"
	repeatableAnnotation = "repeatable"
)

// AddChoiceFlag declares a flag that takes one of some lower-case names, in any letter case.
func AddChoiceFlag(flags *pflag.FlagSet, name, byDefault, help string, choices ...string) *string {
	value := AddFlag(flags, name, byDefault, help, func(text string) (string, error) {
		if choice := strings.ToLower(strings.TrimSpace(text)); slices.Contains(choices, choice) {
			return choice, nil
		}
		return "", fmt.Errorf("%.40q is not one of the choices: %s", text, suggest.Hint(text, choices))
	})
	SetChoices(flags, name, choices)
	return value
}

// SetChoices tells shell completion the values of a flag.
func SetChoices(flags *pflag.FlagSet, name string, choices []string) {
	_ = flags.SetAnnotation(name, choicesAnnotation, choices) // it fails only for a flag that was never declared
}

// Repeatable marks flags of which every value counts. Any other flag that is given twice gets a warning.
func Repeatable(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		_ = flags.SetAnnotation(name, repeatableAnnotation, []string{"true"})
	}
}

func isRepeatable(flag *pflag.Flag) bool {
	_, isList := flag.Value.(pflag.SliceValue)
	return isList || flag.Value.Type() == "func" || flag.Annotations[repeatableAnnotation] != nil
}

// AddJSONFlag declares --json.
func AddJSONFlag(flags *pflag.FlagSet) *bool {
	return flags.Bool("json", false, "print one JSON object")
}

// AddWorkersFlag declares --workers, whose value is for sim.Job.
func AddWorkersFlag(flags *pflag.FlagSet) *int {
	workers := AddFlag(flags, "workers", "", "play on `N` threads (default: all CPUs)", countBetween(1, ordered.MaxWorkers))
	*workers = AllCPUs()
	return workers
}

// AllCPUs is the default number of workers.
func AllCPUs() int { return min(runtime.GOMAXPROCS(0), ordered.MaxWorkers) }

// AddRolloutsFlag declares --rollouts. The help says what the command estimates by them.
func AddRolloutsFlag(flags *pflag.FlagSet, help string) *uint64 {
	return AddCountFlag(flags, "rollouts", "", help+" by playing `N` games on from it, up to 1M", 0, solver.MaxRollouts)
}
