package review

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/sapper/sapper/cmd/internal/plot"
	"github.com/sapper/sapper/internal/text"
)

const (
	mostPeriods  = 20 // points of a chart; more games than that share them, which also smooths the lines
	gamesForRate = 10 // a share of fewer games is mostly noise, so a rate has fewer points
)

// history is the games on one board, laid out along an axis of time.
type history struct {
	games []totals
	dated bool // every game has a date, and they are in that order
	axis  plot.Axis
	place func(game int) float64
}

func newHistory(games []totals) history {
	h := history{
		games: games, dated: !slices.ContainsFunc(games, func(t totals) bool { return t.first.IsZero() }),
		axis: plot.Axis{Title: "Game", Whole: true}, place: func(i int) float64 { return float64(i + 1) },
	}
	if !h.dated {
		return h
	}
	slices.SortStableFunc(games, func(a, b totals) int { return a.first.Compare(b.first) })
	// The games of a few days are easier to tell apart by their numbers than by their dates.
	const day = 24 * time.Hour
	if origin := games[0].first.Truncate(day); games[len(games)-1].first.Sub(origin) > 7*day {
		h.place = func(i int) float64 { return float64(games[i].first.Sub(origin)) / float64(day) }
		h.axis.Title = "Date"
		h.axis.Label = func(days float64) string { return origin.AddDate(0, 0, int(days)).Format(time.DateOnly) }
	}
	return h
}

// period is some games in a row, which make one point of a chart.
type period struct {
	totals
	place float64
}

// split parts the games into periods that differ in length by a game at most.
func (h history) split(count int) []period {
	periods := make([]period, min(count, len(h.games)))
	for i, game := range h.games {
		p := &periods[i*len(periods)/len(h.games)]
		p.merge(game)
		p.place += (h.place(i) - p.place) / float64(p.Games) // the mean so far
	}
	return periods
}

// series has a point for each period. Where a period lacks the value, it is NaN, which package plot leaves out.
func series(name string, periods []period, value func(totals) float64) plot.Series {
	s := plot.Series{Name: name}
	for _, p := range periods {
		y := value(p.totals)
		label := strings.TrimSuffix(fmt.Sprintf("%.4g in %s, %s", y, text.Counted(p.Games, "game"), p.dates()), ", ")
		s.Points = append(s.Points, plot.Point{X: p.place, Y: y, Low: y, High: y, Label: label})
	}
	return s
}

// charts draws each figure that at least two periods give.
func (h history) charts(narrow bool) (charts []string) {
	draw := func(title string, y plot.Axis, lines ...plot.Series) {
		points := lines[0].Points
		if known := slices.DeleteFunc(slices.Clone(points), func(p plot.Point) bool { return math.IsNaN(p.Y) }); len(known) > 1 {
			note := "A point for every " + text.Counted(int(math.Round(float64(len(h.games))/float64(len(points)))), "game")
			heading := plot.Heading{Title: title, Notes: []string{note}, Narrow: narrow}
			charts = append(charts, plot.Lines{Heading: heading, X: h.axis, Y: y, Series: lines}.SVG())
		}
	}
	short, long := h.split(mostPeriods), h.split(min(max(2, len(h.games)/gamesForRate), mostPeriods))
	percentages := plot.Axis{Unit: "%", Min: 0, Max: 100}

	wins := series("", long, func(t totals) float64 { return 100 * float64(t.Wins) / float64(t.Games) })
	for i, p := range long {
		_, interval := p.winRate()
		wins.Points[i].Low, wins.Points[i].High = 100*interval[0], 100*interval[1]
	}
	draw("Win rate, with its 95% interval", percentages, wins)
	for i, measure := range measures {
		lines := []plot.Series{series("mean", short, func(t totals) float64 { return t.measured[i].mean() })}
		if len(short) < len(h.games) {
			lines = append(lines, series("best", short, func(t totals) float64 {
				if t.measured[i].games == 0 {
					return math.NaN()
				}
				return t.measured[i].best
			}))
		}
		draw(measure.name+" of won games", plot.Axis{Unit: measure.unit}, lines...)
	}
	draw("Blunders a game", plot.Axis{}, series("", long, totals.blundersPerGame))
	draw("Losses that were luck", percentages, series("", long, func(t totals) float64 { return 100 * float64(t.lostToLuck()) / float64(t.Losses) }))
	return charts
}
