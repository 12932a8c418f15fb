package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/sapper/sapper/cmd/internal/heatmap"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/solver"
)

// mostWarnings is how many flags are warned of one by one on stderr.
const mostWarnings = 100

func analyzeCommand() command {
	return command{
		name:    "analyze",
		args:    "[FILE]",
		summary: "give a position's odds, its best move and the reasons",
		about: `FILE is a position in any format that "solve convert" reads, or - for stdin.
Without it, the untouched board of --board is analysed under --first-click.
An untouched board in a file has no safe first click unless you give that flag.

Only a proved cell shows as safe or as a mine. Flags are trusted as mines, with
a warning for each that the numbers do not prove. A position that no layout
fits exits with 1, and names the numbers that conflict.`,
		examples: []string{
			"solve analyze position.mine",
			"solve analyze position.mine --why 3,4 --html position.html",
			"solve analyze --board 4x4x4 --solver deep",
		},
		setup: func(flags *pflag.FlagSet) action {
			a := &analyzer{flags: flags}
			a.mines = addCountFlag(flags, "mines", "", "the mine total `M`, flags included, in place of the file's", 0, engine.MaxCells)
			flags.BoolVar(&a.options.IgnoreFlags, "ignore-flags", false, "read flags as hidden cells")
			flags.Func("why", "explain the cell `X,Y`; may be repeated", func(text string) error {
				cell, err := engine.ParseCell(text)
				a.asked = append(a.asked, cell)
				return err
			})
			a.solver = addSolverFlag(flags)
			flags.Lookup("solver").Usage = "who chooses the move: a `NAME` from \"solve solvers\", or NAME:key=value,..."
			flags.BoolVar(&a.options.OddsOnly, "odds-only", false, "leave out the best move, and the searches for it")
			a.effort = addCountFlag(flags, "effort", "1", "allow `N` times the usual work, and memory", 1, solver.MaxEffort)
			a.size = addSizeFlags(flags)
			a.html = flags.String("html", "", "write a heat map to `FILE`")
			a.force, a.asJSON = addForceFlag(flags), addJSONFlag(flags)
			return a.run
		},
	}
}

type analyzer struct {
	flags         *pflag.FlagSet
	size          *sizeFlags
	mines, effort *uint64
	solver, html  *string
	force, asJSON *bool
	asked         []engine.Cell
	options       solver.AnalysisOptions
}

func (a *analyzer) run(e *env, args []string) error {
	if err := a.checkUsage(args); err != nil {
		return err
	}
	spec, err := parseBuiltin(*a.solver, "analyze needs a built-in solver: another program gives no reasons")
	if err != nil {
		return err
	}
	a.options.Rule, a.options.Effort = a.size.rule(), float64(*a.effort)
	position, err := a.position(e, args)
	if err != nil {
		return err
	}
	if err := a.checkAgainst(position.Size); err != nil {
		return err
	}
	var page *output
	if a.flags.Changed("html") {
		if page, err = e.create(*a.html, *a.force); err != nil {
			return err
		}
		defer page.discard()
	}

	report := heatmap.Report{Solver: spec.String(), Rule: a.options.Rule, Asked: a.asked}
	if report.Analysis, err = spec.New().Analyze(e.ctx, position, a.options); err != nil {
		return a.refuse(e, position, err)
	}
	warnOfFlags(e, report.Warnings)
	if page != nil {
		if len(args) > 0 && args[0] != "-" {
			report.Source = filepath.Base(args[0])
		}
		if err := cmp.Or(fileError(page.name, report.WriteHTML(page)), e.ctx.Err()); err != nil {
			return err
		}
		if err := page.commit(); err != nil || *a.html == "-" {
			return err
		}
	}
	if *a.asJSON {
		return e.printJSON(report.Summary())
	}
	e.printf("%s", report.Text(screenOf(e.stdout)))
	return nil
}

func (a *analyzer) checkUsage(args []string) error {
	switch sizeFlag := firstChanged(a.flags, "difficulty", "board"); {
	case len(args) > 1:
		return usagef("unexpected argument %.40q: analyze takes one file", args[1])
	case len(args) == 1 && sizeFlag != "":
		return usagef("--%s has no use with a file, which gives its own size; --mines sets the mine total", sizeFlag)
	case len(args) == 0 && a.flags.Changed("mines"):
		return usagef("--mines needs a file: for an untouched board, give --board WxHxM")
	case len(args) == 1 && isSameFile(args[0], *a.html):
		return usagef("--html would overwrite the position: give it another file")
	case *a.html == "-" && *a.asJSON:
		return usagef("--html - and --json both want standard output: give --html a file")
	}
	return nil
}

func isSameFile(path, other string) bool {
	a, errA := os.Stat(path)
	b, errB := os.Stat(other)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// checkAgainst makes the checks that depend on the board.
func (a *analyzer) checkAgainst(size engine.Size) error {
	for _, c := range a.asked {
		if !size.Contains(c) {
			return usagef("--why %v is off the board: cells run from 0,0 to %d,%d", c, size.Width-1, size.Height-1)
		}
	}
	if a.flags.Changed("html") {
		if err := heatmap.CheckPage(size); err != nil {
			return usage(err)
		}
	}
	return checkMemory(size, bytesToPlay)
}

// position reads the file, keeping only what a player sees, or else makes the untouched board.
func (a *analyzer) position(e *env, args []string) (*engine.Position, error) {
	if len(args) == 0 {
		size, err := a.size.size()
		if err != nil {
			return nil, err
		}
		return engine.NewPosition(size)
	}
	document, err := e.readDocument(args[0], mineTotal(a.flags, *a.mines)...)
	if err != nil {
		return nil, err
	}
	switch {
	case a.flags.Changed("first-click"):
	case document.Game != nil:
		a.options.Rule = document.Game.Rule()
	default:
		a.options.Rule = engine.None // a position's mines are already laid
	}
	return document.Position, nil
}

// refuse draws the conflict of an impossible position, and says if the flags are to blame.
func (a *analyzer) refuse(e *env, position *engine.Position, err error) error {
	impossible, ok := errors.AsType[*solver.ImpossibleError](err)
	if !ok {
		return err
	}
	fmt.Fprint(e.stderr, heatmap.Conflict(position, impossible, screenOf(e.stderr)))
	if impossible.WrongFlag {
		return fmt.Errorf("%w; some flag is wrong, so try --ignore-flags", err)
	}
	return err
}

func warnOfFlags(e *env, warnings []solver.Warning) {
	for i, warning := range warnings {
		if i == mostWarnings {
			e.warnf("warning: %d more flags are not proved; --json lists them all", len(warnings)-i)
			return
		}
		e.warnf("warning: %s", warning.Message)
	}
}

func screenOf(stream any) (screen heatmap.Screen) {
	if fd, ok := terminal(stream); ok {
		screen.Columns, _, _ = term.GetSize(fd)
		screen.Colour = takesColour(stream)
	}
	return screen
}
