package play

import (
	"bytes"
	_ "embed"

	"github.com/sapper/sapper/cmd/internal/page"
	"github.com/sapper/sapper/cmd/internal/page/play/session"
	"github.com/sapper/sapper/engine"
)

var (
	//go:embed web/play.html
	bodyHTML string
	//go:embed web/play.css
	styles string
	//go:embed web/main.bundle.js
	script string
)

// settings is the Settings of main.js.
type settings struct {
	Position string      `json:"position"`
	Rule     engine.Rule `json:"rule"`
	Site     *siteFiles  `json:"site"` // nil when a server answers the page

	MaxSide     int `json:"maxSide"`
	MaxCells    int `json:"maxCells"`
	MaxBody     int `json:"maxBody"`
	MaxSetAside int `json:"maxSetAside"`
}

// render returns the page. It fills in the limits among the settings.
func render(subtitle string, s settings) ([]byte, error) {
	s.MaxSide, s.MaxCells, s.MaxBody, s.MaxSetAside = session.MaxSide, session.MaxCells, session.MaxBody, session.MaxSetAside
	p := page.Page{
		Title: "Play", Subtitle: subtitle, Body: bodyHTML, CSS: styles, Script: script, Data: s,
		Served: true, WebAssembly: s.Site != nil,
	}
	var html bytes.Buffer
	err := p.Write(&html)
	return html.Bytes(), err
}
