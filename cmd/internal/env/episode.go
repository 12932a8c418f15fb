package env

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// settings are the same for every game.
type settings struct {
	boards              sim.Boards // each order gives the seed
	size                engine.Size
	odds, best, certain bool
}

// episode is one game, and what the client has been shown of it.
//
// A forced first click or the certain moves may end a game before the client has moved. The game must still count, so
// the client is shown the position from before those moves, and is told the result after whatever move it makes.
type episode struct {
	game     engine.Game
	running  bool            // it has been dealt, and the client has not been told its result
	position engine.Position // without flags
	risks    []float64       // of each cell of the position, and 0 for an open one
	evenDeal bool            // the odds' assumptions hold for this game
	record   record
}

// worker holds the scratch memory for moving in one episode after another.
type worker struct {
	*settings
	counter solver.Odds
	adviser *solver.Solver
	prover  solver.Player // makes the certain moves, and calls Guess when there are none
	stopped bool          // it has called Guess
}

func newWorker(s *settings, spec solver.Spec) *worker {
	w := &worker{settings: s, adviser: spec.New()}
	w.prover = solver.NewPlayer(w)
	return w
}

// obey carries out an order, and writes the episode's record.
func (w *worker) obey(ctx context.Context, e *episode, o order) error {
	switch {
	case o.cell == orderWait:
		return nil
	case o.cell == orderDeal:
		return w.deal(ctx, e, o.seed, o.game)
	case !e.running:
		return errors.New("there is no game to move in")
	case o.cell < 0 || o.cell >= w.size.Cells():
		return fmt.Errorf("cell %d is off the board", o.cell)
	}
	return w.move(e, o.cell)
}

func (w *worker) deal(ctx context.Context, e *episode, seed, index uint64) error {
	boards := w.boards
	boards.Seed = seed
	boards, err := boards.Prepare(ctx, index)
	if err != nil {
		return err
	}
	start, err := boards.Setup(&e.game, index)
	if err != nil {
		return err
	}
	// Under xp the odds depend on the first click, which a listed position does not give.
	e.evenDeal = !e.game.NoGuess() && (e.game.Rule() != engine.XP || e.game.OpenCount() == 0)
	e.running = true
	e.look()
	if start != nil {
		e.game.Reveal(*start)
	}
	if err := w.playCertain(e); err != nil {
		return err
	}
	if e.game.State() == engine.Playing && e.game.OpenCount() > 0 {
		e.look()
	}
	e.record.setOutcome(dealt, 0)
	return w.describe(e)
}

func (w *worker) move(e *episode, cell int) error {
	regret := 0.0
	if e.game.State() == engine.Playing {
		if e.position.Squares[cell].IsOpen() {
			e.record.setOutcome(wasted, 0)
			return nil
		}
		if w.odds {
			regret = e.risks[cell] - e.leastRisk()
		}
		e.game.View().Reveal(w.size.Cell(cell))
		if err := w.playCertain(e); err != nil {
			return err
		}
	}
	e.running = e.game.State() == engine.Playing
	e.record.setOutcome([...]outcome{engine.Playing: survived, engine.Won: won, engine.Lost: lost}[e.game.State()], regret)
	if e.game.State() == engine.Lost { // a mine opens nothing, so the position and its odds stand
		e.record.setBest(-1)
		return nil
	}
	e.look()
	return w.describe(e)
}

// playCertain plays up to the next guess, if the client asked for that. It is the player that the host of a bot uses
// for this, so an agent meets the same positions here as it does when it is served as a bot.
func (w *worker) playCertain(e *episode) error {
	if !w.certain {
		return nil
	}
	w.stopped = false
	if err := w.prover.Play(e.game.View()); !w.stopped {
		return err
	}
	return nil
}

// Guess implements solver.Guesser. It names a cell off the board, which stops the prover and leaves the game as it is.
func (w *worker) Guess(*solver.Odds) engine.Cell {
	w.stopped = true
	return engine.Cell{X: -1}
}

// describe writes the position to the record, with the odds and the solver's move if they are wanted.
func (w *worker) describe(e *episode) error {
	p := &e.position
	e.record.setPosition(p)
	if w.odds {
		if err := w.counter.Load(p, e.game.Rule()); err != nil {
			return err
		}
		e.risks = e.risks[:0]
		for c := range p.Size.All() {
			e.risks = append(e.risks, w.counter.Risk(c))
		}
		e.record.setOdds(e.risks, e.evenDeal && w.counter.Exact())
	}
	e.record.setBest(-1)
	if !w.best || !e.running {
		return nil
	}
	moves, err := w.adviser.Next(p, e.game.Rule())
	if len(moves) > 0 {
		e.record.setBest(p.Size.Index(moves[0]))
	}
	return err
}

// look brings the position up to date with the game. Unlike [engine.View.Position], it reuses its memory.
func (e *episode) look() {
	view, p := e.game.View(), &e.position
	p.Size, p.FirstClick = view.Size(), nil
	p.Squares = slices.Grow(p.Squares[:0], p.Size.Cells())
	for c := range p.Size.All() {
		p.Squares = append(p.Squares, view.At(c))
	}
	if view.Rule() == engine.XP {
		if click, known := view.FirstClick(); known {
			p.FirstClick = new(click)
		}
	}
}

// leastRisk returns the risk of the safest hidden cell.
func (e *episode) leastRisk() float64 {
	least := 1.0
	for i, square := range e.position.Squares {
		if !square.IsOpen() && e.risks[i] < least {
			least = e.risks[i]
		}
	}
	return least
}
