package sweep

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/plot"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/text"
)

func (r *sweepReport) writeSVG(w io.Writer) error {
	var chart interface{ SVG() string }
	switch r.By {
	case byMines:
		chart = r.densityChart()
	case byStart:
		chart = r.startChart()
	case byBoard:
		chart = r.boardChart()
	}
	_, err := io.WriteString(w, chart.SVG())
	return err
}

func (r *sweepReport) chartHeading(title string, notes ...string) plot.Heading {
	return plot.Heading{Title: title, Notes: slices.Concat([]string{r.heading() + "."}, r.notes(), notes)}
}

func (r *sweepReport) boardChart() plot.Intervals {
	chart := plot.Intervals{Heading: r.chartHeading("Win rate by board"), X: plot.Axis{Title: "Games won", Unit: "%"}}
	for i, p := range r.Points {
		chart.Rows = append(chart.Rows, plot.Row{
			Label: p.board() + ", " + p.rule() + ": " + phrase.Name(p.Settings), Figure: phrase.Rate(p.WinRate, p.Games),
			Value: 100 * p.WinRate, Low: 100 * p.CI95[0], High: 100 * p.CI95[1], Colour: i % r.solvers,
		})
	}
	return chart
}

func (r *sweepReport) densityChart() plot.Lines {
	chart := plot.Lines{
		Heading: r.chartHeading("Win rate by mine count", "Bands are 95% intervals."),
		X:       plot.Axis{Title: "Mines among " + text.Counted(r.size.Cells(), "cell"), Whole: true},
		Y:       plot.Axis{Title: "Games won", Unit: "%"},
		Series:  make([]plot.Series, r.solvers),
	}
	for i, p := range r.Points {
		point := plot.PercentPoint(float64(p.Mines), p.WinRate, p.CI95)
		point.Label = text.Counted(p.Mines, "mine") + ": " + p.rate()
		series := &chart.Series[i%r.solvers]
		series.Name, series.Points = phrase.Name(p.Settings), append(series.Points, point)
	}
	return chart
}

func (r *sweepReport) startChart() plot.Heat {
	best := slices.MaxFunc(r.Points, func(a, b sweepPoint) int { return cmp.Compare(a.Wins, b.Wins) })
	margin := 0.0
	for _, p := range r.Points {
		margin = max(margin, p.CI95[1]-p.WinRate, p.WinRate-p.CI95[0])
	}
	notes := []string{
		fmt.Sprintf("Highest: %v with %s.", best.Start, best.rate()),
		fmt.Sprintf("The 95%% intervals reach up to %.2f points to either side; point at a cell for its own.", 100*margin),
	}
	chart := plot.Heat{
		Heading: r.chartHeading("Win rate by first click", notes...),
		Columns: r.size.Width, Rows: r.size.Height,
		Value: plot.Axis{Title: "Games won", Unit: "%"},
	}
	decimals := 1
	if max(r.size.Width, r.size.Height) > 30 { // tiles are small
		decimals = 0
	}
	for _, p := range r.Points {
		chart.Tiles = append(chart.Tiles, plot.Tile{
			X: p.Start.X, Y: p.Start.Y, Value: 100 * p.WinRate,
			Text: strings.TrimSuffix(percent.Decimals(p.WinRate, decimals), "%"),
			Hint: p.Start.String() + ": " + p.rate(),
		})
	}
	return chart
}
