package phrase

import "strconv"

// Score writes a solver's rating of a guess. It is empty for the negative score of a guess that was not rated.
func Score(score float64) string {
	if score < 0 {
		return ""
	}
	return strconv.FormatFloat(score, 'f', 4, 64)
}
