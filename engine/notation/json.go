package notation

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

var jsonStart = regexp.MustCompile(`^\{ *("|$)`)

func startsJSON(l line) bool { return l.Text[0] == '{' && jsonStart.MatchString(l.Text) }

// readJSON reads a saved game, a request to minesweepr, or any other object that holds a grid.
func readJSON(lines []line, o options) (*Document, error) {
	var data []byte
	for number, rest := 1, lines; len(rest) > 0; number++ { // keep every line's number, for messages
		if rest[0].Number == number {
			data, rest = append(data, rest[0].Text...), rest[1:]
		}
		data = append(data, '\n')
	}
	if end := bytes.LastIndexByte(data, '}'); end >= 0 && json.Valid(data[:end+1]) {
		data = data[:end+1] // words may follow
	}
	var keys gridKeys
	err := json.Unmarshal(data, &keys)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && bytes.Contains(data, []byte(`"total_mines"`)) {
		return nil, line{Number: 1 + bytes.Count(bytes.TrimRight(data[:syntax.Offset], "\n"), []byte{'\n'})}.Errorf("%w", err)
	}
	if len(lines) > 1 && json.Valid([]byte(lines[0].Text)) && startsJSON(lines[1]) {
		return nil, lines[1].Errorf("a second JSON object follows the first: give one at a time")
	}
	if keys.Format == nil {
		var marks document.Marks
		marksErr := json.Unmarshal(data, &marks)
		if d, err := keys.read(lines[0], o); err != nil {
			return nil, err
		} else if d != nil && marksErr != nil {
			return nil, lines[0].Errorf("%w", marksErr)
		} else if d != nil {
			return d, d.Mark(marks)
		}
	}
	g := new(engine.Game)
	if err := g.Restore(data); err != nil {
		return nil, err
	}
	return document.OfGame(Save, g), nil
}

// gridKeys are the keys under which programs keep a grid and its mine total.
type gridKeys struct {
	Format                   json.RawMessage
	Board, Rows, Grid, Cells json.RawMessage
	Mines                    json.RawMessage
	TotalMines               json.RawMessage `json:"total_mines"`
}

// read returns nil and no error if the keys hold no grid. The object starts at the given line.
func (k gridKeys) read(start line, o options) (*Document, error) {
	var board string
	_ = json.Unmarshal(k.Board, &board) // what is not a string holds no rows
	total, err := k.mineTotal()
	if err != nil {
		return nil, start.Errorf("%w", err)
	}
	for _, array := range []json.RawMessage{k.Board, k.Rows, k.Grid, k.Cells} {
		if !bytes.HasPrefix(array, []byte("[")) {
			continue
		}
		lines := []line{{Number: start.Number, Text: strings.ReplaceAll(string(array), "\n", " ")}}
		if sizeLine.MatchString(board) || sidesLine.MatchString(board) {
			return readMine(line{Number: start.Number - 1, Text: board}, textline.Page{Untrimmed: lines}, o)
		}
		if total != nil {
			lines = slices.Insert(lines, 0, line{Number: start.Number, Text: fmt.Sprint(*total, " mines")})
		}
		return readBareGrid(lines, o)
	}
	if k.TotalMines == nil && (board == "" || sizeLine.MatchString(board)) {
		return nil, nil
	}
	return readRequest(line{Number: start.Number, Text: board}, cmp.Or(total, o.Mines))
}

// mineTotal returns nil if the keys give none.
func (k gridKeys) mineTotal() (*int, error) {
	text := strings.Trim(string(k.TotalMines), `"`)
	if text == "" || text == "null" {
		if mines, err := strconv.Atoi(string(k.Mines)); err == nil && mines >= 0 {
			return &mines, nil
		}
		return nil, nil
	}
	mines, err := strconv.Atoi(strings.TrimSuffix(text, ".0"))
	if err != nil || mines < 0 {
		return nil, fmt.Errorf(`"total_mines" is %.20q, which is not a whole number`, text)
	}
	return &mines, nil
}

// writeSave saves a replay as it stands at its end.
func writeSave(d *Document) ([]byte, error) {
	if d.Game != nil {
		return d.Game.Save()
	}
	rule := engine.Safe
	if d.Layout != nil && d.Start != nil && d.Layout.IsMine(*d.Start) {
		rule = engine.None
	}
	g, err := d.NewGame(rule)
	if err != nil {
		return nil, err
	}
	return g.Save()
}
