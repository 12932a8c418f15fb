// Package engine holds the rules of Minesweeper: sizes, first-click rules, dealing, revealing, flags and
// saved games. It knows nothing of strategy.
//
// A [Game] owns the hidden mines. A player is handed only its [View]. Whoever plays, each click is an [Action] that
// goes into [Game.Do], and the game keeps it, with what it changed, in its [Game.Log]. All that shows, grades or saves a
// game reads that log. An action goes on from there to the Referee of package solver, which gives it a verdict.
package engine
