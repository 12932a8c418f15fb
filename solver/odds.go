package solver

import (
	"context"
	"errors"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/random"
	"github.com/sapper/sapper/solver/internal/analysis"
	"github.com/sapper/sapper/solver/internal/infer"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// Odds gives each cell's chance of being a mine in one position, and answers questions about what might follow.
//
// A [Guesser] is handed one. For any other position, call Load on a zero Odds first. An Odds that is used again
// allocates nothing once it is warm, which makes it cheap enough to show hints after every move of a game. It is not
// safe for concurrent use.
type Odds struct {
	state *infer.State // the position that the methods describe; nil if there is none

	survey     *analysis.Survey // what Load fills
	next       *Odds            // what If returns
	other      infer.State      // the state of next
	endgame    tactics.Endgame
	lacksClick bool   // the odds may depend on a first click that is not known
	mined      []bool // a drawn layout, by tile
}

// Load works out the odds of a position, as [Solver.Analyze] does. Flags are trusted as mines; the Position method
// of an [engine.View] gives a game's position without them. If no layout fits, the error is an [*ImpossibleError].
// After any error o describes a board with no cells.
func (o *Odds) Load(position *engine.Position, rule engine.Rule) error {
	if o.survey == nil {
		o.survey = new(analysis.Survey)
	}
	o.state = nil
	if err := checkPosition(position, rule); err != nil {
		return err
	}
	if !position.TotalKnown() {
		return errors.New("these odds need a whole board and its mine total: Solver.Analyze takes a position without them")
	}
	o.survey.Rule = rule
	if err := solve(context.Background(), o.survey, position, 1); err != nil {
		return err
	}
	o.state, o.lacksClick = &o.survey.State, o.survey.NeedsFirstClick()
	return nil
}

// Size returns the board's size and mine total.
func (o *Odds) Size() engine.Size {
	if o.state == nil {
		return engine.Size{}
	}
	return o.state.Board.Size
}

// Exact reports whether the odds are exact. They are estimates only in a vast, tangled position, and where they depend
// on a first click under [engine.XP] that is not known.
func (o *Odds) Exact() bool { return o.isCounted() && !o.lacksClick }

// isCounted reports whether the layouts were all counted.
func (o *Odds) isCounted() bool { return o.state != nil && o.state.Odds.Exact }

// Risk returns the chance that a cell is a mine. It is exactly 0 or 1 only where that is proved, even in an
// estimate. It is 0 for a cell that is open or off the board.
func (o *Odds) Risk(c engine.Cell) float64 {
	if !o.Size().Contains(c) {
		return 0
	}
	return o.state.Risk(o.state.Board.Index(c))
}

// Reliable reports whether a cell's Risk is fit to show: it is exact, or an estimate that Load found to be within five
// points. The estimates that a [Guesser] is handed are quick ones, and never are.
func (o *Odds) Reliable(c engine.Cell) bool {
	if !o.Size().Contains(c) {
		return true
	}
	cell := o.state.Board.Index(c)
	return !o.state.Board.Tiles[cell].IsUnknown() || o.state.Odds.Reliable(cell)
}

// Unknown yields the cells that are hidden and not proved to be mines, row by row.
func (o *Odds) Unknown() iter.Seq[engine.Cell] {
	return func(yield func(engine.Cell) bool) {
		size := o.Size()
		for y := range size.Height {
			for x, t := range o.state.Board.Row(y) {
				if !t.IsShown() && !t.IsMine() && !yield(engine.Cell{X: x, Y: y}) {
					return
				}
			}
		}
	}
}

// At returns the number of an open cell, Flagged for a proved mine, and Hidden for any other cell.
func (o *Odds) At(c engine.Cell) engine.Square {
	if !o.Size().Contains(c) {
		return engine.Hidden
	}
	return o.state.Board.Square(o.state.Board.Index(c))
}

// If answers "what if c were opened and showed this number?" It returns the odds that would follow, and the chance
// that this happens. Over the numbers 0 to 8, those chances add up to 1 - Risk(c). A chance is an estimate unless
// both o and next are Exact. If the number cannot appear, or c is not a hidden cell, If returns nil and 0.
//
// Only c is opened: the cells that its number proves safe stay hidden in next, with a Risk of 0. The next call to If
// on o overwrites next. Call If on next to look further ahead.
func (o *Odds) If(c engine.Cell, number int) (next *Odds, chance float64) {
	if !o.Size().Contains(c) || o.At(c) != engine.Hidden || number < 0 || number > 8 {
		return nil, 0
	}
	chance, possible := o.other.SupposeNumber(o.state, o.state.Board.Index(c), number)
	if !possible || !o.other.Finish() {
		return nil, 0
	}
	if o.next == nil {
		o.next = new(Odds)
	}
	o.next.state, o.next.lacksClick = &o.other, o.lacksClick
	return o.next, chance
}

// ErrEstimated is the error of a method that needs exact odds, in a position that has only estimates.
var ErrEstimated = errors.New("the odds of this position are only estimates")

// Sample overwrites layout with one that fits the position, giving each its true chance, which is the same for all
// unless the rule is [engine.XP]. It takes one value from source. The only error is [ErrEstimated].
func (o *Odds) Sample(source rand.Source, layout *engine.Layout) error {
	if !o.isCounted() {
		return ErrEstimated
	}
	b, stream := &o.state.Board, random.New(source.Uint64(), 0)
	o.mined = slices.Grow(o.mined[:0], len(b.Tiles))[:len(b.Tiles)]
	o.state.Odds.DrawLayout(o.mined, &stream)
	layout.Size, layout.Mined = b.Size, slices.Grow(layout.Mined[:0], b.Size.Cells())
	for c := range b.Size.All() {
		layout.Mined = append(layout.Mined, o.mined[b.Index(c)])
	}
	return nil
}

// WinChances returns, for every cell row by row, the exact chance of winning by opening it and then playing best.
// That is 0 for a proved mine, and -1 for an open cell.
//
// It returns nil if ctx ends or the position is too large to search: if it has more than mostLayouts layouts or 64
// unproved cells, or if the search for any one cell would visit more than mostWork layouts. A region that no move
// elsewhere can affect is searched apart, with 64 cells of its own, and its layouts add to the count.
func (o *Odds) WinChances(ctx context.Context, mostLayouts, mostWork int) []float64 {
	if !o.isCounted() || mostLayouts <= 0 {
		return nil
	}
	o.endgame.Search.Stop = func() bool { return ctx.Err() != nil }
	play := o.endgame.BestPlay(o.state, tactics.Limits{Layouts: mostLayouts, Work: mostWork})
	if play == nil {
		return nil
	}
	b := &o.state.Board
	chances := make([]float64, b.Size.Cells())
	for i := range chances {
		cell, finished := b.Index(b.Size.Cell(i)), true
		if b.Tiles[cell].IsShown() {
			chances[i] = -1
		} else if !b.Tiles[cell].IsMine() {
			chances[i], finished = play.After(cell, mostWork)
		}
		if !finished || ctx.Err() != nil {
			return nil
		}
	}
	return chances
}
