package odds

// coefficientsPerEdge scales the work limit to the length of the polynomials.
const coefficientsPerEdge = 8

// maxWays is the most layouts that one component may have. The headroom keeps a weight of tiniest negligible.
const maxWays = 1e280

// countForward counts the ways to reach each node, and reports whether that was within the limits.
func (o *Odds) countForward() bool {
	length := o.placePolynomials()
	if length > coefficientsPerEdge*o.limit() {
		return false
	}
	o.forward = zeroed(o.forward, length)
	forward, nodes := o.forward, o.nodes
	for i := range o.components {
		forward[nodes[o.components[i].start].at] = 1
	}
	for _, e := range o.edges {
		from, ways := &nodes[e.from], float64(e.ways)
		apart := int(nodes[e.to].at + e.mines - from.at)
		for k, last := int(from.at+from.low), int(from.at+from.high); k <= last; k++ {
			forward[k+apart] += float64(ways * forward[k])
		}
	}
	if len(o.cells) > 900 { // fewer cells cannot reach maxWays
		for _, ways := range forward {
			if ways > maxWays {
				return false
			}
		}
	}
	return true
}

// ways returns a component's layouts by mines used, from low.
func (o *Odds) ways(c *Component) (ways []float64, low int32) {
	end := &o.nodes[c.end]
	return o.forward[end.at+end.low : end.at+end.high+1], end.low
}

// weighBackward carries the weights that couple left on each component's last node back through the graph.
func (o *Odds) weighBackward() {
	o.flows = zeroed(o.flows, len(o.edges))
	forward, back, nodes := o.forward, o.back[:len(o.forward)], o.nodes
	for i := len(o.boxes) - 1; i >= 0; i-- {
		box := &o.boxes[i]
		var mined, empty float64
		edges := o.edges[box.edges.from:box.edges.to]
		flows := o.flows[box.edges.from:][:len(edges)]
		for j := range edges {
			e := &edges[j]
			from, ways, flow := &nodes[e.from], float64(e.ways), 0.0
			apart := int(nodes[e.to].at + e.mines - from.at)
			for k, last := int(from.at+from.low), int(from.at+from.high); ; k++ {
				weight := float64(ways * back[k+apart])
				back[k] += weight
				flow += float64(weight * forward[k])
				if k == last {
					break
				}
			}
			flows[j] = flow
			mined += float64(flow * float64(e.mines))
			empty += float64(flow * float64(box.Size-e.mines))
		}
		o.risks[i+1] = share(mined, empty)
	}
	for i := range o.components {
		c := &o.components[i]
		c.weight = back[nodes[c.start].at]
	}
}

// share returns mined/(mined+empty), which is 0 or 1 only if the one or the other is exactly zero.
func share(mined, empty float64) float64 {
	risk := mined / (mined + empty)
	if risk == 1 && empty > 0 {
		return 1 - 0x1p-53
	}
	if risk == 0 && mined > 0 {
		return tiniest
	}
	return risk
}
