// Package comparereport presents a comparison of solvers, with its verdicts, as text, JSON or a page.
package comparereport

import (
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/results"
)

// Report is all that compare says, and its JSON. It extends a [results.Comparison].
type Report struct {
	Games       uint64            `json:"games"`
	FirstGame   uint64            `json:"first_game"` // not 0 when shards are compared
	Runs        []Run             `json:"runs"`
	Pairs       []Pair            `json:"pairs"`
	SPRT        *results.Evidence `json:"sprt,omitempty"`
	Interrupted bool              `json:"interrupted,omitempty"`
	Warnings    []string          `json:"warnings,omitempty"`
}

type Run struct {
	results.Summary
	File  string `json:"file,omitempty"`
	Build string `json:"build,omitempty"` // that played the file
}

type Pair struct {
	results.Pair
	Examples []Example `json:"examples"`
}

// Follow gives the pair the verdict of a sequential test, where its decision implies one.
func (p *Pair) Follow(test results.Evidence) {
	switch {
	case test.Decision == results.Passed && test.Low >= 0:
		p.Verdict, p.GamesNeeded = results.BetterB, nil
	case test.Decision == results.Failed && test.High <= 0:
		p.Verdict, p.GamesNeeded = results.BetterA, nil
	}
}

// Example is a game that only one side won.
type Example struct {
	Game    uint64          `json:"game"`
	Winner  results.Verdict `json:"winner"`
	Parting *replay.Parting `json:"parting"`
	Unknown string          `json:"parting_unknown,omitempty"` // why Parting is null
	Watch   string          `json:"watch"`                     // a command that shows the game
}

// WatchBoth returns the command that shows a game as both sides played it. With --against, B is made to start
// where A did, so sides that may have started apart are shown one after the other.
func (x Example) WatchBoth(a, b results.Settings) string {
	if x.Parting == nil || x.Parting.AtFirstClick() {
		return phrase.WatchLine(a, x.Game) + " && " + phrase.WatchLine(b, x.Game)
	}
	return phrase.WatchLine(a, x.Game, "--against", b.Solver)
}
