// Package analyze is "solve analyze", which gives a position's odds and its best move.
package analyze

import (
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/sapper/sapper/cmd/internal/annotate"
	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/heatmap"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "analyze",
		Args:    "[FILE]",
		Summary: "give a position's odds, its best move and the reasons",
		About: `FILE is a position in any format that "solve convert" reads, such as a grid of
text or a PNG or JPEG picture of a game, or - for stdin. Without it, the
untouched board of --board is analysed under --first-click.
An untouched board in a file has no safe first click unless you give that flag.

Only a proved cell shows as safe or as a mine, and nothing is assumed to prove
one. Without a mine total, or with --open-edges, a proved cell holds whatever
the rest may be, and the other odds are estimates. A flag is your opinion: the
answer names those that are wrong or not proved. A position that no layout fits
exits with 1, and names the numbers that conflict.

--rollouts estimates the chance of winning with each candidate and each --why
cell, where the position is too large for the exact figure.

With --lines, FILE or stdin holds one position on each line, in the JSON of
"solve positions". Each is answered at once with one line of JSON, in order.`,
		Examples: []string{
			"solve analyze position.mine",
			"solve analyze position.mine --why 3,4 --html position.html",
			"solve analyze screenshot.jpg --png answer.png",
			"solve analyze corner.txt --open-edges right,bottom",
			"solve analyze position.mine --rollouts 10k",
			"solve analyze --board 4x4x4 --solver deep",
			"solve positions --games 10 | solve analyze --lines - --odds-only",
		},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			a := &analyzer{flags: flags}
			a.mines = cli.AddCountFlag(flags, "mines", "", "the mine total `M`, flags included, in place of the file's", 0, engine.MaxCells)
			cli.AddReadAsFlag(flags)
			cli.AddOpenEdgesFlag(flags)
			a.trustFlags = flags.Bool("trust-flags", false, "take flags as mines, so that the answer rests on them")
			a.ignoreFlags = flags.Bool("ignore-flags", false, "read flags as hidden cells, and make no remark on them")
			flags.Func("why", "explain the cell `X,Y`; may be repeated", func(text string) error {
				cell, err := engine.ParseCell(text)
				a.asked = append(a.asked, cell)
				return err
			})
			a.solver = cli.AddSolverFlag(flags)
			flags.Lookup("solver").Usage = "who chooses the move: a `NAME` from \"solve solvers\", or NAME:key=value,..."
			flags.BoolVar(&a.options.OddsOnly, "odds-only", false, "leave out the best move, and the searches for it")
			a.effort = cli.AddCountFlag(flags, "effort", "1", "allow `N` times the usual work, and memory as far as there is any", 1, solver.MaxEffort)
			a.rollouts = cli.AddRolloutsFlag(flags, "estimate each move's chance of winning")
			a.size = cli.AddSizeFlags(flags)
			a.start = cli.AddFlag(flags, "start", "", "the first click was `X,Y`, which the odds can depend on under xp", engine.ParseCell)
			a.html = flags.String("html", "", "write a heat map to `FILE`")
			a.png = flags.String("png", "", "draw the answer over the picture that was read, and write it to `FILE`")
			cli.AddForceFlag(flags)
			a.asJSON = cli.AddJSONFlag(flags)
			a.lines = flags.Bool("lines", false, "answer each line of FILE, a position as JSON, with one line")
			a.workers = cli.AddWorkersFlag(flags)
			flags.Lookup("workers").Usage = "work on `N` threads (default: all CPUs)"
			return a.run
		},
	}
}

type analyzer struct {
	flags                   *pflag.FlagSet
	size                    *cli.SizeFlags
	mines, effort           *uint64
	rollouts                *uint64
	solver, html, png       *string
	asJSON, lines           *bool
	trustFlags, ignoreFlags *bool
	workers                 *int
	start                   *engine.Cell
	asked                   []engine.Cell
	screenshot              *notation.Document // the file, if it is a picture
	doubts                  []string           // about how the file was read
	options                 solver.AnalysisOptions
}

