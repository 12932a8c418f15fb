// Package deal is "solve deal", which prints a board list.
package deal

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "deal",
		Summary: "print a board list",
		About: `Each line is one game: the size, the first click, and a 1 for each mine, row by
row. A layout depends on its first click: that is --start, or else the solver's
own, so that the list holds the very games that "solve run" would play.

With --no-guess, every board is proved to need no guess from its first click, and
its line ends in a comment that says whether it is uniform or repaired.
--no-guess-level chooses how hard its proofs are.`,
		Examples: []string{
			"solve deal --games 1000 --seed 7 > boards.txt",
			"solve deal --games 5 --difficulty beginner --first-click opening --start 4,4",
			"solve deal --no-guess --games 100 --board 30x16x170",
			"solve deal --no-guess-level two-numbers --games 10",
			"solve deal --no-guess --games 1 --seed random --to tatham",
		},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			d := &dealer{
				games: cli.AddGamesFlag(flags, 10_000), board: cli.AddBoardFlags(flags), solver: cli.AddSolverFlag(flags),
				out: flags.String("out", "-", "write the list to `FILE`"),
				to: cli.AddChoiceFlag(flags, "to", string(notation.BoardList), "write each board in this `FORMAT`: list, or tatham for a game ID of his Mines",
					string(notation.BoardList), string(notation.Tatham)),
				force: cli.AddForceFlag(flags), asJSON: cli.AddJSONFlag(flags), workers: cli.AddWorkersFlag(flags),
			}
			flags.Lookup("solver").Usage = "use the first click of the solver `NAME`"
			flags.Lookup("workers").Usage = "make no-guess boards on `N` threads (default: all CPUs)"
			return d.run
		},
	}
}

type dealer struct {
	games           *uint64
	board           *cli.BoardFlags
	solver, out, to *string
	force, asJSON   *bool
	workers         *int

	boards     sim.Boards
	settings   results.Settings // of the boards, with the defaults filled in
	player     *solver.Solver
	firstClick map[engine.Size]engine.Cell
}

// format writes one game, whose first click has been made.
type format func(w io.Writer, index uint64, game *engine.Game, start engine.Cell) error

func (d *dealer) run(e *cli.Env, _ []string) error {
	spec, err := cli.ParseBuiltin(*d.solver, "deal cannot ask another program for its first click: give --start")
	if err != nil {
		return err
	}
	if *d.asJSON && *d.to != string(notation.BoardList) {
		return cli.Usagef("--json and --to each choose a format: give only one")
	}
	d.player, d.firstClick = spec.New(), map[engine.Size]engine.Cell{}
	d.boards, err = d.board.Boards(e)
	if err != nil {
		return err
	}
	if *d.games, err = d.board.GameCount(d.boards, *d.games); err != nil {
		return err
	}
	d.settings = d.boards.Settings("")
	if d.boards.NoGuess {
		// A thread that checks boards takes as much memory as one that plays them.
		if *d.workers, err = e.WorkersThatFit(int(min(uint64(*d.workers), *d.games)), d.boards.Size, cli.BytesToPlay); err != nil {
			return err
		}
	}
	return e.WriteFile(*d.out, *d.force, func(w io.Writer) error {
		if *d.asJSON {
			return d.writeJSON(e, w)
		}
		return d.write(e, w, d.writeLine)
	})
}

func (d *dealer) writeLine(w io.Writer, index uint64, game *engine.Game, start engine.Cell) error {
	board := notation.Document{Layout: game.Layout(), Start: &start, Rule: &d.boards.Rule, NoGuess: game.NoGuess(), NoGuessKind: d.settings.NoGuess}
	if d.boards.List != nil {
		board.NoGuessKind = d.boards.List.NoGuessKind(int(index))
	}
	_, err := notation.Write(w, &board, notation.Format(*d.to))
	return err
}

// writeJSON streams the one object, so that memory does not grow with the games.
func (d *dealer) writeJSON(e *cli.Env, w io.Writer) error {
	fmt.Fprintf(w, `{"first_click":"%v","seed":%d,`, d.boards.Rule, d.boards.Seed)
	if d.boards.NoGuess {
		fmt.Fprintf(w, `"no_guess":"%s",`, d.settings.NoGuess)
	}
	if d.boards.NoGuessLevel != "" {
		fmt.Fprintf(w, `"no_guess_level":"%s",`, d.boards.NoGuessLevel)
	}
	warnings, _ := json.Marshal(e.Warnings()) // strings cannot fail
	fmt.Fprintf(w, `"warnings":%s,"games":[`, warnings)
	if err := d.write(e, w, writeJSONGame); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w, "]}")
	return err
}

func writeJSONGame(w io.Writer, index uint64, game *engine.Game, start engine.Cell) error {
	if index > 0 {
		fmt.Fprint(w, ",")
	}
	mines, _ := json.Marshal(append([]engine.Cell{}, game.Layout().Mines()...)) // cells cannot fail
	_, err := fmt.Fprintf(w, `{"board":"%v","start":[%v],"mines":%s}`, game.Size(), start, mines)
	return err
}

// write deals the games in order, and writes each in a format.
func (d *dealer) write(e *cli.Env, w io.Writer, writeGame format) error {
	bar := new(cli.Progress)
	if *d.out != "-" || !cli.IsTerminal(e.Stdout) { // a bar would be drawn among the boards
		bar = e.StartProgress(*d.games)
	}
	defer bar.Stop()
	var game engine.Game
	game.SkipLog()
	var index uint64
	writeNext := func(boards sim.Boards) error {
		start, err := d.deal(&game, boards, index)
		if err == nil {
			err = writeGame(w, index, &game, start)
		}
		index++
		bar.Update(index, func() string { return text.Counted(index, "board") })
		return cmp.Or(err, e.Ctx.Err())
	}
	if d.boards.NoGuess { // these are slow to make, so several workers make them ahead of time
		return ordered.Map(e.Ctx, ordered.Range(0, *d.games), *d.workers, ordered.Func(d.boards.Prepare), writeNext)
	}
	for range *d.games {
		if err := writeNext(d.boards); err != nil {
			return err
		}
	}
	return nil
}

// deal lays the mines of one game by making its first click.
func (d *dealer) deal(game *engine.Game, boards sim.Boards, index uint64) (engine.Cell, error) {
	forced, err := boards.Setup(game, index)
	if err != nil {
		return engine.Cell{}, err
	}
	if moves := game.Moves(); len(moves) > 0 { // a list cannot hold a position, so one of its open cells stands for it
		return moves[0], nil
	}
	start, known := d.firstClick[game.Size()]
	if forced != nil {
		start = *forced
	} else if !known {
		moves, err := d.player.Next(game.Position(), game.Rule())
		if err != nil {
			return start, err
		}
		if len(moves) > 0 {
			start = moves[0]
		}
		d.firstClick[game.Size()] = start
	}
	game.Reveal(start)
	return start, nil
}
