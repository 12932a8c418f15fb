package odds

import "slices"

// Estimates stay this far from 0 and 1, which mean proof.
const doubt = 1e-9

// estimate gives quick odds for a position that is past the limit. In place of the exact mine total it weighs every
// mine by one factor, the tilt, adjusted until the expected total is about right. That needs no polynomials.
//
// These odds are good enough to play by, but some can be tens of points off. Refine gives odds that are fit to show.
func (o *Odds) estimate() {
	const rounds = 8
	b := o.board
	density := unsure(float64(b.Mines) / float64(max(1, b.Unknowns)))
	tilt := density / (1 - density)
	swept := o.boxes
	o.beliefs.reset(o)
	for range rounds {
		o.InteriorRisk = unsure(tilt / (1 + tilt))
		o.weighTilted(swept, tilt)
		o.beliefs.refine(o, tilt)
		reached := unsure(o.expectedMines() / float64(b.Unknowns))
		tilt *= min(4, max(0.25, density/reached*(1-reached)/(1-density)))
	}
}

// expectedMines adds up the risks of all the cells.
func (o *Odds) expectedMines() float64 {
	expected := float64(o.InteriorRisk * float64(o.Interior))
	for i, risk := range o.BoxRisks() {
		expected += float64(risk * float64(o.boxes[i].Size))
	}
	return expected
}

func unsure(risk float64) float64 { return min(1-doubt, max(doubt, risk)) }

// weighTilted gives each box its risk under a tilt, and returns the weight of all the frontier's layouts together.
// Each layer is rescaled, and a positive weight never falls to zero, so that 0 and 1 still mean that no path says
// otherwise.
func (o *Odds) weighTilted(boxes []Box, tilt float64) (total Count) {
	const floor = 1e-100
	total = countOf(1)
	powers := powersOf(tilt)
	o.forward, o.back = zeroed(o.forward, len(o.nodes)), zeroed(o.back, len(o.nodes))
	for _, c := range o.components {
		o.forward[c.start], o.back[c.end] = 1, 1
	}
	rescale := func(layer []float64) (most float64) {
		most = slices.Max(layer)
		for i, weight := range layer {
			if weight > 0 {
				layer[i] = max(floor, weight/most)
			}
		}
		return most
	}
	for _, box := range boxes {
		edges := o.edges[box.edges.from:box.edges.to]
		last := edges[0].to
		for _, e := range edges {
			o.forward[e.to] += float64(o.forward[e.from] * float64(e.ways) * powers[e.mines])
			last = max(last, e.to)
		}
		total = total.times(countOf(rescale(o.forward[edges[0].to : last+1])))
	}
	for i, box := range slices.Backward(boxes) {
		edges := o.edges[box.edges.from:box.edges.to]
		var mined, empty float64
		for _, e := range edges {
			weight := float64(o.back[e.to] * float64(e.ways) * powers[e.mines])
			o.back[e.from] += weight
			mined += float64(weight * o.forward[e.from] * float64(e.mines))
			empty += float64(weight * o.forward[e.from] * float64(box.Size-e.mines))
		}
		rescale(o.back[edges[0].from : edges[len(edges)-1].from+1])
		o.risks[i+1] = share(mined, empty)
	}
	return total
}

// powersOf returns the weights of 0 to 8 mines.
func powersOf(tilt float64) (powers [9]float64) {
	powers[0] = 1
	for mines := 1; mines < len(powers); mines++ {
		powers[mines] = powers[mines-1] * tilt
	}
	return powers
}

// AnyRelaxed reports whether some component was too wide to sweep, so that its numbers may prove more than was found.
func (o *Odds) AnyRelaxed() bool {
	return slices.ContainsFunc(o.components, func(c Component) bool { return c.relaxed })
}

// IsRelaxed reports whether an unknown cell is in such a component.
func (o *Odds) IsRelaxed(c int) bool {
	return o.BoxOf(c) >= 0 && o.components[o.owners[o.BoxOf(c)]].relaxed
}
