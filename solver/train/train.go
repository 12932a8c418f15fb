// Package train is the command line of cmd/train. It stands here because only packages under solver may import the
// trainer, which works with the solver's internal parts.
package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/count"
	"github.com/sapper/sapper/solver/internal/train"
)

const help = `Usage: train --out FILE [flags]

Plays rollouts, fits a model to them and evaluates it. Rollouts are saved as they are
played, so the same command goes on after an interruption. The defaults are the settings
of the shipped model.

%s
Example:
  train --rounds 10k --out quick.model
  solve compare lookahead learned:model=quick.model --seed 2000000
`

// Main runs the command with the given arguments, and returns its exit code.
func Main(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	plan, out, err := parse(args, stdout)
	if errors.Is(err, pflag.ErrHelp) {
		return 0
	}
	if err != nil {
		fmt.Fprintln(stderr, "train:", err)
		return 2
	}
	start := time.Now()
	plan.Progress = func(line string) { fmt.Fprintf(stderr, "%8v  %s\n", time.Since(start).Round(time.Second), line) }
	switch err := trainInto(ctx, plan, out); {
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "train: interrupted; the same command goes on from", plan.Folder)
		return 130
	case err != nil:
		fmt.Fprintln(stderr, "train:", err)
		return 1
	}
	fmt.Fprintln(stdout, "wrote", out)
	return 0
}

func parse(args []string, stdout io.Writer) (plan train.Plan, out string, err error) {
	plan = train.Shipped()
	var rounds []string
	for _, games := range plan.Rounds {
		rounds = append(rounds, fmt.Sprint(games))
	}
	flags := pflag.NewFlagSet("train", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.Usage = func() { fmt.Fprintf(stdout, help, flags.FlagUsages()) }
	flags.StringVar(&out, "out", "", "write the model to this new `FILE`")
	flags.StringVar(&plan.Folder, "rollouts", "rollouts", "keep the rollouts in this `FOLDER`")
	flags.StringSliceVar(&rounds, "rounds", rounds, "the `GAMES` of each round, such as 100k,1M")
	flags.IntSliceVar(&plan.Widths, "widths", plan.Widths, "the `UNITS` of each hidden layer, in multiples of 32; if they differ from the start's, the fit begins afresh")
	flags.IntVar(&plan.Epochs, "epochs", plan.Epochs, "passes over the rollouts in each fit")
	start := flags.String("start", "", "play the first round with the model in this `FILE`, or with the formula if it is off")
	flags.StringArrayVar(&plan.Also, "also", nil, "learn from this rollouts `FILE` of another run as well; may be repeated")
	flags.Uint64Var(&plan.Seed, "seed", plan.Seed, "the seed, from 1000000 up")
	flags.IntVar(&plan.Workers, "workers", 0, "games played at once (default all CPUs)")
	if err := flags.Parse(args); err != nil {
		return plan, "", err
	}
	if flags.NArg() > 0 {
		return plan, "", fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	if out == "" {
		return plan, "", errors.New("say where to write the model, with --out FILE")
	}
	switch *start {
	case "":
	case "off":
		plan.Start = nil
	default:
		plan.Start, err = os.ReadFile(*start)
		if err != nil {
			return plan, "", fmt.Errorf("--start: %w", err)
		}
	}
	plan.Rounds = nil
	for _, text := range rounds {
		games, err := count.Parse(text)
		if err == nil && games > 1e9 {
			err = fmt.Errorf("%s games are too many", text)
		}
		if err != nil {
			return plan, "", fmt.Errorf("--rounds: %w", err)
		}
		plan.Rounds = append(plan.Rounds, int(games))
	}
	return plan, out, plan.Check()
}

// trainInto finds out whether it can write the model before it spends hours on it.
func trainInto(ctx context.Context, plan train.Plan, out string) error {
	if _, err := os.Lstat(out); err == nil {
		return fmt.Errorf("%s exists: choose another name, or delete it", out)
	}
	file, err := os.CreateTemp(filepath.Dir(out), ".model-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", out, errors.Unwrap(err))
	}
	defer os.Remove(file.Name())
	defer file.Close()
	data, err := train.Run(ctx, plan)
	if err != nil {
		return err
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	if err := errors.Join(file.Chmod(0o644), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), out)
}
