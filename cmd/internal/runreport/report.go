// Package runreport presents the result of one run, as text or JSON.
package runreport

import (
	"fmt"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/runstore"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
)

// Report is what run and merge print.
type Report struct {
	results.Summary
	Partial     bool           `json:"partial"`
	Planned     uint64         `json:"games_planned"`
	Shard       *results.Shard `json:"shard,omitempty"`
	LostGame    *uint64        `json:"first_lost_game"`
	BlunderGame *uint64        `json:"first_game_lost_by_blunder,omitempty"`
	ForfeitGame *uint64        `json:"first_forfeited_game,omitempty"`
	Build       string         `json:"build"`
	Audit       *calibration   `json:"audit,omitempty"`
	Warnings    []string       `json:"warnings"`
}

// New summarises the games of a run so far. The audit may be nil.
func New(header results.Header, totals runstore.Totals, audit *Audit) Report {
	r := Report{
		Summary:  results.Summarize(header.Settings, totals.Tally, totals.Timing),
		LostGame: totals.LostGame, BlunderGame: totals.BlunderGame, ForfeitGame: totals.ForfeitGame,
		Build: header.Build,
	}
	_, r.Planned = header.Span()
	r.Partial = r.Games < r.Planned
	if header.Shard.Count > 1 {
		r.Shard = &header.Shard
	}
	if audit != nil {
		r.Audit = new(audit.calibration())
	}
	return r
}

// Print writes the report to stdout.
func (r Report) Print(e *cli.Env, asJSON bool) error {
	if r.Audit != nil && !r.Adjustable() {
		e.Qualify("the audit's odds assume an even deal, which these boards may not have had")
	}
	if asJSON {
		r.Warnings = e.Warnings()
		return e.PrintJSON(r)
	}
	e.Printf("%s on %s", e.Bold(phrase.Solver(r.Settings)), phrase.Boards(r.Settings))
	if r.Shard != nil {
		e.Printf(", shard %v", r.Shard)
	}
	if r.Partial {
		e.Printf("\n%s only %s of %s", e.Bold("Partial result:"), text.Grouped(r.Games), text.Counted(r.Planned, "game"))
	}
	e.Printf("\n\n")
	if r.Games == 0 {
		e.Printf("No games were finished.\n")
		return nil
	}
	r.printRates(e)
	r.printLosses(e)
	r.printCost(e)
	if r.Audit != nil {
		r.Audit.print(e)
	}
	r.printWatch(e, "Watch a lost game", r.LostGame)
	r.printWatch(e, "Watch a game that a blunder lost", r.BlunderGame)
	r.printWatch(e, "See why a game was forfeited", r.ForfeitGame)
	return nil
}

func (r Report) printWatch(e *cli.Env, title string, game *uint64) {
	if game == nil {
		return
	}
	if _, external := cli.CutExec(r.Solver); external {
		title += ", as today's program plays it"
	}
	e.Printf("\n%s:\n  %s\n", title, phrase.WatchLine(r.Settings, *game))
}

func (r Report) printRates(e *cli.Env) {
	e.Row("Win rate", "%s  (95%% interval %s)", e.Bold(phrase.Rate(r.WinRate, r.Games)), phrase.Interval(r.CI95, r.Games))
	switch {
	case r.Adjusted != nil:
		e.Row("Luck-adjusted", "%s  (95%% interval %s), an estimate",
			phrase.Rate(r.Adjusted.WinRate, r.Games), phrase.Interval(r.Adjusted.CI95, r.Games))
	case r.NoGuess != "":
		e.Row("Luck-adjusted", "none: the odds assume an even deal, and these boards were chosen to need no guess")
	case r.FirstClick == engine.XP && !r.XPOdds:
		e.Row("Luck-adjusted", "none: the build that played this run did not know the odds of the xp rule")
	default:
		e.Row("Luck-adjusted", "none: a board list may not be uniform")
	}
	e.Row("Won", "%s of %s", text.Grouped(r.Wins), text.Counted(r.Games, "game"))
	e.Row("Guesses", "%.2f a game", r.GuessesPerGame)
	if f := r.Efficiency; f != nil {
		e.Row("Efficiency", "%.1f%%  (95%% interval %.1f%% to %.1f%%): 3BV over clicks, in the won games", 100*f.Mean, 100*f.CI95[0], 100*f.CI95[1])
	}
	if b := r.Blunders; b != nil {
		e.Row("Blunders", "%s made while a safe cell existed, which lost %s", text.Counted(b.Guesses, "guess"), text.Counted(b.GamesLost, "game"))
	}
	if r.Forfeit {
		e.Row("Forfeits", "%s lost by an illegal move or a time-out", text.Counted(r.Forfeits, "game"))
	}
	if r.InexactGames > 0 {
		e.Row("Inexact", "%s had some odds estimated", text.Counted(r.InexactGames, "game"))
	}
}

func (r Report) printLosses(e *cli.Env) {
	lost := r.Games - r.Wins - r.Forfeits
	if lost == 0 {
		return
	}
	e.Printf("\n")
	label := "Lost in"
	for _, stage := range []struct {
		name  string
		games uint64
	}{
		{"the first guesses", r.Losses.Early}, {"the middle game", r.Losses.Middle},
		{"a forced 50/50", r.Losses.Forced}, {"the endgame", r.Losses.Endgame},
	} {
		share := percent.Format(float64(stage.games) / float64(lost))
		e.Row(label, "%-17s  %*s  %5s", stage.name, len(text.Grouped(lost)), text.Grouped(stage.games), share)
		label = ""
	}
}

func (r Report) printCost(e *cli.Env) {
	speed := text.Grouped(uint64(r.GamesPerSecond + 0.5))
	if r.GamesPerSecond < 10 {
		speed = fmt.Sprintf("%.2g", r.GamesPerSecond)
	}
	e.Printf("\n")
	e.Row("Speed", "%s games a second: %s in all, %s of CPU", speed, text.TimeSpan(r.Seconds), text.TimeSpan(r.CPUSeconds))
	e.Row("Time a game", "%s; the slowest, game %d, took %s",
		text.TimeSpan(r.SecondsPerGame), r.Slowest.Game, text.TimeSpan(r.Slowest.Seconds))
	e.Row("Signature", "%s", r.Signature)
}
