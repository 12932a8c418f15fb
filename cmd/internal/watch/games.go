package watch

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/ordered"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver"
)

// match is one board, as each entrant played it.
type match struct {
	records []replay.Record
	index   uint64
	seed    *uint64 // if the board was dealt
	file    string  // if it was read
	noGuess string  // its kind, if it was dealt to need no guess
	level   string  // and how hard its proofs are, if that was chosen

	warnings []string // sentences for the page and the picture
}

func (m *match) describe(e *cli.Env, entrants []entrant, rollouts int) (*replay.Show, error) {
	var games []*replay.Game
	for i, record := range m.records {
		record.Player, record.Rollouts = text.Printable(record.Player), rollouts
		g, err := e.DescribeRecord(record, entrants[i].judge)
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	show := replay.NewShow(m.caption(games[0]), games...)
	show.Warnings = append(show.Warnings, m.warnings...)
	return show, nil
}

// caption names the board. It leaves out a file's folder, since replays get passed around.
func (m *match) caption(game *replay.Game) string {
	board := phrase.BoardLabel(game.Size().String()) + phrase.NoGuess(m.noGuess, m.level)
	source := text.Printable(filepath.Base(m.file))
	if m.seed != nil {
		source = fmt.Sprintf("seed %d", *m.seed)
	} else if m.file == "-" {
		source = "standard input"
	}
	if m.seed != nil || m.index > 0 {
		source = fmt.Sprintf("game %d of %s", m.index, source)
	}
	return fmt.Sprintf("%s, %s, first click %v", source, board, game.Rule)
}

// playBoards plays a game of a seed or a board list.
func (f *watchFlags) playBoards(e *cli.Env, entrants []entrant) (*match, error) {
	boards, err := f.board.Boards(e)
	if err != nil {
		return nil, err
	}
	m := &match{index: *f.game, file: boards.ListName}
	if boards.List == nil {
		settings := boards.Settings("")
		m.seed, m.noGuess, m.level = &boards.Seed, settings.NoGuess, settings.NoGuessLevel
		if err := f.checkSize(boards.Size, len(entrants)); err != nil {
			return nil, err
		}
	} else if games := uint64(boards.List.Len()); m.index >= games {
		return nil, noSuchGame(m.index, "the board list", games)
	}
	asRun := boards
	if *f.find == "split" && !boards.NoGuess { // the search and the replay must both give the two solvers one first click
		game, err := playListed(e, entrants[0], boards, m.index)
		if err != nil {
			return nil, err
		}
		boards = startingAs(boards, game)
	}
	if f.flags.Changed("find") {
		m.index, err = f.search(e, boards, entrants)
		if err != nil {
			return nil, err
		}
	}
	if boards.List != nil { // only now is it known which board
		if err := f.checkSize(boards.List.Size(int(m.index)), len(entrants)); err != nil {
			return nil, err
		}
	}
	boards, err = boards.Prepare(e.Ctx, m.index)
	if err != nil {
		return nil, err
	}
	for _, c := range entrants {
		game, err := playListed(e, c, boards, m.index)
		if err != nil {
			return nil, err
		}
		m.records = append(m.records, replay.Record{Game: game, Player: c.Name})
		boards = startingAs(boards, game)
	}
	if len(entrants) > 1 && !boards.NoGuess && m.records[0].Game.Given() == 0 {
		warnOfBorrowedStart(e, entrants[1], m, asRun)
	}
	return m, nil
}

// warnOfBorrowedStart says so if the second game is not the one that its player has in a run, because it was made
// to start where the first did. Only a built-in solver can be asked for its first click without playing.
func warnOfBorrowedStart(e *cli.Env, c entrant, m *match, asRun sim.Boards) {
	var untouched engine.Game
	if forced, err := asRun.Setup(&untouched, m.index); forced != nil || err != nil {
		return
	}
	given := m.records[1].Game.Moves()
	if len(given) == 0 {
		return
	}
	if _, external := cli.CutExec(c.Name); !external {
		if own, err := c.judge.New().Next(untouched.Position(), asRun.Rule); err != nil || slices.Contains(own, given[0]) {
			return
		}
	}
	warning := fmt.Sprintf("%s is made to start at %v too, so its game in a run may differ", text.Printable(c.Name), given[0])
	m.warnings = append(m.warnings, warning+".")
	e.Warnf("%s; that one is: %s", warning, phrase.WatchLine(asRun.Settings(c.Name), m.index))
}

func noSuchGame(index uint64, source string, games uint64) error {
	return cli.Usagef("there is no game %d: %s has %s, numbered from 0", index, source, text.Counted(games, "game"))
}

func playListed(e *cli.Env, c entrant, boards sim.Boards, index uint64) (*engine.Game, error) {
	return c.play(e, func(player solver.Player) (*engine.Game, error) { return boards.Play(player, index) })
}

// startingAs forces the first click of a game on the next player, who then meets the very same mines.
func startingAs(boards sim.Boards, game *engine.Game) sim.Boards {
	forced := boards
	if forced.Start = game.Start(); boards.Start == nil && (boards.List == nil || forced.Check() == nil) {
		return forced
	}
	return boards
}

// play lends a player to a function. Ctrl-C ends the wait for a built-in solver, which cannot be stopped.
func (c entrant) play(e *cli.Env, with func(solver.Player) (*engine.Game, error)) (*engine.Game, error) {
	player, err := c.New(e.Ctx)
	if err != nil {
		return nil, err
	}
	if closer, ok := player.(io.Closer); ok {
		defer closer.Close()
		return with(player)
	}
	return ordered.Await(e.Ctx, 0, func() (*engine.Game, error) { return with(player) })
}

// search returns the number of the first game that suits --find.
func (f *watchFlags) search(e *cli.Env, boards sim.Boards, entrants []entrant) (uint64, error) {
	job := sim.Job{Boards: boards, Entrants: []sim.Entrant{entrants[0].Entrant}, First: *f.game, Workers: cli.AllCPUs()}
	job.Games = min(*f.games, math.MaxUint64-job.First)
	if boards.List != nil {
		job.Games = min(job.Games, uint64(boards.List.Len())-job.First)
	}
	if *f.find == "split" {
		job.Entrants = append(job.Entrants, entrants[1].Entrant)
	}
	if _, external := cli.CutExec(entrants[0].Name); *f.find == "blunder" && !external {
		// A job counts blunders only for a player that it cannot recognise as built in.
		job.Entrants[0].New = func(context.Context) (solver.Player, error) {
			return struct{ solver.Player }{entrants[0].judge.New()}, nil
		}
	}
	if err := e.FitWorkers(&job); err != nil {
		return 0, err
	}
	bar := e.StartProgress(job.Games)
	defer bar.Stop()
	var found *uint64
	err := job.Each(e.Ctx, func(games []results.Game) error {
		bar.Update(games[0].Index-job.First, func() string { return "looking for a " + *f.find + " game" })
		if suits(*f.find, games) {
			found = new(games[0].Index)
			return sim.ErrStop
		}
		return nil
	})
	wanted := "is " + *f.find
	if *f.find == "blunder" {
		wanted = "has a blunder"
	}
	switch {
	case found != nil:
		return *found, nil
	case err != nil:
		return 0, err
	case job.Games < *f.games:
		return 0, fmt.Errorf("no game from %d to the last %s", job.First, wanted)
	}
	return 0, fmt.Errorf("no game from %d to %d %s: --games makes the search longer", job.First, job.First+job.Games-1, wanted)
}

func suits(result string, games []results.Game) bool {
	switch result {
	case "split":
		return games[0].Won() != games[1].Won()
	case "blunder":
		return games[0].Blunders > 0
	}
	return games[0].Won() == (result == "won")
}
