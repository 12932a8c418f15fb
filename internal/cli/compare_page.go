package cli

import (
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/sapper/sapper/internal/page"
	"github.com/sapper/sapper/internal/plot"
	"github.com/sapper/sapper/results"
)

const compareCSS = `
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 560px), 1fr)); gap: 16px; }
.charts .card { padding: 6px; }
.charts .plot { display: block; width: 100%; min-width: 540px; max-width: 900px; height: auto; margin: auto; }
.charts svg.plot { --paper: var(--card); }
.findings { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 4px 16px; margin: 0; }
.findings dt { color: var(--muted); }
.findings dd { margin: 0; }
.findings code { display: block; color: var(--muted); user-select: all; }
h2.names { color: var(--ink); font-size: 17px; letter-spacing: 0; text-transform: none; }
details { margin-top: 8px; }
summary { margin-bottom: 4px; color: var(--accent); cursor: pointer; }
table.data { white-space: nowrap; }
`

// writePage writes the report as one page that needs no network.
func (r *compareReport) writePage(w io.Writer, h *history) error {
	var body strings.Builder
	for _, warning := range r.Warnings {
		fmt.Fprintf(&body, `<p class="card warn">%s</p>`, html.EscapeString(printable(warning)))
	}
	body.WriteString(`<section class="card scroll">` + htmlTable(r.runTable()) + "</section>\n")
	for i := range r.Pairs {
		body.WriteString(r.pairSection(i))
	}
	for _, note := range r.notes() {
		fmt.Fprintf(&body, `<p class="muted">%s</p>`, html.EscapeString(note))
	}
	body.WriteString(`<div class="charts">`)
	for _, svg := range r.charts(h) {
		body.WriteString(`<div class="card scroll">` + svg + "</div>\n")
	}
	body.WriteString("</div>")
	return page.Page{Title: "Comparison", Subtitle: r.heading(), Body: body.String(), CSS: compareCSS}.Write(w)
}

// htmlTable takes a row of headings, then the others.
func htmlTable(rows [][]string) string {
	var b strings.Builder
	tag := "th"
	for _, row := range rows {
		b.WriteString("<tr>")
		for _, cell := range row {
			fmt.Fprintf(&b, "<%s>%s</%[1]s>", tag, html.EscapeString(cell))
		}
		b.WriteString("</tr>")
		tag = "td"
	}
	return `<table class="data">` + b.String() + "</table>"
}

func (r *compareReport) pairSection(pair int) string {
	var b strings.Builder
	fmt.Fprintf(&b, `<section class="card"><h2 class="names">%s</h2><dl class="findings">`, html.EscapeString(r.pairTitle(pair)))
	for _, f := range r.findings(pair) {
		fmt.Fprintf(&b, "<dt>%s</dt><dd>%s</dd>", f.label, html.EscapeString(f.text))
	}
	b.WriteString("</dl>")
	if examples := r.Pairs[pair].Examples; len(examples) > 0 {
		b.WriteString(`<details><summary>Where they differ</summary><dl class="findings">`)
		for _, x := range examples {
			fmt.Fprintf(&b, "<dt>Game %d</dt><dd>%s<code>%s</code></dd>",
				x.Game, html.EscapeString(x.describe(sideLetter(pair+1))), html.EscapeString(x.Watch))
		}
		b.WriteString("</dl></details>")
	}
	return b.String() + "</section>\n"
}

func (r *compareReport) charts(h *history) []string {
	last := snapshot{games: r.Games}
	for _, p := range r.Pairs {
		last.pairs = append(last.pairs, p.Pair)
	}
	if r.SPRT != nil {
		last.llr = r.SPRT.LLR
	}
	snapshots := append(h.snapshots[:len(h.snapshots):len(h.snapshots)], last)
	charts := []string{r.rateChart().SVG(), r.differenceChart().SVG()}
	charts = append(charts, r.courseChart("Difference over time", snapshots,
		func(p results.Pair) results.Contrast { return p.Contrast }).SVG())
	if r.Pairs[0].Adjusted != nil {
		charts = append(charts, r.courseChart("Luck-adjusted difference over time", snapshots,
			func(p results.Pair) results.Contrast { return *p.Adjusted }).SVG())
	}
	if r.SPRT != nil {
		charts = append(charts, evidenceChart(snapshots).SVG())
	}
	return charts
}

