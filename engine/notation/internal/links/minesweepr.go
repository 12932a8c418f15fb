package links

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

var (
	// A link may also give the mines: o is a hidden one, f a flagged one and m one on show. A wrong flag is !.
	minesweeprLinkCells = textline.Alphabet{Hidden: "xom", Flagged: "f!*", Open: ".", Hint: "., 0 to 8, x, o, f, ! or m"}

	minesweeprParameter = regexp.MustCompile(`(?:^|[?&;#])(w|h|mines|board|topo)=([^&#\s)\]>"']*)`)
)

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

func readMinesweeprLink(text string, o document.Options) (*document.Document, error) {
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
	d := &document.Document{Format: document.Minesweepr, Position: minesweeprLinkCells.Position(size, cells)}
	d.Position.TotalUnknown = values["mines"] == "" && o.Mines == nil
	if layout, mines := textline.LayoutOf(size, cells, "ofm"); mines == size.Mines {
		d.Layout = layout
	}
	return d, nil
}

func minesweeprLinkSize(values map[string]string, o document.Options) (engine.Size, error) {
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
