package proof

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
)

// mostNamed is how many things a sentence lists before it counts the rest.
const mostNamed = 8

// byOneNumber finds a number beside the target that has all its mines, or needs all its neighbours.
func (p *Prover) byOneNumber(mine bool) (Proof, bool) {
	for _, i := range p.variables[target].constraints.all() {
		r := &p.constraints[i]
		var reason string
		switch {
		case mine && r.need == int(r.variables.n) && r.flags > 0:
			reason = fmt.Sprintf("needs %s and has only %s%s.", text.Counted(r.need, "more mine"), text.Counted(r.need, "unflagged hidden neighbour"), p.countingRing(r))
		case mine && r.need == int(r.variables.n):
			reason = fmt.Sprintf("has only %s%s.", text.Counted(r.need, "hidden neighbour"), p.countingRing(r))
		case !mine && r.need == 0 && r.flags > 0:
			reason = fmt.Sprintf("already touches %s.", text.Counted(r.flags, "flag"))
		case !mine && r.need == 0:
			reason = "touches no mine."
		default:
			continue
		}
		return p.proof([]engine.Cell{r.cell}, "The "+p.name(r.cell)+" "+reason), true
	}
	return Proof{}, false
}

func (p *Prover) inRing(variable int32) bool { return p.frame.InRing(p.variables[variable].cell) }

// countingRing ends a count of a number's neighbours, if some of them are out of sight.
func (p *Prover) countingRing(r *constraint) string {
	if slices.ContainsFunc(r.variables.all(), p.inRing) {
		return ", counting those beyond the open edge"
	}
	return ""
}

// byTwoNumbers finds a number beside the target whose shared cells another number bounds tightly enough.
func (p *Prover) byTwoNumbers(mine bool) (Proof, bool) {
	for near := len(p.variables); p.explored < near; {
		p.explore()
	}
	for _, i := range p.variables[target].constraints.all() {
		for j := range int32(len(p.constraints)) {
			if shared := p.shared(i, j); shared > 0 && !p.constraints[j].variables.has(target) && p.pairProves(i, j, shared, mine) {
				return p.proof(p.cells([]int32{i, j}), p.describePair(i, j, shared, mine)), true
			}
		}
	}
	return Proof{}, false
}

func (p *Prover) pairProves(i, j int32, shared int, mine bool) bool {
	near, far := &p.constraints[i], &p.constraints[j]
	if mine {
		return near.need-far.need == int(near.variables.n)-shared
	}
	return far.need-(int(far.variables.n)-shared) == near.need
}

func (p *Prover) describePair(i, j int32, shared int, mine bool) string {
	near, far := &p.constraints[i], &p.constraints[j]
	switch {
	case mine:
		return fmt.Sprintf("The %s needs %s, and the %s allows only %d in the cells that they share, so its other hidden neighbours are mines.",
			p.name(near.cell), missing(near), p.name(far.cell), far.need)
	case shared == near.need:
		return p.describe([]int32{i, j}, false)
	}
	return fmt.Sprintf("The %s needs %s, and the %s puts %d in the cells that they share, so its other neighbours are safe.",
		p.name(near.cell), missing(near), p.name(far.cell), near.need)
}

func missing(r *constraint) string {
	if r.flags > 0 {
		return text.Counted(r.need, "more mine")
	}
	return text.Counted(r.need, "mine")
}

// describe words a proof of any size. Where it can, it tells it as a player would: one number beside the target
// settles it, given what the others prove of that number's neighbours.
func (p *Prover) describe(core []int32, mine bool) string {
	for at, i := range core {
		r := &p.constraints[i]
		if len(core) > mostNamed || !r.variables.has(target) {
			continue
		}
		others := slices.Delete(slices.Clone(core), at, at+1)
		var settled []string
		for _, variable := range r.variables.all() {
			if p.inRing(variable) {
				continue // the reader cannot see it, so it has no name
			}
			if _, outcome := p.search.refute(others, claim(variable, mine)); outcome == Refuted {
				settled = append(settled, p.frame.ToPart(p.variables[variable].cell).String())
			}
		}
		by := p.names(p.cells(others))
		switch {
		case !mine && len(settled) == r.need:
			return fmt.Sprintf("The %s already has its %s, at %s, as shown by %s.",
				p.name(r.cell), strings.Replace(strings.TrimLeft(missing(r), "12345678 "), "more", "unflagged", 1), List(settled), by)
		case mine && len(settled) == int(r.variables.n)-r.need:
			return fmt.Sprintf("The %s needs all its hidden neighbours but %s, shown to be safe by %s.", p.name(r.cell), List(settled), by)
		}
	}
	if mine {
		return fmt.Sprintf("Without a mine here, %s cannot all be right.", p.names(p.cells(core)))
	}
	return fmt.Sprintf("With a mine here, %s cannot all be right.", p.names(p.cells(core)))
}

func (p *Prover) describeMisfit(r *constraint) string {
	if r.need < 0 {
		return fmt.Sprintf("the %s touches %s", p.name(r.cell), text.Counted(r.flags, "flag"))
	}
	return fmt.Sprintf("the %s has room for only %s", p.name(r.cell), text.Counted(r.flags+int(r.variables.n), "mine"))
}

func (p *Prover) describeConflict(numbers []engine.Cell) string {
	if len(numbers) == 2 {
		return p.names(numbers) + " cannot both be right"
	}
	return p.names(numbers) + " cannot all be right"
}

// name returns a number's name, such as "2 at 3,4".
func (p *Prover) name(c engine.Cell) string {
	return strconv.Itoa(int(p.position.At(c))) + " at " + p.frame.ToPart(c).String()
}

func (p *Prover) names(numbers []engine.Cell) string {
	names := make([]string, len(numbers))
	for i, c := range numbers[:min(len(numbers), mostNamed)] {
		names[i] = "the " + p.name(c)
	}
	return List(names)
}

// List joins items as a sentence does. Of a long list it names the first few and counts the rest.
func List(items []string) string {
	switch n := len(items); {
	case n > mostNamed:
		return strings.Join(items[:mostNamed-1], ", ") + " and " + strconv.Itoa(n-mostNamed+1) + " more"
	case n > 1:
		return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
	}
	return strings.Join(items, "")
}
