package screenshot

import (
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/glyph"
)

// nameMarks names the glyphs that are not numbers. Flags have many designs, so the rules help: a sign that stands only
// where mines can be, and mostly where they must be, is a flag.
func (r *reading) nameMarks(pr *proof) {
	var mines []*group
	hasFlags := slices.ContainsFunc(r.groups, func(g *group) bool { return g.chances[glyph.Flag] >= 0.9 && len(g.cells) > 1 })
	hasHidden := len(r.hidden) > 0
	for _, g := range r.unnamed() {
		if g.look.isBlank() {
			continue
		}
		isOpen, isHidden := r.groundOf(g)
		provedMines := pr.count(mine, g.cells)
		fitsMines := 4*pr.count(safe, g.cells) <= len(g.cells) // some flags are wrong
		// Ink of the colour of hidden cells may be a part of such a cell's face.
		isInverted := slices.ContainsFunc(r.hidden, func(h *ground) bool { return h.face.Distance(g.look.glyph.Ink) < sameColour })
		switch noDigit := g.chanceOf(glyph.Class.IsDigit) < 0.1; {
		case g.isOdd && provedMines < len(g.cells) && len(g.cells) < 3: // it may be cut or covered
		case len(g.cells) == 1 && !fitsMines && !isHidden && g.chances[glyph.Flag] >= 0.5: // it is likelier a number than a wrong flag
		case g.chances[glyph.Flag] >= 0.9, noDigit && g.chances[glyph.Flag] >= 0.5 && !isOpen && fitsMines:
			r.name(g, engine.Flagged)
			hasFlags = true
		case g.chances[glyph.QuestionMark] >= 0.9 && !slices.ContainsFunc(g.cells, r.touchesEmpty), // a small 2 may look like one
			isHidden && g.chances[glyph.Blank] >= 0.6 && !r.mayBeFlags(pr, g.cells):
			r.name(g, engine.Hidden)
		case g.chances[glyph.Mine] >= 0.7 && pr.allows(mine, g.cells...) && !r.isCopyOfFlag(g):
			mines = append(mines, g)
		case noDigit && !hasHidden && 2*provedMines < len(g.cells) && !pr.allows(mine, g.cells...) && !isOpen && len(g.cells) >= 4: // hidden cells that have a pattern
			r.name(g, engine.Hidden)
		case noDigit && pr.suggestsFlags(g.cells) && !isInverted && (hasHidden || !isOpen) && !hasFlags:
			r.name(g, engine.Flagged)
			hasFlags = true
		}
	}
	for _, g := range r.unnamed() { // blur may split the flags into several groups
		if _, isHidden := r.groundOf(g); g.chanceOf(glyph.Class.IsDigit) < 0.1 && (isHidden || g.chances[glyph.Flag] >= 0.05) && r.isCopyOfFlag(g) {
			r.name(g, engine.Flagged)
		}
	}
	r.nameMines(mines, hasFlags)
}

func (r *reading) isCopyOfFlag(g *group) bool {
	return slices.ContainsFunc(r.flags(), func(other *group) bool {
		return sameColours(g.look, other.look) && g.look.glyph.Unlikeness(&other.look.glyph) < otherShape
	})
}

// nameLoneMark names an unknown glyph on a hidden cell, if nothing else is unclear, as it would be under a button. On a
// mine it is the game's first flag. Low in the cell, and in a colour that no flag has, it is the pointer.
func (r *reading) nameLoneMark(pr *proof) {
	const belowAnyFlag = 13 // the row of a patch by which every flag has begun
	unnamed, flags := r.unnamed(), r.flags()
	if len(unnamed) != 1 || len(unnamed[0].cells) > 1 || unnamed[0].chances[glyph.Other] < 0.5 {
		return
	}
	g, shown := unnamed[0], &unnamed[0].look.glyph
	isMine, isLow := pr.at(g.cells[0]) == mine, shown.IsSlight() && shown.Box.Min.Y >= belowAnyFlag
	isLike := func(flag *group) bool { return sameColours(flag.look, g.look) }
	switch _, isHidden := r.groundOf(g); {
	case !isHidden || g.chanceOf(glyph.Class.IsDigit) >= 0.1:
	case isMine && len(flags) == 0 && !isLow && fitsCell(shown.Box):
		r.name(g, engine.Flagged)
	case isLow && (!isMine || len(flags) > 0) && !slices.ContainsFunc(flags, isLike):
		r.name(g, engine.Hidden)
	}
}

// flags returns the groups that are named as flags.
func (r *reading) flags() []*group {
	return slices.DeleteFunc(slices.Clone(r.groups), func(g *group) bool { return r.position.At(g.cells[0]) != engine.Flagged })
}

// mayBeFlags reports whether some cells keep to the numbers and favour the mines, as flags do and a texture does not.
func (r *reading) mayBeFlags(pr *proof, cells []engine.Cell) bool {
	return pr.count(mine, cells) > 1+3*pr.count(safe, cells) && 4*countFunc(cells, r.touchesNumber) > 3*len(cells)
}

