// Package convert is "solve convert", which rewrites a file in another format.
package convert

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/text"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "convert",
		Args:    "IN OUT",
		Summary: "rewrite a board, position or replay in another format",
		About: `The format of IN is told by its content, and that of OUT by its name or by --to.
Whatever OUT cannot hold is listed on stderr.

  --to           OUT ends in    holds
  mine           .mine .txt -   a position, and the mines if they are known
  jsminesweeper                 the same, for JSMinesweeper to play
  board          .board         the same, for Metasweeper
  analysis       .analysis      a position, as a link for JSMinesweeper
  minesweepr     .minesweepr    a position, without its mine total
  mbf            .mbf .abf      the mines
  hex            .hex           the mines, as text
  link           .link .ptt     the mines, as a b= and m= link
  tatham         .tatham        the mines and the first click, as a game ID
  list           .list .boards  the mines and the first click
  save           .json .save    a whole game
  rawvf          .rawvf         a replay

AVF, RMV, EVF, EVFS and MVF replays, saves of Tatham's Mines, PNG and JPEG
pictures of a game, and grids in other alphabets are read, but not written.`,
		Examples: []string{
			"solve convert game.avf board.mbf",
			"solve convert lost.rmv --hide-mines stuck.mine",
			"solve convert screenshot.png stuck.mine",
			"solve convert board.mbf --start 0,0 --to list -",
		},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			var formats []string
			for _, format := range notation.Writable() {
				formats = append(formats, string(format))
			}
			c := &converter{
				flags:     flags,
				to:        cli.AddChoiceFlag(flags, "to", "", "the `FORMAT` to write (default: by the name of OUT)", formats...),
				game:      cli.AddCountFlag(flags, "game", "", "of several games in IN, take only number `I`, from 0", 0, math.MaxInt64),
				mines:     cli.AddCountFlag(flags, "mines", "", "the mine total, `M`, of a position", 0, engine.MaxCells),
				start:     cli.AddFlag(flags, "start", "", "the first click, `X,Y`, of a board that has none", engine.ParseCell),
				hideMines: flags.Bool("hide-mines", false, "write only what a player sees; of a replay, at its end"),
				force:     cli.AddForceFlag(flags), asJSON: cli.AddJSONFlag(flags),
			}
			cli.AddReadAsFlag(flags)
			cli.AddOpenEdgesFlag(flags)
			return c.run
		},
	}
}

// formatsOfMany can hold many games in one file.
var formatsOfMany = []notation.Format{
	notation.BoardList, notation.Hex, notation.BoardLink, notation.AnalysisLink, notation.Tatham, notation.Mine, notation.JSMinesweeper,
}

type converter struct {
	flags                    *pflag.FlagSet
	to                       *string
	game, mines              *uint64
	start                    *engine.Cell
	hideMines, force, asJSON *bool

	conversion
	seen uint64 // games read
}

// conversion is the JSON report.
type conversion struct {
	From     notation.Format `json:"from"`
	To       notation.Format `json:"to"`
	Games    uint64          `json:"games"`
	Lost     []string        `json:"lost"`
	Warnings []string        `json:"warnings"`
}

func (c *converter) run(e *cli.Env, args []string) (err error) {
	if len(args) != 2 {
		return cli.Usagef("convert takes two files, IN and OUT; write - for standard input or output")
	}
	in, out := args[0], args[1]
	c.Lost, c.Warnings = []string{}, []string{}
	c.To, err = c.target(e, out)
	if err != nil {
		return err
	}
	file, err := e.Open(in)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := e.WriteFile(out, *c.force, func(w io.Writer) error { return cli.FileError(in, c.convert(e, w, file)) }); err != nil {
		return err
	}
	e.WarnOfFile(in, c.Warnings...)
	if len(c.Lost) > 0 {
		e.Warnf("warning: the %s format cannot hold: %s", c.To, strings.Join(c.Lost, "; "))
	}
	if *c.asJSON {
		return e.PrintJSON(c.conversion)
	}
	return nil
}

