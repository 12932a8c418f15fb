// Package clicks is "solve clicks", which finds the fewest clicks that clear a known board.
package clicks

import (
	"cmp"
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
			game := cli.AddCountFlag(flags, "game", "", "take only game `I` of the file, counted from 0", 0, math.MaxUint64)
			out := flags.String("out", "", "write the clicks to `FILE`: a saved game, or a .rawvf replay")
			c := command{game: game, out: out, workers: cli.AddWorkersFlag(flags)}
			cli.AddForceFlag(flags)
			c.asJSON = cli.AddJSONFlag(flags)
			cli.AddReadAsFlag(flags)
			return c.run
		},
	}
}

type command struct {
	game    *uint64
	out     *string
	workers *int
	asJSON  *bool
}

// bytesPerCell is the memory that the search and the list of clicks take for each cell of a large board.
const bytesPerCell = 200

func (c command) run(e *cli.Env, args []string) error {
	format, err := formatFor(*c.out)
	if err != nil {
		return err
	}
	games, err := e.ReadGames(args, *c.game)
	if err != nil {
		return err
	}
	if *c.workers, err = e.WorkersThatFit(min(*c.workers, games.Count()), games.Largest(), bytesPerCell); err != nil {
		return err
	}
	r := &report{Warnings: e.Warnings()}
	forms, err := e.CreateForms(cli.Form{Flag: "out", Write: func(w io.Writer) error {
		game := clicks.Play(games.Layout(games.First, new(engine.Layout)), r.Games[0].Actions)
		_, err := notation.Write(w, &notation.Document{Game: game}, format) // both formats hold every click
		return err
	}})
	if err != nil {
		return err
	}
	if r.Games, err = c.searchAll(e, games); err != nil {
		return err
	}
	return forms.Write(r, func() { r.print(e) })
}

// searchAll finds the clicks of some games, on all the workers.
func (c command) searchAll(e *cli.Env, games cli.Games) (found []finding, _ error) {
	bar := e.StartProgress(uint64(games.Count()))
	defer bar.Stop()
	worker := ordered.Func(func(ctx context.Context, game int) (finding, error) {
		// A large board takes seconds, which an interrupt does not wait for.
		return ordered.Await(ctx, 0, func() (finding, error) { return search(game, games.Layout(game, new(engine.Layout))), nil })
	})
	err := ordered.Map(e.Ctx, ordered.Range(games.First, games.End), *c.workers, worker, func(f finding) error {
		if !*c.asJSON && games.Count() > 1 {
			f.Actions = nil // the table does not show them
		}
		found = append(found, f)
		bar.Update(uint64(len(found)), func() string { return text.Counted(len(found), "board") })
		return nil
	})
	return found, err
}

func search(game int, layout *engine.Layout) finding {
	fewest := clicks.Fewest(layout)
	return finding{
		Game: game, Board: layout.Size, BBBV: layout.BBBV(), ZiNi: clicks.ZiNi(layout),
		Fewest: len(fewest.Actions), Exact: fewest.Exact, LowerBound: fewest.LowerBound, Actions: append([]engine.Action{}, fewest.Actions...),
	}
}

// formatFor returns the format in which to write the clicks to a file. It is a saved game unless the name asks for another.
func formatFor(path string) (notation.Format, error) {
	format, err := cli.FormatNamedBy(path)
	if format = cmp.Or(format, notation.Save); format != notation.Save && format != notation.RAWVF {
		return "", cli.Usagef("the name %q asks for the %s format, which cannot hold clicks: end it in .json or .rawvf", path, format)
	}
	return format, err
}
