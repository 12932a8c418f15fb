// Package suggest finds the valid names that a misspelt one was probably meant to be.
package suggest

import (
	"math"
	"strings"
)

// Nearest returns the valid names closest to word, in their given order, or none if none is close. Letter
// case is ignored, and the beginning of a name is as close to it as one slip of the finger.
func Nearest(word string, valid []string) []string {
	word = strings.ToLower(strings.TrimSpace(word))
	var nearest []string
	best := math.MaxInt
	for _, name := range valid {
		switch d, near := closeness(word, strings.ToLower(name)); {
		case near && d < best:
			best, nearest = d, []string{name}
		case near && d == best:
			nearest = append(nearest, name)
		}
	}
	return nearest
}

// Hint returns the end of an error message about word: "did you mean a or b?" or else "choose from a, b, c".
func Hint(word string, valid []string) string {
	if nearest := Nearest(word, valid); len(nearest) > 0 {
		return "did you mean " + strings.Join(nearest, " or ") + "?"
	}
	return "choose from " + strings.Join(valid, ", ")
}

func closeness(word, name string) (edits int, near bool) {
	if word != name && strings.Trim(word, "-") != "" && strings.HasPrefix(name, word) {
		return 1, true
	}
	if len(word) > 2*len(name) {
		return 0, false
	}
	edits = distance([]rune(word), []rune(name))
	return edits, edits <= (len(strings.TrimLeft(name, "-"))+1)/3
}

// distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			d[i][j] = min(d[i-1][j]+1, d[i][j-1]+1, d[i-1][j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
