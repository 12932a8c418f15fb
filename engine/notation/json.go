package notation

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
)

var jsonStart = regexp.MustCompile(`^\{ *("|$)`)

func startsJSON(l line) bool { return l.text[0] == '{' && jsonStart.MatchString(l.text) }

// readJSON reads a saved game, or a request to minesweepr.
func readJSON(lines []line, o options) (*Document, error) {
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
	var keys struct {
		Format, Board json.RawMessage
		Mines         json.RawMessage `json:"total_mines"`
	}
	err := json.Unmarshal(data, &keys)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && bytes.Contains(data, []byte(`"total_mines"`)) {
		return nil, line{number: 1 + bytes.Count(bytes.TrimRight(data[:syntax.Offset], "\n"), []byte{'\n'})}.errorf("%w", err)
	}
	var board string
	_ = json.Unmarshal(keys.Board, &board) // what is not a string holds no rows
	if keys.Format == nil && (keys.Mines != nil || board != "" && !sizeLine.MatchString(board)) {
		return readRequest(line{lines[0].number, board}, string(keys.Mines), o)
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

// readRequest reads the two values of a request to minesweepr, the total as raw JSON.
func readRequest(board line, total string, o options) (*Document, error) {
	rows := wordsOf(board)
	if len(rows) == 0 || !isGridLine(rows[0]) {
		return nil, board.errorf(`"board" does not hold rows of %s`, minesweeprCells.hint)
	}
	if total != "" && total != "null" {
		mines, err := strconv.Atoi(strings.TrimSuffix(strings.Trim(total, `"`), ".0"))
		if err != nil {
			return nil, board.errorf(`"total_mines" is %.20q, which is not a whole number`, strings.Trim(total, `"`))
		}
		o.mines = &mines
	}
	return readBareGrid(rows, o)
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
