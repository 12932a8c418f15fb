package sim

import (
	"context"
	"errors"
	"fmt"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/noguess"
)

// Boards is a numbered series of games: the deals of a seed, or a list.
type Boards struct {
	Size  engine.Size
	Rule  engine.Rule
	Seed  uint64
	Start *engine.Cell // if not nil, the first click, which is made before the player is called

	// List, if not nil, takes the place of Size and Seed, and of Start where a board has a first click of its
	// own. ListName is what reports call it.
	List     *notation.List
	ListName string

	// NoGuess deals only boards that need no guess from their first click. That click is always forced: it is Start, or
	// else [noguess.DefaultStart]. NoGuessKind and NoGuessLevel may be left empty, as in a [noguess.Series].
	NoGuess      bool
	NoGuessKind  noguess.Kind
	NoGuessLevel noguess.Level

	prepared *preparedBoard
}

// Check reports why the boards cannot be played.
func (b Boards) Check() error {
	switch {
	case b.NoGuess && b.List != nil:
		return errors.New("a board list gives its own mines, so it cannot be dealt to need no guess")
	case b.NoGuess:
		return b.series().Check()
	case b.List != nil && b.List.Len() == 0:
		return errors.New("the board list has no boards")
	case b.List != nil && b.Start != nil:
		return checkListStart(b.List, *b.Start)
	case b.List != nil:
		return nil
	case b.Start != nil:
		return b.Size.CheckStart(b.Rule, *b.Start)
	}
	return b.Size.Check(b.Rule)
}

// checkListStart reports why a cell cannot be the first click of the boards that have none of their own.
func checkListStart(l *notation.List, start engine.Cell) error {
	err := fmt.Errorf("start %v has no use: each board has a first click of its own, or has begun", start)
	for i := range l.Len() {
		if _, has := l.Start(i); has || l.Begun(i) {
			continue
		}
		err = nil
		if !l.Size(i).Contains(start) {
			return fmt.Errorf("start %v is off board %v", start, l.Size(i))
		}
	}
	return err
}

// Settings describes a run of the named solver on these boards.
func (b Boards) Settings(solver string) results.Settings {
	s := results.Settings{FirstClick: b.Rule, Start: b.Start, Solver: solver, XPOdds: b.Rule == engine.XP}
	if b.List != nil {
		s.Board, s.List, s.ListDigest = listSize(b.List), b.ListName, b.List.Digest()
	} else {
		s.Board, s.Seed = b.Size.String(), b.Seed
	}
	if b.NoGuess {
		series := b.series()
		s.NoGuess, s.NoGuessLevel, s.Start = string(series.ChosenKind()), string(series.Level), &series.Start
	}
	return s
}

func listSize(list *notation.List) string {
	size := "mixed"
	for i := range list.Len() {
		if i == 0 {
			size = list.Size(0).String()
		} else if list.Size(i) != list.Size(0) {
			return "mixed"
		}
	}
	return size
}

// Setup makes game number index ready to play. It is untouched, unless a list gives a position to play on from. If
// its first click is forced, Setup returns that cell, and leaves it to the caller to reveal. Otherwise start is nil.
func (b Boards) Setup(game *engine.Game, index uint64) (start *engine.Cell, err error) {
	return b.setup(game, index, new(engine.Layout))
}

func (b Boards) setup(game *engine.Game, index uint64, scratch *engine.Layout) (start *engine.Cell, err error) {
	switch {
	case b.List != nil && index >= uint64(b.List.Len()):
		return nil, fmt.Errorf("the board list has only %d games, numbered from 0", b.List.Len())
	case b.List != nil:
		if own, has := b.List.Start(int(index)); has {
			start = new(own)
		} else if !b.begun(index) {
			start = b.Start
		}
		return start, b.List.Load(int(index), game, b.Rule, scratch)
	case b.NoGuess:
		ready, err := b.prepare(context.Background(), index)
		if err != nil {
			return nil, err
		}
		err = game.Load(ready.layout, b.Rule)
		game.MarkNoGuess()
		return new(ready.series.Start), err
	}
	return b.Start, game.Deal(b.Size, b.Rule, b.Seed, index)
}

// begun reports whether a game starts from a position that someone else reached.
func (b Boards) begun(index uint64) bool { return b.List != nil && b.List.Begun(int(index)) }

// Play has player play game number index, just as a [Job] would, and returns the finished game.
func (b Boards) Play(player solver.Player, index uint64) (*engine.Game, error) {
	if err := b.Check(); err != nil {
		return nil, err
	}
	t := &table{boards: b}
	if err := t.play(player, index); err != nil {
		return nil, b.gameError(index, err)
	}
	return &t.game, nil
}

// gameError says which game went wrong, so that it can be played again.
func (b Boards) gameError(index uint64, err error) error {
	if b.List != nil {
		return fmt.Errorf("game %d of the board list: %w", index, err)
	}
	return fmt.Errorf("game %d of seed %d: %w", index, b.Seed, err)
}
