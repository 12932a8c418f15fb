package phrase

import (
	"strings"
	"unicode/utf8"
)

// Sentence gives a warning, as it is worded for standard error, the capital and the full stop that a page needs.
func Sentence(warning string) string {
	_, first := utf8.DecodeRuneInString(warning)
	return strings.ToUpper(warning[:first]) + strings.TrimSuffix(warning[first:], ".") + "."
}
