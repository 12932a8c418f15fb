package comparereport

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
)

// mostRivalsNamed keeps the conclusion to one sentence.
const mostRivalsNamed = 3

// Conclude fills in the sentences that say who is best, and how to read the figures.
func (r *Report) Conclude() { r.Conclusion, r.Notes = r.conclusion(), r.notes() }

// leader returns the run with the most wins.
func (r *Report) leader() int { return r.Ranking[0].Run }

func (r *Report) conclusion() string {
	if r.SPRT != nil {
		return "The sequential test says " + r.sprtVerdict() + "."
	}
	leader, second := r.leader(), r.Ranking[1].Run
	var rivals []string // whom the leader is not shown to beat
	for _, standing := range r.Ranking[1:] {
		if r.pair(leader, standing.Run).Verdict == results.Undecided {
			rivals = append(rivals, r.lettered(standing.Run))
		}
	}
	if len(rivals) == 0 {
		c := leadOf(leader, r.pair(leader, second), plain)
		return fmt.Sprintf("%s is best: it wins %s points more than %s, with a 95%% interval of %s to %s.",
			r.lettered(leader), points(c.Difference), r.lettered(second), points(c.CI95[0]), points(c.CI95[1]))
	}
	if more := len(rivals) - mostRivalsNamed; more > 0 {
		rivals = append(rivals[:mostRivalsNamed], text.Counted(more, "other"))
	}
	standing := "won the most"
	if r.Ranking[1].Rank == 1 {
		standing = "shares the most wins"
	}
	return fmt.Sprintf("No solver is shown to be best: %s %s, but %s cannot tell it from %s.",
		r.lettered(leader), standing, text.Counted(r.Games, "game"), strings.Join(rivals, " or "))
}

func points(difference float64) string { return fmt.Sprintf("%.3f", 100*difference) }

// notes say how to read the figures.
func (r *Report) notes() []string {
	notes := []string{}
	if r.isRanked() {
		notes = append(notes, fmt.Sprintf("Verdicts allow for the tests of all %s pairs by Holm's method; each 95%% interval stands alone.",
			text.Grouped(len(r.AllPairs))))
	}
	if r.isRanked() && slices.ContainsFunc(r.Ranking, func(s Standing) bool { return s.RankRange[0] != s.RankRange[1] }) {
		notes = append(notes, "A range after a rank gives the places that the verdicts leave open.")
	}
	if r.SPRT != nil {
		notes = append(notes, "The test chose when to stop, so the intervals and p-values are only a guide.")
	}
	return notes
}
