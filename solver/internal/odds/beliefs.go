package odds

// beliefs estimates the risks of relaxed components by belief propagation. Unlike the relaxed graph it heeds
// every number, but it proves nothing.
type beliefs struct {
	numbers  []int32
	messages [][8]float64 // the factor by which each number changes the odds of each neighbour
	evidence []float64    // for each tile, the product of the messages to it
}

func (p *beliefs) reset(o *Odds) {
	p.numbers = p.numbers[:0]
	for i, c := range o.components {
		if c.relaxed {
			numbers := o.started[c.numbers.from:c.numbers.to]
			p.numbers = append(p.numbers, numbers...)
			o.boxStrays(numbers, i)
		}
	}
	if len(p.numbers) == 0 {
		return
	}
	p.messages, p.evidence = zeroed(p.messages, len(p.numbers)), zeroed(p.evidence, len(o.placed))
	for i := range p.messages {
		p.messages[i] = [8]float64{1, 1, 1, 1, 1, 1, 1, 1}
	}
	for i := range p.evidence {
		p.evidence[i] = 1
	}
}

// boxStrays gives a box outside the graph to each cell that only forgotten numbers touch.
func (o *Odds) boxStrays(numbers []int32, component int) {
	for _, number := range numbers {
		for ring := o.board.Tiles[number].Unknown(); ring != 0; ring &= ring - 1 {
			if c := o.board.Neighbour(int(number), ring); o.placed[c] == 0 {
				o.boxes = append(o.boxes, Box{Size: 1, first: int32(len(o.cells))})
				o.cells, o.owners, o.risks = append(o.cells, int32(c)), append(o.owners, int32(component)), append(o.risks, 0.5)
				o.placed[c] = int32(len(o.boxes))
				o.Interior--
			}
		}
	}
}

func (p *beliefs) refine(o *Odds, tilt float64) {
	const passes = 3
	for range passes {
		for i, number := range p.numbers {
			p.send(o, int(number), &p.messages[i], tilt)
		}
	}
	for i := range o.boxes {
		if risk := &o.risks[i+1]; o.components[o.owners[i]].relaxed && *risk > 0 && *risk < 1 {
			odds := float64(tilt * p.evidence[o.cells[o.boxes[i].first]])
			*risk = unsure(odds / (1 + odds))
		}
	}
}

// send updates what one number tells each of its cells, given what the other numbers tell the rest.
func (p *beliefs) send(o *Odds, number int, messages *[8]float64, tilt float64) {
	const strongest = 1e4
	t := o.board.Tiles[number]
	var odds [8]float64
	for d, step := range o.board.Steps {
		if t.Unknown()>>d&1 != 0 {
			odds[d] = tilt * p.evidence[number+step] / messages[d]
		}
	}
	for d, step := range o.board.Steps {
		if t.Unknown()>>d&1 == 0 {
			continue
		}
		ways := [9]float64{1} // by mines among the other cells
		for other, weight := range odds {
			for k := t.Need(); k > 0 && other != d; k-- {
				ways[k] += float64(ways[k-1] * weight)
			}
		}
		message := min(strongest, max(1/strongest, ways[t.Need()-1]/max(ways[t.Need()], tiniest)))
		message = 2 / (1/message + 1/messages[d]) // damped, so that loops settle
		p.evidence[number+step] *= message / messages[d]
		messages[d] = message
	}
}