func (a *analyzer) run(e *cli.Env, args []string) error {
	if err := a.checkUsage(args); err != nil {
		return err
	}
	spec, err := cli.ParseBuiltin(*a.solver, "analyze needs a built-in solver: another program gives no reasons")
	if err != nil {
		return err
	}
	a.options.Rule, a.options.Effort = a.size.Rule(), float64(*a.effort)
	a.options.Rollouts, a.options.Workers = int(*a.rollouts), *a.workers
	if *a.lines {
		return a.runLines(e, args, spec)
	}
	position, err := a.position(e, args)
	if err != nil {
		return err
	}
	if err := a.checkAgainst(position.Size); err != nil {
		return err
	}
	if a.flags.Changed("start") {
		position.FirstClick = a.start
		if err := position.Check(); err != nil {
			return cli.Usagef("--start: %v", err)
		}
	}
	a.options.Memory = cli.MemoryForCounting(position.Size, 1)
	a.options.Asked = a.asked
	report := heatmap.Report{Solver: spec.String(), Asked: a.asked, Doubts: a.doubts}
	if len(args) > 0 && args[0] != "-" {
		report.Source = filepath.Base(args[0])
	}
	forms, err := e.CreateForms(
		cli.Form{Flag: "html", Write: func(w io.Writer) error { return cmp.Or(report.WriteHTML(w), e.Ctx.Err()) }},
		cli.Form{Flag: "png", Write: func(w io.Writer) error {
			return png.Encode(w, annotate.Draw(a.screenshot.Image, a.screenshot.Grid, position, wire.NewAnalysis(report.Analysis)))
		}},
	)
	if err != nil {
		return err
	}

	report.Analysis, err = spec.New().Analyze(e.Ctx, position, a.options)
	if err != nil {
		return a.refuse(e, position, err)
	}
	if _, onScreen := cli.Terminal(e.Stdout); !onScreen || *a.asJSON { // the text has them too, and once on a screen is enough
		warn(e, report.Warnings)
	}
	a.askForMore(e, report.Analysis)
	if err := forms.Fill(); err != nil || *a.html == "-" || *a.png == "-" {
		return err
	}
	if *a.asJSON {
		return e.PrintJSON(report.JSON())
	}
	e.Printf("%s", report.Text(screenOf(e.Stdout)))
	return nil
}

func (a *analyzer) checkUsage(args []string) error {
	switch sizeFlag := cli.FirstChanged(a.flags, "difficulty", "board"); {
	case len(args) > 1:
		return cli.Usagef("unexpected argument %.40q: analyze takes one file", args[1])
	case len(args) == 1 && sizeFlag != "":
		return cli.Usagef("--%s has no use with a file, which gives its own size; --mines sets the mine total", sizeFlag)
	case len(args) == 0 && !*a.lines && a.flags.Changed("mines"):
		return cli.Usagef("--mines needs a file: for an untouched board, give --board WxHxM")
	case len(args) == 0 && !*a.lines && a.flags.Changed("read-as"):
		return cli.Usagef("--read-as needs a file to read, or - for stdin")
	case len(args) == 0 && !*a.lines && a.flags.Changed("open-edges"):
		return cli.Usagef("--open-edges needs a file to read, or - for stdin")
	case *a.trustFlags && *a.ignoreFlags:
		return cli.Usagef("--trust-flags and --ignore-flags contradict each other: give one")
	case a.options.OddsOnly && *a.rollouts > 0:
		return cli.Usagef("--rollouts has no use with --odds-only, which weighs no move")
	case a.flags.Changed("png") && (len(args) == 0 || *a.lines):
		return cli.Usagef("--png needs a PNG or JPEG picture to read and draw on")
	case *a.png == "-" && (*a.asJSON || *a.html == "-"):
		return cli.Usagef("--png - wants standard output to itself: give --png a file")
	case *a.html == "-" && *a.asJSON:
		return cli.Usagef("--html - and --json both want standard output: give --html a file")
	}
	return nil
}

