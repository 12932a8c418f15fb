package compare

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/cmd/internal/phrase"
	"github.com/sapper/sapper/cmd/internal/runstore"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
)

// entrant is one argument of compare: a solver that plays now, or a run that was saved.
type entrant struct {
	live  sim.Entrant
	saved *runstore.Saved
	label string // from the command line; it takes the place of a file's own
}

// enter reads the arguments, and checks each run file to its end.
func (c *contest) enter(e *cli.Env, args []string, allowUnfinished bool) error {
	for _, arg := range args {
		live, err := cli.ParseEntrant(arg)
		if err == nil {
			c.entrants = append(c.entrants, entrant{live: live})
			continue
		}
		if !looksLikeFile(arg) {
			return err
		}
		runs, err := runstore.LoadAll(e, []string{arg}, allowUnfinished)
		if err != nil {
			return err
		}
		c.entrants = append(c.entrants, entrant{saved: runs[0]})
	}
	return nil
}

// label hands out the labels in order: to all the entrants, or else to those that are not files.
func (c *contest) label(labels []string) error {
	toAll := len(labels) == len(c.entrants)
	live := len(c.entrants) - len(c.files())
	if len(labels) > 0 && !toAll && len(labels) != live {
		return cli.Usagef("give one --label for each of the %d arguments, or for each that is not a file; an empty one names nothing", len(c.entrants))
	}
	for i := range c.entrants {
		if len(labels) > 0 && (toAll || c.entrants[i].saved == nil) {
			c.entrants[i].label, labels = labels[0], labels[1:]
		}
	}
	return nil
}

// looksLikeFile tells a missing file from a misspelt solver, whose name has no dot or slash.
func looksLikeFile(arg string) bool {
	if _, external := cli.CutExec(arg); external {
		return false
	}
	name, _, _ := strings.Cut(arg, ":")
	_, err := os.Stat(arg)
	return err == nil || arg == "-" || strings.ContainsAny(name, `./\`) || strings.Contains(arg, `:\`)
}

func (c *contest) files() (files []*runstore.Saved) {
	for _, s := range c.entrants {
		if s.saved != nil {
			files = append(files, s.saved)
		}
	}
	return files
}

// plan settles which boards and games are compared.
func (c *contest) plan(e *cli.Env, f *compareFlags) (err error) {
	c.job.Workers, c.job.Forfeit = *f.workers, e.AllowForfeits(*f.forfeit)
	for _, s := range c.entrants {
		if s.saved == nil {
			c.job.Entrants = append(c.job.Entrants, s.live)
		}
	}
	if len(c.files()) == 0 {
		err = c.planDeals(e, f)
	} else {
		err = c.adoptBoards(e, f)
		if err == nil {
			err = c.shareGames(e, f)
		}
	}
	if err != nil {
		return err
	}
	runs := make([]results.Settings, len(c.entrants))
	live := c.job.Settings()
	for i, entrant := range c.entrants {
		if entrant.saved != nil {
			runs[i] = entrant.saved.Header.Settings
		} else {
			runs[i], live = live[0], live[1:]
		}
		runs[i].Label = cmp.Or(entrant.label, runs[i].Label)
	}
	c.match, err = results.NewMatch(runs...)
	return err
}

func (c *contest) planDeals(e *cli.Env, f *compareFlags) (err error) {
	c.job.Boards, err = f.Boards(e)
	if err != nil {
		return err
	}
	games := *f.games
	if c.sprt != nil && !f.Flags.Changed("games") {
		games = sprtGames
	}
	c.job.Games, err = f.GameCount(c.job.Boards, games)
	return err
}

// adoptBoards takes the boards from the run files, which must agree with each other and with any flags.
func (c *contest) adoptBoards(e *cli.Env, f *compareFlags) (err error) {
	first := c.files()[0]
	saved := first.Header.Settings
	for _, file := range c.files()[1:] {
		if err := saved.SameBoards(file.Header.Settings); err != nil {
			return fmt.Errorf("%s and %s were not played on the same boards: %w", first.Path, file.Path, err)
		}
	}
	asked := f.Overlay(saved)
	if f.Flags.Changed("boards") { // the list may have moved since the run
		c.job.Boards = sim.Boards{Rule: asked.FirstClick, Start: asked.Start, ListName: *f.List}
		c.job.Boards.List, err = e.ReadList(*f.List)
		if err != nil {
			return err
		}
		listed := c.job.Boards.Settings(asked.Solver)
		asked.List, asked.ListDigest = listed.List, listed.ListDigest
	}
	if err := saved.SameBoards(asked); err != nil {
		return fmt.Errorf("%s was not played on the boards that the flags choose: %w", first.Path, err)
	}
	if c.job.Boards.List == nil {
		c.job.Boards, c.noBoards = e.BoardsOf(saved)
	}
	if len(c.job.Entrants) > 0 {
		return c.noBoards
	}
	return nil
}

// shareGames chooses the games that every run file holds, up to --games.
func (c *contest) shareGames(e *cli.Env, f *compareFlags) error {
	first, end, uneven := uint64(0), uint64(results.MaxGames), false
	var holdings []string
	for i, file := range c.files() {
		if file.Unfinished != nil {
			e.Qualify("%v", file.Unfinished)
		}
		from, _ := file.Header.Span()
		to := from + file.Tally.Games()
		uneven = uneven || i > 0 && (from != first || to != end)
		first, end = max(first, from), min(end, to)
		holdings = append(holdings, fmt.Sprintf("%s holds %s", file.Path, phrase.GameSpan(from, to-from)))
	}
	c.job.First, c.job.Games = first, end-min(first, end)
	limited := f.Flags.Changed("games") && *f.games <= c.job.Games
	if limited {
		c.job.Games = *f.games
	}
	if c.job.Games == 0 {
		return fmt.Errorf("there is no game to compare on: %s", strings.Join(holdings, ", "))
	}
	if !limited && (uneven || f.Flags.Changed("games")) {
		e.Qualify("%s; comparing only the %s that all share", strings.Join(holdings, ", "), phrase.GameSpan(first, c.job.Games))
	}
	return nil
}
