package notation

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sapper/sapper/engine"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// line is a line of text that is not blank, tidied, with its number from 1.
type line struct {
	number int
	text   string
}

func (l line) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", l.number, fmt.Errorf(format, args...))
}

// head returns enough of a line to tell what it starts.
func (l line) head() string { return l.text[:min(len(l.text), 200)] }

// decode returns r as UTF-8 with no byte order mark. It tells UTF-16 by head, the first bytes of r.
func decode(r io.Reader, head []byte) io.Reader {
	var fallback transform.Transformer = transform.Nop
	if littleEndianText.Match(head) {
		fallback = utf.UTF16(utf.LittleEndian, utf.IgnoreBOM).NewDecoder()
	} else if bigEndianText.Match(head) {
		fallback = utf.UTF16(utf.BigEndian, utf.IgnoreBOM).NewDecoder()
	}
	return transform.NewReader(r, utf.BOMOverride(fallback))
}

var (
	littleEndianText = regexp.MustCompile(`^([\s -~]\x00){4}`)
	bigEndianText    = regexp.MustCompile(`^(\x00[\s -~]){4}`)
)

// isText reports whether a file begins like text, with no control characters but those that text has.
func isText(data []byte) bool {
	head := data[:min(len(data), 256)]
	text, _ := io.ReadAll(decode(bytes.NewReader(head), head))
	return !bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) && r != endOfFile })
}

const endOfFile = 0x1a // with which DOS ended text

// scanLines yields the lines of UTF-8 text, passing over blank ones and Markdown fences.
func scanLines(r io.Reader) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		scanner := bufio.NewScanner(fullReader{r})
		scanner.Buffer(nil, maxFileSize)
		scanner.Split(splitLine)
		number := 1
		for ; scanner.Scan(); number++ {
			if text := tidy(scanner.Text()); text != "" && !yield(line{number, text}, nil) {
				return
			}
		}
		if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(line{}, line{number: number}.errorf("it is longer than the limit of %d MiB", maxFileSize>>20))
		} else if err != nil {
			yield(line{}, err)
		}
	}
}

// fullReader fills the buffer on each read. A Scanner searches a line from its start after every read, so short
// reads would make a long line take quadratic time.
type fullReader struct{ source io.Reader }

func (r fullReader) Read(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		var more int
		more, err = r.source.Read(p[n:])
		n += more
	}
	return n, err
}

// splitLine is bufio.ScanLines, except that a lone CR also ends a line.
func splitLine(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexAny(data, "\r\n")
	if end < 0 || data[end] == '\n' {
		return bufio.ScanLines(data, atEOF)
	}
	rest := bytes.TrimLeft(data[end:min(end+3, len(data))], "\r") // CR CR LF is CRLF converted twice
	switch {
	case len(rest) > 0 && rest[0] == '\n':
		return min(end+3, len(data)) - len(rest) + 1, data[:end], nil
	case len(data) < end+3 && !atEOF:
		return 0, nil, nil
	}
	return end + 1, data[:end], nil
}

var fence = regexp.MustCompile("^(?:```+|~~~+) *(\\.?[A-Za-z][\\w.+-]*)? *$")

// isFence reports whether a line is a Markdown fence with at most a language's name. In chat, a size or a row
// may stand where the name would.
func isFence(text string) bool {
	if text[0] != '`' && text[0] != '~' {
		return false
	}
	match := fence.FindStringSubmatch(text)
	return match != nil && !isGridLine(line{text: match[1]})
}

// tidy undoes what editors, chat programs and keyboards do to a line.
func tidy(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		text = strings.Map(plainRune, text)
	}
	text = strings.TrimLeft(text, "> ")
	if text == "" || isFence(text) {
		return ""
	}
	text = strings.Trim(text, "` ")
	if strings.Trim(text, ",;") == "" { // a spreadsheet's blank row
		return ""
	}
	return text
}

func plainRune(r rune) rune {
	const emojiStyle, keycap, fullWidthShift = 0xfe0f, 0x20e3, '！' - '!'
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r == endOfFile || r == emojiStyle || r == keycap || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r):
		return -1
	case r >= '！' && r <= '～':
		return r - fullWidthShift
	}
	return r
}

// field splits a line "key: value", and returns the key in lower case.
func (l line) field() (key, value string, ok bool) {
	key, value, ok = strings.Cut(l.text, ":")
	return strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value), ok
}

// header holds the "key: value" lines of a file by key, each cut down to its value.
type header map[string]line

func (h header) add(l line) {
	if key, value, ok := l.field(); ok {
		h[key] = line{l.number, value}
	}
}

func (h header) is(key, value string) bool { return strings.EqualFold(h[key].text, value) }

// size reads a board's size from three keys, which must have come before line end.
func (h header) size(end line, keys ...string) (engine.Size, error) {
	var n [3]int
	for i, key := range keys {
		value, ok := h[key]
		if !ok {
			return engine.Size{}, end.errorf("the header ends without a line for %q", key)
		}
		var err error
		if n[i], err = strconv.Atoi(value.text); errors.Is(err, strconv.ErrRange) {
			return engine.Size{}, value.errorf("%s is too large: the limit is %d cells", key, engine.MaxCells)
		} else if err != nil {
			return engine.Size{}, value.errorf("%s is %.20q, which is not a whole number", key, value.text)
		}
	}
	size, err := newSize(n[0], n[1], n[2])
	if err != nil {
		return size, h[keys[0]].errorf("%w", err)
	}
	return size, nil
}

// sizePattern matches WxHxM.
const sizePattern = `-?\d+ *[xX×] *-?\d+ *[xX×] *-?\d+`
