package odds

// runStepsPortable moves every outcome through the Markov chain, and adds up the risk of each box.
func runStepsPortable(steps []step, ends []int32, forward, risks []Lanes) {
	start := int32(0)
	for box, end := range ends {
		for _, s := range steps[start:end] {
			from, to, risk := &forward[s.from], &forward[s.to], &risks[box]
			for n := range from {
				flow := float32(from[n] * s.chance)
				to[n] += flow
				risk[n] += float32(flow * s.density)
			}
		}
		start = end
	}
}

func addScaled(sum, values *Lanes, factor float32) {
	for n := range sum {
		sum[n] += float32(values[n] * factor)
	}
}
