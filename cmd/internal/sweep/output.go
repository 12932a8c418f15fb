package sweep

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/plot"
	"github.com/sapper/sapper/internal/text"
)

// heading says what all the points have in common.
func (r *sweepReport) heading() string {
	first := r.Points[0]
	common := first.Settings
	if r.By == byMines {
		common.Board = fmt.Sprintf("%dx%d", r.size.Width, r.size.Height)
	} else {
		common.Start = nil
	}
	line := phrase.Boards(common) + ", " + text.Counted(first.Games, "game") + " at each point"
	if r.solvers == 1 {
		line = text.Printable(first.Solver) + " on " + line
	}
	return line
}

// played leaves out the mirror images.
func (r *sweepReport) played() []sweepPoint {
	return slices.DeleteFunc(slices.Clone(r.Points), func(p sweepPoint) bool { return p.MirrorOf != nil })
}

// print writes the table: by mines in their order, or by start with the best cell first.
func (r *sweepReport) print(e *cli.Env) {
	points := r.played()
	if r.By == byStart {
		slices.SortStableFunc(points, func(a, b sweepPoint) int { return cmp.Compare(b.Wins, a.Wins) })
	}
	rows := make([][]string, 1+len(points))
	column := func(title string, cell func(sweepPoint) string) {
		rows[0] = append(rows[0], title)
		for i, p := range points {
			rows[i+1] = append(rows[i+1], cell(p))
		}
	}
	if r.By == byMines {
		column("Mines", func(p sweepPoint) string { return text.Grouped(p.Mines) })
		column("Density", func(p sweepPoint) string { return fmt.Sprintf("%.1f%%", 100*p.Density) })
	} else {
		column("Start", func(p sweepPoint) string { return p.Start.String() })
	}
	if r.solvers > 1 {
		column("Solver", func(p sweepPoint) string { return text.Printable(p.Solver) })
	}
	column("Win rate (95% interval)", func(p sweepPoint) string { return phrase.RateWithin(p.WinRate, p.CI95, p.Games) })
	if points[0].Adjusted != nil {
		column("Luck-adjusted", func(p sweepPoint) string { return phrase.RateWithin(p.Adjusted.WinRate, p.Adjusted.CI95, p.Games) })
	}
	if slices.ContainsFunc(points, func(p sweepPoint) bool { return p.InexactGames > 0 }) {
		column("Inexact games", func(p sweepPoint) string { return text.Grouped(p.InexactGames) })
	}
	e.Printf("%s\n\n", r.heading())
	e.PrintColumns(rows)
	if len(points) < len(r.Points) {
		e.Printf("\nEach cell also stands for its mirror images, which were not played.\n")
	}
}

var sweepColumns = []string{
	"board", "mines", "density", "first_click", "start_x", "start_y", "mirrored", "solver", "seed", "games", "wins",
	"win_rate", "ci95_low", "ci95_high", "adjusted", "adjusted_low", "adjusted_high",
	"guesses_per_game", "inexact_games", "seconds_per_game",
}

func (r *sweepReport) writeCSV(w io.Writer) error {
	rows := [][]string{sweepColumns}
	for _, p := range r.Points {
		var x, y, adjusted, low, high any = "", "", "", "", ""
		if p.Start != nil {
			x, y = p.Start.X, p.Start.Y
		}
		if p.Adjusted != nil {
			adjusted, low, high = p.Adjusted.WinRate, p.Adjusted.CI95[0], p.Adjusted.CI95[1]
		}
		mirrored := 0
		if p.MirrorOf != nil {
			mirrored = 1
		}
		var row []string
		for _, value := range []any{
			p.Board, p.Mines, p.Density, p.FirstClick, x, y, mirrored, p.Solver, p.Seed, p.Games, p.Wins,
			p.WinRate, p.CI95[0], p.CI95[1], adjusted, low, high,
			p.GuessesPerGame, p.InexactGames, p.SecondsPerGame,
		} {
			row = append(row, fmt.Sprint(value))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (r *sweepReport) writeSVG(w io.Writer) error {
	var chart interface{ SVG() string }
	if r.By == byMines {
		chart = r.densityChart()
	} else {
		chart = r.startChart()
	}
	_, err := io.WriteString(w, chart.SVG())
	return err
}

func (r *sweepReport) densityChart() plot.Lines {
	chart := plot.Lines{
		Heading: plot.Heading{Title: "Win rate by mine count", Notes: []string{r.heading() + ".", "Bands are 95% intervals."}},
		X:       plot.Axis{Title: "Mines among " + text.Counted(r.size.Cells(), "cell"), Whole: true},
		Y:       plot.Axis{Title: "Games won", Unit: "%", Max: 100},
		Series:  make([]plot.Series, r.solvers),
	}
	for i, p := range r.Points {
		point := plot.PercentPoint(float64(p.Mines), p.WinRate, p.CI95)
		point.Label = text.Counted(p.Mines, "mine") + ": " + phrase.RateWithin(p.WinRate, p.CI95, p.Games)
		series := &chart.Series[i%r.solvers]
		series.Name, series.Points = p.Solver, append(series.Points, point)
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
		r.heading() + ".",
		fmt.Sprintf("Highest: %v with %s.", best.Start, phrase.RateWithin(best.WinRate, best.CI95, best.Games)),
		fmt.Sprintf("The 95%% intervals reach up to %.2f points to either side; point at a cell for its own.", 100*margin),
	}
	if len(r.played()) < len(r.Points) {
		notes[1] += " Mirror images share one run."
	}
	chart := plot.Heat{
		Heading: plot.Heading{Title: "Win rate by first click", Notes: notes},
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
			Text: strconv.FormatFloat(100*p.WinRate, 'f', decimals, 64),
			Hint: p.Start.String() + ": " + phrase.RateWithin(p.WinRate, p.CI95, p.Games),
		})
	}
	return chart
}

// sweepFile is an output, and what is to be written to it.
type sweepFile struct {
	*cli.Output
	write func(io.Writer) error
}

// createFiles puts standard output last, since a closed pipe ends the process. Discard the files even after an error.
func (f *sweepFlags) createFiles(e *cli.Env, r *sweepReport) (files []sweepFile, _ error) {
	for _, form := range []struct {
		flag, path string
		write      func(io.Writer) error
	}{{"csv", *f.csv, r.writeCSV}, {"svg", *f.svg, r.writeSVG}} {
		if f.Flags.Changed(form.flag) {
			file, err := e.Create(form.path, *f.force)
			if err != nil {
				return files, err
			}
			files = append(files, sweepFile{file, form.write})
		}
	}
	if *f.csv == "-" {
		slices.Reverse(files)
	}
	return files, nil
}
