package comparereport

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

var pageBody = template.Must(template.New("comparison").Funcs(template.FuncMap{
	"printable": text.Printable,
	"svg":       func(chart string) template.HTML { return template.HTML(chart) }, // package plot escapes its text
}).Parse(pageHTML))

// WritePage writes the report as one page that needs no network.
func (r *Report) WritePage(w io.Writer, h *History) error {
	var body strings.Builder
	err := pageBody.Execute(&body, map[string]any{
		"Conclusion": r.Conclusion, "Warnings": r.Warnings, "Table": r.runTable(), "Matrix": r.matrix(), "Pairs": r.sections(), "Notes": r.Notes,
		"WideCharts": r.charts(h, false), "NarrowCharts": r.charts(h, true),
	})
	if err != nil {
		return err
	}
	return page.Page{Title: "Comparison", Subtitle: r.heading(), Body: body.String(), CSS: pageCSS}.Write(w)
}
