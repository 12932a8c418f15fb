package positions

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine is the length of the longest line, in bytes. It has room for a labelled board of a million cells.
const maxLine = 64 << 20

// ErrLongLine is the error of a line that is too long to be a position. The lines after it can still be read.
var ErrLongLine = fmt.Errorf("a position line has at most %d MiB", maxLine>>20)

// Split yields each line of a stream as soon as it has arrived, blank ones included, without the space around it.
// Any error other than [ErrLongLine] is the last thing that it yields.
func Split(r io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		in := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), 1<<16)
		for {
			line, err := readLine(in)
			if err == io.EOF || !yield(bytes.TrimSpace(line), err) || err != nil && err != ErrLongLine {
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
