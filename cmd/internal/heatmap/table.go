package heatmap

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver"
)

// candidateTable sets the candidates side by side, under a row of headings. It has no empty column.
func (r Report) candidateTable() [][]string {
	if len(r.Candidates) == 0 {
		return nil
	}
	chance := func(p float64) string {
		if p < 0 {
			return ""
		}
		return percent.Decimals(p, 2)
	}
	even := slices.Concat(r.FiftyFifties...)
	rows := [][]string{{"Cell", "Safe", "Progress", "Score", "Wins", "Note"}}
	for _, c := range r.Candidates {
		safety := chance(c.Safety)
		if c.Unreliable {
			safety = "?"
		}
		var notes []string
		if c.Dead {
			notes = append(notes, "dead")
		}
		if slices.Contains(even, c.Cell) {
			notes = append(notes, "50/50")
		}
		rows = append(rows, []string{c.Cell.String(), safety, chance(c.Progress), text.Score(c.Score), wins(c), strings.Join(notes, ", ")})
	}
	for column := len(rows[0]) - 1; column > 0; column-- {
		if !slices.ContainsFunc(rows[1:], func(row []string) bool { return row[column] != "" }) {
			for i := range rows {
				rows[i] = slices.Delete(rows[i], column, column+1)
			}
		}
	}
	return rows
}

// wins writes the chance of winning with a move: exact, or an estimate with its margin, or nothing if it is not known.
func wins(c solver.Candidate) string {
	switch {
	case c.WinProbability >= 0:
		return percent.Decimals(c.WinProbability, 2)
	case c.WinEstimate != nil:
		return c.WinEstimate.String()
	}
	return ""
}

// tableNote says how the candidates are sorted, and where their estimates come from.
func (r Report) tableNote() string {
	note := "The solver's move is first, and the safest cells follow."
	if slices.ContainsFunc(r.Candidates, func(c solver.Candidate) bool { return c.Score >= 0 }) {
		note = "The solver's move is first, and the rest are sorted by its score."
		if slices.ContainsFunc(r.Candidates[1:], func(c solver.Candidate) bool { return c.Score < 0 }) {
			note += " Cells that it did not score come last."
		}
	} else if r.Best != nil && r.Best.Optimal {
		note = "Sorted by the chance of winning with best play."
	}
	for _, c := range r.Candidates {
		if c.WinEstimate != nil && c.WinEstimate.Rollouts > 0 {
			return note + " Wins with ± are estimates from " + rolloutsBehind(c.WinEstimate) + "."
		}
	}
	return note
}

func rolloutsBehind(e *solver.Estimate) string {
	return text.Counted(e.Rollouts, "rollout") + ", at 95% confidence"
}

// winsSentence gives the chance of winning by opening a cell that was weighed or asked about, or is empty.
func (r Report) winsSentence(cell engine.Cell) string {
	weighed := slices.Concat(r.Analysis.Asked, r.Candidates)
	i := slices.IndexFunc(weighed, func(c solver.Candidate) bool { return c.Cell == cell })
	switch {
	case i < 0 || wins(weighed[i]) == "" || weighed[i].Safety == 0:
		return ""
	case weighed[i].WinProbability >= 0:
		return fmt.Sprintf("Opening it wins %s of the time, with best play.", wins(weighed[i]))
	}
	return fmt.Sprintf("Opening it wins about %s of the time: an estimate from %s.", wins(weighed[i]), rolloutsBehind(weighed[i].WinEstimate))
}
