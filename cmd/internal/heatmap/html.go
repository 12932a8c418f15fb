package heatmap

import (
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sapper/sapper/cmd/internal/page"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/internal/wire"
)

var (
	//go:embed heatmap.html
	pageBody string
	//go:embed heatmap.css
	pageCSS string
	//go:embed heatmap.bundle.js
	pageScript string
)

// maxPageCells is the largest board that a browser draws as a table in reasonable time.
const maxPageCells = 250_000

// CheckPage reports why a board is too large for a page.
func CheckPage(size engine.Size) error {
	if size.Cells() > maxPageCells {
		return fmt.Errorf("board %v is too large for a page: the limit is %d cells", size, maxPageCells)
	}
	return nil
}

// WriteHTML writes the report as one page that needs no network.
func (r Report) WriteHTML(w io.Writer) error {
	data := struct {
		*wire.Analysis
		Figures   [][2]string       `json:"figures"`
		Table     [][]string        `json:"table"`
		TableNote string            `json:"table_note"`
		Wins      map[string]string `json:"wins"`
		Notice    string            `json:"notice"`
		Protected bool              `json:"protected"`
	}{r.JSON(), r.figures(), append([][]string{}, r.candidateTable()...), r.tableNote(), map[string]string{}, r.notice(), r.protected()}
	for _, c := range slices.Concat(r.Candidates, r.Analysis.Asked) {
		data.Wins[c.Cell.String()] = r.winsSentence(c.Cell)
	}
	title := "Analysis"
	if r.Source != "" {
		title += " of " + r.Source
	}
	return page.Page{Title: title, Subtitle: r.setting(), Body: pageBody, CSS: pageCSS, Script: pageScript, Data: data}.Write(w)
}

// notice is all that the reader must know to take the page's figures rightly.
func (r Report) notice() string {
	sentences := slices.Concat(r.notes(), r.Doubts)
	if r.cleared() {
		sentences = slices.Insert(sentences, 0, r.clearedNotice())
	}
	return strings.Join(sentences, " ")
}

// figures are the labels and values above the board.
func (r Report) figures() [][2]string {
	var figures [][2]string
	if r.Best != nil {
		figures = append(figures, [2]string{"Best move", r.Best.Cell.String()}, [2]string{"That cell is", r.safety()})
		if r.untouched() {
			figures = append(figures, [2]string{"Chance of an opening", percent.Decimals(r.Opening[r.Position.Size.Index(r.Best.Cell)], 2)})
		}
		if r.Best.Optimal {
			figures = append(figures, [2]string{"Best play wins", percent.Decimals(r.Best.WinProbability, 2)})
		} else if e := r.Best.WinEstimate; e != nil && e.Rollouts > 0 {
			figures = append(figures, [2]string{"Wins, estimated", e.String()})
		}
	}
	figures = append(figures, [2]string{"Proved safe", fmt.Sprint(len(r.Safe))}, [2]string{"Proved mines", fmt.Sprint(len(r.Mines))})
	if r.Position.TotalKnown() {
		figures = append(figures, [2]string{"Layouts", r.layouts()})
	}
	return figures
}
