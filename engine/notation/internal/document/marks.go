package document

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"github.com/sapper/sapper/engine"
)

// Marks are what qualifies a position or a board, beyond its cells. A text gives each as a comment, a link as a
// parameter, and JSON under the keys below.
//
//	# open edges top,left    &open_edges=top,left
//	# first click xp 1,0     &first_click=xp&start=1,0
//	# no-guess uniform       &no_guess=true
//	# trust flags            &trust_flags=true
//	# ignore flags           &ignore_flags=true
//	# warning: TEXT          &warning=TEXT
//	a size with no total     &total_known=false
type Marks struct {
	TotalKnown  *bool        `json:"total_known"`
	OpenEdges   engine.Edges `json:"open_edges"`
	Rule        *engine.Rule `json:"first_click"`
	Start       *engine.Cell `json:"start"`
	NoGuess     bool         `json:"no_guess"`
	NoGuessKind string       `json:"-"`
	TrustFlags  bool         `json:"trust_flags"`
	IgnoreFlags bool         `json:"ignore_flags"`
	Caveats     []string     `json:"-"`
}

// Apply gives a document the marks.
func (m Marks) Apply(d *Document) error {
	p := d.Position
	p.OpenEdges |= m.OpenEdges
	if m.TotalKnown != nil && !*m.TotalKnown {
		p.TotalUnknown, p.Size.Mines = true, 0
	}
	if m.Rule != nil {
		d.Rule = m.Rule
	}
	if m.NoGuess {
		d.NoGuess, d.NoGuessKind = true, m.NoGuessKind
	}
	d.TrustFlags, d.IgnoreFlags = d.TrustFlags || m.TrustFlags, d.IgnoreFlags || m.IgnoreFlags
	d.Caveats, d.Warnings = append(d.Caveats, m.Caveats...), append(d.Warnings, m.Caveats...)
	if m.Start == nil {
		return nil
	}
	p.FirstClick, d.Start = m.Start, m.Start
	return p.Check()
}

// MarksOf is the inverse of Apply.
func MarksOf(d *Document) Marks {
	return Marks{
		TotalKnown: new(d.Position.TotalKnown()), OpenEdges: d.Position.OpenEdges, Rule: d.Rule, Start: d.Position.FirstClick,
		NoGuess: d.NoGuess, NoGuessKind: d.NoGuessKind, TrustFlags: d.TrustFlags, IgnoreFlags: d.IgnoreFlags, Caveats: d.Caveats,
	}
}

// A comment is a mark only if it is spelt as one, so that "# first click was lucky" stays a comment. A mistake in the
// edges is an error, since a position that lost them would prove too much.
var (
	edgesComment      = regexp.MustCompile(`^open[ _-]edges\b[:= ]*(.*)$`)
	firstClickComment = regexp.MustCompile(`^first[ _-]click[:= ]+(?:(safe|opening|xp|none)\b[ ,]*)?(\d{1,5}, ?\d{1,5})?$`)
	noGuessComment    = regexp.MustCompile(`^no-guess(?: +([\w -]{1,40}))?$`)
	flagsComment      = regexp.MustCompile(`^(trust|ignore)[ _-]flags$`)
)

