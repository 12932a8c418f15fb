package cli

import (
	"github.com/sapper/sapper/results"
)

// compareReport is all that compare says, and its JSON. It extends a [results.Comparison].
type compareReport struct {
	Games       uint64            `json:"games"`
	FirstGame   uint64            `json:"first_game"` // not 0 when shards are compared
	Runs        []comparedRun     `json:"runs"`
	Pairs       []comparedPair    `json:"pairs"`
	SPRT        *results.Evidence `json:"sprt,omitempty"`
	Interrupted bool              `json:"interrupted,omitempty"`
	Warnings    []string          `json:"warnings,omitempty"`
}

type comparedRun struct {
	results.Summary
	File  string `json:"file,omitempty"`
	Build string `json:"build,omitempty"` // that played the file
}

type comparedPair struct {
	results.Pair
	Examples []splitExample `json:"examples"`
}

func (c *contest) report(e *env, interrupted bool) *compareReport {
	comparison := c.match.Comparison()
	if interrupted {
		c.warnf(e, "interrupted after %s of %s", grouped(comparison.Games), counted(c.job.Games, "game"))
	}
	r := &compareReport{Games: comparison.Games, FirstGame: c.job.First, Interrupted: interrupted, Warnings: c.warnings}
	for i, summary := range comparison.Runs {
		run := comparedRun{Summary: summary}
		if saved := c.sides[i].saved; saved != nil {
			run.adopt(saved, c.job.First)
		}
		if c.job.Boards.List != nil { // it may have moved since a file was saved
			run.List = c.job.Boards.ListName
		}
		r.Runs = append(r.Runs, run)
	}
	for i, examples := range c.examples(e, r.Runs) {
		r.Pairs = append(r.Pairs, comparedPair{comparison.Pairs[i], examples})
	}
	if c.sprt != nil {
		r.SPRT = new(c.sprt.Judge(c.match))
		r.Pairs[0].follow(*r.SPRT)
	}
	return r
}

// adopt takes a run's times from its file. A file keeps only totals, so part of one gets its share.
func (r *comparedRun) adopt(saved *savedRun, firstGame uint64) {
	whole := results.Summarize(saved.header.Settings, saved.tally, saved.timing)
	share := float64(r.Games) / float64(whole.Games)
	r.File, r.Build = saved.path, saved.header.Build
	r.Seconds, r.CPUSeconds = share*whole.Seconds, share*whole.CPUSeconds
	r.GamesPerSecond, r.SecondsPerGame = whole.GamesPerSecond, whole.SecondsPerGame
	if slowest := whole.Slowest.Game; firstGame <= slowest && slowest < firstGame+r.Games {
		r.Slowest = whole.Slowest
	}
}

// follow gives the pair the verdict of a sequential test, where its decision implies one.
func (p *comparedPair) follow(test results.Evidence) {
	switch {
	case test.Decision == results.Passed && test.Low >= 0:
		p.Verdict, p.GamesNeeded = results.BetterB, nil
	case test.Decision == results.Failed && test.High <= 0:
		p.Verdict, p.GamesNeeded = results.BetterA, nil
	}
}
