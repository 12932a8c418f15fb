package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/cmd/internal/tui"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

func watchCommand() command {
	return command{
		name:    "watch",
		args:    "[FILE]",
		summary: "replay one game, with the odds and the reason for every move",
		about: `The game is one of a seed or a board list, or comes from FILE. The solver plays
a board, and finishes a saved game; a person's replay is shown with its opinion.
On a terminal, press ? for the keys. In a pipe the replay is plain text.`,
		examples: []string{
			"solve watch --game 3",
			"solve watch --find lost --difficulty intermediate",
			"solve watch --against greedy --find split",
			"solve watch --find won --html replay.html --svg replay.svg",
			"solve watch record.avf",
		},
		setup: func(flags *pflag.FlagSet) action { return addWatchFlags(flags).run },
	}
}

type watchFlags struct {
	flags                 *pflag.FlagSet
	game, games           *uint64
	find, solver, against *string
	board                 *boardFlags
	html, svg             *string
	plain, asJSON, force  *bool
}

func addWatchFlags(flags *pflag.FlagSet) *watchFlags {
	f := &watchFlags{
		flags: flags,
		game:  addCountFlag(flags, "game", "0", "replay game `I` of the seed, list or file, counted from 0", 0, math.MaxUint64),
		find: addChoiceFlag(flags, "find", "", "replay the first game from --game on with this `RESULT`: lost, won, or "+
			"split (just one of --solver and --against wins)", "lost", "won", "split"),
		games:   addCountFlag(flags, "games", "10k", "let --find try `N` games", 1, results.MaxGames),
		solver:  addSolverFlag(flags),
		against: flags.String("against", "", "also show `SOLVER` on the same board, from the same first click"),
		board:   addBoardFlags(flags),
		html:    flags.String("html", "", "write the replay to `FILE` as a page that works offline"),
		svg:     flags.String("svg", "", "write the replay to `FILE` as an animated picture"),
		force:   addForceFlag(flags),
		plain:   flags.Bool("plain", false, "print the moves as text, even on a terminal"),
		asJSON:  addJSONFlag(flags),
	}
	setChoices(flags, "against", solverNames())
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
		return usagef("unexpected argument %.40q: watch replays one file", args[1])
	case printed > 1:
		return usagef("only one of --plain, --json, --html - and --svg - can have standard output")
	case given("html") && given("svg") && filepath.Clean(*f.html) == filepath.Clean(*f.svg):
		return usagef("--html and --svg name the same file")
	case *f.find == "split" && !given("against"):
		return usagef("--find split needs a second solver: add --against SOLVER")
	case given("games") && !given("find"):
		return usagef("--games only limits --find: to choose a game by its number, write --game")
	}
	return nil
}

// contender is a player, and the solver that explains its moves: itself, unless it is another program.
type contender struct {
	sim.Entrant
	judge solver.Spec
}

func (f *watchFlags) contenders() (all []contender, err error) {
	names := []string{*f.solver}
	if f.flags.Changed("against") {
		names = append(names, *f.against)
	}
	for _, name := range names {
		var c contender
		if c.Entrant, err = parseEntrant(name); err != nil {
			return nil, err
		}
		if _, external := cutExec(name); external {
			name = "best"
		}
		if c.judge, err = solver.Parse(name); err != nil {
			return nil, usage(err)
		}
		all = append(all, c)
	}
	return all, nil
}

func (f *watchFlags) run(e *env, args []string) error {
	if err := f.check(args); err != nil {
		return err
	}
	contenders, err := f.contenders()
	if err != nil {
		return err
	}
	exports, err := f.beginExports(e)
	defer exports.discard()
	if err != nil {
		return err
	}
	var m *match
	if len(args) == 1 {
		m, err = f.playFile(e, args[0], contenders)
	} else {
		m, err = f.playBoards(e, contenders)
	}
	if err != nil {
		return err
	}
	show, err := m.describe(e, contenders)
	if err != nil {
		return err
	}
	if err := exports.write(show); err != nil {
		return err
	}
	return f.present(e, m, show, exports)
}

// checkSize refuses a board that is too large for the files asked for, or for memory to hold its games.
func (f *watchFlags) checkSize(size engine.Size, games int) error {
	return cmp.Or(f.checkExports(size), checkMemory(size, games*bytesToReplay))
}

func (f *watchFlags) present(e *env, m *match, show *replay.Show, written replayExports) error {
	switch {
	case *f.asJSON:
		return e.printJSON(newWatchJSON(m, show))
	case *f.plain:
	case *f.html == "-" || *f.svg == "-":
		return nil
	case len(written) > 0:
		for _, x := range written {
			e.printf("Wrote %s\n", printable(x.name))
		}
		e.printf("%s\n", show.Caption)
		for _, g := range show.Games {
			e.printf("%s: %s\n", g.Player, g.Outcome())
		}
		return nil
	case isTerminal(e.stdout):
		err := tui.Run(e.ctx, show, e.colour())
		if errors.Is(err, tui.ErrInterrupted) {
			return exitStatus(exitInterrupted)
		}
		if !errors.Is(err, tui.ErrNoScreen) {
			return err
		}
		e.warnf("%v", err)
	}
	return printShow(e.stdout, show)
}

// describeRecord explains a game's moves, with a progress bar if that takes long.
func (e *env) describeRecord(record replay.Record, judge solver.Spec) (*replay.Game, error) {
	bar := e.startProgress(uint64(len(record.Game.Moves()) - record.Given))
	defer bar.stop()
	return replay.Describe(e.ctx, record, judge, func(moves int) {
		bar.update(uint64(moves), func() string { return fmt.Sprintf("explaining move %s", grouped(uint64(moves))) })
	})
}
