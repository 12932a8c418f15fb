package screenshot

import (
	"slices"

	"github.com/sapper/sapper/engine"
)

// region is a set of blank cells that touch. A game opens every neighbour of an empty cell, so they are all empty or all
// hidden, however a chequer, a gradient or a highlight may colour them.
type region struct {
	cells      []engine.Cell
	mustHide   bool // a number needs a mine on or beside one of them
	frontier   int  // how many of them touch a number
	besideMark int  // how many of them touch a glyph that is no number, such as a flag
}

func (r *reading) regions() (all []*region) {
	seen := make([]bool, len(r.cells))
	for start := range r.size.All() {
		if seen[r.size.Index(start)] || !r.at(start).isBlank() || r.isDoubted[start] {
			continue
		}
		seen[r.size.Index(start)] = true
		reg := &region{cells: []engine.Cell{start}}
		for i := 0; i < len(reg.cells); i++ {
			var besideNumber, besideMark int
			for n := range r.size.Neighbours(reg.cells[i]) {
				switch {
				case r.position.At(n).IsOpen():
					besideNumber = 1
				case !r.at(n).isBlank() && !r.at(n).class.IsDigit():
					besideMark = 1
				case r.at(n).isBlank() && !seen[r.size.Index(n)] && !r.isDoubted[n] && !r.areStrangers(reg.cells[i], n):
					seen[r.size.Index(n)] = true
					reg.cells = append(reg.cells, n)
				}
			}
			reg.frontier, reg.besideMark = reg.frontier+besideNumber, reg.besideMark+besideMark
		}
		all = append(all, reg)
	}
	slices.SortStableFunc(all, func(a, b *region) int { return b.frontier - a.frontier })
	return all
}

// areStrangers reports whether two cells meet only at a corner, and look quite different. Some games do not open the
// diagonal neighbours of an empty cell.
func (r *reading) areStrangers(a, b engine.Cell) bool {
	return a.X != b.X && a.Y != b.Y && r.at(a).ground.distance(&r.at(b).ground) > 2.5
}

// nameBlanks tells the empty cells from the hidden ones, once the plain numbers are named. It returns false if hidden
// cells look just like open ones, as in a sudoku.
//
// The rules give the first examples: a region that must hold a mine is hidden, and a long frontier with no mine and no
// flag on it is empty. The other regions go by their likeness to those, and to the ground under the numbers. Empty cells
// let the numbers prove more, so the regions that are left in doubt get a second turn.
func (r *reading) nameBlanks() bool {
	r.doubtBareCells()
	regions := r.regions()
	var marked palette
	for _, g := range r.groups {
		if !g.chances.Likeliest().IsDigit() && g.look.isSymbol() && r.distance(r.open, &g.look.ground) > 1 {
			marked.add(&g.look.ground)
		}
	}
	left := slices.Clone(regions)
	for turn := 0; turn < 2 && len(left) > 0; turn++ {
		if isDisguised := r.learnHidden(left); isDisguised && len(r.hidden) == 0 && len(marked) == 0 {
			// If the skin writes its zeros, and no blank cell touches one, then all blank cells are hidden.
			return countFunc(r.position.Squares, func(s engine.Square) bool { return s == 0 }) >= 3 && !r.hasEmpty &&
				!slices.ContainsFunc(regions, func(reg *region) bool { return slices.ContainsFunc(reg.cells, r.touchesEmpty) })
		}
		left = slices.DeleteFunc(left, func(reg *region) bool {
			square, isSure := r.judge(reg, marked)
			if isSure {
				r.nameRegion(reg, square)
			}
			return isSure
		})
	}
	for _, reg := range left {
		r.doubtBlanks(reg.cells...)
	}
	r.checkBlanks(regions)
	return true
}

// learnHidden finds the regions that must be hidden, and learns their looks. It reports whether any looks open.
func (r *reading) learnHidden(regions []*region) (isDisguised bool) {
	pr, _ := prove(r.position)
	var contrast float32
	for _, reg := range regions {
		// A few cells may be flags that are only a colour.
		if reg.mustHide = !pr.allowsEmpty(reg.cells); reg.mustHide && (contrast == 0 || len(reg.cells) > 5) {
			contrast = max(contrast, r.typicalDistance(r.open, reg.cells))
		}
	}
	// In some skins, hidden cells differ only slightly from open ones. Small differences then count for more.
	if len(r.hidden) == 0 && contrast > 0.45 && contrast < 1.6 {
		r.acuity = min(2.5, 2/contrast)
	}
	for _, reg := range regions {
		if reg.mustHide && r.typicalDistance(r.open, reg.cells) < 0.7 {
			isDisguised = true
		} else if reg.mustHide {
			r.learn(reg, &r.hidden, r.open)
		}
	}
	return isDisguised
}

