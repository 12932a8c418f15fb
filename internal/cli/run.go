package cli

import (
	"github.com/spf13/pflag"

	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
)

func runCommand() command {
	return command{
		name:     "run",
		summary:  "play many games and report the win rate (the default)",
		examples: []string{"solve --games 10000 --difficulty expert"},
		setup: func(flags *pflag.FlagSet) action {
			games, name, board := addGamesFlag(flags, 10_000), addSolverFlag(flags), addBoardFlags(flags)
			workers := addWorkersFlag(flags)
			addJSONFlag(flags)
			return func(e *env, _ []string) error {
				entrant, err := parseEntrant(*name)
				if err != nil {
					return err
				}
				job := sim.Job{Entrants: []sim.Entrant{entrant}, Workers: *workers}
				if job.Boards, err = board.boards(e); err != nil {
					return err
				}
				if job.Games, err = board.gameCount(job.Boards, *games); err != nil {
					return err
				}
				var summaries []results.Summary
				if summaries, err = job.Run(e.ctx); err != nil {
					return err
				}
				return e.printJSON(summaries[0])
			}
		},
	}
}
