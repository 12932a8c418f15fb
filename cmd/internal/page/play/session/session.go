// Package session is the logic behind the play page: one player's games, and the solver's help with them.
//
// It knows nothing of the network. The page's requests reach [Session.Answer] through one of two adapters: the
// server of "solve play", or the static site's WebAssembly worker. The page sees only what a player sees, until the
// game ends or it is saved. The routes are described in docs/playing.md.
package session

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/solver"
	"github.com/sapper/sapper/solver/noguess"
)

// The limits of a session.
const (
	MaxSide     = 256
	MaxCells    = 128 * 128
	MaxBody     = 32 << 20 // bytes of a request, which may be a picture of a whole desktop
	MaxSetAside = 8        // unfinished games that are kept beside the current one
)

// CheckSize refuses a board that is too large for the page.
func CheckSize(size engine.Size) error {
	if max(size.Width, size.Height) > MaxSide || size.Cells() > MaxCells {
		return fmt.Errorf("board %v is too large for the page: the limit is %d a side and %d cells", size, MaxSide, MaxCells)
	}
	return nil
}

// Config says what a session starts with.
type Config struct {
	Size   engine.Size
	Rule   engine.Rule
	Seed   *uint64      // nil deals each game from a fresh, secret seed
	Game   uint64       // the seed's game to deal first; new games count on from it
	Start  *engine.Cell // a first click to make in that game
	Solver solver.Spec

	NoGuess      bool          // deal boards that need no guess, each made for its first click
	NoGuessKind  noguess.Kind  // if empty, the kind that suits each size
	NoGuessLevel noguess.Level // if empty, any level

	Document *notation.Document // a game to play in place of that one, or a position to edit; New may add warnings
}

// Session holds the games of one page. It is safe for concurrent use.
type Session struct {
	thinker  *thinker
	position string     // what the editor starts with
	reading  sync.Mutex // held while a file is read

	mu       sync.Mutex // guards the rest
	current  *history
	setAside []*history // the games that were replaced while under way, latest first
	revision int        // counts the changes, so that a stale command can be told
	dealer   dealer
}

// New returns a session that holds its first game.
func New(ctx context.Context, config Config) (s *Session, err error) {
	s = &Session{
		thinker: newThinker(config.Solver),
		dealer: dealer{
			Seed: config.Seed, Next: config.Game, Rule: config.Rule,
			NoGuess: config.NoGuess, NoGuessKind: config.NoGuessKind, NoGuessLevel: config.NoGuessLevel,
		},
	}
	if config.Document != nil {
		if err := CheckSize(config.Document.Position.Size); err != nil {
			return nil, err
		}
		if s.open(ctx, config.Document) {
			return s, nil
		}
		config.Document.Rule = cmp.Or(config.Document.Rule, &config.Rule)
		if s.position, err = writePosition(config.Document, ruleOf(config.Document), notation.Mine); err != nil {
			return nil, err
		}
	}
	if err := s.deal(config.Size, s.dealer, ""); err != nil {
		return nil, err
	}
	if config.Start != nil {
		err = s.click(ctx, engine.Open, command{Cell: config.Start, Time: new(0.0)})
	}
	return s, err
}

// StartingPosition returns the text that the editor starts with, or "" if the page starts with the game.
func (s *Session) StartingPosition() string { return s.position }
