package engine

import "slices"

// Entry is one line of a game's log: an action, with what it changed.
type Entry struct {
	Action
	// Changed says that the action had an effect. A click without one is wasted.
	Changed bool
	// Revealed lists the cells that the action was aimed at: one for an open, and up to eight for a chord. If the action
	// lost the game, the last is the mine.
	Revealed []Cell
	// Opened lists every cell that came open. A zero has no mine around it, so its neighbours open too, in a flood.
	Opened []Opened
}

// gameLog holds the entries without a slice for each, so that a game which is dealt again reuses the memory.
type gameLog struct {
	off     bool // see [Game.SkipLog]
	given   int  // see [Game.Given]
	entries []loggedAction
	opened  []Opened // by all the entries, in order
}

type loggedAction struct {
	Action
	changed             bool
	movesEnd, openedEnd int // how many moves had been made, and cells opened, once the action was done
}

// record adds the action that has just been carried out, which left the cells that it opened in the queue.
func (g *Game) record(a Action, changed bool) {
	g.log.opened = append(g.log.opened, g.queue...)
	g.log.entries = append(g.log.entries, loggedAction{a, changed, len(g.moves), len(g.log.opened)})
}

// SkipLog makes the game keep no log from now on, in this deal and later ones. It is for those who play many games
// and need only their results: [Game.Moves] and [Game.Clicks] still work.
func (g *Game) SkipLog() { g.log = gameLog{off: true} }

// Log returns a copy of the game's record: every action that was made before the game ended, in order, even those
// that changed nothing. Doing them again on [Game.Rewound] leads to the same game.
func (g *Game) Log() []Entry {
	moves, opened := slices.Clone(g.moves), slices.Clone(g.log.opened)
	entries := make([]Entry, len(g.log.entries))
	var before loggedAction
	for i, e := range g.log.entries {
		entries[i] = Entry{
			Action: e.Action, Changed: e.changed,
			Revealed: slices.Clip(moves[before.movesEnd:e.movesEnd]),
			Opened:   slices.Clip(opened[before.openedEnd:e.openedEnd]),
		}
		before = e
	}
	return entries
}

// Actions returns the actions of [Game.Log] alone.
func (g *Game) Actions() []Action {
	actions := make([]Action, len(g.log.entries))
	for i, e := range g.log.entries {
		actions[i] = e.Action
	}
	return actions
}

// Given returns how many entries at the start of the log were played by nobody: [Game.Reach] made them, to set up
// the position from which play began. After [Game.SkipLog] there are none.
func (g *Game) Given() int { return g.log.given }

// Clicks counts the actions that were played, wasted ones included and given ones not. It needs no log.
func (g *Game) Clicks() int { return g.clicks }

// Rewound returns a new game on the same mines, as it stood after the first n entries of the log.
func (g *Game) Rewound(n int) *Game {
	past := &Game{dealer: dealer{seed: g.dealer.seed, index: g.dealer.index}}
	past.reset(g.size, g.rule)
	past.noGuess, past.minesInView, past.start = g.noGuess, g.minesInView, g.start
	if layout := g.Layout(); layout != nil {
		past.layAll(layout)
	}
	for i, e := range g.log.entries[:n] {
		past.Do(e.Action)
		if i < g.log.given {
			past.markGiven()
			past.givenClick = g.givenClick
		}
	}
	return past
}

// markGiven says that all the actions so far only set the game up.
// A lone open cell must have been the first click, so it hides nothing.
func (g *Game) markGiven() { g.log.given, g.begun, g.clicks = len(g.log.entries), g.open > 1, 0 }
