package features

import "slices"

// The fixed formula scores a guess without a model. It is the chance of surviving the guess and the next one, with a
// small bonus for making progress, and another for taking early the risk of a 50/50 that would have come anyway.
const (
	nextShare      = 0.8 // the next guess is costed as a blend of the two safest cells, since the safest may be a poor one
	secondShare    = 0.2
	progressBonus  = 0.02
	influenceBonus = 0.45
)

// formulaOf returns the fixed formula's score for a guess, given that it is safe.
func formulaOf(s *cellFacts, next, second, progress float32) float32 {
	survival := 1 - float32(nextShare*next) - float32(secondShare*second)
	return float32(survival * (1 + float32(progressBonus*progress)) * (1 + float32(influenceBonus*(s.pair+s.block))))
}

// FormulaCeiling returns the most that Formula could give a cell, without looking ahead.
func (d *Describer) FormulaCeiling(cell int) float32 {
	s := &d.facts[cell]
	return formulaOf(s, 0, 0, 1) * (1 - s.risk)
}

// Verdict is what the fixed formula says of a guess.
type Verdict struct {
	Score float32
	Dead  bool // the guess can show only one number
}

// Formula looks one guess ahead from a cell, for the fixed formula alone. It agrees with OnePly to the last bit, and
// takes far less time.
func (d *Describer) Formula(cell int) (v Verdict, ok bool) {
	if !d.openTrial(cell) {
		return v, false
	}
	t := &d.trial
	others := twoLeast{worstGuess, worstGuess}
	for i := range d.components {
		if !slices.Contains(t.Touched, int32(i)) {
			others.add(d.components[i].safest.first)
			others.add(d.components[i].safest.second)
		}
	}
	boxes := t.Boxes()
	d.liveCells = d.liveCells[:0]
	for i := range boxes {
		live := 0
		for _, other := range t.Cells(&boxes[i]) {
			live += count(!d.facts[other].dead)
		}
		d.liveCells = append(d.liveCells, live)
	}
	var next, second, progress, likeliest float32
	seen := d.chanceOf(d.likely)
	for rest := d.likely; rest != 0; rest &= rest - 1 {
		n := rest.first()
		likeliest = max(likeliest, t.Chances[n])
		chance, safest := t.Chances[n]/seen, others
		cleared, mined := d.scanOutcome(n, &safest)
		if cleared {
			progress += chance
		} else if mined+1 < int(d.regions[d.facts[cell].region].size) { // otherwise the region needs no more guesses
			next, second = next+float32(chance*safest.first), second+float32(chance*safest.second)
		}
	}
	s := &d.facts[cell]
	return Verdict{Score: formulaOf(s, next, second, progress) * (1 - s.risk), Dead: likeliest > surelyOneNumber}, true
}

// scanOutcome reports whether an outcome of the trial proves a cell safe. If it does not, scanOutcome counts the mines
// that it proves, and adds the risks of the live cells to safest.
func (d *Describer) scanOutcome(n int, safest *twoLeast) (cleared bool, mined int) {
	t, boxes := &d.trial, d.trial.Boxes()
	add := func(risk float32, cells, live int) {
		switch {
		case risk == 0:
			cleared = true
		case risk > surelyMined:
			mined += cells
		case live > 1:
			safest.add(risk)
			safest.add(risk)
		case live == 1:
			safest.add(risk)
		}
	}
	if t.Interior > 0 {
		add(t.InteriorRisk[n], t.Interior, 2)
	}
	for i := 0; i < len(boxes) && !cleared; i++ {
		add(t.Risks[i][n], int(boxes[i].Size), d.liveCells[i])
	}
	return cleared, mined
}
