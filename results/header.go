package results

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"
)

// maxShards is the most parts that a run may be split into.
const maxShards = 1_000_000

// Shard is one of Count parts of a run, each a stretch of consecutive games. The zero Shard is the whole run.
// Its text and JSON form is "I/N".
type Shard struct{ Index, Count uint64 }

// Span returns the index of the shard's first game, and how many it has, in a run of the given length.
func (s Shard) Span(games uint64) (first, count uint64) {
	edge := func(i uint64) uint64 {
		high, low := bits.Mul64(games, i)
		quotient, _ := bits.Div64(high, low, s.parts())
		return quotient
	}
	return edge(s.Index), edge(s.Index+1) - edge(s.Index)
}

func (s Shard) parts() uint64 { return max(s.Count, 1) }

// String returns "I/N".
func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.parts()) }

// MarshalText writes "I/N".
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "I/N".
func (s *Shard) UnmarshalText(text []byte) error {
	i, n, _ := strings.Cut(string(text), "/")
	index, errIndex := strconv.ParseUint(strings.TrimSpace(i), 10, 64)
	count, errCount := strconv.ParseUint(strings.TrimSpace(n), 10, 64)
	switch {
	case errIndex != nil || errCount != nil:
		return fmt.Errorf("%.40q is not a shard: write I/N, such as 0/8", text)
	case count < 1 || count > maxShards:
		return fmt.Errorf("a run has from 1 to %d shards, not %d", maxShards, count)
	case index >= count:
		return fmt.Errorf("there is no shard %d/%d: shards run from 0/%[2]d to %d/%[2]d", index, count, count-1)
	}
	*s = Shard{index, count}
	return nil
}

// Header says what a run file holds.
type Header struct {
	Settings
	Games uint64 `json:"games"` // of the whole run, all shards together
	Shard Shard  `json:"shard"`
	Build string `json:"build"` // the version of the program that began the run

	// SolverFiles has a checksum for each file that the solver's name points to, such as a bot's source or a model.
	SolverFiles map[string]string `json:"solver_files,omitempty"`

	// Clicks says that the file keeps the clicks and the 3BV of each won game.
	Clicks bool `json:"clicks,omitempty"`
}

// version returns the oldest format that can hold the run, so that older tools read every file that they can.
func (h Header) version() int {
	switch {
	case h.Clicks || h.NoGuessLevel != "":
		return 3
	case h.Label != "" || h.Forfeit || h.NoGuess != "":
		return 2
	}
	return 1
}

// allows reports whether a game of the run can have this outcome.
func (h Header) allows(o Outcome) bool { return o <= Won || o == Forfeited && h.Forfeit }

// Span returns the index of the file's first game, and how many games it has when it is finished.
func (h Header) Span() (first, count uint64) { return h.Shard.Span(h.Games) }

// SameRun returns nil if both headers are of one run, whatever their shards, and otherwise names the difference.
func (h Header) SameRun(other Header) error {
	if err := h.SameBoards(other.Settings); err != nil {
		return err
	}
	return firstDifference(
		difference{"solvers", h.Solver, other.Solver},
		difference{"labels", strconv.Quote(h.Label), strconv.Quote(other.Label)},
		difference{"forfeit settings", strconv.FormatBool(h.Forfeit), strconv.FormatBool(other.Forfeit)},
		difference{"game counts", strconv.FormatUint(h.Games, 10), strconv.FormatUint(other.Games, 10)},
		difference{"builds", h.Build, other.Build},
	)
}
