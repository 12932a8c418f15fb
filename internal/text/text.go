// Package text writes counts, times and scores for people, and keeps a user's text harmless wherever it is shown.
package text

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Integer is any type that counts.
type Integer interface {
	~int | ~int32 | ~int64 | ~uint32 | ~uint64
}

// Grouped writes a count with commas: 10,000.
func Grouped[N Integer](n N) string {
	digits := fmt.Sprint(n)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Counted writes a count with a regular noun in the form that suits it: "1 guess", "10,000 guesses".
func Counted[N Integer](n N, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "s"):
		return Grouped(n) + " " + noun + "es"
	}
	return Grouped(n) + " " + noun + "s"
}

// TimeSpan writes seconds in a unit that suits them: 42 µs, 1.9 s, 3.5 min.
func TimeSpan(seconds float64) string {
	value, unit := seconds, "s"
	switch {
	case seconds < 999.5e-6:
		value, unit = seconds*1e6, "µs"
	case seconds < 999.5e-3:
		value, unit = seconds*1e3, "ms"
	case seconds >= 2*3600:
		value, unit = seconds/3600, "h"
	case seconds >= 2*60:
		value, unit = seconds/60, "min"
	}
	if value < 9.95 {
		return fmt.Sprintf("%.1f %s", value, unit)
	}
	return fmt.Sprintf("%.0f %s", value, unit)
}

// Score writes a solver's rating of a guess. It is empty for the negative score of a guess that was not rated.
func Score(score float64) string {
	if score < 0 {
		return ""
	}
	return fmt.Sprintf("%.4f", score)
}

// Shorten cuts the middle out of a long text, since commands and paths tend to differ at their ends.
func Shorten(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return string(runes[:limit/2]) + "…" + string(runes[len(runes)-(limit-1)/2:])
}

// Wrap breaks text between words into lines of at most limit characters.
func Wrap(text string, limit int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		word = Shorten(word, limit)
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+word) < limit {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
