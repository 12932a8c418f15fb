package notation

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

var (
	minesweeprCells = textline.Alphabet{Hidden: "xX", Flagged: "*", Open: ".", Hint: "., 0 to 8, x (hidden) or * (a mine)"}
	// A link may also give the mines: o is a hidden one, f a flagged one and m one on show. A wrong flag is !.
	minesweeprLinkCells = textline.Alphabet{Hidden: "xom", Flagged: "f!*", Open: ".", Hint: "., 0 to 8, x, o, f, ! or m"}

	minesweeprParameter = regexp.MustCompile(`(?:^|[?&;#])(w|h|mines|board|topo)=([^&#\s)\]>"']*)`)
)

// readRequest reads the rows of a request to minesweepr, which any white space parts.
func readRequest(board line, mines *int) (*Document, error) {
	var rows []line
	for word := range strings.FieldsSeq(board.Text) {
		rows = append(rows, line{Number: board.Number, Text: word})
		if len(rows) > engine.MaxSide {
			break
		}
	}
	if len(rows) == 0 || !isGridLine(rows[0]) {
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
	d := &Document{Format: Minesweepr, Position: minesweeprCells.Position(size, cells)}
	d.Position.TotalUnknown = mines == nil
	return d, nil
}

// minesweeprParameters returns the parameters of a link to minesweepr, or nil if the text holds none.
func minesweeprParameters(text string) map[string]string {
	if !strings.Contains(text, "board=") {
		return nil
	}
	values := map[string]string{}
	for _, match := range minesweeprParameter.FindAllStringSubmatch(text, 10) {
		values[match[1]] = match[2]
	}
	if values["w"] == "" && values["h"] == "" {
		return nil
	}
	return values
}

func readMinesweeprLink(text string, o options) (*Document, error) {
	values := minesweeprParameters(text)
	if topology := values["topo"]; topology != "" && topology != "grid" {
		return nil, fmt.Errorf("the link is for a board of the shape %.20q, and only flat boards of squares can be read", topology)
	}
	size, err := minesweeprLinkSize(values, o)
	if err != nil {
		return nil, err
	}
	cells, err := url.PathUnescape(values["board"])
	if err != nil {
		return nil, fmt.Errorf("the link's board is damaged: %w", err)
	}
	cells = strings.ReplaceAll(cells, ":", "")
	if len(cells) == size.Cells()+1 && strings.HasSuffix(text, values["board"]) {
		cells = cells[:size.Cells()] + strings.Trim(cells[size.Cells():], ".,!?") // a sentence's end
	}
	for _, c := range cells {
		if !minesweeprLinkCells.Has(c) {
			return nil, fmt.Errorf("the link's board holds %q, but a cell is %s", c, minesweeprLinkCells.Hint)
		}
	}
	if len(cells) != size.Cells() {
		return nil, fmt.Errorf("the link's board has %d cells, but board %v has %d", len(cells), size, size.Cells())
	}
	d := &Document{Format: Minesweepr, Position: minesweeprLinkCells.Position(size, cells)}
	d.Position.TotalUnknown = values["mines"] == "" && o.Mines == nil
	if layout, mines := textline.LayoutOf(size, cells, "ofm"); mines == size.Mines {
		d.Layout = layout
	}
	return d, nil
}

func minesweeprLinkSize(values map[string]string, o options) (engine.Size, error) {
	total := values["mines"]
	density, _ := strconv.ParseFloat(total, 64)
	switch {
	case o.Mines != nil && (total == "" || density > 0 && density < 1):
		total = strconv.Itoa(*o.Mines)
	case total == "":
		total = "0"
	case density > 0 && density < 1:
		return engine.Size{}, errors.New("the link gives each cell a chance of a mine, in place of a mine total, and such a game cannot be read")
	}
	return engine.ParseSize(values["w"] + "x" + values["h"] + "x" + total)
}

// writeMinesweepr writes bare rows, unless they would be read as something else, as the one row 1x2x1 would be as a
// size. Then it writes them as a request to minesweepr.
func writeMinesweepr(d *Document) ([]byte, error) {
	size := d.Position.Size
	rows := textline.AppendRows(nil, size, func(c engine.Cell) byte { return textline.Symbol("*x.12345678", d.Position.At(c)) })
	again, err := Read(bytes.NewReader(rows), WithMines(size.Mines))
	if err == nil && again.Format == Minesweepr && again.Position.Size == size && slices.Equal(again.Position.Squares, d.Position.Squares) {
		return rows, nil
	}
	return fmt.Appendf(nil, "{\"board\": %q, \"total_mines\": %d}\n", bytes.TrimSpace(rows), size.Mines), nil
}
