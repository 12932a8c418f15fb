package watch

import (
	"errors"
	"fmt"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver"
)

// playFile plays the board of a file, finishes its game, or takes its replay as it is.
func (f *watchFlags) playFile(e *cli.Env, path string, entrants []entrant) (*match, error) {
	if other := cli.FirstChanged(f.flags, "difficulty", "board", "seed", "boards", "no-guess", "no-guess-kind", "no-guess-level"); other != "" {
		return nil, cli.Usagef("--%s has no use with a file, which gives the board", other)
	}
	if f.flags.Changed("find") {
		return nil, cli.Usagef("--find searches a seed or a board list: give the file as --boards FILE")
	}
	document, err := f.readGame(e, path)
	if err != nil {
		return nil, err
	}
	if err := f.checkSize(document.Position.Size, len(entrants)); err != nil {
		return nil, err
	}
	start := document.Start
	if f.flags.Changed("start") {
		start = f.board.Start
	}
	m := &match{index: *f.game, file: path}
	for i, c := range entrants {
		record := replay.Record{Player: replay.Human}
		switch saved := document.Game; {
		case document.Replay != nil && i == 0:
			record.Game, err = underRule(document, f.board.Rule())
		case saved != nil && document.Replay == nil && saved.State() != engine.Playing && i > 0: // nothing is left to play, so the rival starts afresh
			record, err = f.playDocument(e, c, &notation.Document{Layout: saved.Layout()}, saved.Rule(), start)
		default:
			record, err = f.playDocument(e, c, document, f.board.Rule(), start)
		}
		if err != nil {
			return nil, cli.FileError(path, err)
		}
		if moves := record.Game.Moves(); len(moves) > 0 {
			start = &moves[0]
		}
		if doubt := replay.DoubtOfMode(document); doubt != "" {
			record.OddsNote = phrase.Sentence(doubt)
		}
		m.records = append(m.records, record)
	}
	for _, warning := range document.Warnings {
		m.warnings = append(m.warnings, phrase.Sentence(warning))
	}
	return m, nil
}

// underRule plays a person's replay again under a first-click rule, which a replay file does not give.
func underRule(d *notation.Document, rule engine.Rule) (*engine.Game, error) {
	game, err := d.NewGame(rule)
	if err != nil {
		return nil, err
	}
	for _, action := range d.Game.Actions() {
		game.Do(action)
	}
	return game, nil
}

// readGame returns the game of a file that --game chooses.
func (f *watchFlags) readGame(e *cli.Env, path string) (chosen *notation.Document, err error) {
	var games uint64
	errEnough := errors.New("enough")
	err = e.ScanFile(path, func(d *notation.Document) error {
		if games++; games == *f.game+1 {
			chosen = d
		}
		if chosen != nil && (games > 1 || f.flags.Changed("game")) {
			return errEnough
		}
		return nil
	})
	switch {
	case errors.Is(err, notation.ErrNoMineTotal) || chosen != nil && chosen.Layout == nil && chosen.Game == nil:
		return nil, cli.FileError(path, fmt.Errorf(`%w; "solve analyze" takes positions`, notation.ErrNoLayout))
	case chosen == nil && err != nil:
		return nil, err
	case chosen == nil:
		return nil, noSuchGame(*f.game, text.Printable(path), games)
	case games > 1 && !f.flags.Changed("game"):
		return nil, cli.Usagef("%s holds several games: choose one with --game", text.Printable(path))
	case chosen.Replay != nil && f.flags.Changed("start"):
		return nil, cli.Usagef("--start has no use with a replay, which has its own first click")
	}
	e.WarnOfFile(path, replay.Warnings(chosen)...)
	return chosen, nil
}

// playDocument has an entrant play on from where a document stands. If nothing is open, start is the first click.
func (f *watchFlags) playDocument(e *cli.Env, c entrant, d *notation.Document, rule engine.Rule, start *engine.Cell) (replay.Record, error) {
	if d.Game == nil && d.Position != nil { // a position's flags would stop the solver's floods
		bare := *d
		bare.Position = d.Position.WithoutFlags()
		d = &bare
	}
	game, err := d.NewGame(rule)
	if err != nil {
		return replay.Record{}, err
	}
	record, made := replay.Record{Game: game, Player: c.Name}, len(game.Moves())
	switch {
	case made > 0 && f.flags.Changed("start"):
		return record, cli.Usagef("--start has no use with a game that has begun")
	case start != nil && !game.Size().Contains(*start):
		return record, cli.Usagef("start %v is off the %v board", *start, game.Size())
	case d.Game == nil || d.Replay != nil:
	case game.MinesInView():
		record.Player = "mines in view"
	case game.State() != engine.Playing:
		record.Player = replay.Human
	case made > 0:
		record.Player = fmt.Sprintf("%s, then %s from move %d", replay.Human, c.Name, made+1)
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
		e.Warnf("the file gives no first click, and the solver's own is on a mine: choose another with --start X,Y")
	}
	return record, nil
}
