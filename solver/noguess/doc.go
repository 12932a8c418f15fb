// Package noguess deals Minesweeper boards that need no guess, and checks whether any board does.
//
// A board needs no guess if a player who knows the mine total, and opens only cells that are proved safe, clears it
// from its first click. Opening a cell never takes a proof away, so every such player ends at the same position,
// whatever the order of the moves. That position is a fact about the board, and not about a solver.
//
// [Deal] relies on nothing else: a board is made from those positions, the project's random numbers and the integer
// constants of this package. So the solver may change freely, and a seed still deals the same boards. Where the
// solver cannot find the position for certain, Deal returns an error and never another board.
package noguess
