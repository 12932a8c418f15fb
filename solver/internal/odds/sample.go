package odds

import "github.com/sapper/sapper/internal/random"

// Draw returns how many mines each box has in a layout drawn uniformly, and last how many the interior has, in the
// memory of counts. It needs exact odds.
func (o *Odds) Draw(counts []int, stream *random.Stream) []int {
	counts = zeroed(counts, len(o.boxes)+1)
	var used int32
	for i := range o.components {
		c, next := &o.components[i], o.stage(i+1)
		ways, low := o.ways(c)
		mines := low + int32(draw(stream, len(ways), func(k int) float64 {
			return o.after[int(next.at+used+low)+k].times(countOf(ways[k])).over(o.after[c.at+used])
		}))
		o.drawBoxes(c, mines, counts, stream)
		used += mines
	}
	counts[len(o.boxes)] = o.board.Mines - int(used)
	return counts
}

// drawBoxes walks back through a component's graph.
func (o *Odds) drawBoxes(c *Component, mines int32, counts []int, stream *random.Stream) {
	ways := func(node, mines int32) float64 {
		if n := &o.nodes[node]; n.low <= mines && mines <= n.high {
			return o.forward[n.at+mines]
		}
		return 0
	}
	for i, at := c.boxes.to-1, c.end; i >= c.boxes.from; i-- {
		edges := o.edges[o.boxes[i].edges.from:o.boxes[i].edges.to]
		e := edges[draw(stream, len(edges), func(j int) float64 {
			if e := &edges[j]; e.to == at {
				return float64(e.ways) * ways(e.from, mines-e.mines) / ways(at, mines)
			}
			return 0
		})]
		counts[i], at, mines = int(e.mines), e.from, mines-e.mines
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
