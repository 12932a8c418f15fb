package review

import (
	_ "embed"
	"io"

	"github.com/sapper/sapper/cmd/internal/page"
	"github.com/sapper/sapper/internal/text"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
)

// writePage writes a season as one page that needs no network.
func writePage(w io.Writer, s *season, failures []failureJSON, warnings []string) error {
	var sections []map[string]any
	for _, b := range s.boards() {
		h := newHistory(b.each)
		sections = append(sections, map[string]any{
			"Title": b.String(), "Rows": summaryRows(b.totals), "Undated": !h.dated && b.Games > 1,
			"Wide": h.charts(false), "Narrow": h.charts(true),
		})
	}
	subtitle := text.Counted(s.Games, "game")
	if len(s.players) > 0 {
		subtitle += " by " + text.Printable(s.namePlayers())
	}
	data := map[string]any{"Boards": sections, "Failures": failures, "Warnings": warnings}
	return page.Page{Title: "Season", Subtitle: subtitle, CSS: pageCSS}.WriteFrom(w, pageHTML, data)
}
