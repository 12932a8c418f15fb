// Package clicks is "solve clicks", which finds the fewest clicks that clear a known board.
package clicks

import (
	"context"
	"io"
	"math"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver/clicks"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "clicks",
		Args:    "FILE",
		Summary: "find the fewest clicks that clear a known board",
		About: `FILE is anything that gives the mines: a board, a board list, a replay, a saved
game, a link or a game ID. An open, a flag and a chord each count as one click,
and any cell may be the first. The count is proved to be the fewest, unless the
board is too large for that; it then comes with a lower bound. 3BV is the count
without chords, and ZiNi is the usual greedy estimate.`,
		Examples: []string{
			"solve clicks record.avf",
			"solve clicks record.avf --out fewest.json && solve watch fewest.json",
			"solve deal --games 100 | solve clicks -",
		},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			c := &command{
				flags:   flags,
				game:    cli.AddCountFlag(flags, "game", "", "take only game `I` of the file, counted from 0", 0, math.MaxUint64),
				out:     flags.String("out", "", "write the clicks to `FILE` as a saved game, for \"solve watch\""),
				workers: cli.AddWorkersFlag(flags), force: cli.AddForceFlag(flags), asJSON: cli.AddJSONFlag(flags),
			}
			cli.AddReadAsFlag(flags)
			return c.run
		},
	}
}

type command struct {
	flags         *pflag.FlagSet
	game          *uint64
	out           *string
	workers       *int
	force, asJSON *bool
}

// bytesPerCell is the memory that the search and the list of clicks take for each cell of a large board.
const bytesPerCell = 200

func (c *command) run(e *cli.Env, args []string) error {
	switch {
	case len(args) == 0:
		return cli.Usagef("clicks needs a file, a link or a game ID, or - for standard input")
	case len(args) > 1:
		return cli.Usagef("clicks takes one file, and %.40q is a second", args[1])
	case *c.out == "-" && *c.asJSON:
		return cli.Usagef("--json cannot share standard output with --out")
	}
	list, err := e.ReadList(args[0])
	if err != nil {
		return err
	}
	first, end, err := cli.ChooseGames(c.flags, *c.game, list)
	if err != nil {
		return err
	}
	if err := cli.CheckMemory(cli.LargestBoard(list, first, end), bytesPerCell); err != nil {
		return err
	}
	var out *cli.Output
	if c.flags.Changed("out") {
		if out, err = e.Create(*c.out, *c.force); err != nil {
			return err
		}
	}
	r, err := c.search(e, list, first, end)
	if err != nil {
		return err
	}
	if out != nil {
		err := out.Fill(func(w io.Writer) error { return save(w, list.Layout(first, new(engine.Layout)), r.Games[0].Actions) })
		if err != nil || *c.out == "-" {
			return err
		}
	}
	if *c.asJSON {
		return e.PrintJSON(r)
	}
	r.print(e)
	return nil
}

// search finds the clicks of some games of a list, on all the workers.
func (c *command) search(e *cli.Env, list *notation.List, first, end int) (*report, error) {
	bar := e.StartProgress(uint64(end - first))
	defer bar.Stop()
	games := func(yield func(int) bool) {
		for game := first; game < end && yield(game); game++ {
		}
	}
	r := &report{}
	err := ordered.Map(e.Ctx, games, *c.workers, func() searcher { return searcher{list} }, func(f finding) error {
		if !*c.asJSON && end-first > 1 {
			f.Actions = nil // the table does not show them
		}
		r.Games = append(r.Games, f)
		bar.Update(uint64(len(r.Games)), func() string { return text.Counted(len(r.Games), "board") })
		return nil
	})
	r.Warnings = e.Warnings()
	return r, err
}

type searcher struct{ list *notation.List }

func (s searcher) Do(ctx context.Context, game int) (finding, error) {
	layout := s.list.Layout(game, new(engine.Layout))
	found := make(chan finding, 1)
	go func() { // a large board takes seconds, which an interrupt does not wait for
		fewest := clicks.Fewest(layout)
		found <- finding{
			Game: game, Board: layout.Size, BBBV: layout.BBBV(), ZiNi: clicks.ZiNi(layout),
			Fewest: len(fewest.Actions), Exact: fewest.Exact, LowerBound: fewest.LowerBound, Actions: append([]engine.Action{}, fewest.Actions...),
		}
	}()
	select {
	case f := <-found:
		return f, nil
	case <-ctx.Done():
		return finding{}, ctx.Err()
	}
}

// save writes the game that some clicks play.
func save(w io.Writer, layout *engine.Layout, actions []engine.Action) error {
	data, err := clicks.Play(layout, actions).Save()
	if err == nil {
		_, err = w.Write(data)
	}
	return err
}
