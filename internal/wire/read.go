package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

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
