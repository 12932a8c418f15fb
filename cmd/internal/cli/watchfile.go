package cli

import (
	"errors"
	"fmt"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
)

// playFile plays the board of a file, finishes its game, or takes its replay as it is.
func (f *watchFlags) playFile(e *env, path string, contenders []contender) (*match, error) {
	if other := firstChanged(f.flags, "difficulty", "board", "seed", "boards"); other != "" {
		return nil, usagef("--%s has no use with a file, which gives the board", other)
	}
	if f.flags.Changed("find") {
		return nil, usagef("--find searches a seed or a board list: give the file as --boards FILE")
	}
	document, err := f.readGame(e, path)
	if err != nil {
		return nil, err
	}
	if err := f.checkSize(document.Position.Size, len(contenders)); err != nil {
		return nil, err
	}
	start := document.Start
	if f.flags.Changed("start") {
		start = f.board.start
	}
	m := &match{index: *f.game, file: path}
	for i, c := range contenders {
		record := replay.Record{Player: human}
		if document.Replay != nil && i == 0 {
			record.Game, err = recordedGame(document, f.board.rule())
		} else {
			record, err = f.playDocument(e, c, document, start)
		}
		if err != nil {
			return nil, fileError(path, err)
		}
		if moves := record.Game.Moves(); len(moves) > 0 {
			start = &moves[0]
		}
		m.records = append(m.records, record)
	}
	return m, nil
}

// readGame returns the game of a file that --game chooses.
func (f *watchFlags) readGame(e *env, path string) (chosen *notation.Document, err error) {
	var games uint64
	errEnough := errors.New("enough")
	err = e.scanFile(path, func(d *notation.Document) error {
		if games++; games > *f.game {
			chosen = d
			return errEnough
		}
		return nil
	})
	switch {
	case errors.Is(err, notation.ErrNoMineTotal) || chosen != nil && chosen.Layout == nil && chosen.Game == nil:
		return nil, fileError(path, fmt.Errorf(`%w; "solve analyze" takes positions`, notation.ErrNoLayout))
	case chosen == nil && err != nil:
		return nil, err
	case chosen == nil:
		return nil, noSuchGame(*f.game, printable(path), games)
	case chosen.Replay != nil && f.flags.Changed("start"):
		return nil, usagef("--start has no use with a replay, which has its own first click")
	}
	e.warnOfGame(path, chosen)
	return chosen, nil
}

// recordedGame plays a person's replay to its end.
func recordedGame(d *notation.Document, rule engine.Rule) (*engine.Game, error) {
	game, err := d.NewGame(rule)
	if err != nil {
		return nil, err
	}
	for _, action := range d.Replay.Actions {
		action.Apply(game)
	}
	return game, nil
}

// playDocument has a contender play on from where a document stands. If nothing is open, start is the first click.
func (f *watchFlags) playDocument(e *env, c contender, d *notation.Document, start *engine.Cell) (replay.Record, error) {
	game, err := d.NewGame(f.board.rule())
	if err != nil {
		return replay.Record{}, err
	}
	record, made := replay.Record{Game: game, Player: c.Name}, len(game.Moves())
	switch {
	case made > 0 && f.flags.Changed("start"):
		return record, usagef("--start has no use with a game that has begun")
	case start != nil && !game.Size().Contains(*start):
		return record, usagef("start %v is off the %v board", *start, game.Size())
	case d.Game == nil:
		record.Given = made
	case game.State() != engine.Playing:
		record.Player = human
	case made > 0:
		record.Player = fmt.Sprintf("%s, then %s from move %d", human, c.Name, made+1)
	}
	for cell := range game.Size().All() { // flags would stop the solver's floods
		if game.At(cell) == engine.Flagged {
			game.Flag(cell)
		}
	}
	if made == 0 && start != nil {
		game.Reveal(*start)
	}
	if game.State() != engine.Playing {
		return record, nil
	}
	if _, err := c.play(e, func(player solver.Player) (*engine.Game, error) { return game, player.Play(game.View()) }); err != nil {
		return record, err
	}
	if game.State() == engine.Lost && game.OpenCount() == 0 && game.Rule() != engine.None {
		e.warnf("the file gives no first click, and the solver's own is on a mine: choose another with --start X,Y")
	}
	return record, nil
}
