package odds

import "github.com/sapper/sapper/internal/random"

// DrawCounts appends how many mines each component has in a layout drawn uniformly. It needs exact odds.
func (o *Odds) DrawCounts(counts []int, stream *random.Stream) []int {
	var used int32
	for i := range o.components {
		c, next := &o.components[i], o.stage(i+1)
		ways, low := o.ways(c)
		k := draw(stream, len(ways), func(k int) float64 {
			return o.after[int(next.at+used+low)+k].times(countOf(ways[k])).over(o.after[c.at+used])
		})
		counts, used = append(counts, int(low)+k), used+low+int32(k)
	}
	return counts
}

// DrawComponent draws uniformly one of a component's layouts that have the given number of mines, and writes it
// to mined, which has a place for each tile.
func (o *Odds) DrawComponent(component, mines int, mined []bool, stream *random.Stream) {
	c := &o.components[component]
	at, left := c.end, int32(mines)
	ways := func(node, mines int32) float64 {
		if n := &o.nodes[node]; n.low <= mines && mines <= n.high {
			return o.forward[n.at+mines]
		}
		return 0
	}
	for i := c.boxes.to - 1; i >= c.boxes.from; i-- {
		box := &o.boxes[i]
		edges := o.edges[box.edges.from:box.edges.to]
		e := edges[draw(stream, len(edges), func(j int) float64 {
			if e := &edges[j]; e.to == at {
				return float64(e.ways) * ways(e.from, left-e.mines) / ways(at, left)
			}
			return 0
		})]
		at, left = e.from, left-e.mines
		toPlace := int(e.mines)
		for j, cell := range o.Cells(box) {
			if mined[cell] = stream.Below(int(box.Size)-j) < toPlace; mined[cell] {
				toPlace--
			}
		}
	}
}

// draw picks an index below n by chances that add up to 1, and never one whose chance is zero.
func draw(stream *random.Stream, n int, chance func(int) float64) (picked int) {
	left := stream.Float64()
	for i := 0; i < n && left >= 0; i++ {
		if p := chance(i); p > 0 {
			picked, left = i, left-p
		}
	}
	return picked
}
