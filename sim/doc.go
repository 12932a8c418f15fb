// Package sim plays many games on all cores, with the same results at any number of workers.
//
// [Boards] says which games, an [Entrant] says who plays, and a [Job] joins them. [Job.Run] returns the
// summaries; [Job.Each] hands over every game's result in board order; [Job.Compare] pairs the entrants.
//
// The quickest way to a player of your own is [solver.NewPlayer], which asks your code only for the guesses. Any
// other player needs only a Play method. Its moves are replayed to a [solver.Referee], which supplies the odds for
// its guess count, its luck-adjusted rate and its audit.
package sim
