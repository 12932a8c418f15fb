package notation

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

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

// decode returns r as UTF-8 with no byte order mark. It tells UTF-16 by head, the first bytes of r.
func decode(r io.Reader, head []byte) io.Reader {
	var fallback transform.Transformer = transform.Nop
	if len(head) >= 4 {
		switch {
		case head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0:
			fallback = utf.UTF16(utf.LittleEndian, utf.IgnoreBOM).NewDecoder()
		case head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0:
			fallback = utf.UTF16(utf.BigEndian, utf.IgnoreBOM).NewDecoder()
		}
	}
	return transform.NewReader(r, utf.BOMOverride(fallback))
}

// scanLines yields the lines of UTF-8 text, passing over blank ones and Markdown fences.
func scanLines(r io.Reader) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		scanner := bufio.NewScanner(r)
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

var fence = regexp.MustCompile("^(```+|~~~+) *[\\w.+-]*$")

// tidy undoes what editors, chat programs and keyboards do to a line.
func tidy(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		text = strings.Map(plainRune, text)
	}
	text = strings.TrimLeft(text, "> ")
	if fence.MatchString(strings.TrimSpace(text)) {
		return ""
	}
	return strings.Trim(text, "` ")
}

func plainRune(r rune) rune {
	const endOfFile, emojiStyle, keycap, fullWidthShift = 0x1a, 0xfe0f, 0x20e3, '！' - '!'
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

// sizePattern matches WxHxM.
const sizePattern = `-?\d+ *[xX×] *-?\d+ *[xX×] *-?\d+`
