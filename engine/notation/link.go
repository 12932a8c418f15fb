package notation

import (
	"regexp"
	"strings"

	"github.com/sapper/sapper/engine"
)

// A link's parameters are searched for anywhere in a line, since some sites put them after a # fragment.
var (
	sizeParameter     = regexp.MustCompile(`(?:^|[?&;#"'( ])[bB]=(\d+)`)
	minesParameter    = regexp.MustCompile(`(?:^|[?&;#"'( ])[mM]=([^&#\s)\]>"',;]*)`)
	analysisParameter = regexp.MustCompile(`(?i:analysis)=([0-9A-Za-z]*)`)
	linkTail          = regexp.MustCompile(`^([0-9A-Za-z]+)(?:$|[&)>])`)
)

// unescape undoes the escapes that a link gets when it is wrapped in another, as by a mail filter.
var unescape = strings.NewReplacer("%3D", "=", "%3d", "=", "%26", "&", "%3F", "?", "%3f", "?").Replace

func hasLink(l line) bool {
	if !strings.ContainsAny(l.text, "=%") {
		return false
	}
	text := unescape(l.text)
	return sizeParameter.MatchString(text) || analysisParameter.MatchString(text)
}

// readLinks reads a link from every line that has one.
func readLinks(lines []line, each sink) error {
	for i, l := range lines {
		if !hasLink(l) {
			continue
		}
		text, below, read := unescape(l.text), lines[i+1:], readBoardLink
		if analysisParameter.MatchString(text) {
			read = readAnalysisLink
		} else if len(below) > 0 && strings.HasPrefix(strings.TrimPrefix(below[0].text, "&"), "m=") && !hasLink(below[0]) {
			text, below = text+"&"+below[0].text, below[1:] // wrapped between its parameters
		}
		d, err := read(text, below)
		if err != nil {
			return l.errorf("%w", err)
		}
		if err := each(d); err != nil {
			return err
		}
	}
	return nil
}

// unwrap returns a parameter's value joined with the lines on which it may go on, if it ends its own line.
func unwrap(text, value string, below []line) string {
	if !strings.HasSuffix(text, value) {
		return value
	}
	joined := []string{value}
	for _, l := range below {
		tail := linkTail.FindStringSubmatch(l.text)
		if tail == nil {
			break
		}
		if joined = append(joined, tail[1]); tail[1] != l.text {
			break
		}
	}
	return strings.Join(joined, "")
}

// fromDigits reads a number, high digit first. One too large for any board stays too large, and does not overflow.
func fromDigits(text, set string) (n int) {
	if len(set) == 1 {
		return len(text)
	}
	for i := 0; i < len(text) && n <= engine.MaxCells; i++ {
		n = n*len(set) + strings.IndexByte(set, text[i])
	}
	return n
}

// appendDigits writes n in at least width digits.
func appendDigits(text []byte, n, width int, set string) []byte {
	switch {
	case len(set) == 1:
		return append(text, strings.Repeat(set, n)...)
	case n == 0 && width <= 0:
		return text
	}
	return append(appendDigits(text, n/len(set), width-1, set), set[n%len(set)])
}
