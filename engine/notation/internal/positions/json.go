package positions

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/grid"
)

var jsonStart = regexp.MustCompile(`^\{ *("|$)`)

// StartsJSON reports whether a line opens a JSON object.
func StartsJSON(l line) bool { return l.Text[0] == '{' && jsonStart.MatchString(l.Text) }

// ReadJSON reads a saved game, a request to minesweepr, or any other object that holds a grid.
func ReadJSON(lines []line, marks document.Marks, o document.Options) (*document.Document, error) {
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
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && !bytes.Contains(data, []byte(`"format"`)) {
		return nil, line{Number: 1 + bytes.Count(bytes.TrimRight(data[:syntax.Offset], "\n"), []byte{'\n'})}.Errorf("%w", err)
	}
	if len(lines) > 1 && json.Valid([]byte(lines[0].Text)) && StartsJSON(lines[1]) {
		return nil, lines[1].Errorf("a second JSON object follows the first: give one at a time")
	}
	if keys.Format == nil && err == nil {
		if err := json.Unmarshal(data, &marks); err != nil {
			return nil, lines[0].Errorf("%w", err)
		}
		if d, err := keys.read(lines[0], marks, o); d != nil || err != nil {
			return d, err
		}
	}
	g := new(engine.Game)
	if err := g.Restore(data); err != nil {
		return nil, err
	}
	return document.OfGame(document.Save, g), nil
}

// gridKeys are the keys under which programs keep a grid and its mine total.
type gridKeys struct {
	Format                   json.RawMessage
	Board, Rows, Grid, Cells json.RawMessage
	Mines                    json.RawMessage
	MineCoords               json.RawMessage `json:"mine_coords"`
	TotalMines               json.RawMessage `json:"total_mines"`
}

// read returns nil and no error if the keys hold no grid. The object starts at the given line.
func (k gridKeys) read(start line, marks document.Marks, o document.Options) (*document.Document, error) {
	var board string
	_ = json.Unmarshal(k.Board, &board) // what is not a string holds no rows
	hasSize := sizeLine.MatchString(board) || sidesLine.MatchString(board)
	total, err := k.mineTotal()
	if err != nil {
		return nil, start.Errorf("%w", err)
	}
	for _, array := range []json.RawMessage{k.Board, k.Rows, k.Grid, k.Cells} {
		if !bytes.HasPrefix(array, []byte("[")) {
			continue
		}
		given := grid.Text{Mines: total}
		if hasSize {
			if given, err = headerOf(line{Number: start.Number, Text: board}); err != nil {
				return nil, err
			}
		}
		given.Lines = []line{{Number: start.Number, Text: strings.ReplaceAll(string(array), "\n", " ")}}
		var rows []string
		if hasSize && json.Unmarshal(array, &rows) == nil && len(rows) == given.Size.Height {
			// These are the rows of a position line. On a narrow board they would otherwise look like the cells of one row.
			given.Lines = nil
			for _, row := range rows {
				given.Lines = append(given.Lines, line{Number: start.Number, Text: row})
			}
		}
		return ReadGrid(given, marks, o)
	}
	if k.TotalMines == nil && (board == "" || sizeLine.MatchString(board)) {
		return nil, k.explain()
	}
	d, err := readRequest(line{Number: start.Number, Text: board}, cmp.Or(total, o.Mines))
	if err != nil {
		return nil, err
	}
	return d, marks.Apply(d)
}

// explain names a kind of JSON that holds a board but is not read, or returns nil.
func (k gridKeys) explain() error {
	if k.MineCoords == nil {
		return nil
	}
	return errors.New("it is a Minegauler board, which is not read, since that game may put several mines in one cell: " +
		"write its mine_coords as a map of * for a mine and . for none")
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

// WriteSave saves a replay as it stands at its end.
func WriteSave(d *document.Document) ([]byte, error) {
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
