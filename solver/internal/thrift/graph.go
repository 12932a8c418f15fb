package thrift

// graphReach is the most links that may lie between a node and the nearest move of the shortlist.
const graphReach = 4

// graph is what the careful network reads: a node for each cell near the shortlist that may yet be opened, flagged or
// chorded. The shortlist's own cells come first, in its order, and the others follow, nearest first.
type graph struct {
	cells  []int32
	inputs []node
	links  []links
	within [graphReach + 1]int // how many nodes lie within each distance
}

// links lists the nodes of a node's neighbours.
type links struct {
	count uint16
	nodes [8]uint16
}

// node is what the careful network reads of one cell. The constants below are its indexes. Counts are scaled down, so
// that every input stays near the range from -1 to 1.
type node [nodeInputs]float32

const (
	// The first inputs say which kind of chord the cell would make. These carry on from those, and give its prospect.
	isMine     = kinds + iota
	isInterior // it is unknown, and touches no safe cell
	nodeRisk
	nodeVariance
	nodePlain
	nodeZero
	nodeWorth
	nodeSaving
	nodePromise
	nodeDoubt
	nodePlanned
	nodeCovered
	nodeMarginal
	nodeWatchers
	nodeUnknowns    // its unknown neighbours
	nodeFlagsNeeded // the settled mines around it that have no flag
	nodeWaiting     // the waiting cells around it

	// What the quick network makes of the move on the cell, if there is one.
	isMove
	quickRating
	quickGap      // to its favourite
	quickStanding // 1 for its favourite, falling towards 0

	// What its number would tell, if it is waiting.
	showsNoMore // the chance that none of its unknown neighbours is a mine
	provesAny   // the chance that it proves some cell safe
	provesSafe  // how many it is expected to
	bestReady   // the expected promise of the best chord that it makes ready
	tellsItself
	tellsOthers = tellsItself + newsItems // the sum of its news for the cells around it
	isTold      = tellsOthers + newsItems // the sum of the news that the waiting cells have for it
	nodeInputs  = isTold + newsItems
)

// drawGraph makes the graph around the shortlist that was just made. It needs exact odds of the present board.
func (p *Planner) drawGraph(shortlist []ratedMove) {
	g := &p.graph
	g.cells, g.inputs, g.links = g.cells[:0], g.inputs[:0], g.links[:0]
	for _, cell := range p.near(reach - 2) {
		p.of[cell].matters = p.matters(int(cell))
	}
	for _, m := range shortlist {
		p.addNode(m.cell)
	}
	for distance := range g.within {
		g.within[distance] = len(g.cells)
		for _, cell := range g.cells[len(g.links):] {
			g.links = append(g.links, p.link(int(cell), distance < graphReach))
		}
	}
	for _, m := range p.ranked {
		if p.of[m.cell].node > 0 {
			x, gap := p.nodeOf(m.cell), shortlist[0].rating-m.rating
			x[isMove], x[quickRating], x[quickGap], x[quickStanding] = 1, max(-2, min(m.rating/32, 2)), min(gap/16, 2), 4/(4+gap)
		}
	}
	for _, cell := range g.cells {
		if t := p.board.Tiles[cell]; t.IsSafe() && !t.IsShown() {
			p.addNews(int(cell))
		}
	}
}

// matters reports whether a cell may yet be opened, or serve a chord that opens several.
func (p *Planner) matters(cell int) bool {
	t := p.board.Tiles[cell]
	if t.IsMine() {
		return !p.flagged[cell] && p.of[cell].covered > 0
	}
	hidden := 0
	for _, step := range &p.board.Steps {
		if mayOpen(p.board.Tiles[cell+step]) {
			hidden++
		}
	}
	return mayOpen(t) || hidden > 1
}

func (p *Planner) addNode(cell int) {
	g := &p.graph
	g.cells, g.inputs = append(g.cells, int32(cell)), append(g.inputs, p.describeCell(cell))
	p.of[cell].node = uint16(len(g.cells))
}

// link returns the links of a cell's node. If the graph may grow, it first gives a node to each neighbour that matters.
func (p *Planner) link(cell int, grow bool) (l links) {
	t := p.board.Tiles[cell]
	for _, step := range &p.board.Steps {
		n := cell + step
		if other := p.board.Tiles[n]; t.IsShown() && other.IsShown() || t.IsMine() && other.IsMine() {
			continue // neither can open or flag the other
		}
		if grow && p.of[n].matters && p.of[n].node == 0 {
			p.addNode(n)
		}
		if p.of[n].node > 0 {
			l.nodes[l.count] = p.of[n].node - 1
			l.count++
		}
	}
	return l
}

func (p *Planner) nodeOf(cell int) *node { return &p.graph.inputs[p.of[cell].node-1] }

func (p *Planner) describeCell(cell int) (x node) {
	t, own := p.board.Tiles[cell], &p.of[cell]
	x[nodeCovered] = own.covered
	if t.IsMine() {
		x[isMine] = 1
		return x
	}
	x[kindOf(t, false)] = 1
	if t.IsUnknown() && t.Safe() == 0 {
		x[isInterior] = 1
	}
	x[nodeRisk], x[nodeVariance] = own.risk, 4*own.risk*(1-own.risk)
	x[nodePlain], x[nodeZero], x[nodeWorth] = own.plain, 2*own.zero, own.worth
	x[nodeSaving], x[nodePromise], x[nodeDoubt] = own.saving/3, promise(own.saving, own.doubt)/2, own.doubt-leastDoubt
	x[nodePlanned], x[nodeMarginal] = own.planned, own.marginal/2
	x[nodeWatchers], x[nodeUnknowns] = own.watchers/3, float32(t.Unknown().Len())/6
	for _, step := range &p.board.Steps {
		if n := p.board.Tiles[cell+step]; n.IsMine() && !p.flagged[cell+step] {
			x[nodeFlagsNeeded] += 0.5
		} else if n.IsSafe() && !n.IsShown() {
			x[nodeWaiting] += 0.5
		}
	}
	return x
}
