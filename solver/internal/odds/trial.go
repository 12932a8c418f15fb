package odds

import "slices"

// Outcomes is how many numbers a trial tells apart: 0 to 7 mines among the cell's unknown neighbours.
const Outcomes = 8

// Lanes holds one value for each outcome.
type Lanes [Outcomes]float32

// Above these sizes of the interior, the mine total matters too little to pay for.
const (
	coupledInterior = 10  // a trial leaves alone the components that the cell does not touch
	countedInterior = 100 // a trial tilts in place of counting mines
	countedUnknowns = 900 // nor does it count where that could overflow
	maxTrialEdges   = 1 << 13
	maxTrialCells   = 400
)

// Trial works out what would follow from opening a cell, for every number that it might show at once. Its
// results guide guesses, and prove nothing.
//
// It sweeps again only the components that the cell touches, as one chain whose first layer has a node for each
// outcome. One backward pass turns the chain into a Markov chain, and one forward pass runs all outcomes through
// it side by side.
type Trial struct {
	Chances      Lanes   // of each outcome, given that the cell is safe
	Risks        []Lanes // of each of Boxes
	Interior     int
	InteriorRisk Lanes
	Touched      []int32 // the components of the solved position that Boxes replace

	graph
	back    []float64
	others  []float64
	steps   []step
	ends    []int32 // where each box's steps end
	forward []Lanes
}

// step is one move of the Markov chain.
type step struct {
	from, to int32
	chance   float32
	density  float32 // the share of the box that it fills with mines
}

// Boxes returns the boxes of the touched components once the cell is open.
func (t *Trial) Boxes() []Box { return t.boxes }

// Open tries an unknown or safe cell that has unknown neighbours, given exact odds. It reports whether that was
// within its limits.
func (t *Trial) Open(o *Odds, cell int) bool {
	b := o.board
	t.findTouched(o, cell)
	was := b.Suppose(cell)
	ok := t.build(o, cell, min(was.Unknown().Len(), Outcomes-1))
	b.Retract(cell, was)
	if !ok {
		return false
	}
	t.Interior = o.Interior - len(t.cells)
	if was.IsUnknown() {
		t.Interior--
	}
	for _, i := range t.Touched {
		t.Interior += len(o.ComponentCells(int(i)))
	}
	if o.Interior <= countedInterior && b.Unknowns <= countedUnknowns {
		return t.weighCounted(o)
	}
	return t.weighTilted(o, cell)
}

func (t *Trial) findTouched(o *Odds, cell int) {
	t.Touched = t.Touched[:0]
	if o.Interior <= coupledInterior && len(o.cells) <= MaxListed {
		for i := range o.components {
			t.Touched = append(t.Touched, int32(i))
		}
		return
	}
	touch := func(c int) {
		if box := o.BoxOf(c); box >= 0 && !slices.Contains(t.Touched, o.owners[box]) {
			t.Touched = append(t.Touched, o.owners[box])
		}
	}
	touch(cell)
	for ring := o.board.Tiles[cell].Unknown(); ring != 0; ring &= ring - 1 {
		touch(o.board.Neighbour(cell, ring))
	}
}

func (t *Trial) build(o *Odds, cell, mostMines int) bool {
	p := plan{maxEdges: maxTrialEdges}
	t.reset(o.board)
	t.begin(mostMines)
	if t.sweep(cell, &p) != swept {
		return false
	}
	for _, i := range t.Touched { // opening the cell may have cut a component in two
		numbers := o.components[i].numbers
		for _, number := range o.started[numbers.from:numbers.to] {
			if !t.isStarted(number) && t.sweep(int(number), &p) != swept {
				return false
			}
		}
	}
	return len(t.cells) <= maxTrialCells
}

// weighCounted heeds the exact mine total.
func (t *Trial) weighCounted(o *Odds) bool {
	t.back = zeroed(t.back, t.placePolynomials())
	fewestOthers := t.countOthers(o)
	end := t.nodes[t.layer.from]
	inside := func(used int32) (ways, mines float64) {
		for j, others := range t.others {
			if left := o.board.Mines - int(used) - fewestOthers - j; uint(left) <= uint(t.Interior) {
				w := float64(others * binomials[t.Interior][left])
				ways, mines = ways+w, mines+float64(w*float64(left))
			}
		}
		return ways, mines
	}
	var densities [maxTrialCells + 1]float32
	for k := end.low; k <= end.high; k++ {
		ways, mines := inside(k)
		t.back[end.at+k], densities[k] = ways, float32(mines/max(ways*float64(t.Interior), tiniest))
	}
	t.chainCounted()
	if !t.run() {
		return false
	}
	t.InteriorRisk = Lanes{}
	for k := end.low; k <= end.high; k++ {
		for n, chance := range &t.forward[end.at+k] {
			t.InteriorRisk[n] += float32(chance * densities[k])
		}
	}
	return true
}

