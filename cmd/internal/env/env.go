// Package env is "solve env", which holds many games and makes one move in each for every request. It is the engine
// behind the environments of the Python package.
package env

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/sim"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "env",
		Summary: "play games in batches for the Python package",
		About: `It reads binary requests on stdin, and answers on stdout. The Python package
starts it for each sapper.Env and sapper.VectorEnv: see docs/python.md. Its
protocol is private to that package, and may change in any release.`,
		Examples: []string{"solve env --envs 256 --board 8x8x10 --odds"},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			f := &envFlags{
				envs:       cli.AddCountFlag(flags, "envs", "1", "hold `N` games at once", 1, 1<<20),
				odds:       flags.Bool("odds", false, "give each cell's chance of a mine, and each move's regret"),
				best:       flags.Bool("best", false, "give the move that --solver would make"),
				solver:     cli.AddSolverFlag(flags),
				certain:    flags.Bool("certain", false, "make the first click and the certain moves, and leave only the guesses"),
				BoardFlags: cli.AddBoardFlags(flags),
				workers:    cli.AddWorkersFlag(flags),
			}
			return f.run
		},
	}
}

type envFlags struct {
	*cli.BoardFlags
	envs                *uint64
	odds, best, certain *bool
	solver              *string
	workers             *int
}

func (f *envFlags) run(e *cli.Env, _ []string) error {
	switch {
	case f.Flags.Changed("seed"):
		return cli.Usagef("--seed has no use here: each request names its own")
	case f.Flags.Changed("solver") && !*f.best:
		return cli.Usagef("--solver has no use without --best")
	case *f.List == "-":
		return cli.Usagef("--boards cannot be standard input, which carries the requests")
	}
	b, err := f.newBatch(e)
	if err != nil {
		return err
	}
	if _, typed := cli.Terminal(e.Stdin); typed {
		return cli.Usagef(`this command is for the Python package, and not for a terminal; see "solve env --help"`)
	}
	hello := greeting{Protocol: protocolVersion, Width: b.size.Width, Height: b.size.Height}
	if b.boards.List != nil {
		hello.Listed = b.boards.List.Len()
	}
	if err := e.PrintJSON(hello); err != nil {
		return err
	}
	return b.serve(e.Ctx, e.Stdin, e.Stdout)
}

// bytesToHold is about the most memory that a cell of a game takes, with its part of the reply.
const bytesToHold = 48

func (f *envFlags) newBatch(e *cli.Env) (*batch, error) {
	spec, err := cli.ParseBuiltin(*f.solver, "only a built-in solver can give its move")
	if err != nil {
		return nil, err
	}
	s := &settings{odds: *f.odds, best: *f.best, certain: *f.certain}
	if s.boards, err = f.Boards(e); err != nil {
		return nil, err
	}
	if s.size, err = commonSize(s.boards); err != nil {
		return nil, cli.Usage(err)
	}
	envs, workers := int(*f.envs), 1
	if s.odds || s.best || s.certain || s.boards.NoGuess { // a bare move takes less time than handing it to a thread
		workers = min(*f.workers, envs)
	}
	if err := cli.CheckMemory(s.size, envs*bytesToHold+workers*cli.BytesToPlay); err != nil {
		return nil, err
	}
	return newBatch(s, spec, envs, workers), nil
}

// commonSize returns a size with the width and height of every board, since observations have one shape.
func commonSize(boards sim.Boards) (engine.Size, error) {
	if boards.List == nil {
		return boards.Size, nil
	}
	first := boards.List.Size(0)
	for i := range boards.List.Len() {
		if size := boards.List.Size(i); size.Width != first.Width || size.Height != first.Height {
			return first, fmt.Errorf("the boards must have one width and height, but board 0 is %v and board %d is %v", first, i, size)
		}
	}
	return first, nil
}
