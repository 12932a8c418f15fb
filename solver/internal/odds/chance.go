package odds

// Claim says that an unknown cell is a mine, or that it is not.
type Claim struct {
	Cell int32
	Mine bool
}

type chanceScratch struct {
	claimed []struct{ mines, safe uint8 } // by index in risks; all zero between calls
	reach   []struct{ all, agreeing float64 }
}

// Chance returns about how likely it is that all the claims hold. It ignores the ties that only the mine total
// makes between cells, but a result of 0 is a proof. It needs exact odds.
func (o *Odds) Chance(claims []Claim) float64 {
	if len(o.claimed) < len(o.risks) {
		o.claimed = zeroed(o.claimed, len(o.risks))
	}
	chance := 1.0
	for _, claim := range claims {
		switch at := o.placed[claim.Cell]; {
		case at == 0 && claim.Mine:
			chance *= o.InteriorRisk
		case at == 0:
			chance *= 1 - o.InteriorRisk
		case claim.Mine:
			o.claimed[at].mines++
		default:
			o.claimed[at].safe++
		}
	}
	for _, claim := range claims {
		at := o.placed[claim.Cell]
		if o.claimed[at].mines+o.claimed[at].safe == 0 {
			continue // the interior, or a component that is done
		}
		boxes := span{at - 1, at}
		for _, other := range claims {
			if at := o.placed[other.Cell]; at > 0 && o.owners[at-1] == o.owners[boxes.from] {
				boxes = span{min(boxes.from, at-1), max(boxes.to, at)}
			}
		}
		chance *= o.chanceIn(boxes)
	}
	return chance
}

// chanceIn follows the flows through a run of boxes, keeping the share of each that agrees with the claims.
func (o *Odds) chanceIn(boxes span) (chance float64) {
	first := o.edges[o.boxes[boxes.from].edges.from].from
	end := int32(len(o.nodes))
	if int(boxes.to) < len(o.boxes) {
		end = o.edges[o.boxes[boxes.to].edges.from].to
	}
	o.reach = zeroed(o.reach, int(end-first))
	for i := boxes.from; i < boxes.to; i++ {
		box, claimed := &o.boxes[i], &o.claimed[i+1]
		size, mines, free := int(box.Size), int32(claimed.mines), int(box.Size)-int(claimed.mines+claimed.safe)
		chance = 0
		for j := box.edges.from; j < box.edges.to; j++ {
			e, flow := &o.edges[j], o.flows[j]
			to := &o.reach[e.to-first]
			to.all += flow
			if flow == 0 || e.mines < mines {
				continue
			}
			flow *= binomials[free][e.mines-mines] / binomials[size][e.mines]
			if from := &o.reach[e.from-first]; i > boxes.from {
				flow *= from.agreeing / max(from.all, tiniest)
			}
			to.agreeing += float64(flow)
			chance += float64(flow)
		}
		claimed.mines, claimed.safe = 0, 0
	}
	return chance / o.components[o.owners[boxes.from]].weight
}
