// Package grade is "solve grade", which scores a solver's moves in solved positions.
package grade

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim/positions"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "grade",
		Args:    "FILE",
		Summary: "score a solver's moves against best play, in solved positions",
		About: `FILE holds the lines of "solve positions --solved", or is - for stdin. The solver
makes one move in each position, and loses the chance of winning by which that
move falls short of the best one. No game is played out, so no luck enters the
result.`,
		Examples: []string{
			"solve positions --solved --games 10k --out solved.jsonl",
			"solve grade solved.jsonl --solver greedy",
			"solve grade solved.jsonl --solver 'exec:python3 bot.py' --worst 10",
		},
		Bots: true,
		Setup: func(flags *pflag.FlagSet) cli.Action {
			f := &gradeFlags{
				solver:  cli.AddSolverFlag(flags),
				label:   cli.AddLabelFlag(flags),
				worst:   cli.AddCountFlag(flags, "worst", "3", "list the `N` moves that lost the most", 0, 10_000),
				forfeit: cli.AddForfeitFlag(flags),
				workers: cli.AddWorkersFlag(flags),
				json:    cli.AddJSONFlag(flags),
			}
			return f.run
		},
	}
}

type gradeFlags struct {
	solver, label *string
	worst         *uint64
	forfeit, json *bool
	workers       *int
}

// report is all that grade says, and its JSON.
type report struct {
	File   string `json:"file"`
	Solver string `json:"solver"`
	Label  string `json:"label,omitempty"`
	positions.Report
	Worst       []worstMove `json:"worst"`
	Interrupted bool        `json:"interrupted,omitempty"`
}

type worstMove struct {
	positions.Move
	Game    *uint64       `json:"game,omitempty"`
	Verdict *wire.Verdict `json:"verdict,omitempty"`
	Command string        `json:"command"` // it shows the position
}

func (f *gradeFlags) run(e *cli.Env, args []string) error {
	if len(args) != 1 {
		return cli.Usagef(`grade takes one file, as written by "solve positions --solved"`)
	}
	entrant, err := cli.ParseEntrant(*f.solver)
	if err != nil {
		return err
	}
	in, err := e.Open(args[0])
	if err != nil {
		return err
	}
	defer in.Close()
	grader := positions.Grader{Entrant: entrant, Workers: *f.workers, Worst: int(*f.worst), Forfeit: e.AllowForfeits(*f.forfeit)}
	graded, stopped := grader.Grade(e.Ctx, in)
	if errors.Is(stopped, positions.ErrNoneSolved) {
		stopped = fmt.Errorf(`%w: make some with "solve positions --solved"`, stopped)
	}
	if stopped != nil && (e.Ctx.Err() == nil || graded.Positions == 0) {
		return cli.FileError(args[0], stopped)
	}

	r := report{File: args[0], Solver: entrant.Name, Label: *f.label, Report: graded, Worst: []worstMove{}, Interrupted: stopped != nil}
	for _, move := range graded.Worst {
		worst := worstMove{Move: move, Game: move.Source.Game, Command: analyzeLine(move)}
		if move.Verdict != nil {
			worst.Verdict = new(wire.NewVerdict(move.Verdict))
		}
		r.Worst = append(r.Worst, worst)
	}
	if *f.json {
		return cmp.Or(e.PrintJSON(r), stopped)
	}
	r.print(e)
	return stopped
}

// analyzeLine returns a command that explains a move. It spells out the position, and so works without the file.
func analyzeLine(move positions.Move) string {
	var link strings.Builder
	_, _ = notation.Write(&link, &notation.Document{Position: move.Source.Position}, notation.AnalysisLink) // any position fits
	words := []string{"solve", "analyze", strings.TrimSpace(link.String())}
	if start := move.Source.Position.FirstClick; start != nil && move.Source.Rule == engine.XP {
		words = append(words, "--first-click", engine.XP.String(), "--start", start.String())
	}
	if move.Played != nil {
		words = append(words, "--why", move.Played.String())
	}
	return text.ShellLine(words...)
}

func (r report) print(e *cli.Env) {
	source := text.Printable(r.File)
	if r.File == "-" {
		source = "standard input"
	}
	name := phrase.Solver(results.Settings{Solver: r.Solver, Label: r.Label})
	e.Printf("%s on %s of %s\n", e.Bold(name), text.Counted(r.Positions, "solved position"), source)
	if r.Interrupted {
		e.Printf("%s the grading was interrupted\n", e.Bold("Partial result:"))
	}
	e.Printf("\n")
	e.Row("Optimal moves", "%s  (%s of %s)", percent.Decimals(r.Optimal, 2), text.Grouped(r.OptimalMoves), text.Grouped(r.Positions))
	e.Row("Mean loss", "%s points of the chance of winning  (95%% interval %s to %s)",
		e.Bold(points(r.MeanLoss)), points(r.CI95[0]), points(r.CI95[1]))
	if r.Forfeits > 0 {
		e.Row("Forfeits", "%s thrown away by an illegal move or a time-out", text.Counted(r.Forfeits, "position"))
	}
	if r.Unsolved > 0 {
		e.Row("Passed over", "%s without win_probability", text.Counted(r.Unsolved, "line"))
	}
	if len(r.Worst) > 0 {
		e.Printf("\nThe worst moves:\n")
	}
	for _, move := range r.Worst {
		played := "a forfeit"
		if move.Played != nil {
			played = move.Played.String()
		}
		if move.Verdict != nil && move.Verdict.Blunder {
			played += ", a blunder,"
		}
		e.Row(fmt.Sprint("Line ", move.Line), "%s wins %s, where %v wins %s",
			played, percent.Format(move.WinChance), move.Best, percent.Format(move.BestWinChance))
		e.Printf("    %s\n", move.Command)
	}
}

func points(chance float64) string { return fmt.Sprintf("%.3f", 100*chance) }
