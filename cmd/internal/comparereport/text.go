package comparereport

import (
	"fmt"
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

// shownGame describes a game that only one side won, and gives the command that replays it.
type shownGame struct{ Label, Text, Command string }

func (r *Report) sections() (all []section) {
	for i, pair := range r.Pairs {
		s := section{Title: r.pairTitle(i), Findings: r.findings(i)}
		for _, x := range pair.Examples {
			s.Examples = append(s.Examples, shownGame{fmt.Sprintf("Game %d", x.Game), x.describe(sideLetter(i + 1)), x.Watch})
		}
		all = append(all, s)
	}
	return all
}

func (r *Report) Print(e *cli.Env) {
	e.Printf("%s\n\n", r.heading())
	e.PrintColumns(r.runTable())
	for _, s := range r.sections() {
		e.Printf("\n%s\n", e.Bold(s.Title))
		for _, f := range s.Findings {
			e.Row(f.Label, "%s", f.Text)
		}
		for _, game := range s.Examples {
			e.Row(game.Label, "%s", game.Text)
		}
		if len(s.Examples) > 0 {
			e.Row("Watch one", "%s", s.Examples[0].Command)
		}
	}
	for _, note := range r.notes() {
		e.Printf("\n%s\n", note)
	}
}

func (r *Report) heading() string {
	return phrase.Boards(r.Runs[0].Settings) + ", " + phrase.GameSpan(r.FirstGame, r.Games)
}

func sideLetter(side int) string { return string(rune('A' + side)) }

// name is a side's solver, with its file if it has one.
func (r *Report) name(side int) string {
	if run := r.Runs[side]; run.File != "" {
		return text.Printable(run.Solver + " in " + run.File)
	}
	return text.Printable(r.Runs[side].Solver)
}

// lettered tells apart even two sides of one name.
func (r *Report) lettered(side int) string {
	return r.name(side) + " (" + sideLetter(side) + ")"
}

func (r *Report) pairTitle(pair int) string {
	return r.lettered(pair+1) + " against " + r.lettered(0)
}

// runTable has a row of headings, then one for each side.
func (r *Report) runTable() [][]string {
	rows := [][]string{{"Solver", "Wins", "Win rate (95% interval)", "Time a game"}}
	if r.Runs[0].Adjusted != nil {
		rows[0] = append(rows[0], "Luck-adjusted")
	}
	for i, run := range r.Runs {
		row := []string{
			sideLetter(i) + " " + r.name(i), text.Grouped(run.Wins), phrase.RateWithin(run.WinRate, run.CI95, r.Games), text.TimeSpan(run.SecondsPerGame),
		}
		if run.Adjusted != nil {
			row = append(row, phrase.RateWithin(run.Adjusted.WinRate, run.Adjusted.CI95, r.Games))
		}
		rows = append(rows, row)
	}
	return rows
}

func (r *Report) findings(pair int) []finding {
	p := r.Pairs[pair]
	findings := []finding{
		{"Won alone", fmt.Sprintf("%s by A, %s by %s", text.Counted(p.OnlyA, "game"), text.Grouped(p.OnlyB), sideLetter(pair+1))},
		{"Difference", r.describeContrast(p.Contrast, "McNemar ")},
	}
	if p.Adjusted != nil {
		findings = append(findings, finding{"Luck-adjusted", r.describeContrast(*p.Adjusted, "")})
	}
	if r.SPRT != nil {
		return append(findings, finding{"SPRT", r.describeEvidence()}, finding{"Verdict", r.sprtVerdict()})
	}
	findings = append(findings, finding{"Verdict", r.verdict(pair, p.Contrast)})
	if p.Adjusted != nil && (p.Adjusted.Verdict != p.Verdict || p.GamesNeeded != nil) {
		findings = append(findings, finding{"Without luck", r.verdict(pair, *p.Adjusted)})
	}
	return findings
}

func (r *Report) describeContrast(c results.Contrast, test string) string {
	text := fmt.Sprintf("%s points (%s to %s), %sp %s",
		signedPoints(c.Difference), signedPoints(c.CI95[0]), signedPoints(c.CI95[1]), test, describeP(c.PValue))
	if len(r.Pairs) > 1 {
		text += ", Holm " + describeP(c.Holm)
	}
	return text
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

func (r *Report) verdict(pair int, c results.Contrast) string {
	switch {
	case c.Verdict == results.BetterA:
		return r.lettered(0) + " wins more"
	case c.Verdict == results.BetterB:
		return r.lettered(pair+1) + " wins more"
	case r.Pairs[pair].DifferentGames == 0:
		return "undecided: they made the same moves in every game"
	case c.GamesNeeded == nil:
		return "undecided: every game had the same result"
	case c.Difference == 0:
		return "undecided: a tie; it takes about " + text.Counted(*c.GamesNeeded, "game") + " to find 0.1 points"
	}
	return "undecided: about " + text.Counted(*c.GamesNeeded, "game") + " would settle a difference this size"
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

// describe is given the letter of the pair's second side.
func (x Example) describe(b string) string {
	winner := b
	if x.Winner == results.BetterA {
		winner = "A"
	}
	if x.Parting == nil {
		reason, _, _ := strings.Cut(x.Unknown, "\n")
		return fmt.Sprintf("only %s won; where they part is unknown: %s", winner, text.Printable(reason))
	}
	return fmt.Sprintf("only %s won; they part where A %v and %s %v", winner, x.Parting.A, b, x.Parting.B)
}

// notes say how to read the figures.
func (r *Report) notes() (notes []string) {
	if len(r.Pairs) > 1 {
		notes = append(notes, fmt.Sprintf("Verdicts allow for %d tests by Holm's method; each 95%% interval stands alone.", len(r.Pairs)))
	}
	if r.SPRT != nil {
		notes = append(notes, "The test chose when to stop, so the intervals and p-values are only a guide.")
	}
	return notes
}
