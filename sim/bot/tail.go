package bot

import (
	"slices"
	"strings"
	"unicode"
)

// How much of a bot's stderr is kept for an error message.
const (
	tailBytes = 2048
	tailLines = 10
)

// tail is a writer that remembers only the end of what it was given.
type tail struct{ kept []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p[max(0, len(p)-tailBytes):]...)
	t.kept = slices.Delete(t.kept, 0, max(0, len(t.kept)-tailBytes))
	return len(p), nil
}

// lines returns the last lines, without the control characters that a terminal would obey.
func (t *tail) lines() []string {
	lines := strings.FieldsFunc(string(t.kept), func(r rune) bool { return r == '\n' || r == '\r' })
	lines = lines[max(0, len(lines)-tailLines):]
	for i, line := range lines {
		lines[i] = strings.Map(func(r rune) rune {
			if r == '\t' || unicode.IsGraphic(r) {
				return r
			}
			return unicode.ReplacementChar
		}, line)
	}
	return lines
}
