//go:build !amd64 || purego

package odds

func runSteps(steps []step, ends []int32, forward, risks []Lanes) {
	runStepsPortable(steps, ends, forward, risks)
}
