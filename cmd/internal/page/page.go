// Package page builds Sapper's web pages. Each is one file that needs no network: this package wraps a body in
// the shared shell and inlines the theme (theme.css, board.css), the scripts and the page's data.
//
// Scripts are ES modules. esbuild bundles a page's main script, NAME.js, and all that it imports into NAME.bundle.js,
// which is committed so that "go install" needs no other tool. After changing a script, run "go generate" on this
// package; a test fails while any bundle is stale. To give a new page a bundle, create it as an empty file first.
package page

//go:generate go test -run TestBundlesAreFresh -update

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/sapper/sapper/internal/text"
)

var (
	//go:embed shell.html
	shellHTML string
	//go:embed theme.css
	themeCSS string
	//go:embed board.css
	boardCSS string
)

var shell = template.Must(template.New("shell").Parse(shellHTML))

// Page is the content of one page.
type Page struct {
	Title    string // plain text, for the tab and the masthead
	Subtitle string // plain text, beside the title

	Body   string // HTML, placed in <main> as it is: the caller escapes any outside text
	CSS    string // rules that follow the theme's
	Script string // the page's bundle, if it has one
	Data   any    // becomes JSON, which scripts get from pageData(); any text is safe in it

	Served      bool // lets the scripts call the server that sent the page
	WebAssembly bool // lets them compile WebAssembly, and start workers from scripts that they fetched
}

// WriteFrom is Write for a page whose body is an HTML template, filled with data. The template may call printable and
// counted, of package text, and svg, which inserts a chart of package plot.
func (p Page) WriteFrom(w io.Writer, body string, data any) error {
	var filled strings.Builder
	err := template.Must(template.New(p.Title).Funcs(template.FuncMap{
		"printable": text.Printable,
		"counted":   text.Counted[int],
		"svg":       func(chart string) template.HTML { return template.HTML(chart) }, // package plot escapes its text
	}).Parse(body)).Execute(&filled, data)
	if err != nil {
		return err
	}
	p.Body = filled.String()
	return p.Write(w)
}

// Write writes the whole page in one call to w.
func (p Page) Write(w io.Writer) error {
	data, err := json.Marshal(p.Data) // escapes <, > and &, so no text can close the element
	if err != nil {
		return fmt.Errorf("encoding the page's data: %w", err)
	}
	var out bytes.Buffer
	err = shell.Execute(&out, map[string]any{
		"Policy": p.policy(), "Title": p.Title, "Subtitle": p.Subtitle,
		"CSS": template.CSS(themeCSS + boardCSS + p.CSS), "Body": template.HTML(p.Body),
		"Data": template.JS(data), "Code": template.JS(p.Script),
	})
	if err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}

// policy returns a content security policy that lets the page's own code run, and nothing else run or load.
func (p Page) policy() string {
	policy := "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
	if p.Script == "" {
		return policy
	}
	hash := sha256.Sum256([]byte(p.Script))
	policy += "; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	if p.WebAssembly {
		policy += " 'wasm-unsafe-eval'; worker-src blob:"
	}
	if p.Served {
		policy += "; connect-src 'self'"
	}
	return policy
}
