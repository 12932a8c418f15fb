package thrift

import "github.com/sapper/sapper/solver/internal/odds"

// news is what the number of a waiting cell is expected to tell about one cell. The constants below are its indexes.
type news [newsItems]float32

const (
	turnsSafe    = iota // the chance that the cell is proved safe
	turnsMine           // or proved a mine
	riskShift           // the variance of its risk
	turnsReady          // the chance that it is safe and all its neighbours are settled, so that it can be chorded
	readyPromise        // that chance, times the chord's promise
	promiseShift        // what its chord gains in promise
	newsItems
)

const (
	sure        = 1e-4  // how near to 0 or 1 a trial's risk must be to count as settled
	rareOutcome = 0.005 // a number that is less likely than this makes no news
)

// addNews tries each number that a waiting cell may show, and adds to the graph what would follow. Unlike the
// prospects, this heeds how the risks of cells depend on each other. It needs exact odds of the present board.
func (p *Planner) addNews(waiting int) {
	b, t := p.board, &p.trial
	if b.Tiles[waiting].Unknown() == 0 || !t.Open(&p.state.Odds, waiting) {
		return
	}
	teller, boxes := p.nodeOf(waiting), t.Boxes()
	var safe, best odds.Lanes
	for i := range boxes {
		for _, cell := range t.Cells(&boxes[i]) {
			p.of[cell].trialBox = uint16(i + 1)
		}
		for n, risk := range &t.Risks[i] {
			if risk < sure {
				safe[n] += float32(boxes[i].Size)
			}
		}
	}
	corner := b.Corner(waiting, 2)
	for place := range len(patch{}) {
		cell := corner + place/5*b.Stride + place%5
		if p.of[cell].node == 0 || b.Tiles[cell].IsMine() {
			continue
		}
		for i, item := range p.newsFor(cell, waiting, &best) {
			if cell == waiting {
				teller[tellsItself+i] = item
			} else {
				teller[tellsOthers+i] += float32(item / 2)
				p.nodeOf(cell)[isTold+i] += item
			}
		}
	}
	teller[showsNoMore] = t.Chances[0]
	for n, chance := range &t.Chances {
		teller[provesAny] += float32(chance * min(safe[n], 1))
		teller[provesSafe] += float32(chance * min(safe[n], 8) / 3)
		teller[bestReady] += float32(chance * best[n])
	}
	for i := range boxes {
		for _, cell := range t.Cells(&boxes[i]) {
			p.of[cell].trialBox = 0
		}
	}
}

// riskAfter returns the risk of a cell if the trial has a given outcome.
func (p *Planner) riskAfter(cell, outcome int) float32 {
	if box := p.of[cell].trialBox; box > 0 {
		return p.trial.Risks[box-1][outcome]
	}
	return p.of[cell].risk
}

// newsFor returns the trial's news for a cell, and raises the promise of the best ready chord after each outcome.
func (p *Planner) newsFor(cell, waiting int, best *odds.Lanes) (x news) {
	b, own := p.board, &p.of[cell]
	unknown, saving := b.Tiles[cell].Unknown(), own.saving
	if unknown == 0 && own.risk == 0 {
		return x
	}
	for _, step := range &b.Steps {
		if cell+step == waiting {
			saving -= p.of[waiting].worth
		}
	}
	before := float32((1 - own.risk) * promise(saving, own.doubt))
	for outcome, chance := range &p.trial.Chances {
		if chance < rareOutcome {
			continue
		}
		risk := p.riskAfter(cell, outcome)
		x[riskShift] += float32(4 * chance * (risk - own.risk) * (risk - own.risk))
		if risk > 1-sure {
			x[turnsMine] += chance
			x[promiseShift] -= float32(chance * before)
			continue
		}
		after, variance := saving, float32(0)
		for ring := unknown; ring != 0; ring &= ring - 1 {
			n := b.Neighbour(cell, ring)
			other, risk := &p.of[n], p.riskAfter(n, outcome)
			// A neighbour that turns out safe saves a flag, and adds its worth.
			after += float32((other.risk - risk) * (1 + other.worth/(1+sure-other.risk)))
			variance += float32(risk * (1 - risk))
		}
		after = promise(after, leastDoubt+variance)
		x[promiseShift] += float32(chance * (float32((1-risk)*after) - before))
		if risk < sure && own.risk > 0 {
			x[turnsSafe] += chance
		}
		if risk < sure && variance < sure {
			x[turnsReady] += chance
			x[readyPromise] += float32(chance * after)
			raise(&best[outcome], after)
		}
	}
	return x
}
