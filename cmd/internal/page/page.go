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
	"html"
	"io"
	"regexp"
	"strings"
)

var (
	//go:embed shell.html
	shell string
	//go:embed theme.css
	themeCSS string
	//go:embed board.css
	boardCSS string
	//go:embed dom.js
	domJS string
	//go:embed board.js
	boardJS string
)

// Page is the content of one page.
type Page struct {
	Title    string // plain text, for the tab and the masthead
	Subtitle string // plain text, beside the title

	Body    string   // HTML, placed in <main> as it is: the caller escapes any outside text
	CSS     string   // rules that follow the theme's
	Scripts []string // the page's own modules, in order; with none, the page has no script at all
	Data    any      // becomes JSON, which scripts get from pageData(); any text is safe in it

	Served bool // lets the scripts call the server that sent the page
}

// Write writes the whole page in one call to w.
func (p Page) Write(w io.Writer) error {
	scripts, policy, err := p.scripts()
	if err != nil {
		return err
	}
	if p.Served {
		policy += "; connect-src 'self'"
	}
	var out bytes.Buffer
	strings.NewReplacer(
		"{{policy}}", policy,
		"{{title}}", html.EscapeString(p.Title),
		"{{subtitle}}", html.EscapeString(p.Subtitle),
		"{{css}}", themeCSS+boardCSS+p.CSS,
		"{{body}}", p.Body,
		"{{scripts}}", scripts,
	).WriteString(&out, shell)
	_, err = out.WriteTo(w)
	return err
}

// scripts returns the script elements, and a content security policy that lets nothing else run or load.
func (p Page) scripts() (elements, policy string, err error) {
	policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
	if len(p.Scripts) == 0 {
		return "", policy, nil
	}
	data, err := json.Marshal(p.Data) // escapes <, > and &, so no text can close the element
	if err != nil {
		return "", "", fmt.Errorf("encoding the page's data: %w", err)
	}
	code := join(append([]string{domJS, boardJS}, p.Scripts...))
	hash := sha256.Sum256([]byte(code))
	policy += "; script-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	elements = `<script type="application/json" id="page-data">` + string(data) + "</script>\n" +
		`<script type="module">` + code + "</script>"
	return elements, policy, nil
}

var moduleSyntax = regexp.MustCompile(`(?m)^import \{.*\} from ".*";\n|^export `)

// join makes one module of several. Browsers read CRLF as LF before they hash a script, so it does too.
func join(modules []string) string {
	code := strings.ReplaceAll(strings.Join(modules, "\n"), "\r\n", "\n")
	return moduleSyntax.ReplaceAllString(code, "")
}
