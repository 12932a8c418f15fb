package comparereport

import (
	"github.com/sapper/sapper/cmd/internal/plot"
	"github.com/sapper/sapper/results"
)

// Snapshot is a contest as it stood after some games.
type Snapshot struct {
	Games uint64
	Pairs []results.Pair // all of them
	LLR   float64
}

// History keeps evenly spaced snapshots of a contest of any length, by dropping every other one when it is full.
type History struct {
	snapshots []Snapshot
	games     uint64
	halvings  int
}

// NewHistory returns an empty history for a contest of some runs, or nil if there are too many to draw as curves.
func NewHistory(runs int) *History {
	if runs > plot.Colours {
		return nil
	}
	return new(History)
}

// Add counts one more game, and takes a snapshot if one is due.
func (h *History) Add(take func() Snapshot) {
	const full = 256
	h.games++
	if h.games%(1<<h.halvings) != 0 {
		return
	}
	h.snapshots = append(h.snapshots, take())
	if len(h.snapshots) == full {
		for i := range full / 2 {
			h.snapshots[i] = h.snapshots[2*i+1]
		}
		h.snapshots, h.halvings = h.snapshots[:full/2], h.halvings+1
	}
}
