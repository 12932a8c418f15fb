package notation

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/recording"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

var (
	rawvfCells = textline.Alphabet{Hidden: "*", Hint: "0 (safe) or * (a mine)"}
	rawvfModes = map[string]recording.Mode{
		"": recording.Classic, "classic": recording.Classic, "normal": recording.Classic,
		"density": recording.Density, "upk": recording.KnownBoard, "lucky": recording.Lucky,
		// These are LlamaSweeper's.
		"classic ng": recording.NoGuessing, "eff boards": recording.Efficiency, "cheat (hinted)": recording.Hinted,
	}
	rawvfKinds = map[string]recording.Kind{
		"mv": recording.Move, "lc": recording.LeftPress, "lr": recording.LeftRelease, "rc": recording.RightPress,
		"rr": recording.RightRelease, "mc": recording.MiddlePress, "mr": recording.MiddleRelease,
		"sc": recording.ShiftPress, "pf": recording.EarlyFlag, "mt": recording.ToggleMarks,
	}
	rawvfTimed  = regexp.MustCompile(`^(-?\d{1,7}(?:[.,]\d+)?) +([a-z]\w*)`)
	rawvfPixel  = regexp.MustCompile(`\( *(-?\d{1,9})[ ,]+(-?\d{1,9}) *\)`)
	rawvfUnused = regexp.MustCompile(`^(events *:|#|(start|won|boom|nonstandard|s[xy]|number\d|closed|flag|pressed|questionmark|pressedqm|blast)\b)`)
)

func isBoardHeading(l line) bool {
	key, value, ok := textline.Field(l)
	return ok && key == "board" && value == ""
}

// isRAWVF looks for two of the format's keys, since a title above some other format may well be "Board:".
func isRAWVF(lines []line) bool {
	found := map[string]bool{}
	for _, l := range textline.Top(lines) {
		if key, _, ok := textline.Field(l); ok && (key == "rawvf_version" || key == "width" || key == "height" || key == "events") {
			found[key] = true
		}
	}
	return found["rawvf_version"] || len(found) >= 2 || len(found) == 1 && slices.ContainsFunc(lines, isBoardHeading)
}

func readRAWVF(lines []line) (*Document, error) {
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
		fields["mines"] = line{Text: "0"}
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
	d, err := replayDocument(RAWVF, r)
	if err != nil {
		return nil, fmt.Errorf("damaged RAWVF replay: %w", err)
	}
	return d, nil
}

func rawvfSettings(fields textline.Header) (*recording.Recording, error) {
	if fields.Is("mode", "cheat") {
		return nil, fields["mode"].Errorf("a game in cheat mode cannot be replayed: its mines may move")
	}
	if fields.Is("level", "marathon") {
		return nil, fields["level"].Errorf("a marathon game cannot be replayed: it has more than one board")
	}
	r := &recording.Recording{
		CellSize:   recording.DefaultCellSize,
		Mode:       cmp.Or(rawvfModes[strings.ToLower(fields["mode"].Text)], recording.UnknownMode),
		Marks:      fields.Is("marks", "on") || fields.Is("questionmarks", "on"),
		SuperClick: fields.Is("superclick", "on"),
	}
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

func readRAWVFEvents(r *recording.Recording, lines []line) error {
	for i, l := range lines {
		if err := readRAWVFLine(r, l); err != nil && i == len(lines)-1 {
			return fmt.Errorf("%w; the file may be cut short", err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func readRAWVFLine(r *recording.Recording, l line) error {
	text := strings.ToLower(l.Text)
	seconds, name := "", text
	if timed := rawvfTimed.FindStringSubmatch(text); timed != nil {
		seconds, name = timed[1], timed[2]
	}
	kind, isMouse := rawvfKinds[name]
	switch {
	case strings.ContainsFunc(text, unicode.IsControl):
		return l.Errorf("%.40q is damaged: it holds bytes that are not text", l.Text)
	case isMouse && seconds != "":
		return addRAWVFEvent(r, kind, seconds, l)
	case rawvfUnused.MatchString(name):
		r.Won = r.Won || name == "won"
	case len(name) < 3 || name[0] < 'a' || name[0] > 'z':
		return l.Errorf("%.40q is not an event: write, for example, 1.25 lc (24 8)", l.Text)
	case len(r.Warnings) == 0:
		r.Warnings = append(r.Warnings, fmt.Sprintf("line %d is no known event: it and any like it are ignored", l.Number))
	}
	return nil
}

func addRAWVFEvent(r *recording.Recording, kind recording.Kind, seconds string, l line) error {
	at, _ := strconv.ParseFloat(strings.Replace(seconds, ",", ".", 1), 64)
	event := recording.Event{Kind: kind, Time: time.Duration(math.Round(at*1000)) * time.Millisecond}
	if pixel := rawvfPixel.FindStringSubmatch(l.Text); pixel != nil {
		event.X, _ = strconv.Atoi(pixel[1])
		event.Y, _ = strconv.Atoi(pixel[2])
	} else if kind != recording.ToggleMarks {
		return l.Errorf("the event %.40q lacks its place in pixels, such as (24 8)", l.Text)
	}
	if kind != recording.Move {
		r.Events = append(r.Events, event)
	}
	return nil
}

// writeRAWVF writes a press and a release at the centre of each cell acted on.
func writeRAWVF(d *Document) ([]byte, error) {
	const cell = recording.DefaultCellSize
	replay, err := asReplay(d)
	if err != nil {
		return nil, err
	}
	size := d.Layout.Size
	text := fmt.Appendf(nil, "RawVF_Version: Rev5\nProgram: Sapper\nLevel: %s\nWidth: %d\nHeight: %d\nMines: %d\n",
		rawvfLevel(size), size.Width, size.Height, size.Mines)
	text = fmt.Appendf(text, "Marks: off\nMode: %s\nBBBV: %d\nTime: %.3f\nBoard:\n",
		rawvfMode(replay), d.Layout.BBBV(), replay.Duration.Seconds())
	text = textline.AppendRows(text, size, func(c engine.Cell) byte {
		if d.Layout.IsMine(c) {
			return '*'
		}
		return '0'
	})
	text = append(text, "Events:\n"...)
	for _, a := range replay.Actions {
		for _, edge := range "cr" {
			text = fmt.Appendf(text, "%.3f %c%c %d %d (%d %d)\n", a.Time.Seconds(), "lrm"[min(a.Kind, Chord)], edge,
				a.Cell.X+1, a.Cell.Y+1, a.Cell.X*cell+cell/2, a.Cell.Y*cell+cell/2)
		}
	}
	return text, nil
}

func rawvfLevel(size engine.Size) string {
	switch size {
	case engine.Size{Width: 8, Height: 8, Mines: 10}:
		return "beginner"
	case engine.Intermediate:
		return "intermediate"
	case engine.Expert:
		return "expert"
	}
	return "custom"
}

// rawvfMode returns the nearest of the format's modes that keeps whether the deal was uniform.
func rawvfMode(r *Replay) string {
	switch mode := recording.Mode(r.Mode); {
	case mode == recording.Density || mode == recording.Lucky:
		return r.Mode
	case r.Uniform:
		return "classic"
	}
	return "upk"
}
