package cli

import (
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

func dealCommand() command {
	return command{
		name:    "deal",
		summary: "print a board list",
		about: `Each line is one game: the size, the first click, and a 1 for each mine, row by
row. A layout depends on its first click: that is --start, or else the solver's
own, so that the list holds the very games that "solve run" would play.`,
		examples: []string{
			"solve deal --games 1000 --seed 7 > boards.txt",
			"solve deal --games 5 --difficulty beginner --first-click opening --start 4,4",
		},
		setup: func(flags *pflag.FlagSet) action {
			d := &dealer{
				games: addGamesFlag(flags, 10_000), board: addBoardFlags(flags), solver: addSolverFlag(flags),
				out:   flags.String("out", "-", "write the list to `FILE`"),
				force: addForceFlag(flags), asJSON: addJSONFlag(flags),
			}
			flags.Lookup("solver").Usage = "use the first click of the solver `NAME`"
			return d.run
		},
	}
}

type dealer struct {
	games         *uint64
	board         *boardFlags
	solver, out   *string
	force, asJSON *bool

	boards     sim.Boards
	player     *solver.Solver
	firstClick map[engine.Size]engine.Cell
}

func (d *dealer) run(e *env, _ []string) error {
	spec, err := parseBuiltin(*d.solver, "deal cannot ask another program for its first click: give --start")
	if err != nil {
		return err
	}
	d.player, d.firstClick = spec.New(), map[engine.Size]engine.Cell{}
	if d.boards, err = d.board.boards(e); err != nil {
		return err
	}
	if *d.games, err = d.board.gameCount(d.boards, *d.games); err != nil {
		return err
	}
	return e.writeFile(*d.out, *d.force, func(w io.Writer) error {
		if *d.asJSON {
			return d.writeJSON(e, w)
		}
		return d.write(e, w, func(text []byte, _ uint64, layout *engine.Layout, start engine.Cell) []byte {
			return notation.AppendListLine(text, layout, start)
		})
	})
}

// writeJSON streams the one object, so that memory does not grow with the games.
func (d *dealer) writeJSON(e *env, w io.Writer) error {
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

func (d *dealer) write(e *env, w io.Writer, format func([]byte, uint64, *engine.Layout, engine.Cell) []byte) error {
	var game engine.Game
	var text []byte
	for index := range *d.games {
		if err := e.ctx.Err(); err != nil {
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
