package links

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
)

const base32 = "0123456789abcdefghijklmnopqrstuv"

// linkLevels are the sizes that b=1, 2 and 3 stand for.
var linkLevels = []engine.Size{{Width: 9, Height: 9}, {Width: 16, Height: 16}, {Width: 30, Height: 16}}

func parseLinkSize(b string) (engine.Size, error) {
	if len(b) == 1 && b >= "1" && b <= "3" {
		return linkLevels[b[0]-'1'], nil
	} else if len(b) == 1 {
		return engine.Size{}, fmt.Errorf("b=%s is no size: it is 1, 2, 3, or a width and then a height", b)
	}
	return engine.ParseSize(b[:len(b)/2] + "x" + b[len(b)/2:] + "x0")
}

// readBoardLink reads b, the size, and m, which has a digit for every five cells. It also returns how many of the
// lines below the link wraps onto.
func readBoardLink(text string, below []line) (d *document.Document, wrapped int, err error) {
	if len(below) > 0 && strings.HasPrefix(strings.TrimPrefix(below[0].Text, "&"), "m=") && !Has(below[0]) {
		text, below, wrapped = text+"&"+below[0].Text, below[1:], 1 // wrapped between its parameters
	}
	size, err := parseLinkSize(sizeParameter.FindStringSubmatch(text)[1])
	if err != nil {
		return nil, 0, err
	}
	m, full := "", (size.Cells()+4)/5
	if match := minesParameter.FindStringSubmatch(text); match != nil {
		m = strings.TrimRight(match[1], ".!?:*")
	} else if damagedMines.MatchString(text) {
		return nil, 0, errors.New(`the link is damaged: its mines should follow "&m="`)
	}
	if joined, lines := unwrap(text, m, below); m != "" && len(joined) == full {
		m, wrapped = joined, wrapped+lines
	}
	layout, err := decodeLinkMines(size, m)
	if err != nil {
		return nil, 0, err
	}
	d = document.OfLayout(document.BoardLink, layout)
	if len(m) < full && (m != "" || !strings.HasSuffix(text, sizeParameter.FindString(text)) || len(below) > 0) {
		document.Warnf(d, "the link's m has %d of %d digits, so the other cells hold no mine: check that it is whole", len(m), full)
	}
	return d, wrapped, nil
}

// damagedMines matches an m that has lost the character before or after it.
var damagedMines = regexp.MustCompile(`[bB]=\d+(?:[mM]=|&[mM=][0-9a-v]*\d)`)

func decodeLinkMines(size engine.Size, m string) (*engine.Layout, error) {
	var mines []engine.Cell
	for i, r := range strings.ToLower(m) {
		value := strings.IndexRune(base32, r)
		if value < 0 {
			return nil, fmt.Errorf("m holds %q, but its digits are 0 to 9 and a to v", r)
		}
		for bit := range 5 {
			if at := 5*i + bit; value<<bit&16 != 0 && at >= size.Cells() {
				return nil, fmt.Errorf("m has mines beyond the last cell of a %dx%d board", size.Width, size.Height)
			} else if value<<bit&16 != 0 {
				mines = append(mines, size.Cell(at))
			}
		}
	}
	return engine.NewLayout(size.Width, size.Height, mines)
}

// WriteBoard writes a layout as a link with b= and m=.
func WriteBoard(d *document.Document) ([]byte, error) {
	size := d.Layout.Size
	width, height := strconv.Itoa(size.Width), strconv.Itoa(size.Height)
	text := fmt.Appendf(nil, "?b=%0*d%0*d", len(height)-1, size.Width, len(width), size.Height)
	if level := slices.Index(linkLevels, engine.Size{Width: size.Width, Height: size.Height}); level >= 0 {
		text = fmt.Appendf(nil, "?b=%d", level+1)
	}
	if size.Mines > 0 {
		text = append(text, "&m="...)
		for group := range slices.Chunk(d.Layout.Mined, 5) {
			value := 0
			for bit, mined := range group {
				if mined {
					value |= 16 >> bit
				}
			}
			text = append(text, base32[value])
		}
	}
	return append(text, '\n'), nil
}
