package wire

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine is the length of the longest line, in bytes. It has room for a labelled board of a million cells.
const maxLine = 64 << 20

// ErrLongLine is the error of a line that is too long to be a position. The lines after it can still be read.
var ErrLongLine = fmt.Errorf("a position line has at most %d MiB", maxLine>>20)

// Line is one line of a stream of position lines, as it was read.
type Line struct {
	Number int    // from 1
	Text   []byte // without the space around it
	Err    error  // why there is no text
}

// Lines yields each line of a stream as soon as it has arrived, blank ones included. A line with any error other than
// [ErrLongLine] is the last.
func Lines(r io.Reader) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		in := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 1<<16)
		for number := 1; ; number++ {
			text, err := readLine(in)
			if err == io.EOF || !yield(Line{number, bytes.TrimSpace(text), err}) || err != nil && err != ErrLongLine {
				return
			}
		}
	}
}

// readLine reads to the end of a line however long it is, but keeps none that is too long. It joins the parts once at
// the end, since a slice that grows with them would leave garbage of several times the line's size.
func readLine(in *bufio.Reader) (_ []byte, err error) {
	var parts [][]byte
	length := 0
	for more := true; more; {
		var part []byte
		part, err = in.ReadSlice('\n')
		more = err == bufio.ErrBufferFull
		if length += len(part); length <= maxLine {
			if more {
				part = bytes.Clone(part) // the next read overwrites it
			}
			parts = append(parts, part)
		}
	}
	switch {
	case err != nil && (err != io.EOF || length == 0):
		return nil, err
	case length > maxLine:
		return nil, ErrLongLine
	}
	return bytes.Join(parts, nil), nil
}

// ParsePosition reads the position of a position line, and passes quickly over its labels.
func ParsePosition(line []byte) (p Position, err error) {
	err = Unmarshal(withoutGrid(withoutGrid(line, "mine_probability"), "win_probability"), &p)
	return p, err
}

// withoutGrid puts null in place of a key's rows of numbers, without reading them. Numbers hold no quote or brace,
// so the rows end at the last bracket before the next of those.
func withoutGrid(data []byte, key string) []byte {
	_, value, _ := bytes.Cut(data, []byte(`"`+key+`":`))
	next := max(0, bytes.IndexAny(value, `"}`))
	end := bytes.LastIndexByte(value[:next], ']')
	if end < 0 {
		return data
	}
	return slices.Concat(data[:len(data)-len(value)], []byte("null"), value[end+1:])
}

// Unmarshal is json.Unmarshal, with errors that speak of position lines and not of Go's types.
func Unmarshal(data []byte, into any) error {
	err := json.Unmarshal(data, into)
	wrongType, _ := errors.AsType[*json.UnmarshalTypeError](err)
	_, isSyntax := errors.AsType[*json.SyntaxError](err)
	switch {
	case wrongType != nil && wrongType.Field != "":
		key := strings.TrimPrefix(wrongType.Field, "Position.")
		return fmt.Errorf("%q cannot hold a JSON %s: a position line looks like %s", key, wrongType.Value, Example)
	case wrongType != nil:
		return fmt.Errorf("it is a JSON %s, not one whole JSON object such as %s", wrongType.Value, Example)
	case isSyntax:
		return fmt.Errorf("it is not one whole JSON object such as %s: %w", Example, err)
	}
	return err
}
