package cli

import (
	"github.com/spf13/pflag"

	"github.com/sapper/sapper/solver"
)

// AddRolloutsFlag declares --rollouts. The help says what the command estimates by them.
func AddRolloutsFlag(flags *pflag.FlagSet, help string) *uint64 {
	return AddCountFlag(flags, "rollouts", "", help+" by playing `N` games on from it, up to 1M", 0, solver.MaxRollouts)
}
