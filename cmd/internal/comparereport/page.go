package comparereport

import (
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/sapper/sapper/cmd/internal/page"
	"github.com/sapper/sapper/internal/text"
)

const compareCSS = `
.charts { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 560px), 1fr)); gap: 16px; }
.charts .card { padding: 6px; }
.charts .plot { display: block; width: 100%; max-width: 900px; height: auto; margin: auto; }
.charts svg.plot { --paper: var(--card); }
.findings { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 4px 16px; margin: 0; }
.findings dt { color: var(--muted); }
.findings dd { margin: 0; }
.findings code { display: block; color: var(--muted); user-select: all; }
h2.names { color: var(--ink); font-size: 17px; letter-spacing: 0; text-transform: none; }
details { margin-top: 8px; }
summary { margin-bottom: 4px; color: var(--accent); cursor: pointer; }
table.data td:first-child { min-width: 7em; overflow-wrap: anywhere; }
.charts.narrow { display: none; }
@media (max-width: 600px) {
  .charts { display: none; }
  .charts.narrow { display: grid; gap: 10px; }
  .findings { grid-template-columns: minmax(0, 1fr); gap: 0; }
  .findings dd { margin-bottom: 6px; }
  .findings dt, table.data { font-size: 12px; }
  table.data :is(th, td) { padding: 5px 3px; }
  table.data td:first-child { min-width: 6em; }
}
`

// WritePage writes the report as one page that needs no network.
func (r *Report) WritePage(w io.Writer, h *History) error {
	var body strings.Builder
	for _, warning := range r.Warnings {
		fmt.Fprintf(&body, `<p class="card warn">%s</p>`, html.EscapeString(text.Printable(warning)))
	}
	body.WriteString(`<section class="card scroll">` + htmlTable(r.runTable()) + "</section>\n")
	for i := range r.Pairs {
		body.WriteString(r.pairSection(i))
	}
	for _, note := range r.notes() {
		fmt.Fprintf(&body, `<p class="muted">%s</p>`, html.EscapeString(note))
	}
	for _, width := range []string{"wide", "narrow"} {
		body.WriteString(`<div class="charts ` + width + `">`)
		for _, svg := range r.charts(h, width == "narrow") {
			body.WriteString(`<div class="card">` + svg + "</div>\n")
		}
		body.WriteString("</div>")
	}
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

func (r *Report) pairSection(pair int) string {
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
