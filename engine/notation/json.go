package notation

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/sapper/sapper/engine"
)

var jsonStart = regexp.MustCompile(`^\{ *("|$)`)

func startsJSON(l line) bool { return l.text[0] == '{' && jsonStart.MatchString(l.text) }

// readJSON reads a saved game, or a request to minesweepr.
func readJSON(lines []line) (*Document, error) {
	var data []byte
	for number, rest := 1, lines; len(rest) > 0; number++ { // keep every line's number, for messages
		if rest[0].number == number {
			data, rest = append(data, rest[0].text...), rest[1:]
		}
		data = append(data, '\n')
	}
	if end := bytes.LastIndexByte(data, '}'); end >= 0 && json.Valid(data[:end+1]) {
		data = data[:end+1] // words may follow
	}
	var request struct {
		Board string `json:"board"`
		Mines *int   `json:"total_mines"`
	}
	if json.Unmarshal(data, &request) == nil && request.Mines != nil {
		var rows []line
		for row := range strings.FieldsSeq(request.Board) {
			rows = append(rows, line{lines[0].number, row})
		}
		if len(rows) == 0 || !isGridLine(rows[0]) {
			return nil, lines[0].errorf(`"board" does not hold rows of %s`, minesweeprCells.hint)
		}
		return readBareGrid(rows, options{mines: request.Mines})
	}
	g := new(engine.Game)
	if err := g.Restore(data); err != nil {
		return nil, err
	}
	d := &Document{Format: Save, Position: g.Position(), Layout: g.Layout(), Game: g}
	if moves := g.Moves(); len(moves) > 0 {
		d.Start = new(moves[0])
	}
	return d, nil
}

// writeSave saves a replay as it stands at its end.
func writeSave(d *Document) ([]byte, error) {
	rule := engine.Safe
	if d.Layout != nil && d.Start != nil && d.Layout.IsMine(*d.Start) {
		rule = engine.None
	}
	g, err := d.NewGame(rule)
	if err != nil {
		return nil, err
	}
	if d.Replay != nil {
		for _, action := range d.Replay.Actions {
			action.Apply(g)
		}
	}
	return g.Save()
}
