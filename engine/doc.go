// Package engine holds the rules of Minesweeper: sizes, first-click rules, dealing, revealing, flags and
// saved games. It knows nothing of strategy.
//
// A [Game] owns the hidden mines. A player is handed only its [View].
package engine