// ReadComment takes the mark that a comment spells, if any. The comment comes without its #.
func (m *Marks) ReadComment(comment string) (err error) {
	comment = strings.Trim(comment, ` ,;"`)
	if caveat, ok := strings.CutPrefix(comment, "warning:"); ok {
		m.addCaveat(caveat)
		return nil
	}
	comment = strings.ToLower(comment[:min(len(comment), 100)])
	if match := edgesComment.FindStringSubmatch(comment); match != nil {
		m.OpenEdges, err = engine.ParseEdges(strings.Join(strings.FieldsFunc(match[1], isNoLetter), ","))
	} else if match := firstClickComment.FindStringSubmatch(comment); match != nil {
		err = m.setFirstClick(match[1], match[2])
	} else if match := noGuessComment.FindStringSubmatch(comment); match != nil {
		m.NoGuess, m.NoGuessKind = true, match[1]
	} else if match := flagsComment.FindStringSubmatch(comment); match != nil {
		m.TrustFlags, m.IgnoreFlags = match[1] == "trust", match[1] == "ignore"
	}
	return err
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

// setFirstClick takes a rule and a cell, either of which may be empty.
func (m *Marks) setFirstClick(rule, cell string) error {
	if rule != "" {
		m.Rule = new(engine.Rule)
		if err := m.Rule.UnmarshalText([]byte(rule)); err != nil {
			return err
		}
	}
	if cell == "" {
		return nil
	}
	start, err := engine.ParseCell(cell)
	m.Start = &start
	return err
}

// addCaveat keeps a short line of plain text, since anyone can write a link.
func (m *Marks) addCaveat(text string) {
	const most = 10
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " ")
	if text != "" && len(m.Caveats) < most {
		m.Caveats = append(m.Caveats, fmt.Sprintf("%.300s", text))
	}
}

// Comments returns the marks as ReadComment takes them.
func (m Marks) Comments() (comments []string) {
	add := func(present bool, words ...any) {
		if present {
			comments = append(comments, strings.Join(strings.Fields(fmt.Sprintln(words...)), " "))
		}
	}
	add(m.OpenEdges != 0, "open edges", m.OpenEdges)
	add(m.Rule != nil || m.Start != nil, "first click", orEmpty(m.Rule), orEmpty(m.Start))
	add(m.NoGuess, "no-guess", m.NoGuessKind)
	add(m.TrustFlags, "trust flags")
	add(m.IgnoreFlags, "ignore flags")
	for _, caveat := range m.Caveats {
		add(true, "warning:", caveat)
	}
	return comments
}

func orEmpty[T any](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

var markParameter = regexp.MustCompile(
	`[?&;](total_known|open_edges|first_click|start|no_guess|trust_flags|ignore_flags|warning)=([\w%+,.~-]*)`)

// ReadParameters takes the marks of a link, which may stand in a sentence.
func (m *Marks) ReadParameters(link string) (err error) {
	values := map[string]string{}
	for _, match := range markParameter.FindAllStringSubmatch(link, 100) {
		value, err := url.QueryUnescape(match[2])
		if err != nil {
			return fmt.Errorf("the link's %s is damaged: %w", match[1], err)
		}
		if match[1] == "warning" {
			m.addCaveat(value)
		}
		values[match[1]] = strings.ToLower(strings.TrimRight(value, ".,"))
	}
	m.TotalKnown = new(values["total_known"] != "false")
	m.NoGuess, m.TrustFlags, m.IgnoreFlags = values["no_guess"] == "true", values["trust_flags"] == "true", values["ignore_flags"] == "true"
	if sides, ok := values["open_edges"]; ok {
		if m.OpenEdges, err = engine.ParseEdges(sides); err != nil {
			return err
		}
	}
	return m.setFirstClick(values["first_click"], values["start"])
}

// Parameters returns the marks as the end of a link.
func (m Marks) Parameters() (query string) {
	add := func(present bool, key string, value any) {
		if present {
			query += fmt.Sprintf("&%s=%v", key, value)
		}
	}
	add(m.TotalKnown != nil && !*m.TotalKnown, "total_known", false)
	add(m.OpenEdges != 0, "open_edges", m.OpenEdges)
	add(m.Rule != nil, "first_click", orEmpty(m.Rule))
	add(m.Start != nil, "start", orEmpty(m.Start))
	add(m.NoGuess, "no_guess", true)
	add(m.TrustFlags, "trust_flags", true)
	add(m.IgnoreFlags, "ignore_flags", true)
	for _, caveat := range m.Caveats {
		add(true, "warning", url.QueryEscape(caveat))
	}
	return query
}
