package results

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/sapper/sapper/engine"
)

// Settings says which boards were played, and by whom.
type Settings struct {
	Board      string       `json:"board"` // "WxHxM", or "mixed" for a board list of several sizes
	FirstClick engine.Rule  `json:"first_click"`
	Start      *engine.Cell `json:"start,omitempty"` // the forced first click
	Solver     string       `json:"solver"`          // with its options
	Seed       uint64       `json:"seed"`            // 0 with a board list
	List       string       `json:"boards,omitempty"`
	ListDigest string       `json:"boards_digest,omitempty"` // identifies the list's boards, whatever its file name

	// NoGuess is "uniform" or "repaired" if the boards were dealt so as to need no guess, and otherwise empty.
	NoGuess string `json:"no_guess,omitempty"`
	// NoGuessLevel names the hardest proof that each of those boards needs, if that was chosen.
	NoGuessLevel string `json:"no_guess_level,omitempty"`
	// Label is the user's name for the run, such as the version of a solver. Reports show it before Solver.
	Label string `json:"label,omitempty"`
	// Forfeit says that an illegal move or a time-out loses that game, where it would otherwise end the run.
	Forfeit bool `json:"forfeit,omitempty"`
	// XPOdds says that the guesses were judged by the true odds of the xp rule. Run files without it took all layouts
	// to be equally likely, even under that rule.
	XPOdds bool `json:"xp_odds,omitempty"`
}

// Adjustable reports whether the luck-adjusted estimate is unbiased, which takes the true odds of every guess.
func (s Settings) Adjustable() bool {
	return (s.FirstClick != engine.XP || s.XPOdds) && s.ListDigest == "" && s.NoGuess == ""
}

// SameBoards returns nil if game I is the same board under both settings, and otherwise names the difference.
func (s Settings) SameBoards(other Settings) error {
	if s.ListDigest != other.ListDigest {
		return firstDifference(difference{"board lists", s.listName(), other.listName()})
	}
	return firstDifference(
		difference{"boards", s.Board, other.Board},
		difference{"no-guess settings", cmp.Or(s.NoGuess, "none"), cmp.Or(other.NoGuess, "none")},
		difference{"no-guess levels", cmp.Or(s.NoGuessLevel, "any"), cmp.Or(other.NoGuessLevel, "any")},
		difference{"first-click rules", s.FirstClick.String(), other.FirstClick.String()},
		difference{"starts", s.startName(), other.startName()},
		difference{"seeds", strconv.FormatUint(s.Seed, 10), strconv.FormatUint(other.Seed, 10)},
	)
}

func (s Settings) listName() string {
	if s.ListDigest == "" {
		return "none"
	}
	return fmt.Sprintf("%q (%s)", s.List, s.ListDigest)
}

func (s Settings) startName() string {
	if s.Start == nil {
		return "the solver's choice"
	}
	return s.Start.String()
}

// difference is one setting as two runs have it.
type difference struct{ what, a, b string }

func firstDifference(settings ...difference) error {
	for _, d := range settings {
		if d.a != d.b {
			return fmt.Errorf("the %s differ: %s and %s", d.what, d.a, d.b)
		}
	}
	return nil
}
