// Package solver plays and analyses Minesweeper. It sees a game only as a player does.
//
// [Parse] names a built-in solver, and [NewPlayer] makes one from a guessing rule of your own. [Odds] gives the
// chance of a mine in each cell of a position, [Solver.Analyze] adds the best move and the reasons, and [Solver.Judge]
// gives the verdict on an action. A [Referee] does that for a whole game.
package solver

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/guess"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/tactics"
	"github.com/sapper/sapper/solver/internal/thrift"
)

// Player is anything that plays Minesweeper.
type Player interface {
	// Play reveals cells until the game is won or lost. The game may already have open cells. An error means
	// that the player broke, not that it lost.
	Play(game engine.View) error
}

// Guesser is the one part of a player that needs judgement: where to guess.
type Guesser interface {
	// Guess returns the hidden cell to open. It is called only when no cell is proved safe. The odds hold until it
	// returns.
	Guess(odds *Odds) engine.Cell
}

// NewPlayer returns a player that makes the usual first click and every certain move, and asks g for each guess. It
// is a [*Solver], and so reports its guesses as a built-in solver does.
func NewPlayer(g Guesser) Player {
	if g == nil {
		return &Solver{err: errors.New("the player has no guesser")}
	}
	return &Solver{guesser: g}
}

// Solver is Sapper's player, made by [Spec.New] or [NewPlayer]. A built-in solver's guesses are a pure function of the
// position. It is not safe for concurrent use.
type Solver struct {
	// The guesses are random if naive is set, the guesser's if there is one, and otherwise the chooser's.
	naive   bool
	guesser Guesser
	chooser guess.Chooser
	planner *thrift.Planner // if set, it opens the proved cells, with flags and chords
	err     error           // why the solver cannot be used

	state infer.State
	lent  Odds // the guesser's view of state
	first firstClick
	cache tactics.Cache[cachedGuess]
	risks riskJudge

	guesses []Verdict // of the last game
	inexact bool
}

// firstClick is the opening move for the board and rule last played.
type firstClick struct {
	size engine.Size
	rule engine.Rule
	cell int
}

// cachedGuess is all that is needed to give a guess its verdict again. A Verdict is ten times as large.
type cachedGuess struct {
	safety, winChance float64
	cell              int32
	why               guess.Why
	fiftyFifty        bool
}

var (
	errImpossible = errors.New("no layout of the mines fits the position")
	errUnsound    = errors.New("a cell that was proved safe held a mine")
)

// Play implements Player. It plays certain moves for as long as there are any, and then guesses.
func (s *Solver) Play(game engine.View) error {
	b := &s.state.Board
	s.guesses, s.inexact = s.guesses[:0], false
	if s.err != nil || game.State() != engine.Playing {
		return s.err
	}
	b.Reset(game.Size())
	if game.OpenCount() == 0 {
		cell := b.Cell(s.firstMove(game.Rule()))
		if game.Rule() == engine.None {
			s.note(judgeFirst(game, cell))
		}
		game.Reveal(cell)
	}
	showOpen(b, game)
	if s.planner != nil {
		s.planner.Start(&s.state, game.IsFlagged)
	}
	for game.State() == engine.Playing {
		s.applyRules()
		if len(b.Proved) == 0 {
			g, guessed, err := s.proveOrGuess()
			if err != nil {
				return err
			}
			if guessed {
				s.note(g)
				showAll(b, game.Reveal(g.Cell))
				continue
			}
		}
		if len(b.Proved) == 0 { // the game goes on, yet every cell left is a mine
			return errImpossible
		}
		if s.planner != nil {
			s.inexact = !s.planner.Clear(game) || s.inexact
		} else {
			revealProved(b, game)
		}
		if game.State() == engine.Lost {
			return errUnsound
		}
	}
	return nil
}

// Guesses lists the verdicts on the risks that the last Play took, in order, at [DepthOdds]. In a lost game the last
// one hit the mine, unless the game was over before Play. The next Play overwrites the slice.
//
// The naive solver does not know which safe cells it misses, so its verdicts have no Kind. A [Referee] can give that.
func (s *Solver) Guesses() []Verdict { return s.guesses }

// Inexact reports whether the last Play had to estimate any odds.
func (s *Solver) Inexact() bool { return s.inexact }

