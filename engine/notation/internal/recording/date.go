package recording

import (
	"strconv"
	"strings"
	"time"
)

// dateLayouts are the ways in which programs write when a game began.
var dateLayouts = []string{"2.1.2006.15:4:5", time.RFC3339, "2006-1-2T15:4:5", "2006-1-2 15:4:5", "2.1.2006 15:4:5", time.DateOnly}

// parseDate reads a date in one of those ways, or as a count since 1970. It returns zero for any other text.
func parseDate(text string) time.Time {
	if count, err := strconv.ParseInt(text, 10, 64); err == nil {
		return dateOfCount(count)
	}
	if strings.Count(text, ":") == 3 && !strings.Contains(text, "T") { // Arbiter adds a fraction of a second
		text = text[:strings.LastIndex(text, ":")]
	}
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, text); err == nil {
			return plausible(date.UTC())
		}
	}
	return time.Time{}
}

// dateOfCount reads seconds, milliseconds or microseconds since 1970. Only one of them gives a plausible year.
func dateOfCount(count int64) time.Time {
	for count > 1e11 {
		count /= 1000
	}
	return plausible(time.Unix(count, 0).UTC())
}

// plausible returns zero for a date at which no game was recorded, such as the 1970 of a field that was left empty.
func plausible(date time.Time) time.Time {
	if date.Year() < 1990 || date.Year() > 2200 {
		return time.Time{}
	}
	return date
}
