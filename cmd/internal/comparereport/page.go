package comparereport

import (
	_ "embed"
	"io"

	"github.com/sapper/sapper/cmd/internal/page"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
)

// WritePage writes the report as one page that needs no network.
func (r *Report) WritePage(w io.Writer, h *History) error {
	return page.Page{Title: "Comparison", Subtitle: r.heading(), CSS: pageCSS}.WriteFrom(w, pageHTML, map[string]any{
		"Conclusion": r.Conclusion, "Warnings": r.Warnings, "Table": r.runTable(), "Matrix": r.matrix(), "Pairs": r.sections(), "Notes": r.Notes,
		"WideCharts": r.charts(h, false), "NarrowCharts": r.charts(h, true),
	})
}
