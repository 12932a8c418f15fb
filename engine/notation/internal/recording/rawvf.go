package recording

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

var (
	rawvfCells = textline.Alphabet{Hidden: "*", Hint: "0 (safe) or * (a mine)"}
	rawvfModes = map[string]Mode{
		"": Classic, "classic": Classic, "normal": Classic,
		"density": Density, "upk": KnownBoard, "lucky": Lucky,
		// These are LlamaSweeper's.
		"classic ng": NoGuessing, "eff boards": Efficiency, "cheat (hinted)": Hinted,
	}
	rawvfKinds  = slices.Concat(codedKinds[1:], []string{shiftPress, toggleMarks})
	rawvfTimed  = regexp.MustCompile(`^(-?\d{1,7}(?:[.,]\d+)?) +([a-z]\w*)`)
	rawvfPixel  = regexp.MustCompile(`\( *(-?\d{1,9})[ ,]+(-?\d{1,9}) *\)`)
	rawvfUnused = regexp.MustCompile(`^(events *:|#|(start|won|boom|nonstandard|s[xy]|number\d|closed|flag|pressed|questionmark|pressedqm|blast)\b)`)
)

func isBoardHeading(l textline.Line) bool {
	key, value, ok := textline.Field(l)
	return ok && key == "board" && value == ""
}

// IsRAWVF looks for two of the format's keys, since a title above some other format may well be "Board:".
func IsRAWVF(lines []textline.Line) bool {
	found := map[string]bool{}
	for _, l := range textline.Top(lines) {
		if key, _, ok := textline.Field(l); ok && (key == "rawvf_version" || key == "width" || key == "height" || key == "events") {
			found[key] = true
		}
	}
	return found["rawvf_version"] || len(found) >= 2 || len(found) == 1 && slices.ContainsFunc(lines, isBoardHeading)
}

// ReadRAWVF reads a text for which IsRAWVF holds.
func ReadRAWVF(lines []textline.Line) (*document.Document, error) {
	fields, at := textline.Header{}, 0
	for ; !isBoardHeading(lines[at]) || fields["width"].Number+fields["height"].Number == 0; at++ {
		fields.Add(lines[at])
		if at+1 == len(lines) {
			return nil, lines[at].Errorf(`the RAWVF replay ends without a line "Board:" after its width and height`)
		}
	}
	r, err := rawvfSettings(fields)
	if err != nil {
		return nil, err
	}
	_, hasTotal := fields["mines"]
	if !hasTotal { // the board below gives it
		fields["mines"] = textline.Line{Text: "0"}
	}
	size, err := fields.Size(lines[at], "width", "height", "mines")
	if err != nil {
		return nil, err
	}
	cells, events, err := rawvfCells.TakeRows(size, lines[at], lines[at+1:])
	if err != nil {
		return nil, err
	}
	var mines int
	r.Layout, mines = textline.LayoutOf(size, cells, "*")
	if hasTotal && mines != size.Mines {
		return nil, lines[at].Errorf("the board has %d mines, but the header says %d", mines, size.Mines)
	}
	r.Layout.Size.Mines = mines
	if err := readRAWVFEvents(r, events); err != nil {
		return nil, err
	}
	d, err := replayDocument(document.RAWVF, r)
	if err != nil {
		return nil, fmt.Errorf("damaged RAWVF replay: %w", err)
	}
	return d, nil
}

func rawvfSettings(fields textline.Header) (*recording, error) {
	if fields.Is("mode", "cheat") {
		return nil, fields["mode"].Errorf("a game in cheat mode cannot be replayed: its mines may move")
	}
	if fields.Is("level", "marathon") {
		return nil, fields["level"].Errorf("a marathon game cannot be replayed: it has more than one board")
	}
	r := newRecording(cmp.Or(rawvfModes[strings.ToLower(fields["mode"].Text)], UnknownMode))
	r.Marks = fields.Is("marks", "on") || fields.Is("questionmarks", "on")
	r.SuperClick = fields.Is("superclick", "on")
	r.Player, r.Date = fields["player"].Text, parseDate(fields["timestamp"].Text)
	r.BBBV, _ = strconv.Atoi(fields["bbbv"].Text)
	if value := fields["squaresize"]; value.Text != "" {
		var err error
		r.CellSize, err = strconv.Atoi(value.Text)
		if err != nil || r.CellSize < 1 {
			return nil, value.Errorf("SquareSize is %.20q, which is not a number of pixels", value.Text)
		}
	}
	return r, nil
}

func readRAWVFEvents(r *recording, lines []textline.Line) error {
	for i, l := range lines {
		if err := readRAWVFLine(r, l); err != nil && i == len(lines)-1 {
			return fmt.Errorf("%w; the file may be cut short", err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func readRAWVFLine(r *recording, l textline.Line) error {
	text := strings.ToLower(l.Text)
	seconds, name := "", text
	if timed := rawvfTimed.FindStringSubmatch(text); timed != nil {
		seconds, name = timed[1], timed[2]
	}
	kind := slices.Index(rawvfKinds, name)
	switch {
	case strings.ContainsFunc(text, unicode.IsControl):
		return l.Errorf("%.40q is damaged: it holds bytes that are not text", l.Text)
	case kind >= 0 && seconds != "":
		return addRAWVFEvent(r, rawvfKinds[kind], seconds, l)
	case rawvfUnused.MatchString(name):
		r.Won = r.Won || name == "won"
	case len(name) < 3 || name[0] < 'a' || name[0] > 'z':
		return l.Errorf("%.40q is not an event: write, for example, 1.25 lc (24 8)", l.Text)
	case len(r.Warnings) == 0:
		r.Warnings = append(r.Warnings, fmt.Sprintf("line %d is no known event: it and any like it are ignored", l.Number))
	}
	return nil
}

func addRAWVFEvent(r *recording, kind string, seconds string, l textline.Line) error {
	at, _ := strconv.ParseFloat(strings.Replace(seconds, ",", ".", 1), 64)
	var x, y int
	if pixel := rawvfPixel.FindStringSubmatch(l.Text); pixel != nil {
		x, _ = strconv.Atoi(pixel[1])
		y, _ = strconv.Atoi(pixel[2])
	} else if kind != toggleMarks {
		return l.Errorf("the event %.40q lacks its place in pixels, such as (24 8)", l.Text)
	}
	r.add(kind, x, y, int(math.Round(at*1000)))
	return nil
}
