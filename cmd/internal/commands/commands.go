// Package commands lists the commands of solve. A new command is a package of its own, and a line here.
package commands

import (
	"github.com/sapper/sapper/cmd/internal/analyze"
	"github.com/sapper/sapper/cmd/internal/bot"
	"github.com/sapper/sapper/cmd/internal/check"
	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/clicks"
	"github.com/sapper/sapper/cmd/internal/compare"
	"github.com/sapper/sapper/cmd/internal/convert"
	"github.com/sapper/sapper/cmd/internal/deal"
	"github.com/sapper/sapper/cmd/internal/env"
	"github.com/sapper/sapper/cmd/internal/export"
	"github.com/sapper/sapper/cmd/internal/grade"
	"github.com/sapper/sapper/cmd/internal/merge"
	"github.com/sapper/sapper/cmd/internal/play"
	"github.com/sapper/sapper/cmd/internal/positions"
	"github.com/sapper/sapper/cmd/internal/review"
	"github.com/sapper/sapper/cmd/internal/run"
	"github.com/sapper/sapper/cmd/internal/solvers"
	"github.com/sapper/sapper/cmd/internal/sweep"
	"github.com/sapper/sapper/cmd/internal/watch"
)

// All is in the order of the help. The first command is the default.
var All = cli.Program{
	// Measuring
	run.Command(),
	compare.Command(),
	sweep.Command(),
	positions.Command(),
	grade.Command(),

	// Looking at games and positions
	watch.Command(),
	review.Command(),
	analyze.Command(),
	check.Command(),
	clicks.Command(),
	play.Command(),

	// Files
	merge.Command(),
	export.Command(),
	deal.Command(),
	convert.Command(),

	// About the program
	bot.Command(),
	env.Command(),
	solvers.Command(),
	cli.Completion(),
}
