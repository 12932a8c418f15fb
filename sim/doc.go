// Package sim plays many games on all cores, with the same results at any number of workers.
//
// [Boards] says which games, an [Entrant] says who plays, and a [Job] joins them. [Job.Run] returns the
// summaries; [Job.Each] hands over every game's result in board order; [Job.Compare] pairs the entrants.
//
// The quickest way to a player of your own is [solver.NewPlayer], which asks your code only for the guesses. Any
// other player needs only a Play method. A [solver.Referee] judges the log of each of its games, and supplies the odds for
// its guess count, its luck-adjusted rate and its audit.
package sim
