// Package guess chooses a cell when none is proved safe.
//
// A choice is a pure function of the position and the settings, on every platform. So products are converted
// explicitly before they are added, which stops the compiler from fusing them, and no library logarithm is used.
package guess

import (
	"github.com/sapper/sapper/solver/internal/deduce"
	"github.com/sapper/sapper/solver/internal/features"
	"github.com/sapper/sapper/solver/internal/odds"
	"github.com/sapper/sapper/solver/internal/tactics"
)

// Settings say how hard to think. The zero Settings choose the safest cell.
type Settings struct {
	Forced     bool    // take forced 50/50s first
	Sealed     bool    // search sealed regions alone
	Layouts    int     // the most layouts that a search starts from
	Narrow     int     // the most that a narrow search starts from, which compares the leading candidates if they are close
	Work       int     // the most layouts that one search visits
	Candidates int     // how many cells to look ahead from
	Margin     float64 // how far a candidate may fall short of its region's bar, as a share, before influence counts
	Dead       bool    // pass over dead cells
	Influence  bool    // favour cells that would remove a 50/50
	Model      *Model  // ranks in place of the fixed formula, if there is one
	Shortlist  int     // how many cells a model scores without looking ahead, at the least
	Gap        float64 // how far behind the leader a cell may then be, and still be looked ahead from
	Hasty      bool    // take a leader that is more than Gap ahead without looking ahead from it
	Safeguards bool    // always score the safest live cell and the fixed formula's choice, and break near ties
	Slack      float64 // by how much the formula may prefer that choice to every candidate, and it still go unscored
}

// Limits returns the size of the largest search that the settings allow.
func (s *Settings) Limits() tactics.Limits {
	if s.Layouts == 0 {
		return tactics.Limits{Work: s.Work}
	}
	return tactics.Limits{Layouts: max(s.Layouts, s.Narrow), Work: s.Work}
}

// A Racer settles a close ranking in some slower way.
type Racer interface {
	// Race corrects the scores of the candidates, and sorts them again. It gives up once stop, if it is not nil,
	// returns true.
	Race(b *deduce.Board, o *odds.Odds, candidates []Candidate, stop func() bool)
}

// Why names the step that made a decision.
type Why uint8

// The steps.
const (
	Safest     Why = iota // no other step applied
	FiftyFifty            // a 50/50 that nothing can settle
	Pseudo                // a cell that is either safe or in such a 50/50
	Sealed                // the best move of a region that nothing else can affect
	Solved                // the best move of the whole position
	Searched              // the best move that a narrow or an unfinished search found
	Ranked                // the best of the candidates
)

// Decision is a guess and its grounds. Its slices hold until the chooser's next call.
type Decision struct {
	Cell       int
	Why        Why
	WinChance  float64     // with best play, of the whole position if Solved and of the region if Sealed
	FiftyFifty []int32     // the cells of the 50/50, if FiftyFifty or Pseudo
	Candidates []Candidate // best first, if any were ranked
}

// Chooser makes guesses. Set its Settings before the first use; reusing it allocates nothing once it is warm.
type Chooser struct {
	Settings
	Racer Racer // may be nil

	board      *deduce.Board
	odds       *odds.Odds
	describer  features.Describer
	candidates []Candidate
	tangled    []int // the cells that could not be looked ahead from
	stages
	cells        []int32
	fiftyFifties tactics.FiftyFifties
	endgame      tactics.Endgame
	first        []int32 // the cells that a search tries first
}

// Choose picks a guess. The odds must be those of the board, and must prove nothing.
func (c *Chooser) Choose(b *deduce.Board, o *odds.Odds) Decision {
	c.attach(b, o)
	if !o.Exact {
		return c.safest()
	}
	// A 50/50 that nothing can settle costs the same now as later, and its number may help.
	if c.Forced {
		if group, even := c.fiftyFifties.Find(b, o); even {
			return Decision{Cell: int(group[0]), Why: FiftyFifty, FiftyFifty: group}
		} else if group != nil {
			return Decision{Cell: int(group[0]), Why: Pseudo, FiftyFifty: group}
		}
	}
	// So does a region that nothing else can affect.
	if c.Sealed {
		if move, found := c.endgame.SolveSealed(b, o, c.Limits()); found {
			return Decision{Cell: move.Cell, Why: Sealed, WinChance: move.WinChance}
		}
	}
	// With few layouts left, search them all.
	if d, found := c.solveWhole(); found {
		return d
	}
	// A cell of a 2x2 block that is either safe or in a forced 50/50 adds no risk, though another may be better.
	if c.Forced {
		if block := c.fiftyFifties.FindBlock(b, o); block != nil {
			return Decision{Cell: int(block[0]), Why: Pseudo, FiftyFifty: block}
		}
	}
	// Rank the safer cells by what follows from each number that they might show.
	ranked := c.rank()
	if len(ranked) == 0 {
		return c.safest()
	}
	// Where the leaders are close, compare them by a narrow search, or failing that by a race.
	if d, found := c.searchNarrowly(ranked); found {
		return d
	}
	if c.Racer != nil {
		c.Racer.Race(b, o, ranked, c.endgame.Search.Stop)
	}
	return Decision{Cell: ranked[0].Cell, Why: Ranked, Candidates: ranked}
}

// StopWhen makes searches give up once stop, if it is not nil, returns true.
func (c *Chooser) StopWhen(stop func() bool) { c.endgame.Search.Stop = stop }

func (c *Chooser) attach(b *deduce.Board, o *odds.Odds) {
	c.board, c.odds = b, o
}
