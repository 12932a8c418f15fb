package train_test

import (
	"fmt"

	"github.com/sapper/sapper/solver/train"
)

// A plan that passes Check is ready for [train.Run].
func ExamplePlan_Check() {
	plan := train.Shipped()
	plan.Folder, plan.Rounds = "rollouts", []int{20_000}
	fmt.Println(plan.Check())
	plan.Seed = 1
	fmt.Println(plan.Check())
	// Output:
	// <nil>
	// seed 1 is kept for published results: train on 1000000 or above
}
