package review

import (
	"strings"
	"time"

	"github.com/sapper/sapper/cmd/internal/replay"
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
	if !g.date.IsZero() {
		date = g.date.Format(time.DateTime)
	}
	return text.CSVFields(
		g.path, g.player, date, g.judged.Size().String(), g.uniform(), g.judged.Result(),
		f.Seconds, f.BBBV, f.SolvedBBBV, f.BBBVPerSecond, f.Openings, f.Islands,
		f.Clicks, f.Left, f.Right, f.Chords, f.Effective, f.Wasted, f.IOE, f.Throughput, f.Correctness,
		f.Path, f.ZiNi, f.FewestClicks, f.FewestExact, t.Certain, t.Guesses, t.Blunders, t.LostToBlunders > 0, t.ExpectedHits, t.Luck(),
		strings.Join(replay.Warnings(g.document), "; "),
	)
}
