package positions

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

var minesweeprCells = textline.Alphabet{Hidden: "xX", Flagged: "*", Open: ".", Hint: "., 0 to 8, x (hidden) or * (a mine)"}

// readRequest reads the rows of a request to minesweepr, which any white space parts.
func readRequest(board line, mines *int) (*document.Document, error) {
	var rows []line
	for word := range strings.FieldsSeq(board.Text) {
		rows = append(rows, line{Number: board.Number, Text: word})
		if len(rows) > engine.MaxSide {
			break
		}
	}
	if len(rows) == 0 || !minesweeprCells.Has(rune(rows[0].Text[0])) {
		return nil, board.Errorf(`"board" does not hold rows of %s`, minesweeprCells.Hint)
	}
	size, err := document.NewSize(len(rows[0].Text), len(rows), *cmp.Or(mines, new(0)))
	if err != nil {
		return nil, board.Errorf("%w", err)
	}
	cells, _, err := minesweeprCells.TakeRows(size, board, rows)
	if err != nil {
		return nil, err
	}
	d := &document.Document{Format: document.Minesweepr, Position: minesweeprCells.Position(size, cells)}
	d.Position.TotalUnknown = mines == nil
	return d, nil
}

// MinesweeprRows returns a position as bare rows.
func MinesweeprRows(p *engine.Position) []byte {
	return textline.AppendRows(nil, p.Size, func(c engine.Cell) byte { return textline.Symbol("*x.12345678", p.At(c)) })
}

// MinesweeprRequest returns a position as a request to minesweepr.
func MinesweeprRequest(p *engine.Position) []byte {
	text := fmt.Appendf(nil, `{"board": %q`, bytes.TrimSpace(MinesweeprRows(p)))
	if p.TotalKnown() {
		text = fmt.Appendf(text, `, "total_mines": %d`, p.Size.Mines)
	}
	return append(text, "}\n"...)
}
