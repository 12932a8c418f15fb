// Package layouts reads and writes the formats that hold little but the mines: MBF, its spelling in hexadecimal, and
// the board list.
package layouts

import (
	"encoding/hex"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/grid"
	"github.com/sapper/sapper/engine/notation/internal/recording"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

type line = textline.Line

// mbfLength returns the length of the board that starts with the given four bytes.
func mbfLength(head []byte) int { return 4 + 2*(int(head[2])<<8|int(head[3])) }

// WriteMBF writes a binary board.
func WriteMBF(d *document.Document) ([]byte, error) {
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

// WriteHex writes the bytes of a binary board as text.
func WriteHex(d *document.Document) ([]byte, error) {
	data, err := WriteMBF(d)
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

// IsHexBoard reports whether one line is a whole board, and could not be a row of cells.
func IsHexBoard(l line) bool {
	return len(l.Text) > 8 && hexStart.MatchString(textline.Head(l)) && areBoards([]line{l})
}

// areBoards reports whether some lines start with a sound board.
func areBoards(lines []line) bool {
	errFound := errors.New("found")
	return ReadHex(lines, func(*document.Document) error { return errFound }) == errFound
}

// IsHex reports whether a text is meant as hexadecimal boards. A row of open cells and flags is made of the same
// characters, so it is the text as a whole that must look like bytes.
func IsHex(lines []line) bool {
	top := textline.Top(lines)
	first := slices.IndexFunc(top, isHex)
	if first >= 0 && IsHexBoard(top[first]) {
		return true
	} else if first < 0 || slices.ContainsFunc(top, func(l line) bool { return !isHex(l) && grid.HasClosedCell(l.Text) && len(l.Text) > 2 }) {
		return false
	}
	words := strings.FieldsFunc(textline.Head(lines[first]), func(r rune) bool { return strings.ContainsRune(` ,;|"`, r) })
	// Some words of two digits, such as 10 and 11, are cells as well as bytes.
	isCell := func(word string) bool { cells, ok := grid.Row(word + ",0"); return ok && len(cells) == 2 }
	if len(words) > 1 {
		areBytes := !slices.ContainsFunc(words[:min(len(words)-1, 4)], func(word string) bool { return len(word)%2 != 0 || len(word) != len(words[0]) })
		isByteOnly := func(word string) bool {
			return word[0] == '0' && len(word) > 1 || strings.ContainsAny(word, "9ABCDEabcde") && !isCell(word)
		}
		return areBytes &&
			(len(words) > 3 && slices.ContainsFunc(words, isByteOnly) || len(words[0]) == len(words[1]) && areBoards(lines))
	}
	if _, isRow := grid.Row(words[0]); len(words[0]) < 8 || !isRow {
		return len(words[0]) >= 8
	}
	// Lines that could all be rows of one grid are boards only if each is whole, and has mines.
	rest := slices.DeleteFunc(slices.Clone(top[first:]), func(l line) bool { return !isHex(l) })
	if len(rest) > 1 && !slices.ContainsFunc(rest, func(l line) bool { return len(hexDigits(l)) != len(words[0]) }) {
		return len(words[0]) > 8 && areBoards(rest[:1]) && areBoards(rest[1:2])
	}
	return len(rest) == 1 && len(words[0])%2 == 0 || areBoards(lines)
}

// ReadHex reads boards that each start on a new line, and may have titles.
func ReadHex(lines []line, each document.Sink) error {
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
		if err := each(document.OfLayout(document.Hex, layout)); err != nil {
			return err
		}
		text = text[:0]
	}
	if len(text) > 0 {
		return lines[len(lines)-1].Errorf("the hex board is cut short after %d digits", len(text))
	}
	return nil
}
