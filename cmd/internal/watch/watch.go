// Package watch is "solve watch", which replays one game.
package watch

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/page/watch"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/replay/picture"
	"github.com/sapper/sapper/cmd/internal/tui"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "watch",
		Args:    "[FILE]",
		Summary: "replay one game, with the odds and the reason for every move",
		About: `The game is one of a seed or a board list, or comes from FILE. The solver plays
a board, and finishes a saved game; a person's replay is shown with its opinion.
On a terminal, press ? for the keys. In a pipe the replay is plain text.`,
		Examples: []string{
			"solve watch --game 3",
			"solve watch --find lost --difficulty intermediate",
			"solve watch --against greedy --find split",
			"solve watch --find won --html replay.html --svg replay.svg",
			"solve watch record.avf --rollouts 2k",
		},
		Bots:  true,
		Setup: func(flags *pflag.FlagSet) cli.Action { return addWatchFlags(flags).run },
	}
}

type watchFlags struct {
	flags                 *pflag.FlagSet
	game, games, rollouts *uint64
	find, solver, against *string
	board                 *cli.BoardFlags
	html, svg             *string
	plain, asJSON, force  *bool
}

func addWatchFlags(flags *pflag.FlagSet) *watchFlags {
	f := &watchFlags{
		flags: flags,
		game:  cli.AddCountFlag(flags, "game", "0", "replay game `I` of the seed, list or file, counted from 0", 0, math.MaxUint64),
		find: cli.AddChoiceFlag(flags, "find", "", "replay the first game from --game on with this `RESULT`: lost, won, "+
			"blunder (a risk that waiting could have spared), or split (just one of --solver and --against wins)",
			"lost", "won", "blunder", "split"),
		games:    cli.AddCountFlag(flags, "games", "10k", "let --find try `N` games", 1, results.MaxGames),
		solver:   cli.AddSolverFlag(flags),
		against:  flags.String("against", "", "also show `SOLVER` on the same board, from the same first click"),
		rollouts: cli.AddRolloutsFlag(flags, "estimate each guess's chance of winning, and its cost,"),
		board:    cli.AddBoardFlags(flags),
		html:     flags.String("html", "", "write the replay to `FILE` as a page that works offline"),
		svg:      flags.String("svg", "", "write the replay to `FILE` as an animated picture"),
		force:    cli.AddForceFlag(flags),
		plain:    flags.Bool("plain", false, "print the moves as text, even on a terminal"),
		asJSON:   cli.AddJSONFlag(flags),
	}
	cli.SetChoices(flags, "against", cli.SolverNames())
	return f
}

func (f *watchFlags) check(args []string) error {
	given := f.flags.Changed
	printed := 0
	for _, prints := range []bool{*f.plain, *f.asJSON, *f.html == "-", *f.svg == "-"} {
		if prints {
			printed++
		}
	}
	switch {
	case len(args) > 1:
		return cli.Usagef("unexpected argument %.40q: watch replays one file", args[1])
	case printed > 1:
		return cli.Usagef("only one of --plain, --json, --html - and --svg - can have standard output")
	case *f.find == "split" && !given("against"):
		return cli.Usagef("--find split needs a second solver: add --against SOLVER")
	case given("games") && !given("find"):
		return cli.Usagef("--games only limits --find: to choose a game by its number, write --game")
	}
	return nil
}

// entrant is a player, and the solver that explains its moves: itself, unless it is another program.
type entrant struct {
	sim.Entrant
	judge solver.Spec
}

func (f *watchFlags) entrants() (all []entrant, err error) {
	names := []string{*f.solver}
	if f.flags.Changed("against") {
		names = append(names, *f.against)
	}
	for _, name := range names {
		var c entrant
		c.Entrant, err = cli.ParseEntrant(name)
		if err != nil {
			return nil, err
		}
		if _, external := cli.CutExec(name); external {
			name = "best"
		}
		c.judge, err = solver.Parse(name)
		if err != nil {
			return nil, cli.Usage(err)
		}
		all = append(all, c)
	}
	return all, nil
}

func (f *watchFlags) run(e *cli.Env, args []string) error {
	if err := f.check(args); err != nil {
		return err
	}
	entrants, err := f.entrants()
	if err != nil {
		return err
	}
	var show *replay.Show
	forms, err := e.CreateForms(
		cli.Form{Flag: "html", Write: func(w io.Writer) error { return watch.Write(w, show) }},
		cli.Form{Flag: "svg", Write: func(w io.Writer) error { return picture.Write(w, show) }},
	)
	if err != nil {
		return err
	}
	var m *match
	if len(args) == 1 {
		m, err = f.playFile(e, args[0], entrants)
	} else {
		m, err = f.playBoards(e, entrants)
	}
	if err != nil {
		return err
	}
	if show, err = m.describe(e, entrants, int(*f.rollouts)); err != nil {
		return err
	}
	if err := forms.Fill(); err != nil {
		return err
	}
	return f.present(e, m, show)
}

// checkSize refuses a board that is too large for the files asked for, or for memory to hold its games.
func (f *watchFlags) checkSize(size engine.Size, games int) error {
	checkFile := func(flag string, mostCells int) error {
		if !f.flags.Changed(flag) || size.Cells() <= mostCells {
			return nil
		}
		return cli.Usagef("--%s takes boards of up to %s, and %v has %s: use the terminal, --plain or --json",
			flag, text.Counted(mostCells, "cell"), size, text.Grouped(size.Cells()))
	}
	return cmp.Or(checkFile("html", watch.MostCells), checkFile("svg", picture.MostCells), cli.CheckMemory(size, games*cli.BytesToReplay))
}

func (f *watchFlags) present(e *cli.Env, m *match, show *replay.Show) error {
	switch {
	case *f.asJSON:
		return e.PrintJSON(newWatchJSON(m, show))
	case *f.plain:
	case *f.html == "-" || *f.svg == "-":
		return nil
	case *f.html != "" || *f.svg != "":
		for _, name := range slices.DeleteFunc([]string{*f.html, *f.svg}, func(name string) bool { return name == "" }) {
			e.Printf("Wrote %s\n", text.Printable(name))
		}
		e.Printf("%s\n", show.Caption)
		for _, g := range show.Games {
			e.Printf("%s: %s\n", g.Player, g.Outcome())
		}
		return nil
	case cli.IsTerminal(e.Stdout):
		err := tui.Run(e.Ctx, show, e.Colour())
		if errors.Is(err, tui.ErrInterrupted) {
			return cli.ExitStatus(cli.ExitInterrupted)
		}
		if !errors.Is(err, tui.ErrNoScreen) {
			return err
		}
		e.Warnf("%v", err)
	}
	return printShow(e.Stdout, show)
}
