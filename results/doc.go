// Package results counts games and says how far to trust the count: tallies, intervals, paired tests and run
// files. It knows no solver.
//
// A [Game] is one game's result, a [Tally] adds games up in integers, so that the parts of a run merge to the
// same bits in any order, and a [Summary] states a tally as rates with intervals.
package results