// note adds a move to the guesses, unless it is safe, as the naive solver's may be by chance.
func (s *Solver) note(v Verdict) {
	if v.Risky() {
		v.Action.Cell = v.Cell
		s.guesses = append(s.guesses, v)
	}
}

// proveOrGuess goes on from where the local rules stop. It chooses a guess, unless the odds prove a cell safe or no
// safe cell is left.
func (s *Solver) proveOrGuess() (g Verdict, guessed bool, err error) {
	b := &s.state.Board
	if cached, found := s.cache.Get(b); found {
		return cached.verdict(b), true, nil
	}
	if !s.applyOdds() {
		return g, false, errImpossible
	}
	if len(b.Proved) > 0 || b.Unknowns == b.Mines {
		return g, false, nil
	}
	if cached, found := s.cache.Get(b); found { // the odds proved some mines, so this is another key
		return cached.verdict(b), true, nil
	}
	d, err := s.decide()
	if err != nil {
		return g, false, err
	}
	if g = s.risks.judge(&s.state, d.Cell); s.naive {
		g.Kind = ""
	}
	g.addSearch(d.Why, d.WinChance)
	if s.state.Odds.Exact && !s.naive && s.guesser == nil {
		s.cache.Put(b, cachedGuess{g.Safety, d.WinChance, int32(d.Cell), d.Why, g.FiftyFifty})
	}
	return g, true, nil
}

func (c cachedGuess) verdict(b *deduce.Board) Verdict {
	v := Verdict{Cell: b.Cell(int(c.cell)), Kind: Guessed, Safety: c.safety, Exact: true, FiftyFifty: c.fiftyFifty, Unknown: unknownShare(b)}
	v.addSearch(c.why, c.winChance)
	return v
}

// addSearch records what the solver's search found, if a search chose the guess.
func (v *Verdict) addSearch(why guess.Why, winChance float64) {
	if v.Solved = why == guess.Solved; v.Solved {
		v.WinChance = winChance
	}
	v.Endgame = v.Solved || why == guess.Sealed || why == guess.Searched
}

// Next returns the solver's next moves: some cells proved safe, or else one guess or first click, or nothing if
// no safe cell is left. Flags are read as hidden cells. Playing its moves reaches the same guesses, and the same
// result, as Play.
//
// Under [engine.XP] the odds can depend on the first click. Where the position does not give that, Next takes it
// to have been its own.
func (s *Solver) Next(position *engine.Position, rule engine.Rule) ([]engine.Cell, error) {
	if err := cmp.Or(s.err, position.Check()); err != nil {
		return nil, err
	}
	b := &s.state.Board
	s.load(position, rule)
	if b.Unknowns == position.Size.Cells() && b.Mines < b.Unknowns {
		return []engine.Cell{b.Cell(s.firstMove(rule))}, nil
	}
	if !s.applyAllRules() {
		return nil, errImpossible
	}
	if len(b.Proved) == 0 {
		g, guessed, err := s.proveOrGuess()
		if err != nil {
			return nil, err
		}
		if guessed {
			return []engine.Cell{g.Cell}, nil
		}
	}
	var cells []engine.Cell
	for _, cell := range b.Proved {
		cells = append(cells, b.Cell(int(cell)))
	}
	return cells, nil
}

// nextMove returns the first move that Next would make in a position that has an open cell, with its grounds.
func (s *Solver) nextMove(position *engine.Position, rule engine.Rule) guess.Decision {
	b := &s.state.Board
	s.load(position, rule)
	possible := s.applyAllRules() && s.applyOdds()
	if len(b.Proved) > 0 {
		return guess.Decision{Cell: int(b.Proved[0])}
	}
	if possible {
		if d, err := s.decide(); err == nil {
			return d
		}
	}
	// An estimate missed a contradiction, or a guesser made an illegal move, so any move will do.
	return guess.Decision{Cell: b.Index(b.Size.Cell(slices.Index(position.Squares, engine.Hidden)))}
}

// load makes the solver's board a position, without its flags.
func (s *Solver) load(position *engine.Position, rule engine.Rule) {
	b := &s.state.Board
	b.Load(position, false)
	if rule == engine.XP {
		b.SetRule(rule, deduce.FirstClickIn(position, b.Cell(s.firstMove(rule))))
	}
}

