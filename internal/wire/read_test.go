package wire

import (
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
)

func TestLinesGoOnAfterALongLine(t *testing.T) {
	stream := io.MultiReader(strings.NewReader("a\r\n\n"+strings.Repeat("x", maxLine)+"\nb\n"), iotest.ErrReader(io.ErrClosedPipe))
	var got []any
	for line := range Lines(stream) {
		got = append(got, line.Number, string(line.Text), line.Err)
	}
	if want := []any{1, "a", nil, 2, "", nil, 3, "", ErrLongLine, 4, "b", nil, 5, "", io.ErrClosedPipe}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %.20v", got)
	}
}
