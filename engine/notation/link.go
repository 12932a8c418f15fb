package notation

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
)

// A link's parameters are searched for anywhere in a line, since some sites put them after a # fragment.
var (
	sizeParameter     = regexp.MustCompile(`(?:^|[?&;#"'( ])[bB]=(\d+)`)
	minesParameter    = regexp.MustCompile(`(?:^|[?&;#"'( ])[mM]=([^&#\s)\]>"',;]*)`)
	analysisParameter = regexp.MustCompile(`(?i:analysis)=([0-9A-Za-z]*)`)
	linkTail          = regexp.MustCompile(`^([0-9A-Za-z]+)(?:$|[&)>])`)
)

// unescape undoes the escapes that a link gets when it is wrapped in another, as by a mail filter.
var unescape = strings.NewReplacer("%3D", "=", "%3d", "=", "%26", "&", "%3F", "?", "%3f", "?").Replace

func hasLink(l line) bool {
	if !strings.ContainsAny(l.text, "=%") {
		return false
	}
	text := unescape(l.text)
	return sizeParameter.MatchString(text) || analysisParameter.MatchString(text)
}

// readLinks reads a link from every line that has one.
func readLinks(lines []line, each sink) error {
	for i, l := range lines {
		if !hasLink(l) {
			continue
		}
		text, below, read := unescape(l.text), lines[i+1:], readBoardLink
		if analysisParameter.MatchString(text) {
			read = readAnalysisLink
		} else if len(below) > 0 && strings.HasPrefix(strings.TrimPrefix(below[0].text, "&"), "m=") && !hasLink(below[0]) {
			text, below = text+"&"+below[0].text, below[1:] // wrapped between its parameters
		}
		d, err := read(text, below)
		if err != nil {
			return l.errorf("%w", err)
		}
		if err := each(d); err != nil {
			return err
		}
	}
	return nil
}

// unwrap returns a parameter's value joined with the lines on which it may go on, if it ends its own line.
func unwrap(text, value string, below []line) string {
	if !strings.HasSuffix(text, value) {
		return value
	}
	joined := []string{value}
	for _, l := range below {
		tail := linkTail.FindStringSubmatch(l.text)
		if tail == nil {
			break
		}
		if joined = append(joined, tail[1]); tail[1] != l.text {
			break
		}
	}
	return strings.Join(joined, "")
}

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

// readBoardLink reads b, the size, and m, which has a digit for every five cells.
func readBoardLink(text string, below []line) (*Document, error) {
	size, err := parseLinkSize(sizeParameter.FindStringSubmatch(text)[1])
	if err != nil {
		return nil, err
	}
	m, full := "", (size.Cells()+4)/5
	if match := minesParameter.FindStringSubmatch(text); match != nil {
		m = strings.TrimRight(match[1], ".!?:*")
	}
	if joined := unwrap(text, m, below); m != "" && len(joined) == full {
		m = joined
	}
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
	layout, err := engine.NewLayout(size.Width, size.Height, mines)
	if err != nil {
		return nil, err
	}
	d := layoutDocument(BoardLink, layout)
	if len(m) < full && (m != "" || !strings.HasSuffix(text, sizeParameter.FindString(text)) || len(below) > 0) {
		d.warnf("the link's m has %d of %d digits, so the other cells hold no mine: check that it is whole", len(m), full)
	}
	return d, nil
}

func writeBoardLink(d *Document) ([]byte, error) {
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

const base62 = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

// An analysis link stores runs of equal symbols. The characters of a run name its symbol and, as digits, its
// length; a symbol with only one character repeats it. The numbers are stored less the F and I beside them.
//
//	0 to 8  an open cell        H  hidden                F  a flag
//	I       a hidden known mine                          O  a flag that is not taken off the numbers
const runSymbols = "012345678IHFO"

var runDigits = [len(runSymbols)]string{
	"abcdefghij", "klmnopq", "rstuv", "wxyzA", "BCDE", "FGH", "IJK", "L", "M", "NOPQ", "RSTUVWXYZ0", "12345678", "9",
}

func readAnalysisLink(text string, below []line) (*Document, error) {
	code := analysisParameter.FindStringSubmatch(text)[1]
	d, err := decodeAnalysis(code)
	if joined := unwrap(text, code, below); joined != code {
		if whole, err := decodeAnalysis(joined); err == nil {
			return whole, nil
		}
	}
	return d, err
}

func decodeAnalysis(code string) (*Document, error) {
	if len(code) < 8 {
		return nil, errors.New("the analysis link is cut short in its size")
	}
	size, err := newSize(fromDigits(code[:2], base62), fromDigits(code[2:4], base62), fromDigits(code[4:8], base62))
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
	p := mineCells.position(size, string(cells))
	for i, s := range cells {
		if s == 'F' || s == 'I' {
			addAround(p, size.Cell(i), 1)
		}
	}
	return &Document{Format: AnalysisLink, Position: p}, p.Check()
}

// addAround adds to the numbers beside c.
func addAround(p *engine.Position, c engine.Cell, n engine.Square) {
	for neighbour := range p.Size.Neighbours(c) {
		if s := p.At(neighbour); s.IsOpen() {
			p.Set(neighbour, s+n)
		}
	}
}

// fromDigits reads a number, high digit first. One too large for any board stays too large, and does not overflow.
func fromDigits(text, set string) (n int) {
	if len(set) == 1 {
		return len(text)
	}
	for i := 0; i < len(text) && n <= engine.MaxCells; i++ {
		n = n*len(set) + strings.IndexByte(set, text[i])
	}
	return n
}

// appendDigits writes n in at least width digits.
func appendDigits(text []byte, n, width int, set string) []byte {
	switch {
	case len(set) == 1:
		return append(text, strings.Repeat(set, n)...)
	case n == 0 && width <= 0:
		return text
	}
	return append(appendDigits(text, n/len(set), width-1, set), set[n%len(set)])
}

func writeAnalysisLink(d *Document) ([]byte, error) {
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
	return append(text, '\n'), nil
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
			cells[i] = symbol("FH"+digits, s)
		}
	}
	return string(cells)
}
