package links

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation/internal/document"
	"github.com/sapper/sapper/engine/notation/internal/textline"
)

// A save of Tatham's Mines has lines of KEY:LENGTH:VALUE. After the game's parameters and description come its
// steps, those that were undone included: each is a MOVE, a RESTART, or a SOLVE that shows the answer. STATEPOS is one
// more than the number of steps in force.

// StartsTathamSave reports whether a line is the first of a save.
func StartsTathamSave(l line) bool { return strings.HasPrefix(l.Text, "SAVEFILE:") }

// tathamStep is a line of a save that changes the game, cut down to its value.
type tathamStep struct {
	line
	key string
}

// ReadTathamSave reads a save as a saved game.
func ReadTathamSave(lines []line) (*document.Document, error) {
	fields, steps, err := splitTathamSave(lines)
	if err != nil {
		return nil, err
	}
	if game := fields["GAME"]; game.Text != "Mines" {
		return nil, game.Errorf("it is a save of Tatham's puzzle %.30q, and not of Mines", game.Text)
	}
	d, err := decodeTatham(cmp.Or(fields["CPARAMS"].Text, fields["PARAMS"].Text), fields["DESC"].Text)
	if err != nil {
		return nil, fields["DESC"].Errorf("%w", err)
	}
	states, err := strconv.Atoi(fields["STATEPOS"].Text)
	if err != nil || states < 1 {
		return nil, fields["STATEPOS"].Errorf("STATEPOS is %.20q, which is not a number from 1 up", fields["STATEPOS"].Text)
	} else if states > len(steps)+1 {
		return nil, lines[len(lines)-1].Errorf("the save is cut short: it has %d of its %d moves", len(steps), states-1)
	}
	// A board that was dealt in play has a private description, with no first click, which is then the first move.
	if err := playTathamSteps(d, steps[:states-1], fields["PRIVDESC"].Text == ""); err != nil {
		return nil, err
	}
	d.Format, d.Position = document.TathamSave, d.Game.Position()
	if moves := d.Game.Moves(); len(moves) > 0 {
		d.Start = new(moves[0])
	}
	return d, nil
}

// splitTathamSave returns a save's settings by key, and its steps in order. Words may follow them.
func splitTathamSave(lines []line) (fields textline.Header, steps []tathamStep, err error) {
	fields = textline.Header{}
	for _, l := range lines {
		key, rest, _ := strings.Cut(l.Text, ":")
		length, value, ok := strings.Cut(rest, ":")
		key = strings.TrimSpace(key)
		if !ok || key != strings.ToUpper(key) {
			break
		}
		switch {
		case length != strconv.Itoa(len(value)):
			return nil, nil, l.Errorf("the save is damaged: %.10q should have %.10q characters, but has %d", key, length, len(value))
		case key == "MOVE" || key == "RESTART" || key == "SOLVE":
			steps = append(steps, tathamStep{line{Number: l.Number, Text: value}, key})
		default:
			fields[key] = line{Number: l.Number, Text: value}
		}
	}
	for _, key := range []string{"GAME", "PARAMS", "DESC", "STATEPOS"} {
		if _, ok := fields[key]; !ok {
			return nil, nil, lines[len(lines)-1].Errorf("the save of Tatham's puzzles is cut short or damaged: it has no line for %s", key)
		}
	}
	return fields, steps, nil
}

// playTathamSteps gives a board's document the game that some steps lead to. If startsOpen, or after a restart, the
// board's own first click comes before them.
func playTathamSteps(d *document.Document, steps []tathamStep, startsOpen bool) error {
	for i := len(steps) - 1; i >= 0; i-- {
		if steps[i].key == "RESTART" {
			steps, startsOpen = steps[i+1:], true
			break
		}
	}
	rule := engine.None
	if d.Start != nil && !d.Layout.IsMine(*d.Start) && d.Layout.Number(*d.Start) == 0 {
		rule = engine.Opening
	}
	d.Game = new(engine.Game)
	if err := d.Game.Load(d.Layout, rule); err != nil {
		return err
	}
	if startsOpen && d.Start != nil {
		d.Game.Reveal(*d.Start)
	}
	for _, step := range steps {
		if step.key == "SOLVE" {
			document.Warnf(d, "line %d shows the solution, so the game is read as it stood before that", step.Number)
			break
		}
		for move := range strings.SplitSeq(step.Text, ";") {
			action, err := parseTathamMove(move, d.Layout.Size)
			if err != nil {
				return step.Errorf("%w", err)
			}
			if action.Kind == engine.Flag && d.Game.At(action.Cell) == engine.Flagged { // F puts a flag on or takes it off
				action.Kind = engine.Unflag
			}
			d.Game.Do(action)
		}
	}
	return nil
}

var tathamActions = map[string]engine.ActionKind{"O": engine.Open, "F": engine.Flag, "C": engine.Chord}

func parseTathamMove(move string, size engine.Size) (engine.Action, error) {
	letter := move[:min(len(move), 1)]
	kind, known := tathamActions[letter]
	cell, err := engine.ParseCell(move[len(letter):])
	if !known || err != nil || !size.Contains(cell) {
		return engine.Action{}, fmt.Errorf("%.30q is not a move on board %v", move, size)
	}
	return engine.Action{Kind: kind, Cell: cell}, nil
}
