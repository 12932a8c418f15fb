// Package rollout estimates the chance of winning after a guess, by playing the game out many times.
//
// A rollout draws a layout that fits the position, and plays on it to the end. It is given nothing but the position,
// from which its random numbers are seeded too, so it sees nothing hidden and repeats exactly.
//
// Three things make few rollouts go far. Rival guesses are played on the same layouts, so that most luck cancels in their
// difference. Their games take turns, and two that meet go on as one (game.go). And the player never dies: each guess is
// made safe by dealing the mines again, and the rollout scores the product of its guesses' safeties. That has the same
// mean as scoring 1 for a win and 0 for a loss, and far less noise.
package rollout

import (
	"slices"

	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/odds"
)

// Quick returns settings that play about four times as fast as the strongest, and nearly as well, since a model's static
// stage alone ranks their guesses. They suit a comparison of guesses, for which more rollouts are worth more than better
// ones. The model may be nil.
func Quick(m *guess.Model) guess.Settings {
	return guess.Settings{
		Forced: true, Sealed: true, Dead: true, Influence: true, Layouts: 64, Work: 1 << 30,
		Model: m, Candidates: 3, Margin: 0.15, Shortlist: 8, Hasty: true,
	}
}

// Player plays rollouts. Set its exported fields before the first use, and leave them so.
type Player struct {
	Chooser guess.Chooser
	Stop    func() bool // if it is set and returns true, Play ends at the next guess, and its results mean nothing
	// LeadsOnly suits a caller that only compares the cells. It saves time, but the spread of one cell's results then no
	// longer says how precise its mean is. See shareEnding.
	LeadsOnly bool

	root     *deduce.Board
	rootOdds *odds.Odds
	seed     uint64

	drawn     World   // the layout as it was drawn
	games     []game  // one for each cell
	playing   []*game // those that have neither ended nor met another
	odds      odds.Odds
	decisions []decision // a cache, since rollouts from one position often meet the same later ones
	endings   endings
}

// endings tallies the calls to shareEnding.
type endings struct {
	met, played int
	worth       float64 // the sum over those that were played
}

// decision is the Chooser's answer in a position.
type decision struct {
	position  uint64 // its hash
	cell      int32
	solved    bool
	winChance float64
}

const cachedDecisions = 1 << 12

// Begin sets the position that later rollouts start from. The odds must be the board's and exact, and both must stay
// as they are meanwhile. Their limit on work holds for the rollouts too.
func (p *Player) Begin(b *deduce.Board, o *odds.Odds) {
	p.root, p.rootOdds, p.seed, p.odds.Limit, p.endings = b, o, b.Hash(), o.Limit, endings{}
	if p.decisions == nil {
		p.decisions = make([]decision, cachedDecisions)
	}
	clear(p.decisions) // so that no result depends on earlier positions
}

// Play draws the position's layout with the given index, and plays one game on it from each of some hidden cells. It
// sets each result, whose mean over many layouts is the chance of winning by opening that cell.
func (p *Player) Play(index int, cells []int, results []float64) {
	stream := random.New(p.seed, uint64(index))
	p.drawn.Draw(p.root, p.rootOdds, &stream)
	p.start(cells, results)
	for len(p.playing) > 0 {
		if p.LeadsOnly && len(p.playing[0].shares) == len(cells) && slices.Min(results) > nearlyLevel*slices.Max(results) {
			p.shareEnding(results)
			return
		}
		p.takeTurn(results)
	}
}

// nearlyLevel is the share of the best result so far that the worst must have, for the games to be nearly level.
const nearlyLevel = 0.94

// shareEnding finishes a layout on which all the games have met and are nearly level. The ending that is left scales their
// results alike, and so hardly changes a lead. Only a few such endings are played, and the others take the mean of those.
func (p *Player) shareEnding(results []float64) {
	const playedFirst, playedOneIn = 2, 10
	e := &p.endings
	e.met++
	if e.met > playedFirst && e.met%playedOneIn != 0 {
		p.playing[0].scale(results, e.worth/float64(e.played))
		return
	}
	before := results[0]
	for len(p.playing) > 0 {
		p.takeTurn(results)
	}
	e.played, e.worth = e.played+1, e.worth+results[0]/before
}

// start makes each game's first guess.
func (p *Player) start(cells []int, results []float64) {
	if len(p.games) < len(cells) {
		p.games = make([]game, len(cells))
	}
	p.playing = p.playing[:0]
	for i, cell := range cells {
		results[i] = 1 - p.rootOdds.RiskOn(p.root, cell)
		if results[i] == 0 {
			continue
		}
		g := &p.games[i]
		g.copyFrom(&p.drawn)
		g.shares, g.guessed, g.mines = append(g.shares[:0], i), g.guessed[:0], 0
		if p.root.Tiles[cell].IsUnknown() { // a cell that is proved safe is opened with all the others
			g.guess(p.rootOdds, cell)
		}
		p.playing = append(p.playing, g)
	}
}

// takeTurn moves on the game that is furthest behind, so that no game runs past a position to which another will come.
func (p *Player) takeTurn(results []float64) {
	g := p.playing[0]
	for _, other := range p.playing[1:] {
		if other.isBehind(g) {
			g = other
		}
	}
	for _, other := range p.playing {
		if other != g && g.meets(other) {
			other.shares = append(other.shares, g.shares...)
			p.end(g)
			return
		}
	}
	if g.isWon() || !g.step(&p.odds) && !p.guess(g, results) {
		p.end(g)
	}
}

func (p *Player) end(g *game) {
	p.playing = slices.DeleteFunc(p.playing, func(other *game) bool { return other == g })
}

// guess makes a game's next guess, given its odds, and reports whether the game goes on.
func (p *Player) guess(g *game, results []float64) (goesOn bool) {
	if p.Stop != nil && p.Stop() {
		return false
	}
	d := p.decide(g)
	switch cell := int(d.cell); {
	case d.solved:
		g.scale(results, d.winChance)
		return false
	case p.odds.Exact:
		g.scale(results, 1-p.odds.Risk(cell))
	case g.mined[cell]: // estimated odds can neither score a guess nor deal the mines again, so it takes its chance
		g.scale(results, 0)
		return false
	}
	g.guess(&p.odds, int(d.cell))
	return true
}

func (p *Player) decide(g *game) *decision {
	position := g.positionHash()
	cached := &p.decisions[position%cachedDecisions]
	if cached.position != position {
		d := p.Chooser.Choose(&g.Board, &p.odds)
		*cached = decision{position, int32(d.Cell), d.Why == guess.Solved, d.WinChance}
	}
	return cached
}
