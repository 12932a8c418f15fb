// Package check is "solve check", which says whether boards need a guess.
package check

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver/noguess"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "check",
		Args:    "FILE",
		Summary: "say whether a board needs a guess, and how hard its proofs are",
		About: `FILE is anything that gives the mines: a board, a board list, a replay, a saved
game, a link or a game ID. Each board is played from its first click by proofs
alone, with the mine total known. The hardest proof that it needs is its level:
one-number, two-numbers, several-numbers or mine-total. If one board is checked
and it needs a guess, the position at which logic runs out is shown. The exit
code is 0 either way.`,
		Examples: []string{
			"solve check record.avf",
			"solve check board.mbf --start 3,3 --out stuck.mine",
			"solve deal --games 1000 --first-click opening | solve check -",
			"solve check boards.txt --game 12",
		},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			c := &checker{
				flags: flags,
				game:  cli.AddCountFlag(flags, "game", "", "check only game `I` of the file, counted from 0", 0, math.MaxUint64),
				start: cli.AddFlag(flags, "start", "", "make the first click at `X,Y`, in place of the file's own", engine.ParseCell),
				out:   flags.String("out", "", `write the position at which logic runs out to `+"`FILE`"+`, for "solve analyze"`),
				force: cli.AddForceFlag(flags), asJSON: cli.AddJSONFlag(flags),
			}
			cli.AddReadAsFlag(flags)
			return c.run
		},
	}
}

type checker struct {
	flags         *pflag.FlagSet
	game          *uint64
	start         *engine.Cell
	out           *string
	force, asJSON *bool

	list       *notation.List
	first, end int // the games to check, without end itself
}

func (c *checker) run(e *cli.Env, args []string) (err error) {
	switch {
	case len(args) == 0:
		return cli.Usagef("check needs a file, a link or a game ID, or - for standard input")
	case len(args) > 1:
		return cli.Usagef("check takes one file, and %.40q is a second", args[1])
	case *c.out == "-" && *c.asJSON:
		return cli.Usagef("--json cannot share standard output with --out")
	}
	c.list, err = e.ReadList(args[0])
	if err != nil {
		return err
	}
	if err := c.chooseGames(); err != nil {
		return err
	}
	report, err := c.checkAll(e)
	if err != nil {
		return err
	}
	if c.flags.Changed("out") {
		if err := c.writePosition(e, report.Games[0]); err != nil || *c.out == "-" {
			return err
		}
	}
	if *c.asJSON {
		return e.PrintJSON(report)
	}
	report.print(e, args[0])
	return nil
}

// chooseGames settles which games to check, and makes sure that each has a first click and fits in memory.
func (c *checker) chooseGames() (err error) {
	c.first, c.end, err = cli.ChooseGames(c.flags, *c.game, c.list)
	if err != nil {
		return err
	}
	for i := c.first; i < c.end; i++ {
		size := c.list.Size(i)
		start, known := c.firstClick(i)
		if !known {
			return cli.Usagef("the file gives no first click for game %d, and the answer depends on it: add --start X,Y", i)
		}
		if !size.Contains(start) {
			return cli.Usagef("start %v is off board %v", start, size)
		}
	}
	return cli.CheckMemory(cli.LargestBoard(c.list, c.first, c.end), cli.BytesToPlay)
}

func (c *checker) firstClick(game int) (start engine.Cell, known bool) {
	if c.flags.Changed("start") {
		return *c.start, true
	}
	return c.list.Start(game)
}

func (c *checker) checkAll(e *cli.Env) (*report, error) {
	boards := c.end - c.first
	bar := e.StartProgress(uint64(boards))
	defer bar.Stop()
	r := &report{Levels: map[noguess.Level]int{}, Games: make([]finding, 0, boards), Warnings: e.Warnings()}
	layout := new(engine.Layout)
	for i := c.first; i < c.end; i++ {
		start, _ := c.firstClick(i)
		verdict, err := noguess.Check(e.Ctx, c.list.Layout(i, layout), start)
		undecided := errors.Is(err, noguess.ErrUndecided)
		if err != nil && !undecided {
			return nil, err
		}
		f := finding{Game: i, Board: layout.Size, Start: start}
		if !undecided {
			f.record(verdict, layout, boards == 1)
		}
		r.add(f)
		bar.Update(uint64(r.Boards), func() string { return text.Grouped(r.NeedGuess) + " need a guess" })
	}
	return r, nil
}

func (c *checker) writePosition(e *cli.Env, f finding) error {
	if f.position == nil {
		e.Warnf("the board %s, so there is no position to write", f.headline())
		return nil
	}
	return e.WriteFile(*c.out, *c.force, func(w io.Writer) error {
		_, err := fmt.Fprint(w, f.position)
		return err
	})
}
