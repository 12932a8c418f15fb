package review

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"github.com/sapper/sapper/cmd/internal/page"
	"github.com/sapper/sapper/internal/text"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
)

var pageBody = template.Must(template.New("season").Funcs(template.FuncMap{
	"printable": text.Printable,
	"counted":   text.Counted[int],
	"svg":       func(chart string) template.HTML { return template.HTML(chart) }, // package plot escapes its text
}).Parse(pageHTML))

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
	var body strings.Builder
	if err := pageBody.Execute(&body, map[string]any{"Boards": sections, "Failures": failures, "Warnings": warnings}); err != nil {
		return err
	}
	subtitle := text.Counted(s.Games, "game")
	if len(s.players) > 0 {
		subtitle += " by " + text.Printable(s.namePlayers())
	}
	return page.Page{Title: "Season", Subtitle: subtitle, Body: body.String(), CSS: pageCSS}.Write(w)
}