// doubtFaintFlags doubts the hidden cells that seem blank, but have a trace of something like the flags. If no flag is
// known, it doubts the traces that lie where flags would.
func (r *reading) doubtFaintFlags(pr *proof) {
	flags := r.flags()
	var traces []engine.Cell
	for c := range r.size.All() {
		look := r.at(c)
		isLike := func(g *group) bool {
			return sameColours(g.look, look) && (3*look.glyph.Contrast > g.look.glyph.Contrast || look.glyph.Box.In(g.look.glyph.Box.Inset(-3)))
		}
		if look.isBlank() && look.glyph.Contrast > faint/2 && !r.isDoubted[c] &&
			(slices.ContainsFunc(flags, isLike) || len(flags) == 0 && r.position.At(c) == engine.Hidden && fitsCell(look.glyph.Box)) {
			traces = append(traces, c)
		}
	}
	isTexture := 5*len(traces) > 4*countFunc(r.position.Squares, func(s engine.Square) bool { return s == engine.Hidden })
	if len(traces) > 0 && (len(flags) > 0 || !isTexture && r.mayBeFlags(pr, traces)) {
		r.doubtBlanks(traces...)
	}
}

// doubtOutlyingFlags doubts the hidden cells that count as blank but are not plain, if they lie where flags might. A flag
// is not found as a glyph if it is far off centre, or runs into the bevel.
func (r *reading) doubtOutlyingFlags(pr *proof) {
	var marked []engine.Cell
	for c := range r.size.All() {
		look := r.at(c)
		if r.position.At(c) == engine.Hidden && look.isBlank() && !r.isDoubted[c] && (look.isPatchy || look.glyph.Contrast > 2*faint) {
			marked = append(marked, c)
		}
	}
	if pr.count(mine, marked) > 3*pr.count(safe, marked) && 4*countFunc(marked, r.touchesNumber) > 3*len(marked) {
		r.doubtBlanks(marked...)
	}
}

// nameMines names the groups that look like mines. A lost game shows its mines on open cells, or the fatal one in a
// colour of its own. Otherwise the skin may draw its flags so.
func (r *reading) nameMines(mines []*group, hasFlags bool) {
	for _, g := range mines {
		isOpen, isHidden := r.groundOf(g)
		if len(mines) == 1 && len(g.cells) == 1 && (isHidden || g.chances[glyph.Mine] < 0.9) {
			return // a single ball may be anything
		}
		r.isLost = r.isLost || isOpen || hasFlags || len(mines) == 1 && len(g.cells) == 1 || !sameColours(g.look, mines[0].look)
	}
	for _, g := range mines {
		if r.isLost {
			r.name(g, engine.Hidden)
		} else {
			r.name(g, engine.Flagged)
		}
	}
	for _, g := range r.unnamed() {
		if r.isLost && g.chanceOf(glyph.Class.IsDigit) < 0.1 && g.chances[glyph.Flag] < 0.5 && !g.look.isBlank() && !g.look.isDigit() {
			r.name(g, engine.Hidden) // the fatal mine, or a flag that is crossed out
		}
	}
}

// nameColouredFlags finds the flags of a skin that draws none, and gives flagged cells a colour instead. That colour is
// far from those of all other cells, and is found only beside numbers. It is asked about unless another colour is plainly
// that of hidden cells, since a crop may show only one of the two.
func (r *reading) nameColouredFlags(pr *proof) {
	const apart, maxColours = 35, 40
	var colours []*group
	for c := range r.size.All() {
		if look := r.at(c); look.isBlank() && r.position.At(c) == engine.Hidden && len(colours) <= maxColours {
			i := slices.IndexFunc(colours, func(g *group) bool { return g.look.ground.face.Distance(look.ground.face) < apart/2 })
			if i < 0 {
				i, colours = len(colours), append(colours, &group{look: look, chances: glyph.Chances{glyph.Flag: 0.6}})
			}
			colours[i].cells = append(colours[i].cells, c)
		}
	}
	drawn := r.flags() // a single one may be the pointer
	if len(colours) > maxColours || len(drawn) > 1 || len(drawn) == 1 && len(drawn[0].cells) > 1 {
		return
	}
	for _, g := range colours {
		isNear := func(other *ground) bool { // shading changes the brightness more than the hue
			own := g.look.ground.face
			return own.Distance(other.face) < apart && abs(own.Cb-other.face.Cb)+abs(own.Cr-other.face.Cr) < apart
		}
		isRival := func(other *group) bool { return other != g && isNear(&other.look.ground) }
		isPlain := func(other *group) bool { return other != g && len(other.cells) > pr.count(mine, other.cells)+1 }
		isUnderFlag := len(drawn) > 0 && isNear(&drawn[0].look.ground)
		if isUnderFlag || slices.ContainsFunc(r.open, isNear) || slices.ContainsFunc(colours, isRival) || countFunc(g.cells, r.touchesNumber) < len(g.cells) {
			continue
		}
		isLikely := pr.suggestsFlags(g.cells) && slices.ContainsFunc(colours, isPlain)
		if isLikely || pr.count(mine, g.cells) > 0 && pr.allows(mine, g.cells...) {
			for _, doubted := range r.unnamed() {
				doubted.cells = slices.DeleteFunc(doubted.cells, func(c engine.Cell) bool { return slices.Contains(g.cells, c) })
			}
			r.groups = append(slices.DeleteFunc(r.groups, func(g *group) bool { return len(g.cells) == 0 }), g)
			if len(drawn) > 0 {
				drawn[0].isNamed = false
			} else if isLikely {
				r.name(g, engine.Flagged)
			}
		}
	}
}
