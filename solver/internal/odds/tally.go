package odds

import "math/big"

// Work returns about how many steps the last Solve took.
func (o *Odds) Work() int { return 8*len(o.edges) + len(o.forward) + len(o.before) }

// Bytes returns about how much memory the solutions so far have made o keep.
func (o *Odds) Bytes() int64 {
	bytes := 16*cap(o.edges) + 24*cap(o.nodes) + 32*(cap(o.wide)+cap(o.nextWide)) + 16*(cap(o.before)+cap(o.after)) +
		8*(cap(o.table)+cap(o.forward)+cap(o.back)+cap(o.flows))
	if o.moved.odds != nil {
		return int64(bytes) + o.moved.odds.Bytes()
	}
	return int64(bytes)
}

// Tally is Layouts to the last digit, by a forward pass in whole numbers. It needs exact odds, and costs some
// tens of times what Solve did.
func (o *Odds) Tally() *big.Int {
	var product, factor big.Int
	addProduct := func(sum, a, b *big.Int) { sum.Add(sum, product.Mul(a, b)) }
	forward := make([]big.Int, len(o.forward))
	for _, c := range o.components {
		forward[o.nodes[c.start].at].SetInt64(1)
	}
	for _, e := range o.edges {
		from, to := &o.nodes[e.from], o.nodes[e.to].at+e.mines
		factor.SetInt64(int64(e.ways))
		for k := from.low; k <= from.high; k++ {
			addProduct(&forward[to+k], &forward[from.at+k], &factor)
		}
	}
	frontier := []big.Int{*big.NewInt(1)} // by mines used, from the fewest
	for _, c := range o.components {
		end := &o.nodes[c.end]
		longer := make([]big.Int, len(frontier)+int(end.high-end.low))
		for k := end.low; k <= end.high; k++ {
			for used := range frontier {
				addProduct(&longer[used+int(k-end.low)], &frontier[used], &forward[end.at+k])
			}
		}
		frontier = longer
	}
	total, most := new(big.Int), o.board.Mines-int(o.rest.low)
	inside := new(big.Int).Binomial(int64(o.Interior), int64(o.base))
	for left := o.base; left <= min(o.Interior, most); left++ {
		addProduct(total, &frontier[most-left], inside)
		inside.Mul(inside, factor.SetInt64(int64(o.Interior-left)))
		inside.Quo(inside, factor.SetInt64(int64(left+1)))
	}
	return total
}