// checkAgainst makes the checks that depend on the board.
func (a *analyzer) checkAgainst(size engine.Size) error {
	for _, c := range a.asked {
		if !size.Contains(c) {
			return cli.Usagef("--why %v is off the board: cells run from 0,0 to %d,%d", c, size.Width-1, size.Height-1)
		}
	}
	if err := heatmap.CheckPage(size); err != nil && a.flags.Changed("html") {
		return cli.Usage(err)
	}
	if a.flags.Changed("png") && a.screenshot == nil {
		return cli.Usagef("--png draws on the picture that was read, and this file is no picture; --html draws any position")
	}
	return cli.CheckMemory(size, cli.BytesToPlay)
}

// position reads the file, keeping only what a player sees, or else makes the untouched board.
func (a *analyzer) position(e *cli.Env, args []string) (*engine.Position, error) {
	if len(args) == 0 {
		size, err := a.size.Size()
		if err != nil {
			return nil, err
		}
		return engine.NewPosition(size)
	}
	document, err := e.ReadDocument(args[0], append(cli.MineTotal(a.flags, *a.mines), notation.AllowUnknownTotal())...)
	if err != nil {
		return nil, err
	}
	for _, warning := range document.Warnings {
		a.doubts = append(a.doubts, phrase.Sentence(warning))
	}
	a.chooseFlags(&a.options, document.TrustFlags, document.IgnoreFlags)
	a.options.NoGuess = document.NoGuess
	if document.Format == notation.Screenshot {
		a.screenshot = document
	}
	switch {
	case a.flags.Changed("first-click"):
	case document.Layout != nil && !slices.ContainsFunc(document.Position.Squares, engine.Square.IsOpen):
		a.options.Rule = engine.None // the mines are laid, so the rule kept them from one first click and not from any other
	case document.Game != nil:
		a.options.Rule = document.Game.Rule()
	case document.Rule != nil:
		a.options.Rule = *document.Rule
	default:
		a.options.Rule = engine.None // a position's mines are already laid
	}
	if start := document.Start; start != nil && document.Position.At(*start).IsOpen() {
		document.Position.FirstClick = start
	}
	return document.Position, nil
}

// chooseFlags sets what an analysis makes of flags. The command line outranks what the input asks for.
func (a *analyzer) chooseFlags(options *solver.AnalysisOptions, trust, ignore bool) {
	if cli.FirstChanged(a.flags, "trust-flags", "ignore-flags") != "" {
		trust, ignore = *a.trustFlags, *a.ignoreFlags
	}
	options.CheckFlags, options.IgnoreFlags = !trust, ignore
}

// refuse draws the conflict of an impossible position, and says if the flags are to blame.
func (a *analyzer) refuse(e *cli.Env, position *engine.Position, err error) error {
	impossible, ok := errors.AsType[*solver.ImpossibleError](err)
	if !ok {
		return err
	}
	fmt.Fprint(e.Stderr, heatmap.Conflict(position, impossible, screenOf(e.Stderr)))
	if impossible.WrongFlag {
		return fmt.Errorf("%w; some flag is wrong, and --trust-flags=false shows which are in doubt", err)
	}
	return err
}

func warn(e *cli.Env, warnings []solver.Warning) {
	const most = 20
	for i, warning := range warnings {
		if i == most {
			e.Warnf("warning: the answer has %d more warnings", len(warnings)-i)
			return
		}
		e.Warnf("warning: %s", warning.Message)
	}
}

// askForMore names the flag that would give the analysis what it had to do without.
func (a *analyzer) askForMore(e *cli.Env, analysis *solver.Analysis) {
	switch p := analysis.Position; {
	case p.OpenEdges != 0 && a.flags.Changed("mines") && !a.flags.Changed("open-edges"):
		e.Warnf("if this is the whole board, add --open-edges none")
	case p.OpenEdges != 0:
	case !p.TotalKnown():
		e.Warnf("for exact odds, give the mine total with --mines M")
	case analysis.Rule == engine.XP && p.FirstClick == nil && !analysis.Exact && !analysis.PastLimit && !analysis.NoGuess:
		e.Warnf("for exact odds, name the first click with --start X,Y")
	}
}

func screenOf(stream any) (screen heatmap.Screen) {
	if fd, ok := cli.Terminal(stream); ok {
		screen.Columns, _, _ = term.GetSize(fd)
		screen.Colour = cli.TakesColour(stream)
	}
	return screen
}
