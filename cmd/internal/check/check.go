// Package check is "solve check", which says whether boards need a guess.
package check

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/engine"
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
			}
			flags.String("out", "", `write the position at which logic runs out to `+"`FILE`"+`, for "solve analyze"`)
			cli.AddForceFlag(flags)
			cli.AddJSONFlag(flags)
			cli.AddReadAsFlag(flags)
			return c.run
		},
	}
}

type checker struct {
	flags *pflag.FlagSet
	game  *uint64
	start *engine.Cell
}

func (c *checker) run(e *cli.Env, args []string) error {
	games, err := e.ReadGames(args, *c.game)
	if err != nil {
		return err
	}
	starts, err := c.firstClicks(games)
	if err := cmp.Or(err, cli.CheckMemory(games.Largest(), cli.BytesToPlay)); err != nil {
		return err
	}
	r := &report{Levels: map[noguess.Level]int{}, Warnings: e.Warnings()}
	forms, err := e.CreateForms(cli.Form{Flag: "out", Write: func(w io.Writer) error {
		if only := r.Games[0]; only.position == nil {
			e.Warnf("the board %s, so there is no position to write", only.headline())
			return cli.ErrNothingToWrite
		}
		_, err := fmt.Fprint(w, r.Games[0].position)
		return err
	}})
	if err != nil {
		return err
	}
	if err := r.checkAll(e, games, starts); err != nil {
		return err
	}
	return forms.Write(r, func() { r.print(e, args[0]) })
}

// firstClicks returns the first click of each game, and fails unless all have one that is on the board.
func (c *checker) firstClicks(games cli.Games) (starts []engine.Cell, _ error) {
	for i := games.First; i < games.End; i++ {
		start, known := games.Start(i)
		if c.flags.Changed("start") {
			start = *c.start
		} else if !known {
			return nil, cli.Usagef("the file gives no first click for game %d, and the answer depends on it: add --start X,Y", i)
		}
		if !games.Size(i).Contains(start) {
			return nil, cli.Usagef("start %v is off board %v", start, games.Size(i))
		}
		starts = append(starts, start)
	}
	return starts, nil
}

func (r *report) checkAll(e *cli.Env, games cli.Games, starts []engine.Cell) error {
	bar := e.StartProgress(uint64(games.Count()))
	defer bar.Stop()
	layout := new(engine.Layout)
	for i, start := range starts {
		f := finding{Game: games.First + i, Board: games.Size(games.First + i), Start: start}
		verdict, err := noguess.Check(e.Ctx, games.Layout(f.Game, layout), start)
		if err == nil {
			f.record(verdict, layout, games.Count() == 1)
		} else if !errors.Is(err, noguess.ErrUndecided) {
			return err
		}
		r.add(f)
		bar.Update(uint64(r.Boards), func() string { return text.Grouped(r.NeedGuess) + " need a guess" })
	}
	return nil
}
