package comparereport

import (
	"slices"

	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/plot"
	"github.com/sapper/sapper/results"
)

// charts draws the plots of the page, as SVG. With no history, it leaves out those over time.
func (r *Report) charts(h *History, narrow bool) []string {
	heading := func(title string, notes ...string) plot.Heading {
		return plot.Heading{Title: title, Notes: notes, Narrow: narrow}
	}
	charts := []string{
		r.rateChart(heading("Win rates", "With 95% intervals. Two that overlap may still differ: see the paired differences.")),
		r.gapChart(heading("Paired differences", "With 95% intervals, against "+r.lettered(r.reference())+".")),
	}
	if r.isRanked() {
		charts = append(charts, r.stepChart(heading("Lead over the next", "With 95% intervals, from the best down.")))
	}
	if h == nil {
		return charts
	}
	last := Snapshot{Games: r.Games}
	for _, p := range r.AllPairs {
		last.Pairs = append(last.Pairs, p.Pair)
	}
	if r.SPRT != nil {
		last.LLR = r.SPRT.LLR
	}
	snapshots := append(slices.Clip(h.snapshots), last)
	const band = "The 95% band holds at each point alone: by chance, it may leave zero now and then."
	charts = append(charts, r.courseChart(heading("Difference over time", band), snapshots, plain))
	if r.Pairs[0].Adjusted != nil {
		charts = append(charts, r.courseChart(heading("Luck-adjusted difference over time", band), snapshots, adjusted))
	}
	if r.SPRT != nil {
		charts = append(charts, evidenceChart(heading("Sequential test"), snapshots))
	}
	return charts
}

var gamesAxis = plot.Axis{Title: "Games played", Whole: true}

// hasColours reports whether each run can have a colour of its own. If not, all share one, since a colour that
// stood for two runs would mislead. So many runs also go without their luck-adjusted rows.
func (r *Report) hasColours() bool { return len(r.Runs) <= plot.Colours }

// percentRow draws a fraction and its interval as percentages.
func (r *Report) percentRow(label, figure string, run int, value float64, ci results.Interval) plot.Row {
	row := plot.Row{Label: label, Figure: figure, Value: 100 * value, Low: 100 * ci[0], High: 100 * ci[1]}
	if r.hasColours() {
		row.Colour = run
	}
	return row
}

func (r *Report) rateChart(heading plot.Heading) string {
	chart := plot.Intervals{
		Heading: heading,
		X:       plot.Axis{Title: "Games won", Unit: "%"},
	}
	for _, i := range r.shownOrder() {
		run := r.Runs[i]
		chart.Rows = append(chart.Rows, r.percentRow(r.lettered(i), phrase.Rate(run.WinRate, r.Games), i, run.WinRate, run.CI95))
		if a := run.Adjusted; a != nil && r.hasColours() {
			chart.Rows = append(chart.Rows, r.percentRow(letter(i)+", luck-adjusted", phrase.Rate(a.WinRate, r.Games), i, min(max(a.WinRate, 0), 1), a.CI95))
		}
	}
	return chart.SVG()
}

// reference returns the run that the charts set the others against: A, or in a ranking, the best.
func (r *Report) reference() int {
	if r.isRanked() {
		return r.leader()
	}
	return 0
}

func differenceChart(heading plot.Heading) plot.Intervals {
	return plot.Intervals{Heading: heading, X: plot.Axis{Title: "Percentage points"}, Marks: []plot.Mark{{At: 0}}}
}

func (r *Report) differenceRow(label string, run, other int, by measure) plot.Row {
	c := leadOf(run, r.pair(run, other), by)
	return r.percentRow(label, signedPoints(c.Difference), run, c.Difference, c.CI95)
}

func (r *Report) gapChart(heading plot.Heading) string {
	chart := differenceChart(heading)
	for _, i := range r.shownOrder() {
		if i == r.reference() {
			continue
		}
		chart.Rows = append(chart.Rows, r.differenceRow(r.lettered(i), i, r.reference(), plain))
		if r.Pairs[0].Adjusted != nil && r.hasColours() {
			chart.Rows = append(chart.Rows, r.differenceRow(letter(i)+", luck-adjusted", i, r.reference(), adjusted))
		}
	}
	return chart.SVG()
}

func (r *Report) stepChart(heading plot.Heading) string {
	chart, order := differenceChart(heading), r.shownOrder()
	for i, next := range order[1:] {
		chart.Rows = append(chart.Rows, r.differenceRow(r.lettered(order[i])+" over "+letter(next), order[i], next, plain))
	}
	return chart.SVG()
}

// courseChart leaves out the first twentieth of the games, whose wide swings would flatten the rest.
func (r *Report) courseChart(heading plot.Heading, snapshots []Snapshot, by measure) string {
	chart := plot.Lines{
		Heading: heading,
		X:       gamesAxis,
		Y:       plot.Axis{Title: "Percentage points more than " + letter(r.reference())},
		Series:  make([]plot.Series, len(r.Runs)), // the reference's stays empty, so that each run keeps its colour
		Marks:   []plot.Mark{{At: 0}},
	}
	for i := range r.Runs {
		if i == r.reference() {
			continue
		}
		series := &chart.Series[i]
		series.Name = r.lettered(i)
		for _, s := range snapshots {
			then := Pair{Pair: s.Pairs[r.pairIndex(i, r.reference())]}
			if c := leadOf(i, &then, by); s.Games >= r.Games/20 {
				series.Points = append(series.Points, plot.PercentPoint(float64(s.Games), c.Difference, c.CI95))
			}
		}
	}
	return chart.SVG()
}

func evidenceChart(heading plot.Heading, snapshots []Snapshot) string {
	points := []plot.Point{{}}
	for _, s := range snapshots {
		points = append(points, plot.Point{X: float64(s.Games), Y: s.LLR, Low: s.LLR, High: s.LLR})
	}
	return plot.Lines{
		Heading: heading,
		X:       gamesAxis,
		Y:       plot.Axis{Title: "Log-likelihood ratio"},
		Series:  []plot.Series{{}, {Points: points}},
		Marks:   []plot.Mark{{At: results.SPRTBound, Label: "pass"}, {At: -results.SPRTBound, Label: "fail"}},
	}.SVG()
}
