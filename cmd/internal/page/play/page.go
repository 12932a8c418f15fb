package play

import (
	"bytes"
	"embed"

	"github.com/sapper/sapper/cmd/internal/page"
	"github.com/sapper/sapper/engine"
)

var (
	//go:embed web/play.html
	bodyHTML string
	//go:embed web/play.css
	styles string
	//go:embed web/*.js
	scripts embed.FS
)

// scriptOrder puts each module after those that it imports.
var scriptOrder = []string{"api", "position", "grid", "advice", "game", "editor", "main"}

// pageData is the Settings of main.js.
type pageData struct {
	Position string      `json:"position"`
	Rule     engine.Rule `json:"rule"`
	MaxSide  int         `json:"maxSide"`
	MaxCells int         `json:"maxCells"`
	MaxBody  int         `json:"maxBody"`
}

func render(config Config, position string) ([]byte, error) {
	p := page.Page{
		Title: "Play", Subtitle: "with help from the " + config.Solver.String() + " solver",
		Body: bodyHTML, CSS: styles, Served: true,
		Data: pageData{position, config.Rule, maxSide, maxCells, maxBody},
	}
	for _, name := range scriptOrder {
		script, err := scripts.ReadFile("web/" + name + ".js")
		if err != nil {
			return nil, err
		}
		p.Scripts = append(p.Scripts, string(script))
	}
	var html bytes.Buffer
	err := p.Write(&html)
	return html.Bytes(), err
}
