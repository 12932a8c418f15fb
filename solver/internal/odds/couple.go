package odds

// coupling ties the components and the interior together through the mine total.
type coupling struct {
	// For each component, and for the interior as one more, by the mines that earlier components use:
	before []Count // the ways to lay those
	after  []Count // the ways to lay all the rest, in proportion
	rest   Component
	total  Count
	base   int // total times Choose(Interior, base) is the number of layouts
}

// stage returns a component, or the interior after the last.
func (o *Odds) stage(i int) *Component {
	if i == len(o.components) {
		return &o.rest
	}
	return &o.components[i]
}

// placeCoupling lays out the arrays, and reports whether they and the work on them are within the limit.
func (o *Odds) placeCoupling() bool {
	var low, high int32
	length, work := 0, 0
	for i := range len(o.components) + 1 {
		c := o.stage(i)
		c.low, c.high, c.at = low, high, int32(length)-low
		length += int(high-low) + 1
		if i < len(o.components) {
			end := &o.nodes[c.end]
			work += int(high-low+1) * int(end.high-end.low+1)
			low, high = low+end.low, high+end.high
		}
	}
	if length > 2*o.limit() || work > 2*coefficientsPerEdge*o.limit() {
		return false
	}
	o.before, o.after = zeroed(o.before, length), zeroed(o.after, length)
	return true
}

// couple weighs each component's mine counts by the ways to lay everything else, and finds the interior's risk.
// It reports whether there is any layout.
func (o *Odds) couple() bool {
	o.before[0] = countOf(1)
	for i := range o.components {
		c, next := &o.components[i], o.stage(i+1)
		ways, low := o.ways(c)
		before := o.before[c.at+c.low : c.at+c.high+1]
		for k, w := range ways {
			w, into := countOf(w), o.before[int(next.at+c.low+low)+k:][:len(before)]
			for used := range before {
				into[used].add(before[used].times(w))
			}
		}
	}
	if !o.weighInterior() {
		return false
	}
	o.back = zeroed(o.back, len(o.forward))
	for i := len(o.components) - 1; i >= 0; i-- {
		o.weighComponent(&o.components[i], o.stage(i+1))
	}
	return true
}

func (o *Odds) weighInterior() bool {
	var mined, empty Count
	o.total = Count{}
	fewest, most := max(0, o.board.Mines-int(o.rest.high)), min(o.Interior, o.board.Mines-int(o.rest.low))
	o.base = fewest
	ways := countOf(1)
	for left := fewest; left <= most; left++ {
		at := int(o.rest.at) + o.board.Mines - left
		o.after[at] = ways
		layouts := o.before[at].times(ways)
		o.total.add(layouts)
		mined.add(layouts.times(Count{mantissa: float64(left)}))
		empty.add(layouts.times(Count{mantissa: float64(o.Interior - left)}))
		ways = ways.times(Count{mantissa: float64(o.Interior-left) / float64(left+1)})
	}
	if o.total.IsZero() {
		return false
	}
	o.InteriorRisk = 1
	if o.Interior > 0 {
		o.InteriorRisk = share(mined.over(o.total), empty.over(o.total))
	}
	return true
}

func (o *Odds) weighComponent(c, next *Component) {
	ways, low := o.ways(c)
	before, after := o.before[c.at+c.low:c.at+c.high+1], o.after[c.at+c.low:c.at+c.high+1]
	weights := o.back[o.nodes[c.end].at+low:]
	for k, w := range ways {
		if w == 0 {
			continue
		}
		w, later := countOf(w), o.after[int(next.at+c.low+low)+k:][:len(before)]
		var others Count
		for used := range before {
			after[used].add(later[used].times(w))
			others.add(later[used].times(before[used]))
		}
		weights[k] = others.over(o.total)
	}
}

// Layouts returns the number of ways to lay the mines that are left. It needs exact odds.
func (o *Odds) Layouts() Count { return o.total.times(Choose(o.Interior, o.base)) }

// FixedLayouts returns a component's layouts, or 0 if they differ in their number of mines. It needs exact odds.
func (o *Odds) FixedLayouts(component int) (layouts float64) {
	c := &o.components[component]
	ways, low := o.ways(c)
	for k, w := range ways {
		if o.back[int(o.nodes[c.end].at+low)+k] > 0 {
			if layouts > 0 {
				return 0
			}
			layouts = w
		}
	}
	return layouts
}

// MineCounts yields each number of mines that a component may hold, as its chance and the component's layouts with
// that many. It needs exact odds.
func (o *Odds) MineCounts(component int, yield func(chance, layouts float64)) {
	c := &o.components[component]
	ways, low := o.ways(c)
	for k, w := range ways {
		if chance := w * o.back[int(o.nodes[c.end].at+low)+k] / c.weight; chance > 0 {
			yield(chance, w)
		}
	}
}
