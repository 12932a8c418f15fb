package review

import (
	"strconv"
	"strings"
	"time"

	"github.com/sapper/sapper/internal/text"
)

// csvHeader names the columns as the JSON names the same values.
var csvHeader = []string{
	"file", "player", "date", "board", "uniform", "result", "seconds", "bbbv", "solved_bbbv", "bbbv_per_second", "openings", "islands",
	"clicks", "left_clicks", "right_clicks", "chords", "effective_clicks", "wasted_clicks", "ioe", "throughput", "correctness",
	"path", "zini", "fewest_clicks", "fewest_exact", "certain", "guesses", "blunders", "lost_to_blunder", "expected_hits", "luck",
	"warnings",
}

// csvRow leaves a cell empty where the game does not give the value.
func csvRow(g *game) []string {
	f, t, date := g.figures, g.judged.Tally(), ""
	if !g.date().IsZero() {
		date = g.date().Format(time.DateTime)
	}
	whole, yes := strconv.Itoa, strconv.FormatBool
	number := func(value *float64) string {
		if value == nil {
			return ""
		}
		return strconv.FormatFloat(*value, 'f', -1, 64)
	}
	return []string{
		text.ForCSV(g.path), text.ForCSV(g.player()), date, g.judged.Size().String(), yes(g.uniform()), g.judged.Result(),
		number(f.Seconds), whole(f.BBBV), whole(f.SolvedBBBV), number(f.BBBVPerSecond), whole(f.Openings), whole(f.Islands),
		whole(f.Clicks), whole(f.Left), whole(f.Right), whole(f.Chords), whole(f.Effective), whole(f.Wasted),
		number(&f.IOE), number(&f.Throughput), number(&f.Correctness), number(f.Path),
		whole(f.ZiNi), whole(f.FewestClicks), yes(f.FewestExact),
		whole(t.Certain), whole(t.Guesses), whole(t.Blunders), yes(t.LostToBlunders > 0), number(&t.ExpectedHits), number(new(t.Luck())),
		text.ForCSV(strings.Join(g.warnings(), "; ")),
	}
}