var gamesAxis = plot.Axis{Title: "Games played", Whole: true}

// percentRow draws a fraction and its interval as percentages.
func percentRow(label, figure string, side int, value float64, ci results.Interval) plot.Row {
	return plot.Row{Label: label, Figure: figure, Colour: side, Value: 100 * value, Low: 100 * ci[0], High: 100 * ci[1]}
}

// percentPoint is percentRow for a line.
func percentPoint(x, value float64, ci results.Interval) plot.Point {
	return plot.Point{X: x, Y: 100 * value, Low: 100 * ci[0], High: 100 * ci[1]}
}

func (r *compareReport) rateChart() plot.Intervals {
	chart := plot.Intervals{
		Heading: plot.Heading{Title: "Win rates", Notes: []string{"With 95% intervals. Two that overlap may still differ: see the paired differences."}},
		X:       plot.Axis{Title: "Games won", Unit: "%"},
	}
	for i, run := range r.Runs {
		chart.Rows = append(chart.Rows, percentRow(r.lettered(i), rateText(run.WinRate, r.Games), i, run.WinRate, run.CI95))
		if a := run.Adjusted; a != nil {
			chart.Rows = append(chart.Rows, percentRow(sideLetter(i)+", luck-adjusted", rateText(a.WinRate, r.Games), i, a.WinRate, a.CI95))
		}
	}
	return chart
}

func (r *compareReport) differenceChart() plot.Intervals {
	chart := plot.Intervals{
		Heading: plot.Heading{Title: "Paired differences", Notes: []string{"With 95% intervals, against " + r.lettered(0) + "."}},
		X:       plot.Axis{Title: "Percentage points"},
		Marks:   []plot.Mark{{At: 0}},
	}
	for i, p := range r.Pairs {
		chart.Rows = append(chart.Rows, percentRow(r.lettered(i+1), signedPoints(p.Difference), i+1, p.Difference, p.CI95))
		if a := p.Adjusted; a != nil {
			chart.Rows = append(chart.Rows, percentRow(sideLetter(i+1)+", luck-adjusted", signedPoints(a.Difference), i+1, a.Difference, a.CI95))
		}
	}
	return chart
}

// courseChart leaves out the first twentieth of the games, whose wide swings would flatten the rest.
func (r *compareReport) courseChart(title string, snapshots []snapshot, pick func(results.Pair) results.Contrast) plot.Lines {
	chart := plot.Lines{
		Heading: plot.Heading{Title: title, Notes: []string{"The 95% band holds at each point alone: by chance, it may leave zero now and then."}},
		X:       gamesAxis,
		Y:       plot.Axis{Title: "Percentage points more than A"},
		Series:  make([]plot.Series, len(r.Runs)), // the first stays empty, so that each side keeps its colour
		Marks:   []plot.Mark{{At: 0}},
	}
	for i := range r.Pairs {
		series := &chart.Series[i+1]
		series.Name = r.lettered(i + 1)
		for _, s := range snapshots {
			if c := pick(s.pairs[i]); s.games >= r.Games/20 {
				series.Points = append(series.Points, percentPoint(float64(s.games), c.Difference, c.CI95))
			}
		}
	}
	return chart
}

func evidenceChart(snapshots []snapshot) plot.Lines {
	points := []plot.Point{{}}
	for _, s := range snapshots {
		points = append(points, plot.Point{X: float64(s.games), Y: s.llr, Low: s.llr, High: s.llr})
	}
	return plot.Lines{
		Heading: plot.Heading{Title: "Sequential test"},
		X:       gamesAxis,
		Y:       plot.Axis{Title: "Log-likelihood ratio"},
		Series:  []plot.Series{{}, {Points: points}},
		Marks:   []plot.Mark{{At: results.SPRTBound, Label: "pass"}, {At: -results.SPRTBound, Label: "fail"}},
	}
}
