// Package play is "solve play", which serves the page for playing in a browser.
package play

import (
	"fmt"
	"math"
	"net"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/page/play"
	"github.com/sapper/sapper/cmd/internal/page/play/session"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/sim"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "play",
		Args:    "[FILE]",
		Summary: "play a game or edit a position in the browser",
		About: `Prints a URL, and serves the page there until Ctrl-C. The page has hints, odds,
undo, a solver that goes on from where you are, and a position editor.

FILE is a saved game to go on with, a board or replay to play afresh, or a
position or screenshot to edit. Without --seed, every game is dealt from a secret
random one. With --no-guess, each board is made for your first click.`,
		Examples: []string{
			"solve play",
			"solve play --board 10x10x20 --first-click opening",
			"solve play --no-guess",
			"solve play --seed 7 --game 12 --listen 127.0.0.1:8080",
			"solve play position.mine",
		},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			p := &playFlags{
				listen: cli.AddFlag(flags, "listen", "127.0.0.1:0", "serve on the loopback `ADDRESS`; port 0 is any free one", play.LoopbackAddress),
				board:  cli.AddBoardFlags(flags),
				game:   cli.AddCountFlag(flags, "game", "", "begin with game `I`, from 0, of the seed or board list", 0, math.MaxUint64),
				mines:  cli.AddCountFlag(flags, "mines", "", "the mine total, `M`, of the position in FILE", 0, engine.MaxCells),
				solver: cli.AddSolverFlag(flags),
			}
			flags.Lookup("seed").DefValue = "random"
			flags.Lookup("solver").Usage = "take hints from the solver `NAME`, or NAME:key=value,..."
			return p.run
		},
	}
}

type playFlags struct {
	listen, solver *string
	board          *cli.BoardFlags
	game, mines    *uint64
}

func (p *playFlags) run(e *cli.Env, args []string) error {
	config, err := p.config(e, args)
	if err != nil {
		return err
	}
	server, err := play.New(e.Ctx, config)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", *p.listen)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer listener.Close()
	if _, err := fmt.Fprintf(e.Stdout, "http://%v/\n", listener.Addr()); err != nil {
		return err
	}
	if cli.IsTerminal(e.Stderr) {
		fmt.Fprintln(e.Stderr, "Open that in a browser. Ctrl-C stops the server and drops its game, so save first.")
	}
	if err := server.Serve(e.Ctx, listener); err != nil {
		return err
	}
	return e.Ctx.Err()
}

func (p *playFlags) config(e *cli.Env, args []string) (config session.Config, err error) {
	config.Solver, err = cli.ParseBuiltin(*p.solver, "play needs a built-in solver: another program gives no odds or reasons")
	if err != nil {
		return config, err
	}
	switch {
	case len(args) > 1:
		err = cli.Usagef("play takes one file, and %.40q is a second", args[1])
	case len(args) == 1:
		err = p.fromFile(e, args[0], &config)
	case p.board.Flags.Changed("mines"):
		err = cli.Usagef("--mines is for the position in a file: to deal a board, use --board WxHxM")
	default:
		err = p.fromFlags(e, &config)
	}
	return config, err
}

func (p *playFlags) fromFlags(e *cli.Env, config *session.Config) error {
	boards, err := p.board.Boards(e)
	if err != nil {
		return err
	}
	config.Rule = boards.Rule
	if boards.List != nil {
		config.Document, err = p.listedGame(boards)
		return err
	}
	config.Size, config.Start, config.Game = boards.Size, boards.Start, *p.game
	config.NoGuess, config.NoGuessKind, config.NoGuessLevel = boards.NoGuess, boards.NoGuessKind, boards.NoGuessLevel
	if cli.FirstChanged(p.board.Flags, "seed", "game") != "" {
		config.Seed = &boards.Seed
	}
	return cli.Usage(session.CheckSize(config.Size))
}

func (p *playFlags) listedGame(boards sim.Boards) (*notation.Document, error) {
	if n := uint64(boards.List.Len()); *p.game >= n {
		return nil, cli.Usagef("--game is %d, but the board list's games run from 0 to %d", *p.game, n-1)
	}
	game := new(engine.Game)
	start, err := boards.Setup(game, *p.game)
	return &notation.Document{Game: game, Position: game.Position(), Start: start}, err
}

func (p *playFlags) fromFile(e *cli.Env, path string, config *session.Config) error {
	if other := cli.FirstChanged(p.board.Flags, "difficulty", "board", "start", "seed", "boards", "game", "no-guess", "no-guess-kind", "no-guess-level"); other != "" {
		return cli.Usagef("--%s has no use with a file, which gives the board", other)
	}
	document, err := e.ReadDocument(path, append(cli.MineTotal(p.board.Flags, *p.mines), notation.AllowUnknownTotal())...)
	if err != nil {
		return err
	}
	config.Document, config.Size, config.Rule = document, engine.Expert, p.board.Rule()
	return cli.FileError(path, session.CheckSize(document.Position.Size))
}
