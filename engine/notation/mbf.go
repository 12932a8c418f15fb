package notation

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/recording"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

// mbfLength returns the length of the board that starts with the given four bytes.
func mbfLength(head []byte) int { return 4 + 2*(int(head[2])<<8|int(head[3])) }

func writeMBF(d *Document) ([]byte, error) {
	size := d.Layout.Size
	if max(size.Width, size.Height) > 255 {
		return nil, fmt.Errorf("board %v is too large: the format's limit is 255 a side", size)
	}
	data := []byte{byte(size.Width), byte(size.Height), byte(size.Mines >> 8), byte(size.Mines)}
	for _, c := range d.Layout.Mines() {
		data = append(data, byte(c.X), byte(c.Y))
	}
	return data, nil
}

func writeHex(d *Document) ([]byte, error) {
	data, err := writeMBF(d)
	return fmt.Appendf(nil, "% x\n", data), err
}

var (
	hexStart      = regexp.MustCompile(`^([0-9A-Fa-f]{2} ){4}|^[0-9A-Fa-f]{8}[0-9A-Fa-f]*[9A-Ea-e]`)
	hexPrefixed   = regexp.MustCompile(`^(0[xX][0-9A-Fa-f]{2}(,? +|,|$)){4}`)
	hexPairs      = regexp.MustCompile(`(?:\b[0-9A-Fa-f]{2}\b[ ,]+){4}`)
	hexPrefixes   = strings.NewReplacer("0x", "", "0X", "")
	hexSeparators = strings.NewReplacer(" ", "", ",", "", ";", "", "|", "", `"`, "")
	notHex        = regexp.MustCompile(`[^0-9A-Fa-f]`)
)

// hexDigits returns a line without what may stand between its bytes.
func hexDigits(l line) string {
	if hexPrefixed.MatchString(l.Text) {
		l.Text = hexPrefixes.Replace(l.Text)
	}
	return hexSeparators.Replace(l.Text)
}

// isHex reports whether a line is hexadecimal bytes, or starts as if it were.
func isHex(l line) bool {
	text := hexDigits(l)
	return len(text) >= 2 && !notHex.MatchString(text) || hexStart.MatchString(l.Text)
}

// isHexText reports whether a text is meant as hexadecimal boards. A row of open cells and flags is made of the same
// characters, so it is the text as a whole that must look like bytes.
func isHexText(lines []line) bool {
	first := slices.IndexFunc(textline.Top(lines), isHex)
	if first < 0 {
		return false
	}
	hexLength, rowLength := 0, 0
	for _, l := range textline.Top(lines) {
		if isHex(l) {
			hexLength += len(l.Text)
		} else if hasClosedCell(l) {
			rowLength += len(l.Text)
		}
	}
	words := strings.FieldsFunc(textline.Head(lines[first]), func(r rune) bool { return strings.ContainsRune(` ,;|"`, r) })
	isSound := func() bool { return readHex(lines, limited(func(*Document) error { return nil })) == nil }
	if len(words) > 1 {
		isByte := func(word string) bool { return len(word) > 1 && word != "10" && word != "11" } // those two are also cells
		return len(words[0]) > 1 && hexLength > rowLength && (slices.ContainsFunc(words, isByte) || isSound())
	}
	if slices.ContainsFunc(lines, func(l line) bool { return len(l.Text) == len(lines[first].Text) && hasClosedCell(l) }) {
		return false
	}
	isLongWord := len(words[0]) >= 8 && (!isGridLine(lines[first]) || rowLength == 0 && hexLength == len(lines[first].Text))
	return isLongWord || hexLength > rowLength && isSound()
}

// readHex reads boards that each start on a new line, and may have titles.
func readHex(lines []line, each sink) error {
	var text []byte
	for i, l := range lines {
		if l.Text[0] == '#' || len(text) == 0 && !isHex(l) && !hexPairs.MatchString(textline.Head(l)) {
			continue
		}
		more := hexDigits(l)
		if bad := notHex.FindString(more); bad != "" {
			return l.Errorf("%q is not a hexadecimal digit", bad)
		}
		text = append(text, more...)
		head, _ := hex.DecodeString(string(text[:min(len(text), 8)]))
		if i+1 < len(lines) && (len(head) < 4 || len(text) < 2*mbfLength(head)) {
			continue
		}
		data, err := hex.DecodeString(string(text))
		if err != nil {
			return l.Errorf("the hex board has an odd number of digits, %d", len(text))
		}
		layout, err := recording.Board(data)
		if err != nil {
			return l.Errorf("damaged hex board: %w", err)
		}
		if err := each(document.OfLayout(Hex, layout)); err != nil {
			return err
		}
		text = text[:0]
	}
	if len(text) > 0 {
		return lines[len(lines)-1].Errorf("the hex board is cut short after %d digits", len(text))
	}
	return nil
}
