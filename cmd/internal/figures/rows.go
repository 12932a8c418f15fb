package figures

import (
	"fmt"

	"github.com/sapper/sapper/internal/text"
)

// Row is one line of the table in which every command and page shows the figures.
type Row struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Rows returns the figures in words, leaving out those that are not known.
func (f Figures) Rows() []Row {
	var rows []Row
	add := func(name, format string, args ...any) { rows = append(rows, Row{name, fmt.Sprintf(format, args...)}) }
	if f.Seconds != nil {
		add("Time", "%.3f s", *f.Seconds)
	}
	solved := ""
	if f.SolvedBBBV != f.BBBV {
		solved = fmt.Sprintf("%d solved of ", f.SolvedBBBV)
	}
	add("3BV", "%s%d (%s, %s)", solved, f.BBBV, text.Counted(f.Openings, "opening"), text.Counted(f.Islands, "island"))
	if f.BBBVPerSecond != nil {
		add("3BV/s", "%.3f", *f.BBBVPerSecond)
	}
	add("Clicks", "%s (%s left, %s right, %s)", text.Grouped(f.Clicks), text.Grouped(f.Left), text.Grouped(f.Right), text.Counted(f.Chords, "chord"))
	add("Effective", "%s (%s wasted; %s never used)", text.Grouped(f.Effective), text.Grouped(f.Wasted), text.Counted(len(f.UnusedFlags), "flag"))
	add("IOE", "%.3f (throughput %.3f, correctness %.3f)", f.IOE, f.Throughput, f.Correctness)
	if f.FewestExact {
		add("Fewest clicks", "%s (ZiNi %s)", text.Grouped(f.FewestClicks), text.Grouped(f.ZiNi))
	} else if f.FewestClicks > 0 {
		add("Fewest clicks", "at most %s (ZiNi %s)", text.Grouped(f.FewestClicks), text.Grouped(f.ZiNi))
	}
	if f.Path != nil {
		add("Path", "%.0f pixels", *f.Path)
	}
	return rows
}
