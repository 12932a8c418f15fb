// Package review is "solve review", which grades people's games.
package review

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/wire"
	"github.com/sapper/sapper/solver"
)

// Command describes the command to package cli.
func Command() cli.Command {
	return cli.Command{
		Name:    "review",
		Args:    "FILE...",
		Summary: "grade people's games, click by click",
		About: `It reads AVF, RMV, EVF, MVF and RAWVF replays, and saved games. A click is
certain (proved safe), a guess (nothing was proved safe) or a blunder (a guess
while another cell was proved safe). A bad file is reported and passed over, and
makes the exit code 1.`,
		Examples: []string{"solve review record.avf", "solve review record.avf --rollouts 2k", "solve review --json replays/*.rmv"},
		Setup: func(flags *pflag.FlagSet) cli.Action {
			r := &reviewer{
				solver:   cli.AddSolverFlag(flags),
				all:      flags.Bool("all", false, "list the certain clicks one by one too, and give every reason"),
				rollouts: cli.AddRolloutsFlag(flags, "estimate each guess's chance of winning, and its cost,"),
				asJSON:   cli.AddJSONFlag(flags),
			}
			flags.Lookup("solver").Usage = "set each guess beside the choice of the solver `NAME`"
			return r.run
		},
	}
}

type reviewer struct {
	solver      *string
	all, asJSON *bool
	rollouts    *uint64

	judge  solver.Spec
	total  replay.Tally
	report reviewJSON
}

// reviewJSON is what "review --json" prints.
type reviewJSON struct {
	Solver  string         `json:"solver"`
	Games   []reviewedJSON `json:"games"`
	Errors  []failureJSON  `json:"errors"`
	Summary summaryJSON    `json:"summary"`
}

type reviewedJSON struct {
	File  string      `json:"file"`
	Board engine.Size `json:"board"`
	wire.Game
	BBBV    int      `json:"bbbv"`
	Seconds *float64 `json:"seconds,omitempty"`
	Uniform bool     `json:"uniform"`
	gradesJSON
}

type failureJSON struct {
	File  string `json:"file"`
	Error string `json:"error"`
}

type gradesJSON struct {
	Certain      int     `json:"certain"`
	Guesses      int     `json:"guesses"`
	Blunders     int     `json:"blunders"`
	ExpectedHits float64 `json:"expected_hits"`
	Luck         float64 `json:"luck"`
}

type summaryJSON struct {
	Games          int `json:"games"`
	Wins           int `json:"wins"`
	Losses         int `json:"losses"`
	LostToBlunders int `json:"lost_to_blunders"`
	gradesJSON
}

func newGradesJSON(t replay.Tally) gradesJSON {
	return gradesJSON{t.Certain, t.Guesses, t.Blunders, t.ExpectedHits, t.Luck()}
}

func (r *reviewer) run(e *cli.Env, paths []string) (err error) {
	if len(paths) == 0 {
		return cli.Usagef(`review needs a replay, as in "solve review record.avf"`)
	}
	r.judge, err = cli.ParseBuiltin(*r.solver, "review needs a built-in solver to judge the guesses")
	if err != nil {
		return err
	}
	r.report = reviewJSON{Solver: r.judge.String(), Games: []reviewedJSON{}, Errors: []failureJSON{}}
	for _, path := range paths {
		err := e.ScanFile(path, func(d *notation.Document) error { return r.review(e, path, d) })
		if e.Ctx.Err() != nil {
			return e.Ctx.Err()
		}
		if err != nil {
			e.Warnf("%v", err)
			r.report.Errors = append(r.report.Errors, failureJSON{path, err.Error()})
		}
	}
	if t := r.total; *r.asJSON {
		r.report.Summary = summaryJSON{t.Games, t.Wins, t.Losses, t.LostToBlunders, newGradesJSON(t)}
		err = e.PrintJSON(r.report)
	} else if t.Games > 0 && t.Games+len(r.report.Errors) > 1 {
		printReviewSummary(e, t, len(r.report.Errors))
	}
	if err == nil && len(r.report.Errors) > 0 {
		return cli.ExitStatus(cli.ExitFailure)
	}
	return err
}

// review grades one game. Text is printed at once, so that memory does not grow with the files.
func (r *reviewer) review(e *cli.Env, path string, d *notation.Document) error {
	if err := cli.CheckMemory(d.Position.Size, cli.BytesToReplay); err != nil {
		return err
	}
	played, err := playedGame(d)
	if err != nil {
		return err
	}
	e.WarnOfGame(path, d)
	g, err := e.DescribeRecord(replay.Record{Game: played, Player: replay.Human, Rollouts: int(*r.rollouts)}, r.judge)
	if err != nil {
		return err
	}
	reviewed := reviewedJSON{
		File: path, Board: g.Size(), Game: g.JSON(), BBBV: g.Layout.BBBV(),
		Uniform: d.Replay == nil || d.Replay.Uniform, gradesJSON: newGradesJSON(g.Tally()),
	}
	if d.Replay != nil {
		// Duration.Seconds rounds twice, and would give 3.796 as 3.7960000000000003.
		reviewed.Seconds = new(float64(d.Replay.Duration) / 1e9)
	}
	if *r.asJSON {
		r.report.Games = append(r.report.Games, reviewed)
	} else {
		if r.total.Games > 0 {
			fmt.Fprintln(e.Stdout)
		}
		printReview(e, reviewed, g, *r.all)
	}
	r.total.Add(g)
	return nil
}

// playedGame returns the game of a document that has clicks.
func playedGame(d *notation.Document) (*engine.Game, error) {
	switch {
	case d.Game != nil:
		return d.Game, nil
	}
	return nil, errors.New("it has no clicks to grade: review reads AVF, RMV, EVF, MVF and RAWVF replays, and saved games")
}
