// Package comparereport presents a comparison of solvers, with its verdicts, as text, JSON or a page.
package comparereport

import (
	"strings"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
)

// Report is all that compare says, and its JSON. It extends a [results.Comparison].
type Report struct {
	Conclusion  string            `json:"conclusion"` // a sentence that says who is best
	Games       uint64            `json:"games"`
	FirstGame   uint64            `json:"first_game"` // not 0 when shards are compared
	Runs        []Run             `json:"runs"`
	Pairs       []Pair            `json:"pairs"`
	Ranking     []Standing        `json:"ranking"`
	AllPairs    []Pair            `json:"all_pairs"`
	SPRT        *results.Evidence `json:"sprt,omitempty"`
	Interrupted bool              `json:"interrupted,omitempty"`
	Warnings    []string          `json:"warnings"`
	Notes       []string          `json:"notes"`
}

// Run is one entrant's result, played now or read from a file.
type Run struct {
	results.Summary
	File  string `json:"file,omitempty"`
	Build string `json:"build,omitempty"` // that played the file
}

// Standing is a run's place in the ranking.
type Standing struct {
	results.Standing
	File string `json:"file,omitempty"`
}

// Pair sets one run against another. Only a pair that the report explains has examples.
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

// Example is a game that only one run of a pair won.
type Example struct {
	Game      uint64          `json:"game"`
	Winner    results.Verdict `json:"winner"`
	Parting   *replay.Parting `json:"parting"`
	Unknown   string          `json:"parting_unknown,omitempty"` // why Parting is null
	Watch     string          `json:"watch"`                     // a command that shows the game
	WatchNote string          `json:"watch_note,omitempty"`      // why that command may show other moves
}

// SetWatch gives the example a command that shows the game as both runs played it. With --against, B is made to
// start where A did, so runs that may have started apart are shown one after the other.
func (x *Example) SetWatch(a, b Run) {
	x.Watch = phrase.WatchLine(a.Settings, x.Game, "--against", cli.StoredSolver(b.Solver))
	if x.Parting == nil || x.Parting.AtFirstClick() {
		x.Watch = phrase.WatchLine(a.Settings, x.Game) + " && " + phrase.WatchLine(b.Settings, x.Game)
	}
	var files []string
	for _, run := range []Run{a, b} {
		if _, external := cli.CutExec(run.Solver); external && run.File != "" {
			files = append(files, text.Printable(run.File))
		}
	}
	if len(files) > 0 {
		x.WatchNote = "This plays today's program, which may have changed since it played " + strings.Join(files, " and ") + "."
	}
}
