package clicks

import "github.com/sapper/sapper/engine"

// player makes clicks on a game of the board, and keeps those that change it.
type player struct {
	*board
	game    engine.Game
	actions []engine.Action
	changed []int // the cells opened or flagged, for the caller to go through and empty
}

func (b *board) newPlayer() *player {
	p := &player{board: b}
	p.game.SkipLog()
	if err := p.game.Load(b.layout, engine.None); err != nil {
		panic(err) // the layout had to be valid
	}
	return p
}

func (p *player) isHidden(at int) bool { return p.game.At(p.cell(at)) == engine.Hidden }

// open clicks a safe cell, unless it is open.
func (p *player) open(at int) {
	if p.isHidden(at) {
		p.do(engine.Open, at)
	}
}

// chord flags the mines around an open number and chords it, unless that would open nothing.
func (p *player) chord(at int) {
	useful := false
	for _, n := range p.around(at) {
		useful = useful || p.roles[n] > mine && p.isHidden(n)
	}
	if !useful {
		return
	}
	for _, n := range p.around(at) {
		if p.roles[n] == mine && p.isHidden(n) {
			p.do(engine.Flag, n)
			p.changed = append(p.changed, n)
		}
	}
	p.do(engine.Chord, at)
}

func (p *player) do(kind engine.ActionKind, at int) {
	action := engine.Action{Kind: kind, Cell: p.cell(at)}
	p.actions = append(p.actions, action)
	for _, opened := range p.game.Do(action) {
		p.changed = append(p.changed, p.index(opened.Cell))
	}
}

// play turns a set of chords into the clicks that clear the board. It plays one chain after another, starting each at
// an opening if it has one, and last opens the lone cells that are left.
func (b *board) play(chords []int) []engine.Action {
	chosen := make([]bool, len(b.roles))
	for _, at := range chords {
		chosen[at] = true
	}
	p := b.newPlayer()
	startEach := func(starts func(at int) bool) {
		for at := range b.roles {
			if !starts(at) {
				continue
			}
			p.open(at)
			for len(p.changed) > 0 { // the latest first, which keeps the mouse in one place
				last := p.changed[len(p.changed)-1]
				p.changed = p.changed[:len(p.changed)-1]
				if chosen[last] {
					p.chord(last)
				}
			}
		}
	}
	startEach(func(at int) bool { return b.roles[at] == zero })
	startEach(func(at int) bool { return chosen[at] })
	startEach(func(at int) bool { return b.roles[at] == lone })
	return p.actions
}
