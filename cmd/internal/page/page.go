// Package page builds Sapper's web pages. Each is one file that needs no network: this package wraps a body in
// the shared shell and inlines the theme (theme.css, board.css), the scripts and the page's data.
//
// Scripts are written as ES modules, so that they can be type-checked, and joined into one module here. They
// may use only single-line imports of the form `import { a, b } from "...";` and `export` before a declaration,
// and their top-level names must not clash. The shared scripts, dom.js and board.js, always come first.
package page

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"strings"
)

var (
	//go:embed shell.html
	shellHTML string
	//go:embed theme.css
	themeCSS string
	//go:embed board.css
	boardCSS string
	//go:embed dom.js
	domJS string
	//go:embed board.js
	boardJS string
)

var shell = template.Must(template.New("shell").Parse(shellHTML))

// Page is the content of one page.
type Page struct {
	Title    string // plain text, for the tab and the masthead
	Subtitle string // plain text, beside the title

	Body    string   // HTML, placed in <main> as it is: the caller escapes any outside text
	CSS     string   // rules that follow the theme's
	Scripts []string // the page's own modules, in order; with none, the page has no script at all
	Data    any      // becomes JSON, which scripts get from pageData(); any text is safe in it

	Served      bool // lets the scripts call the server that sent the page
	WebAssembly bool // lets them compile WebAssembly, and start workers from scripts that they fetched
}

// Write writes the whole page in one call to w.
func (p Page) Write(w io.Writer) error {
	data, err := json.Marshal(p.Data) // escapes <, > and &, so no text can close the element
	if err != nil {
		return fmt.Errorf("encoding the page's data: %w", err)
	}
	var code string
	if len(p.Scripts) > 0 {
		code = join(append([]string{domJS, boardJS}, p.Scripts...))
	}
	var out bytes.Buffer
	err = shell.Execute(&out, map[string]any{
		"Policy": p.policy(code), "Title": p.Title, "Subtitle": p.Subtitle,
		"CSS": template.CSS(themeCSS + boardCSS + p.CSS), "Body": template.HTML(p.Body),
		"Data": template.JS(data), "Code": template.JS(code),
	})
	if err != nil {
		return err
	}
	_, err = out.WriteTo(w)
	return err
}

// policy returns a content security policy that lets the page's own code run, and nothing else run or load.
func (p Page) policy(code string) string {
	policy := "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
	if code == "" {
		return policy
	}
	hash := sha256.Sum256([]byte(code))
	policy += "; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	if p.WebAssembly {
		policy += " 'wasm-unsafe-eval'; worker-src blob:"
	}
	if p.Served {
		policy += "; connect-src 'self'"
	}
	return policy
}

var moduleSyntax = regexp.MustCompile(`(?m)^import \{.*\} from ".*";\n|^export `)

// join makes one module of several. Browsers read CRLF as LF before they hash a script, so it does too.
func join(modules []string) string {
	code := strings.ReplaceAll(strings.Join(modules, "\n"), "\r\n", "\n")
	return moduleSyntax.ReplaceAllString(code, "")
}
