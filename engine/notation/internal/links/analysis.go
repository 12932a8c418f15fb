package links

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

const base62 = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

// An analysis link stores runs of equal symbols. The characters of a run name its symbol and, as digits, its
// length; a symbol with only one character repeats it. The numbers are stored less the F and I beside them.
//
//	0 to 8  an open cell        H  hidden                F  a flag
//	I       a hidden known mine                          O  a flag that is not taken off the numbers
const runSymbols = "012345678IHFO"

var analysisCells = textline.Alphabet{Hidden: "HI", Flagged: "FO"}

var runDigits = [len(runSymbols)]string{
	"abcdefghij", "klmnopq", "rstuv", "wxyzA", "BCDE", "FGH", "IJK", "L", "M", "NOPQ", "RSTUVWXYZ0", "12345678", "9",
}

// readAnalysisLink also returns how many of the lines below the link wraps onto.
func readAnalysisLink(text string, below []line) (d *document.Document, wrapped int, err error) {
	code := analysisParameter.FindStringSubmatch(text)[1]
	d, err = decodeAnalysis(code)
	if joined, lines := unwrap(text, code, below); lines > 0 {
		if whole, err := decodeAnalysis(joined); err == nil {
			return whole, lines, nil
		}
	}
	return d, 0, err
}

func decodeAnalysis(code string) (*document.Document, error) {
	if len(code) < 8 {
		return nil, errors.New("the analysis link is cut short in its size")
	}
	size, err := document.NewSize(fromDigits(code[:2], base62), fromDigits(code[2:4], base62), fromDigits(code[4:8], base62))
	if err != nil {
		return nil, err
	}
	var cells []byte
	for code = code[8:]; code != ""; {
		i := slices.IndexFunc(runDigits[:], func(set string) bool { return strings.Contains(set, code[:1]) })
		rest := strings.TrimLeft(code, runDigits[i])
		length := fromDigits(code[:len(code)-len(rest)], runDigits[i])
		if length > size.Cells()-len(cells) {
			return nil, fmt.Errorf("the analysis link has more cells than the %d of board %v", size.Cells(), size)
		}
		cells, code = append(cells, strings.Repeat(runSymbols[i:i+1], length)...), rest
	}
	if len(cells) < size.Cells() {
		return nil, fmt.Errorf("the analysis link is cut short: it has %d of the %d cells of board %v", len(cells), size.Cells(), size)
	}
	p := analysisCells.Position(size, string(cells))
	for i, s := range cells {
		if s == 'F' || s == 'I' {
			addAround(p, size.Cell(i), 1)
		}
	}
	return &document.Document{Format: document.AnalysisLink, Position: p}, p.Check()
}

// addAround adds to the numbers beside c.
func addAround(p *engine.Position, c engine.Cell, n engine.Square) {
	for neighbour := range p.Size.Neighbours(c) {
		if s := p.At(neighbour); s.IsOpen() {
			p.Set(neighbour, s+n)
		}
	}
}

// WriteAnalysis writes a position as a link with analysis=, and its marks as further parameters.
func WriteAnalysis(d *document.Document) ([]byte, error) {
	const maxSide = 62*62 - 1
	size := d.Position.Size
	if max(size.Width, size.Height) > maxSide {
		return nil, fmt.Errorf("board %v is too large: the format's limit is %d a side", size, maxSide)
	}
	text := appendDigits([]byte("?analysis="), size.Width, 2, base62)
	text = appendDigits(appendDigits(text, size.Height, 2, base62), size.Mines, 4, base62)
	for cells := reducedCells(d.Position); cells != ""; {
		rest := strings.TrimLeft(cells, cells[:1])
		text, cells = appendDigits(text, len(cells)-len(rest), 1, runDigits[strings.Index(runSymbols, cells[:1])]), rest
	}
	return append(text, document.MarksOf(d).Parameters()+"\n"...), nil
}

// reducedCells takes each flag off the numbers beside it, unless one of them is already down to zero.
func reducedCells(p *engine.Position) string {
	reduced := &engine.Position{Size: p.Size, Squares: slices.Clone(p.Squares)}
	cells := make([]byte, p.Size.Cells())
	for i, s := range p.Squares {
		if s != engine.Flagged {
			continue
		}
		cells[i] = 'F'
		for n := range p.Size.Neighbours(p.Size.Cell(i)) {
			if reduced.At(n) == 0 {
				cells[i] = 'O'
			}
		}
		if cells[i] == 'F' {
			addAround(reduced, p.Size.Cell(i), -1)
		}
	}
	for i, s := range reduced.Squares {
		if s != engine.Flagged {
			cells[i] = textline.Symbol("FH"+textline.Digits, s)
		}
	}
	return string(cells)
}
