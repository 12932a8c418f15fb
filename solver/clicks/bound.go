package clicks

// lowerBound returns a count of clicks that no way can beat, for a board that the sweep could not finish.
//
// It gives each unit of 3BV a price of at most one click, such that no chord opens more than it costs. A chord costs one
// click and a share of each flag that it needs, where the shares of one flag add up to at most one click. Every unit is
// then opened by clicks that are worth at least its price, so the prices add up to a bound. This is the dual of the
// problem's linear programme, without its chains. All prices rise together, each until it can rise no further.
func (b *board) lowerBound() int {
	const click, rise = 60, 3 // prices are whole sixtieths of a click
	// spare holds what a candidate can still open without costing more, and what is not yet shared out of a mine's flag.
	spare := make([]int8, len(b.roles))
	payers := map[int][]int{} // the candidates on the border of each opening
	var rising []int
	for at := range b.roles {
		spare[at] = click
		if b.isUnit(at) {
			rising = append(rising, at)
		}
		if b.candidate[at] {
			for _, name := range b.openings(make([]int, 0, 2), at) {
				payers[name] = append(payers[name], at)
			}
		}
	}
	// pay takes one rise from each candidate that opens a unit, or from its flags. If one cannot pay, none does.
	var paid []int
	pay := func(candidates []int) bool {
		paid = paid[:0]
		for _, at := range candidates {
			if !b.candidate[at] {
				continue
			}
			purse := at
			for _, n := range b.around(at) {
				if spare[at] == 0 && b.roles[n] == mine && spare[n] > spare[purse] {
					purse = n
				}
			}
			if spare[purse] == 0 {
				for _, purse := range paid {
					spare[purse] += rise
				}
				return false
			}
			spare[purse] -= rise
			paid = append(paid, purse)
		}
		return true
	}
	total := 0
	for range click / rise {
		still := rising[:0]
		for _, unit := range rising {
			around := b.around(unit)
			candidates := payers[unit]
			if b.roles[unit] == lone {
				candidates = append(around[:], unit)
			}
			if pay(candidates) {
				total, still = total+rise, append(still, unit)
			}
		}
		rising = still
	}
	return (total + click - 1) / click
}
