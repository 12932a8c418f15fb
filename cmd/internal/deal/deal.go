// Package deal is "solve deal", which prints a board list.
package deal

import (
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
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
own, so that the list holds the very games that "solve run" would play.`,
		Examples: []string{
			"solve deal --games 1000 --seed 7 > boards.txt",
			"solve deal --games 5 --difficulty beginner --first-click opening --start 4,4",
		},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			d := &dealer{
				games: cli.AddGamesFlag(flags, 10_000), board: cli.AddBoardFlags(flags), solver: cli.AddSolverFlag(flags),
				out:   flags.String("out", "-", "write the list to `FILE`"),
				force: cli.AddForceFlag(flags), asJSON: cli.AddJSONFlag(flags),
			}
			flags.Lookup("solver").Usage = "use the first click of the solver `NAME`"
			return d.run
		},
	}
}

type dealer struct {
	games         *uint64
	board         *cli.BoardFlags
	solver, out   *string
	force, asJSON *bool

	boards     sim.Boards
	player     *solver.Solver
	firstClick map[engine.Size]engine.Cell
}

func (d *dealer) run(e *cli.Env, _ []string) error {
	spec, err := cli.ParseBuiltin(*d.solver, "deal cannot ask another program for its first click: give --start")
	if err != nil {
		return err
	}
	d.player, d.firstClick = spec.New(), map[engine.Size]engine.Cell{}
	if d.boards, err = d.board.Boards(e); err != nil {
		return err
	}
	if *d.games, err = d.board.GameCount(d.boards, *d.games); err != nil {
		return err
	}
	return e.WriteFile(*d.out, *d.force, func(w io.Writer) error {
		if *d.asJSON {
			return d.writeJSON(e, w)
		}
		return d.write(e, w, func(text []byte, _ uint64, layout *engine.Layout, start engine.Cell) []byte {
			return notation.AppendListLine(text, layout, start)
		})
	})
}

// writeJSON streams the one object, so that memory does not grow with the games.
func (d *dealer) writeJSON(e *cli.Env, w io.Writer) error {
	fmt.Fprintf(w, `{"first_click":"%v","seed":%d,"games":[`, d.boards.Rule, d.boards.Seed)
	err := d.write(e, w, func(text []byte, index uint64, layout *engine.Layout, start engine.Cell) []byte {
		if index > 0 {
			text = append(text, ',')
		}
		text = fmt.Appendf(text, `{"board":"%v","start":[%v],"mines":[`, layout.Size, start)
		for i, mine := range layout.Mines() {
			if i > 0 {
				text = append(text, ',')
			}
			text = fmt.Appendf(text, "[%v]", mine)
		}
		return append(text, "]}"...)
	})
	if err == nil {
		_, err = fmt.Fprintln(w, "]}")
	}
	return err
}

func (d *dealer) write(e *cli.Env, w io.Writer, format func([]byte, uint64, *engine.Layout, engine.Cell) []byte) error {
	var game engine.Game
	var text []byte
	for index := range *d.games {
		if err := e.Ctx.Err(); err != nil {
			return err
		}
		start, err := d.deal(&game, index)
		if err != nil {
			return err
		}
		text = format(text[:0], index, game.Layout(), start)
		if _, err := w.Write(text); err != nil {
			return err
		}
	}
	return nil
}

// deal lays the mines of one game by making its first click.
func (d *dealer) deal(game *engine.Game, index uint64) (engine.Cell, error) {
	start, known, err := d.boards.Setup(game, index)
	if err != nil {
		return start, err
	}
	if !known {
		start, known = d.firstClick[game.Size()]
	}
	if !known {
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
