// Package links reads and writes the formats that fit in a link: those of other programs' sites, and the game IDs of
// Simon Tatham's Mines, with the saves that are built on them.
package links

import (
	"regexp"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

type line = textline.Line

// A link's parameters are searched for anywhere in a line, since some sites put them after a # fragment.
var (
	sizeParameter     = regexp.MustCompile(`(?:^|[?&;#"'( ])[bB]=(\d+)`)
	minesParameter    = regexp.MustCompile(`(?:^|[?&;#"'( ])[mM]=([^&#\s)\]>"',;]*)`)
	analysisParameter = regexp.MustCompile(`(?i:analysis)=([0-9A-Za-z]*)`)
	linkTail          = regexp.MustCompile(`^([0-9A-Za-z]+)(?:$|[&)>])`)
)

// unescape undoes the escapes that a link gets from a browser, or when a mail filter wraps it in another.
var unescape = strings.NewReplacer("%3D", "=", "%3d", "=", "%26", "&", "%3F", "?", "%3f", "?",
	"%3A", ":", "%3a", ":", "%2C", ",", "%2c", ",", "%23", "#").Replace

// IsAddress reports whether a text is a web address, whether or not it spells out a game.
func IsAddress(text string) bool { return webAddress.MatchString(text) }

var webAddress = regexp.MustCompile(`^https?://|^(?:www\.)?minesweeper\.online/|\?board=`)

// Has reports whether a line holds a link or a game ID.
func Has(l line) bool {
	if !strings.ContainsAny(l.Text, "=%:#") {
		return false
	}
	text := unescape(l.Text)
	return hasParameter(text) || findTathamID(text) != nil || tathamUndealt.MatchString(text)
}

// hasParameter reports whether a text has a parameter that spells out a board or a position.
func hasParameter(text string) bool {
	return sizeParameter.MatchString(text) || analysisParameter.MatchString(text) || minesweeprParameters(text) != nil
}

// linkLike matches what is left of a link or an ID that has been damaged or cut in two, and a board in another format.
var linkLike = regexp.MustCompile(`^\?|[?&](?:[bm]=|b\d|m\d)|^[bm]=|^\d+[xn]\d+\S*[:,]\S*\w{6}|^\w*\d\w{7,}$|[01]{9}|^(?:[0-9a-fA-F]{2} ){4}`)

// Read reads every link of a text. Words may stand around them, but a line that looks like a damaged link is an
// error, since a board would be lost.
func Read(lines []line, o document.Options, each document.Sink) error {
	address := "" // of the first link, up to its parameters
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		if !Has(l) {
			if l.Text[0] != '#' && (linkLike.MatchString(textline.Head(l)) || address != "" && strings.HasPrefix(l.Text, address)) {
				return l.Errorf("%.40q looks like a link or a board, but is damaged or of another kind than the links around it", l.Text)
			}
			continue
		}
		if at := strings.IndexAny(l.Text, "?#"); address == "" && at > 0 && strings.HasPrefix(l.Text, "http") {
			address = l.Text[:at+1]
		}
		for _, text := range splitLinks(l.Text) {
			d, wrapped, err := readLink(unescape(text), lines[i+1:], o)
			if err != nil {
				return l.Errorf("%w", err)
			}
			if err := markLink(d, text, lines[i+1:i+1+wrapped]); err != nil {
				return l.Errorf("%w", err)
			}
			if err := each(d); err != nil {
				return err
			}
			i += wrapped
		}
	}
	return nil
}

// markLink gives a document the marks of its link, which wraps onto some lines below.
func markLink(d *document.Document, text string, wrapped []line) error {
	if !hasParameter(text) { // the whole link is escaped, and not just the values of its parameters
		text = unescape(text)
	}
	for _, l := range wrapped {
		text += l.Text
	}
	var marks document.Marks
	if err := marks.ReadParameters(text); err != nil {
		return err
	}
	return marks.Apply(d)
}

// splitLinks returns the words of a line that are links, if there are several, and otherwise the whole line.
func splitLinks(text string) (links []string) {
	for word := range strings.FieldsSeq(text) {
		if Has(line{Text: word}) {
			links = append(links, word)
		}
	}
	if len(links) < 2 {
		return []string{text}
	}
	return links
}

// readLink reads a link of any kind, and returns how many of the lines below it wraps onto.
func readLink(text string, below []line, o document.Options) (d *document.Document, wrapped int, err error) {
	switch {
	case analysisParameter.MatchString(text):
		return readAnalysisLink(text, below)
	case sizeParameter.MatchString(text):
		return readBoardLink(text, below)
	case findTathamID(text) != nil:
		return readTathamID(text, below)
	case tathamUndealt.MatchString(text):
		return nil, 0, errTathamUndealt
	}
	d, err = readMinesweeprLink(text, o)
	return d, 0, err
}

// unwrap returns a parameter's value joined with the lines on which it may go on, if it ends its own line, and how
// many those are.
func unwrap(text, value string, below []line) (joined string, lines int) {
	if !strings.HasSuffix(text, value) {
		return value, 0
	}
	parts := []string{value}
	for _, l := range below {
		tail := linkTail.FindStringSubmatch(l.Text)
		if tail == nil {
			break
		}
		parts = append(parts, tail[1])
		if tail[1] != l.Text {
			break
		}
	}
	return strings.Join(parts, ""), len(parts) - 1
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