// judge says whether a region is hidden or empty. The grounds under flags stand in for hidden cells until some are known.
func (r *reading) judge(reg *region, marked palette) (square engine.Square, isSure bool) {
	knowsHidden := len(r.hidden) > 0
	toOpen, toHidden := r.typicalDistance(r.open, reg.cells), r.typicalDistance(r.hidden, reg.cells)
	if !knowsHidden {
		toHidden = r.typicalDistance(marked, reg.cells)
	}
	// Hidden cells seldom border several numbers with no mine and no flag among them.
	isClear := !reg.mustHide && 4*reg.besideMark <= reg.frontier
	unlikeOpen := toOpen > 1.5
	switch {
	case len(r.open) == 0: // the board is untouched
	case isClear && reg.frontier >= 8 && knowsHidden && toHidden > 1: // so long a frontier outweighs a slight likeness
		return 0, true
	case toHidden < min(2, 0.6*toOpen): // it looks like the hidden cells, but so may the first empty ones
		return engine.Hidden, !isClear || toHidden <= 1 || r.hasEmpty || !knowsHidden
	case reg.mustHide && toOpen > 1:
	case unlikeOpen && !knowsHidden && toHidden > 2 && r.at(reg.cells[0]).ground.isRaised():
	case unlikeOpen && !isClear && (toHidden < min(3, toOpen) || !knowsHidden && r.hasEmpty):

	case toOpen < 0.6*min(toHidden, 2) && !(reg.mustHide && knowsHidden && toOpen > 0.7): // it looks like the open cells
		return 0, true
	case isClear && (reg.frontier >= 3 || reg.frontier == 2 && knowsHidden) && toHidden > 2 && (!r.hasEmpty || toOpen < 2):
		return 0, true // in some skins, empty cells have a look of their own
	default:
		return engine.Hidden, false
	}
	return engine.Hidden, true
}

// doubtBareCells doubts the blank cells that have the colour of open ones but lack the outline that every number has.
// A patch has been painted over them, unless they are so many that the skin must draw its empty cells so.
func (r *reading) doubtBareCells() {
	var dividers []float32
	for c := range r.size.All() {
		for a, next := range [2]engine.Cell{{X: c.X + 1, Y: c.Y}, {X: c.X, Y: c.Y + 1}} {
			if r.size.Contains(next) && r.position.At(c).IsOpen() && r.position.At(next).IsOpen() {
				dividers = append(dividers, divider(r.at(c), r.at(next), axis(a)))
			}
		}
	}
	if median(dividers) < 5*minDivider {
		return
	}
	var bare, outlined []engine.Cell
	for c := range r.size.All() {
		own := &r.at(c).ground
		hasOutline := func(g *ground) bool { return g.height() > 10+3*own.height() }
		hasFace := func(g *ground) bool { return g.face.Distance(own.face) < sameColour }
		switch {
		case !r.at(c).isBlank() || !slices.ContainsFunc(r.open, hasFace):
		case countFunc(r.open, hasOutline) == len(r.open):
			bare = append(bare, c)
		default:
			outlined = append(outlined, c)
		}
	}
	if len(bare) > 0 && len(bare) < 4*len(outlined) {
		r.doubtBlanks(bare...)
	}
}

// sampleOf returns the grounds of some cells, or of an even sample of them if they are many.
func (r *reading) sampleOf(cells []engine.Cell) (grounds []*ground) {
	const enough = 25
	for i := 0; i < len(cells); i += 1 + len(cells)/enough {
		grounds = append(grounds, &r.at(cells[i]).ground)
	}
	return grounds
}

// distance says how far a ground is from a palette, on the scale that suits this picture.
func (r *reading) distance(p palette, g *ground) float32 { return r.acuity * p.distance(g) }

// typicalDistance returns the median distance of some cells' grounds from a palette.
func (r *reading) typicalDistance(p palette, cells []engine.Cell) float32 {
	var distances []float32
	for _, g := range r.sampleOf(cells) {
		distances = append(distances, r.distance(p, g))
	}
	return median(distances)
}

func (r *reading) nameRegion(reg *region, square engine.Square) {
	for _, c := range reg.cells {
		r.position.Set(c, square)
	}
	if square == 0 {
		r.hasEmpty = true
		r.learn(reg, &r.open, r.hidden)
	} else {
		r.learn(reg, &r.hidden, r.open)
	}
}

