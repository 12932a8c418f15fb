package notation

import (
	"strings"

	"github.com/sapper/sapper/engine/notation/internal/grid"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

func forGrid(o options) grid.Options { return grid.Options{Mines: o.Mines, Hint: grid.HintOf(o.Hint)} }

// readBareGrid reads rows that have no header.
func readBareGrid(untrimmed []line, o options) (*Document, error) {
	g, err := grid.Read(untrimmed, forGrid(o))
	if err != nil {
		return nil, err
	}
	format := Grid
	if strings.Trim(g.Symbols, textline.Digits+".xX*") == "" && !g.IsBoard {
		format = Minesweepr
	} else if strings.Trim(g.Symbols, textline.Digits+"HhFfMm?") == "" {
		format = Mine
	}
	return gridDocument(format, g), nil
}

func gridDocument(format Format, g *grid.Grid) *Document {
	return &Document{Format: format, Position: g.Position, Layout: g.Layout, Warnings: g.Warnings}
}

// isGridLine reports whether a line holds nothing but cells.
func isGridLine(l line) bool {
	_, ok := grid.Row(l.Text)
	return ok
}

// hasClosedCell reports whether a line is a row of cells that could not be hexadecimal.
func hasClosedCell(l line) bool {
	cells, ok := grid.Row(l.Text)
	return ok && !isHex(l) && strings.Trim(cells, "0123456789Ff ") != ""
}
