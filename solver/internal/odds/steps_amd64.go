//go:build !purego

package odds

import "golang.org/x/sys/cpu"

func runSteps(steps []step, ends []int32, forward, risks []Lanes) {
	if cpu.X86.HasAVX2 {
		runStepsAVX(steps, ends, forward, risks)
	} else {
		runStepsPortable(steps, ends, forward, risks)
	}
}

// runStepsAVX gives the same bits as runStepsPortable. Every box must have a step.
//
//go:noescape
func runStepsAVX(steps []step, ends []int32, forward, risks []Lanes)
