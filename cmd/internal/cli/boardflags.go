package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/count"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
)

var difficulties = map[string]engine.Size{
	"beginner": engine.Beginner, "intermediate": engine.Intermediate, "expert": engine.Expert,
}

// sizeFlags are --difficulty, --board and --first-click.
type sizeFlags struct {
	flags                  *pflag.FlagSet
	difficulty, firstClick *string
	board                  *engine.Size
}

func addSizeFlags(flags *pflag.FlagSet) *sizeFlags {
	f := &sizeFlags{flags: flags}
	f.difficulty = addChoiceFlag(flags, "difficulty", "expert",
		"a standard board by `NAME`: beginner 9x9x10, intermediate 16x16x40 or expert 30x16x99",
		"beginner", "intermediate", "expert")
	f.board = addFlag(flags, "board", "", "any other board, as `WxHxM`: width, height, mines", engine.ParseSize)
	f.firstClick = addChoiceFlag(flags, "first-click", "safe",
		"the `RULE` for the first click: safe, opening (its neighbours too), xp (its mine moves) or none",
		"safe", "opening", "xp", "none")
	return f
}

func (f *sizeFlags) rule() engine.Rule {
	rule, _ := engine.ParseRule(*f.firstClick) // the flag takes no other names
	return rule
}

// size returns the chosen size, once it has checked that it can be dealt under the rule.
func (f *sizeFlags) size() (engine.Size, error) {
	size := difficulties[*f.difficulty]
	if f.flags.Changed("board") {
		if f.flags.Changed("difficulty") && size != *f.board {
			return size, usagef("--difficulty %s and --board %v disagree: give one of them", *f.difficulty, *f.board)
		}
		size = *f.board
	}
	return size, usage(size.Check(f.rule()))
}

// boardFlags are the flags of the commands that deal: the size flags, --start, --seed and --boards.
type boardFlags struct {
	*sizeFlags
	start *engine.Cell
	seed  *seedChoice
	list  *string
}

type seedChoice struct {
	value  uint64
	random bool
}

func addBoardFlags(flags *pflag.FlagSet) *boardFlags {
	return &boardFlags{
		sizeFlags: addSizeFlags(flags),
		start:     addFlag(flags, "start", "", "force the first click to `X,Y`, from 0,0 at the top left", engine.ParseCell),
		seed:      addFlag(flags, "seed", "1", "deal the games of `SEED`: a number, or random", parseSeed),
		list:      flags.String("boards", "", "play the board list or other boards in `FILE` in place of dealing"),
	}
}

func parseSeed(text string) (seedChoice, error) {
	if strings.EqualFold(strings.TrimSpace(text), "random") {
		return seedChoice{rand.Uint64() >> 11, true}, nil // 53 bits, which any reader of JSON keeps exact
	}
	seed, err := count.Parse(text)
	if err != nil {
		err = fmt.Errorf("%.40q is not a seed: write a whole number from 0 to 2^64-1, or random", text)
	}
	return seedChoice{value: seed}, err
}

// firstChanged returns the first of the named flags that the user gave, or "".
func firstChanged(flags *pflag.FlagSet, names ...string) string {
	for _, name := range names {
		if flags.Changed(name) {
			return name
		}
	}
	return ""
}

// given reports whether the user gave any board flag.
func (f *boardFlags) given() bool {
	return firstChanged(f.flags, "difficulty", "board", "first-click", "start", "seed", "boards") != ""
}

// boards checks the flags and returns the boards that they choose. It reads a board list, and prints a
// random seed on stderr.
func (f *boardFlags) boards(e *env) (sim.Boards, error) {
	b := sim.Boards{Rule: f.rule()}
	if f.flags.Changed("start") {
		b.Start = f.start
	}
	var err error
	if f.flags.Changed("boards") {
		if other := firstChanged(f.flags, "difficulty", "board", "seed"); other != "" {
			return b, usagef("--%s has no use with --boards: the list gives each game's mines", other)
		}
		b.ListName = *f.list
		if b.List, err = e.readList(*f.list); err != nil {
			return b, err
		}
		return b, usage(b.Check())
	}
	if b.Size, err = f.size(); err != nil {
		return b, err
	}
	b.Seed = f.seed.value
	if err := b.Check(); err != nil {
		return b, usage(err)
	}
	if f.seed.random {
		e.warnf("the seed is %d", b.Seed)
	}
	return b, nil
}

// boardsOf returns the boards that a saved run was played on. A board list is read again, and must not have
// changed.
func (e *env) boardsOf(s results.Settings) (b sim.Boards, err error) {
	b = sim.Boards{Rule: s.FirstClick, Seed: s.Seed, Start: s.Start, ListName: s.List}
	if s.ListDigest == "" {
		b.Size, err = engine.ParseSize(s.Board)
		return b, cmp.Or(err, b.Check())
	}
	if s.List == "-" {
		return b, usagef("the run read its board list from standard input: give it again with --boards")
	}
	if b.List, err = e.readList(s.List); err != nil {
		return b, fmt.Errorf("the run's board list: %w", err)
	}
	return b, s.SameBoards(b.Settings(s.Solver))
}

// addGamesFlag declares --games, whose value is for [gameCount].
func addGamesFlag(flags *pflag.FlagSet, byDefault uint64) *uint64 {
	help := fmt.Sprintf("the number of games, `N`, such as 500, 10k or 1e6 (default %s, or a whole board list)", grouped(byDefault))
	games := addCountFlag(flags, "games", "", help, 1, results.MaxGames)
	*games = byDefault
	return games
}

// gameCount settles --games: a board list is played whole unless the user asked for fewer.
func (f *boardFlags) gameCount(boards sim.Boards, games uint64) (uint64, error) {
	switch {
	case boards.List == nil:
		return games, nil
	case !f.flags.Changed("games"):
		return uint64(boards.List.Len()), nil
	case games > uint64(boards.List.Len()):
		return 0, usagef("--games is %s, but the board list has only %s", grouped(games), grouped(uint64(boards.List.Len())))
	}
	return games, nil
}
