// Package watch writes a replay as one page that works offline.
package watch

import (
	_ "embed"
	"io"

	"github.com/sapper/sapper/cmd/internal/page"
	"github.com/sapper/sapper/cmd/internal/replay"
)

// MostCells is the largest board that a page should be asked to hold as a table.
const MostCells = 200 * 200

var (
	//go:embed watch.html
	body string
	//go:embed watch.css
	css string
	//go:embed watch.bundle.js
	script string
)

// Write writes the page of a show.
func Write(w io.Writer, show *replay.Show) error {
	data, err := newShowData(show)
	if err != nil {
		return err
	}
	return page.Page{
		Title: show.Title, Subtitle: show.Caption, Body: body, CSS: css,
		Script: script, Data: data,
	}.Write(w)
}