// target returns the format to write.
func (c *converter) target(e *cli.Env, out string) (notation.Format, error) {
	format := notation.Format(*c.to)
	switch _, onTerminal := cli.Terminal(e.Stdout); {
	case out == "-" && *c.asJSON:
		return "", cli.Usagef("--json needs standard output for its report: name a file as OUT")
	case out == "-" && format == notation.MBF && onTerminal:
		return "", cli.Usagef("mbf is binary, and standard output is a terminal: name a file, or use --to hex")
	case format != "":
		return format, nil
	case out == "-":
		return notation.Mine, nil
	}
	if format, err := cli.FormatNamedBy(out); format != "" || err != nil {
		return format, err
	}
	return "", cli.Usagef("the name %q does not tell the format: add --to with one of %s",
		out, strings.Trim(fmt.Sprint(notation.Writable()), "[]"))
}

// convert writes the chosen game, or else all of them.
func (c *converter) convert(e *cli.Env, w io.Writer, r io.Reader) error {
	holdsMany := slices.Contains(formatsOfMany, c.To)
	errEnough := errors.New("enough")
	var only bytes.Buffer // a single game is held back until it is known to be the one
	err := notation.Scan(r, func(d *notation.Document) error {
		c.seen++
		switch {
		case c.seen <= *c.game:
			return nil
		case holdsMany && !c.flags.Changed("game"):
			return c.write(w, d)
		case c.Games == 0:
			return c.write(&only, d)
		case !c.flags.Changed("game"):
			return cli.Usagef("%v, and the %s format holds one: choose it with --game", notation.ErrSeveralGames, c.To)
		}
		return errEnough
	}, e.ReadOptions(append(cli.MineTotal(c.flags, *c.mines), notation.AllowUnknownTotal())...)...)
	switch {
	case errors.Is(err, notation.ErrNoMineTotal):
		return fmt.Errorf("%w, which the %s format needs: add --mines", err, c.To)
	case errors.Is(err, notation.ErrNoStart):
		return fmt.Errorf("%w, which a board list needs: add --start", err)
	case errors.Is(err, notation.ErrNoLayout):
		return fmt.Errorf("%w, and the %s format needs that", err, c.To)
	case err != nil && err != errEnough:
		return e.OfferReadings(err)
	case c.Games == 0:
		return cli.Usagef("--game is %d, but it holds only %s, numbered from 0", *c.game, text.Counted(c.seen, "game"))
	}
	_, err = only.WriteTo(w)
	return err
}

func (c *converter) write(w io.Writer, d *notation.Document) error {
	c.From, c.Warnings = d.Format, appendNew(c.Warnings, d.Warnings)
	if c.flags.Changed("start") {
		if d.Start != nil && *d.Start != *c.start {
			return cli.Usagef("--start is %v, but the game has a first click of its own, %v", c.start, d.Start)
		} else if !d.Position.Size.Contains(*c.start) {
			return cli.Usagef("--start %v is off board %v", c.start, d.Position.Size)
		}
		d.Start = c.start
	}
	if *c.hideMines {
		if d.Game != nil && d.Game.Rule() == engine.XP { // which the odds depend on
			d.Rule = new(engine.XP)
		}
		d.Layout, d.Start, d.Game, d.Replay = nil, nil, nil, nil
	}
	lost, err := notation.Write(w, d, c.To)
	if *c.hideMines && errors.Is(err, notation.ErrNoLayout) {
		return cli.Usagef("the %s format always holds the mines, so --hide-mines cannot go with it", c.To)
	}
	if errors.Is(err, notation.ErrNoMineTotal) && d.Position.OpenEdges != 0 {
		return fmt.Errorf("it is part of a board, and the %s format holds only a whole one: if it is whole, add --open-edges none", c.To)
	}
	c.Games, c.Lost = c.Games+1, appendNew(c.Lost, lost)
	return err
}

// appendNew adds the notes that a list lacks, up to as many as anyone would read.
func appendNew(list, notes []string) []string {
	for _, note := range notes {
		if len(list) < 20 && !slices.Contains(list, note) {
			list = append(list, note)
		}
	}
	return list
}
