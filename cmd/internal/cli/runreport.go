package cli

import (
	"fmt"
	"text/tabwriter"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/results"
)

// runReport is what run and merge print.
type runReport struct {
	results.Summary
	Partial  bool                 `json:"partial"`
	Planned  uint64               `json:"games_planned"`
	Shard    *results.Shard       `json:"shard,omitempty"`
	LostGame *uint64              `json:"first_lost_game"`
	Build    string               `json:"build"`
	Audit    *results.Calibration `json:"audit,omitempty"`
}

func newRunReport(header results.Header, totals runTotals, audit *results.Audit) runReport {
	r := runReport{
		Summary:  results.Summarize(header.Settings, totals.tally, totals.timing),
		LostGame: totals.lostGame, Build: header.Build,
	}
	_, r.Planned = header.Span()
	r.Partial = r.Games < r.Planned
	if header.Shard.Count > 1 {
		r.Shard = &header.Shard
	}
	if audit != nil {
		r.Audit = new(audit.Calibration())
	}
	return r
}

func (r runReport) print(e *env, asJSON bool) error {
	if asJSON {
		return e.printJSON(r)
	}
	e.printf("%s on %s", e.bold(printable(r.Solver)), describeBoards(r.Settings))
	if r.Shard != nil {
		e.printf(", shard %v", r.Shard)
	}
	if r.Partial {
		e.printf("\n%s only %s of %s", e.bold("Partial result:"), grouped(r.Games), counted(r.Planned, "game"))
	}
	e.printf("\n\n")
	if r.Games == 0 {
		e.printf("No games were finished.\n")
		return nil
	}
	r.printRates(e)
	r.printLosses(e)
	r.printCost(e)
	if r.Audit != nil {
		printAudit(e, *r.Audit, r.Adjustable())
	}
	if r.LostGame != nil {
		e.printf("\nWatch a lost game:\n  %s\n", watchLine(r.Settings, *r.LostGame))
	}
	return nil
}

// row prints one labelled line of the report.
func (e *env) row(label, format string, args ...any) {
	e.printf("  %-14s %s\n", label, fmt.Sprintf(format, args...))
}

func (r runReport) printRates(e *env) {
	e.row("Win rate", "%s  (95%% interval %s)", e.bold(rateText(r.WinRate, r.Games)), intervalText(r.CI95, r.Games))
	switch {
	case r.Adjusted != nil:
		e.row("Luck-adjusted", "%s  (95%% interval %s), an estimate",
			rateText(r.Adjusted.WinRate, r.Games), intervalText(r.Adjusted.CI95, r.Games))
	case r.FirstClick == engine.XP:
		e.row("Luck-adjusted", "none: deals under the xp rule are not uniform")
	default:
		e.row("Luck-adjusted", "none: a board list may not be uniform")
	}
	e.row("Won", "%s of %s", grouped(r.Wins), counted(r.Games, "game"))
	e.row("Guesses", "%.2f a game", r.GuessesPerGame)
	if r.InexactGames > 0 {
		e.row("Inexact", "%s had some odds estimated", counted(r.InexactGames, "game"))
	}
}

func (r runReport) printLosses(e *env) {
	lost := r.Games - r.Wins
	if lost == 0 {
		return
	}
	e.printf("\n")
	label := "Lost in"
	for _, stage := range []struct {
		name  string
		games uint64
	}{
		{"the first guesses", r.Losses.Early}, {"the middle game", r.Losses.Middle},
		{"a forced 50/50", r.Losses.Forced}, {"the endgame", r.Losses.Endgame},
	} {
		share := percent.Format(float64(stage.games) / float64(lost))
		e.row(label, "%-17s  %*s  %5s", stage.name, len(grouped(lost)), grouped(stage.games), share)
		label = ""
	}
}

func (r runReport) printCost(e *env) {
	speed := grouped(uint64(r.GamesPerSecond + 0.5))
	if r.GamesPerSecond < 10 {
		speed = fmt.Sprintf("%.2g", r.GamesPerSecond)
	}
	e.printf("\n")
	e.row("Speed", "%s games a second: %s in all, %s of CPU", speed, timeSpan(r.Seconds), timeSpan(r.CPUSeconds))
	e.row("Time a game", "%s; the slowest, game %d, took %s",
		timeSpan(r.SecondsPerGame), r.Slowest.Game, timeSpan(r.Slowest.Seconds))
	e.row("Signature", "%s", r.Signature)
}

func printAudit(e *env, audit results.Calibration, uniform bool) {
	if audit.All.Guesses+audit.Estimated.Guesses == 0 {
		e.printf("\nThere were no guesses to audit.\n")
		return
	}
	e.printf("\nStated safety against survival:\n")
	table := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprint(table, "Safety\tGuesses\tStated\tSurvived\t95% interval\t\n")
	row := func(label string, bin results.Bin) {
		if bin.Guesses == 0 {
			return
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t", label, grouped(bin.Guesses),
			rateText(bin.Stated, 0), rateText(bin.Observed, 0), intervalText(bin.CI95, 0))
		if !bin.Agrees {
			fmt.Fprint(table, "  outside")
		}
		fmt.Fprintln(table)
	}
	outside := 0
	for _, bin := range audit.Bins {
		row(fmt.Sprintf("%.0f-%.0f%%", 100*bin.Range[0], 100*bin.Range[1]), bin)
		if !bin.Agrees {
			outside++
		}
	}
	row("all exact", audit.All)
	row("estimated", audit.Estimated)
	table.Flush()
	e.printf("  Bins outside their interval: %d of %d. Chance alone puts about 1 in 20 there.\n", outside, len(audit.Bins))
	if !uniform {
		e.printf("  The odds assume uniform deals, which these boards may not be.\n")
	}
}
