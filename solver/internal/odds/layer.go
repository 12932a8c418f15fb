package odds

import (
	"math"
	"math/bits"
)

// merger finds the node of the new layer that has a given state.
type merger struct {
	// table is open-addressed. It holds node indexes plus serial, which only grows, so entries of earlier layers
	// and graphs read as empty and it is never cleared.
	table  []int64
	serial int64
	// wide holds the whole states of the last layer while more than one word of slots is in use.
	wide, nextWide []state
}

const hashFactor = 0x9e3779b97f4a7c15

// tableFor returns a table that is at most half full with the given entries, and the shift that hashes into it.
func (m *merger) tableFor(entries int32) (table []int64, shift int) {
	size := bits.Len32(uint32(entries)) + 1
	if len(m.table) < 1<<size {
		m.table = make([]int64, 1<<size)
	}
	return m.table[:1<<size], 64 - size
}

// take removes mines from the slots of unit. It reports whether every number could use that many, and whether
// each is then left needing no more than it has room for.
func take(needs, unit, rooms uint64, mines int32) (after uint64, enough, fits bool) {
	after = (needs | guards) - uint64(mines)*unit
	return after &^ guards, after&guards == guards, ((rooms|guards)-after&^guards)&guards == guards
}

// addLayer adds every way to put mines in a box from each state of the last layer.
func (g *graph) addLayer(size int32, unit uint64) {
	last, nodes, edges := g.layer, g.nodes, g.edges
	table, shift := g.tableFor((last.to - last.from) * (size + 1))
	fresh, rooms, serial, ways := g.fresh[0], g.rooms[0], g.serial, &binomials[size&127]
	for from := last.from; from < last.to; from++ {
		source := nodes[from]
		for mines := int32(0); mines <= size; mines++ {
			after, enough, fits := take(source.needs|fresh, unit, rooms, mines)
			if !enough {
				break
			}
			if !fits {
				continue
			}
			var to int64
			for i := int(after * hashFactor >> (shift & 63)); ; i = (i + 1) & (len(table) - 1) {
				to = table[i] - serial
				if to < int64(last.to) {
					to, table[i] = int64(len(nodes)), int64(len(nodes))+serial
					nodes = append(nodes, node{needs: after, low: source.low + mines, high: source.high + mines})
					break
				}
				if target := &nodes[to]; target.needs == after {
					target.low, target.high = min(target.low, source.low+mines), max(target.high, source.high+mines)
					break
				}
			}
			edges = append(edges, edge{from, int32(to), mines, float32(ways[mines&127])})
		}
	}
	g.nodes, g.edges, g.layer, g.fresh[0] = nodes, edges, span{last.to, int32(len(nodes))}, 0
}

// widen makes sure that wide holds the last layer.
func (g *graph) widen() {
	if len(g.wide) == 0 {
		for _, n := range g.nodes[g.layer.from:] {
			g.wide = append(g.wide, state{n.needs})
		}
	}
}

// addWideLayer is addLayer for states of several words.
func (g *graph) addWideLayer(size int32, unit *state) {
	g.widen()
	last := g.layer
	table, shift := g.tableFor((last.to - last.from) * (size + 1))
	g.nextWide = g.nextWide[:0]
	for from := last.from; from < last.to; from++ {
		for mines := int32(0); mines <= size; mines++ {
			after, hash, valid := g.wide[from-last.from], uint64(0), true
			for w := range after {
				word, enough, fits := take(after[w]|g.fresh[w], unit[w], g.rooms[w], mines)
				after[w], hash, valid = word, (bits.RotateLeft64(hash, 29)+word)*hashFactor, valid && enough && fits
			}
			if !valid {
				continue
			}
			i := int(hash >> shift)
			for table[i]-g.serial >= int64(last.to) && g.nextWide[table[i]-g.serial-int64(last.to)] != after {
				i = (i + 1) & (len(table) - 1)
			}
			if table[i]-g.serial < int64(last.to) {
				table[i] = int64(len(g.nodes)) + g.serial
				g.nodes, g.nextWide = append(g.nodes, node{needs: after[0], low: math.MaxInt32}), append(g.nextWide, after)
			}
			to := int32(table[i] - g.serial)
			source, target := &g.nodes[from], &g.nodes[to]
			target.low, target.high = min(target.low, source.low+mines), max(target.high, source.high+mines)
			g.edges = append(g.edges, edge{from, to, mines, float32(binomials[size][mines])})
		}
	}
	g.layer, g.fresh = span{last.to, int32(len(g.nodes))}, state{}
	g.wide, g.nextWide = g.nextWide, g.wide
	if g.inUse < 1<<slotsPerWord {
		g.wide = g.wide[:0]
	}
}
