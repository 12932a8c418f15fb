package cli

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/sapper/sapper/internal/percent"
	"github.com/sapper/sapper/results"
)

// grouped writes a count with commas: 10,000.
func grouped(n uint64) string {
	digits := strconv.FormatUint(n, 10)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// counted writes a count with its noun: "1 game", "10,000 games".
func counted(n uint64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

// rateText writes a rate over some number of games as a percentage: 41.31%, or from a million on, 41.312%.
func rateText(rate float64, games uint64) string {
	if games >= 1e6 {
		return percent.Decimals(rate, 3)
	}
	return percent.Decimals(rate, 2)
}

// intervalText writes the bounds of such a rate: "40.35% to 42.28%".
func intervalText(interval results.Interval, games uint64) string {
	return rateText(interval[0], games) + " to " + rateText(interval[1], games)
}

// timeSpan writes seconds in a unit that suits them: 42 µs, 1.9 s, 3.5 min.
func timeSpan(seconds float64) string {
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

// printable keeps a user's text from steering the terminal, by replacing its control characters.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\t", " "))
}

// printableLines is printable for text of several lines.
func printableLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = printable(line)
	}
	return strings.Join(lines, "\n")
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// shellLine joins words into a command that a POSIX shell splits back into them.
func shellLine(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return printable(strings.Join(quoted, " "))
}
