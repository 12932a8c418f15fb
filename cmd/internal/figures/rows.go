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
	add("Clicks", "%d (%d left, %d right, %s)", f.Clicks, f.Left, f.Right, text.Counted(f.Chords, "chord"))
	add("Effective", "%d (%d wasted; %s never used)", f.Effective, f.Wasted, text.Counted(len(f.UnusedFlags), "flag"))
	add("IOE", "%.3f (throughput %.3f, correctness %.3f)", f.IOE, f.Throughput, f.Correctness)
	if f.FewestExact {
		add("Fewest clicks", "%d (ZiNi %d)", f.FewestClicks, f.ZiNi)
	} else if f.FewestClicks > 0 {
		add("Fewest clicks", "at most %d (ZiNi %d)", f.FewestClicks, f.ZiNi)
	}
	if f.Path != nil {
		add("Path", "%.0f pixels", *f.Path)
	}
	return rows
}
