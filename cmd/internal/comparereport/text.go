package comparereport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
)

// The wording of a comparison, which the terminal and the page share.

// finding is a labelled line of a report.
type finding struct{ Label, Text string }

// section is what the report says of one pair.
type section struct {
	Title    string
	Findings []finding
	Examples []shownGame
}

// shownGame describes a game that only one run won, and gives the command that replays it.
type shownGame struct{ Label, Text, Command, Note string }

func (r *Report) sections() (all []section) {
	for _, p := range r.Neighbours() {
		s := section{Title: r.lettered(p.RunB) + " against " + r.lettered(p.RunA), Findings: r.findings(p)}
		for _, x := range p.Examples {
			s.Examples = append(s.Examples, shownGame{fmt.Sprintf("Game %d", x.Game), x.describe(p), x.Watch, x.WatchNote})
		}
		all = append(all, s)
	}
	return all
}

// Print writes the report as text. A ranking gives each pair of neighbours one line, unless it is in full.
func (r *Report) Print(e *cli.Env, inFull bool) {
	e.Printf("%s\n%s\n\n", e.Bold(r.Conclusion), r.heading())
	e.PrintColumns(r.runTable())
	notes := slices.Clip(r.Notes)
	if r.isRanked() && !inFull {
		e.Printf("\n")
		e.PrintColumns(r.neighbourTable())
		notes = append(notes, "Add --show 3 for the games in which neighbours differ, or --html FILE for every pair.")
	} else {
		for _, s := range r.sections() {
			s.print(e)
		}
	}
	if len(notes) > 0 {
		e.Printf("\n%s\n", strings.Join(notes, "\n"))
	}
}

func (s section) print(e *cli.Env) {
	e.Printf("\n%s\n", e.Bold(s.Title))
	for _, f := range s.Findings {
		e.Row(f.Label, "%s", f.Text)
	}
	for _, game := range s.Examples {
		e.Row(game.Label, "%s", game.Text)
	}
	if len(s.Examples) == 0 {
		return
	}
	first := s.Examples[0]
	e.Row("Watch one", "%s", first.Command)
	if first.Note != "" {
		e.Row("", "%s", first.Note)
	}
}

func (r *Report) heading() string {
	return phrase.Boards(r.Runs[0].Settings) + ", " + phrase.GameSpan(r.FirstGame, r.Games)
}

// letter names a run by its place on the command line: A to Z, then AA, AB and so on.
func letter(run int) string {
	last := string(rune('A' + run%26))
	if run < 26 {
		return last
	}
	return letter(run/26-1) + last
}

// named adds the run's file to its name, unless it has a label to tell it apart.
func (run Run) named(name func(results.Settings) string) string {
	if run.File == "" || run.Label != "" {
		return name(run.Settings)
	}
	return name(run.Settings) + " in " + text.Printable(run.File)
}

func (r *Report) name(run int) string { return r.Runs[run].named(phrase.Name) }

// lettered tells apart even two runs of one name.
func (r *Report) lettered(run int) string { return r.name(run) + " (" + letter(run) + ")" }

func (r *Report) findings(p *Pair) []finding {
	findings := []finding{
		{"Won alone", fmt.Sprintf("%s by %s, %s by %s", text.Counted(p.OnlyA, "game"), letter(p.RunA), text.Grouped(p.OnlyB), letter(p.RunB))},
		{"Difference", r.describeDifference(p)},
	}
	if p.Adjusted != nil {
		findings = append(findings, finding{"Luck-adjusted", describeLead(*p.Adjusted, " points")})
	}
	if r.SPRT != nil {
		return append(findings, finding{"SPRT", r.describeEvidence()}, finding{"Verdict", r.sprtVerdict()})
	}
	return append(findings, finding{"Verdict", r.verdict(p)})
}

func (r *Report) describeDifference(p *Pair) string {
	text := describeLead(p.Contrast, " points") + ", McNemar p " + describeP(p.PValue)
	if r.isRanked() {
		text += ", Holm " + describeP(p.Holm)
	}
	return text
}

// describeLead writes a difference with its interval: "+0.125 (-0.250 to +0.500)".
func describeLead(c results.Contrast, unit string) string {
	return fmt.Sprintf("%s%s (%s to %s)", signedPoints(c.Difference), unit, signedPoints(c.CI95[0]), signedPoints(c.CI95[1]))
}

// signedPoints writes a difference of rates in percentage points: +0.125.
func signedPoints(difference float64) string { return fmt.Sprintf("%+.3f", 100*difference) }

func describeP(p float64) string {
	switch {
	case p < 1e-300:
		return "< 1e-300"
	case 0.045 < p && p < 0.055: // show which side of 0.05 it is on
		return fmt.Sprintf("= %.4f", p)
	}
	return fmt.Sprintf("= %.2g", p)
}

// verdict goes by the plain count of wins, which a reader can check. The luck-adjusted difference is only shown.
func (r *Report) verdict(p *Pair) string {
	winner, decided := p.winner(p.Verdict)
	switch {
	case decided:
		return r.lettered(winner) + " wins more"
	case p.DifferentGames == 0:
		return "undecided: they made the same moves in every game"
	case p.GamesNeeded == nil:
		return "undecided: every game had the same result"
	case p.Difference == 0:
		return "undecided: a tie; it takes about " + text.Counted(*p.GamesNeeded, "game") + " to find 0.1 points"
	}
	return "undecided: about " + text.Counted(*p.GamesNeeded, "game") + " would settle a difference this size"
}

func (r *Report) describeEvidence() string {
	basis := "plain"
	if r.SPRT.Adjusted {
		basis = "luck-adjusted"
	}
	return fmt.Sprintf("%.10g against %.10g points: log-likelihood ratio %+.2f on %s results; it stops at ±%.2f",
		100*r.SPRT.Low, 100*r.SPRT.High, r.SPRT.LLR, basis, results.SPRTBound)
}

func (r *Report) sprtVerdict() string {
	switch r.SPRT.Decision {
	case results.Passed:
		return fmt.Sprintf("pass: %s gains more than %.10g points", r.lettered(1), 100*r.SPRT.Low)
	case results.Failed:
		return fmt.Sprintf("fail: %s gains less than %.10g points", r.lettered(1), 100*r.SPRT.High)
	}
	return "undecided after " + text.Counted(r.Games, "game")
}

func (x Example) describe(p *Pair) string {
	run, _ := p.winner(x.Winner)
	winner := letter(run)
	if x.Parting == nil {
		reason, _, _ := strings.Cut(x.Unknown, "\n")
		return fmt.Sprintf("only %s won; where they part is unknown: %s", winner, text.Printable(reason))
	}
	return fmt.Sprintf("only %s won; they part where %s %v and %s %v", winner, letter(p.RunA), x.Parting.A, letter(p.RunB), x.Parting.B)
}