// revealProved opens the cells that are proved safe, one click each.
func revealProved(b *deduce.Board, game engine.View) {
	for _, cell := range b.Proved {
		if b.Tiles[cell].IsShown() {
			continue // a zero has opened it since
		}
		if opened := game.Reveal(b.Cell(int(cell))); len(opened) == 1 { // the usual case
			b.Show(int(cell), opened[0].Number)
		} else {
			showAll(b, opened)
		}
	}
	b.Proved = b.Proved[:0]
}

func showAll(b *deduce.Board, opened []engine.Opened) {
	for _, o := range opened {
		b.Show(b.Index(o.Cell), o.Number)
	}
}

// showOpen tells an untouched board what is open, and by what rule. It goes row by row, so that the moves that follow a first click
// are the same whoever made it.
func showOpen(b *deduce.Board, game engine.View) {
	left := game.OpenCount()
	if click, known := game.FirstClick(); known {
		b.SetRule(game.Rule(), click)
	} else if left > 0 {
		b.SetRule(game.Rule(), deduce.UnknownClick)
	}
	for c := range game.Size().All() {
		if left == 0 {
			return
		}
		if square := game.At(c); square.IsOpen() {
			b.Show(b.Index(c), int(square))
			left--
		}
	}
}

// firstMove returns the solver's first click on a board of the present size.
func (s *Solver) firstMove(rule engine.Rule) (cell int) {
	size := s.state.Board.Size
	if s.first.size != size || s.first.rule != rule {
		var untouched deduce.Board
		untouched.Reset(size)
		move := new(tactics.Endgame).FirstClick(&untouched, rule, s.chooser.Limits())
		s.first = firstClick{size, rule, move.Cell}
	}
	return s.first.cell
}

// applyRules applies the local rules until they prove a cell safe, or can prove no more.
func (s *Solver) applyRules() {
	if s.naive {
		s.state.Board.Singles()
	} else {
		infer.Local(&s.state.Board)
	}
}

// applyAllRules is applyRules for a position that was just loaded. It does not stop at the first safe cell, so that its
// caller gets many at once. It returns false if the numbers contradict each other.
func (s *Solver) applyAllRules() (possible bool) {
	if !s.naive {
		s.state.Board.Propagate()
	}
	s.applyRules()
	return !s.state.Board.Broken
}

// applyOdds follows applyRules, and stops once a cell is proved safe. If none is, the odds are those of the board. It
// reports whether any layout fits.
func (s *Solver) applyOdds() (possible bool) {
	b, o := &s.state.Board, &s.state.Odds
	// The naive solver asks for the odds only to report them, but it too can read a mine counter at zero.
	if s.naive && b.Mines > 0 && len(b.Proved) == 0 {
		possible = o.Solve(b)
		if possible {
			o.Weigh()
		}
		s.inexact = s.inexact || !o.Exact
		return possible
	}
	result := infer.Count(b, o)
	s.inexact = s.inexact || result.Estimated
	return result.Possible
}

// decide chooses a guess, once applyOdds has found nothing.
func (s *Solver) decide() (guess.Decision, error) {
	b := &s.state.Board
	switch {
	case s.naive:
		return guess.Decision{Cell: randomUnknown(b)}, nil
	case s.guesser == nil:
		return s.chooser.Choose(b, &s.state.Odds), nil
	}
	s.lent.state, s.lent.lacksClick = &s.state, b.LacksFirstClick()
	c := s.guesser.Guess(&s.lent)
	switch {
	case !b.Size.Contains(c):
		return guess.Decision{}, fmt.Errorf("the guesser chose %v, which is off the board", c)
	case b.Tiles[b.Index(c)].IsShown():
		return guess.Decision{}, fmt.Errorf("the guesser chose %v, which is already open", c)
	}
	return guess.Decision{Cell: b.Index(c)}, nil
}

// randomUnknown picks an unknown cell at random, but always the same one in the same position.
func randomUnknown(b *deduce.Board) (cell int) {
	stream := random.Stream(b.Hash())
	skip := stream.Below(b.Unknowns)
	for cell = range b.UnknownCells {
		if skip == 0 {
			break
		}
		skip--
	}
	return cell
}