// learn adds a region's looks to a palette, unless they are those of the other palette. It starts from the looks that are
// common in the region, and follows them as they change little by little, so that it leaves out a blot or a cover.
func (r *reading) learn(reg *region, own *palette, other palette) {
	plain := slices.DeleteFunc(slices.Clone(reg.cells), func(c engine.Cell) bool { return len(*own) > 0 && r.at(c).isPatchy })
	grounds, most := r.sampleOf(plain), 0
	counts := make([]int, len(grounds))
	for i, g := range grounds {
		counts[i] = countFunc(grounds, func(h *ground) bool { return g.distance(h) < 1 })
		most = max(most, counts[i])
	}
	for i, g := range grounds {
		if 2*counts[i] > most && r.distance(other, g) > 1 {
			own.add(g)
		}
	}
	for i := range 2 * len(reg.cells) { // there and back
		if g := &r.at(reg.cells[min(i, 2*len(reg.cells)-1-i)]).ground; r.distance(*own, g) < 1.3 && r.distance(other, g) > 1 {
			own.add(g)
		}
	}
}

// runsOn reports whether a blank cell's colour goes on into a neighbour with nothing between them, as a cover's does.
func (r *reading) runsOn(c engine.Cell) bool {
	for _, s := range sides {
		step := place{}.moved(s.axis, s.outward())
		if n := (engine.Cell{X: c.X + step[xAxis], Y: c.Y + step[yAxis]}); r.size.Contains(n) && r.at(n).isBlank() {
			ends := [2]*cell{r.at(n), r.at(c)}
			if ends[0].ground.face.Distance(ends[1].ground.face) < sameColour && divider(ends[s.end], ends[1-s.end], s.axis) < 2*minDivider {
				return true
			}
		}
	}
	return false
}

// checkBlanks looks for cells that are unlike the rest of their region. Something may cover them. A hidden cell looks
// empty while the mouse is held down on it, and a flag that was taken off can leave a hidden cell among empty ones.
func (r *reading) checkBlanks(regions []*region) {
	for _, reg := range regions {
		isGrainy := countFunc(reg.cells, func(c engine.Cell) bool { return r.at(c).glyph.Contrast > 0 }) > 2+len(reg.cells)/2
		for _, c := range reg.cells {
			ground := &r.at(c).ground
			toOwn, toOther := r.distance(r.hidden, ground), r.distance(r.open, ground)
			if r.position.At(c) == 0 {
				toOwn, toOther = toOther, toOwn
			}
			switch {
			case r.isDoubted[c]:
			case r.position.At(c) == engine.Hidden && ground.isRaised() && !r.at(c).isPatchy && toOther > 1.3: // it is only tinted
			case r.at(c).isCrossed && r.position.At(c) == 0: // the line may be the edge of something that covers a number
				r.doubtBlanks(c)
			case r.position.At(c) == 0 && !isGrainy && r.mayBeFaintNumber(c):
				r.doubtBlanks(c)
			case toOther < 0.7 && toOwn > 1.3 && r.position.At(c) == 0:
				r.position.Set(c, engine.Hidden)
			case toOther < 0.7 && toOwn > 1.3, // it looks like the other kind
				toOwn > 2*r.acuity && (r.runsOn(c) || r.at(c).isPatchy), // it is more than a highlight
				toOwn > 4*r.acuity && len(reg.cells) > 1 && ground.height() < 3:
				r.doubtBlanks(c)
			}
		}
	}
}

// mayBeFaintNumber reports whether a blank cell has a trace as tall as the digits, and room for a mine beside it. JPEG
// all but erases a digit that differs from its face only in hue.
func (r *reading) mayBeFaintNumber(c engine.Cell) bool {
	isOnOpenSide := func(s side) bool {
		step := place{c.X, c.Y}.moved(s.axis, s.outward())
		return r.position.OpenEdges.Has(s.edge) && !r.size.Contains(engine.Cell{X: step[xAxis], Y: step[yAxis]})
	}
	return r.at(c).hasTrace && r.hasHeightOfDigits(r.at(c)) && (r.touches(c, engine.Flagged, engine.Hidden) || slices.ContainsFunc(sides[:], isOnOpenSide))
}

// doubtBlanks puts blank cells that could not be named into a group, with any others that look like them.
func (r *reading) doubtBlanks(cells ...engine.Cell) {
	look := r.at(cells[0])
	i := slices.IndexFunc(r.groups, func(g *group) bool { return !g.isNamed && g.look.isBlank() && g.look.ground.distance(&look.ground) < 1 })
	if i < 0 {
		i, r.groups = len(r.groups), append(r.groups, &group{look: look, chances: look.chances, isOdd: true})
	}
	r.groups[i].cells = append(r.groups[i].cells, cells...)
	for _, c := range cells {
		r.position.Set(c, engine.Hidden)
		r.isDoubted[c] = true
	}
}