// countOthers multiplies out the untouched components, and returns the fewest mines that they use.
func (t *Trial) countOthers(o *Odds) (fewest int) {
	t.others = append(t.others[:0], 1)
	for i := range o.components {
		if slices.Contains(t.Touched, int32(i)) {
			continue
		}
		ways, low := o.ways(&o.components[i])
		fewest += int(low)
		had := len(t.others)
		for range len(ways) - 1 {
			t.others = append(t.others, 0)
		}
		for j := had - 1; j >= 0; j-- {
			earlier := t.others[j]
			t.others[j] = 0
			for k, w := range ways {
				t.others[j+k] += float64(earlier * w)
			}
		}
	}
	return fewest
}

// weighTilted weighs each mine by the odds of the interior, and lets the interior make up the mine total.
func (t *Trial) weighTilted(o *Odds, cell int) bool {
	density := o.InteriorRisk
	if o.Interior <= countedInterior {
		density = float64(o.board.Mines) / float64(o.board.Unknowns)
	}
	density = min(0.8, max(0.01, density))
	t.chainTilted(density / (1 - density))
	if !t.run() {
		return false
	}
	shared := float64(o.InteriorRisk * float64(o.Interior)) // the mines of the chain and the interior together
	for _, i := range t.Touched {
		for j := o.components[i].boxes.from; j < o.components[i].boxes.to; j++ {
			shared += float64(o.risks[j+1] * float64(o.boxes[j].Size))
		}
	}
	var used Lanes
	for i := range t.boxes {
		addScaled(&used, &t.Risks[i], float32(t.boxes[i].Size))
	}
	for n := range used {
		t.InteriorRisk[n] = min(0.999, max(0.001, (float32(shared)-used[n])/float32(max(1, t.Interior))))
	}
	return true
}

// chainCounted carries the weights of the last node back through the graph, and turns it into a Markov chain. The chain has
// a state for each node and each number of mines used so far.
func (t *Trial) chainCounted() {
	back, nodes := t.back, t.nodes
	weightsOf := func(e *edge) (at, to int32, own, later []float64) {
		from := &nodes[e.from]
		at, to = from.at+from.low, nodes[e.to].at+e.mines+from.low
		own = back[at : from.at+from.high+1]
		return at, to, own, back[to:][:len(own)]
	}
	for i := len(t.edges) - 1; i >= 0; i-- {
		_, _, own, later := weightsOf(&t.edges[i])
		for k := range own {
			own[k] += float64(float64(t.edges[i].ways) * later[k])
		}
	}
	steps := t.steps[:0]
	t.ends = t.ends[:0]
	for i := range t.boxes {
		box := &t.boxes[i]
		for j := box.edges.from; j < box.edges.to; j++ {
			e := &t.edges[j]
			at, to, own, later := weightsOf(e)
			density := float32(e.mines) / float32(box.Size)
			for k := range own {
				if weight := float64(e.ways) * later[k]; weight > 0 {
					steps = append(steps, step{at + int32(k), to + int32(k), float32(weight / own[k]), density})
				}
			}
		}
		t.ends = append(t.ends, int32(len(steps)))
	}
	t.steps = steps
}

// chainTilted is chainCounted where each mine multiplies a layout's weight by the tilt, and the mines need no counting. So
// the chain has just a state for each node, and a step for each edge.
func (t *Trial) chainTilted(tilt float64) {
	t.back = zeroed(t.back, len(t.nodes))
	t.back[t.layer.from] = 1
	back, powers := t.back, powersOf(tilt)
	for _, e := range slices.Backward(t.edges) {
		back[e.from] += float64(float64(e.ways) * powers[e.mines] * back[e.to])
	}
	t.steps, t.ends = slices.Grow(t.steps[:0], len(t.edges))[:len(t.edges)], t.ends[:0]
	for i := range t.boxes {
		t.ends = append(t.ends, t.boxes[i].edges.to)
	}
	box := 0
	for i, e := range t.edges {
		const noZero = 0x1p-1000 // too small to change any other weight
		chance := float64(e.ways) * powers[e.mines] * back[e.to] / (back[e.from] + noZero)
		t.steps[i] = step{e.from, e.to, float32(chance), float32(e.mines) / float32(t.boxes[box].Size)}
		box += one(int32(i+1) == t.ends[box])
	}
}

// run takes every outcome through the chain, and reports whether there is any.
func (t *Trial) run() bool {
	back := t.back
	t.forward, t.Risks = zeroed(t.forward, len(back)), zeroed(t.Risks, len(t.boxes))
	outcomes, total := back[:t.edges[0].to], 0.0
	for _, weight := range outcomes {
		total += weight
	}
	if !(total > 0) {
		return false
	}
	t.Chances = Lanes{}
	for n, weight := range outcomes {
		t.Chances[n], t.forward[n][n] = float32(weight/total), 1
	}
	runSteps(t.steps, t.ends, t.forward, t.Risks)
	return true
}
