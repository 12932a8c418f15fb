package cli

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/count"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/sim"
	"github.com/sapper/sapper/solver/noguess"
)

// Difficulties holds the standard boards by name.
var Difficulties = map[string]engine.Size{
	"beginner": engine.Beginner, "intermediate": engine.Intermediate, "expert": engine.Expert,
}

// SizeFlags are --difficulty, --board and --first-click.
type SizeFlags struct {
	Flags                  *pflag.FlagSet
	difficulty, firstClick *string
	board                  *engine.Size
}

// AddSizeFlags declares the size flags.
func AddSizeFlags(flags *pflag.FlagSet) *SizeFlags {
	f := &SizeFlags{Flags: flags}
	f.difficulty = AddChoiceFlag(flags, "difficulty", "expert",
		"a standard board by `NAME`: beginner 9x9x10, intermediate 16x16x40 or expert 30x16x99",
		"beginner", "intermediate", "expert")
	f.board = AddFlag(flags, "board", "", "any other board, as `WxHxM`: width, height, mines", engine.ParseSize)
	f.firstClick = AddChoiceFlag(flags, "first-click", "safe",
		"the `RULE` for the first click: safe, opening (its neighbours too), xp (its mine moves) or none",
		"safe", "opening", "xp", "none")
	return f
}

// Rule returns the first-click rule.
func (f *SizeFlags) Rule() engine.Rule {
	rule, _ := engine.ParseRule(*f.firstClick) // the flag takes no other names
	return rule
}

// Size returns the chosen size, once it has checked that it can be dealt under the rule.
func (f *SizeFlags) Size() (engine.Size, error) {
	size := Difficulties[*f.difficulty]
	if f.Flags.Changed("board") {
		if f.Flags.Changed("difficulty") && size != *f.board {
			return size, Usagef("--difficulty %s and --board %v disagree: give one of them", *f.difficulty, *f.board)
		}
		size = *f.board
	}
	return size, Usage(size.Check(f.Rule()))
}

// BoardFlags are the flags of the commands that deal: the size flags, --start, --seed, --boards and --no-guess.
type BoardFlags struct {
	*SizeFlags
	Start *engine.Cell
	Seed  *seedChoice
	List  *string

	noGuess                   *bool
	noGuessKind, noGuessLevel *string
	seedShown                 sync.Once
}

type seedChoice struct {
	Value  uint64
	Random bool
}

// AddBoardFlags declares the board flags.
func AddBoardFlags(flags *pflag.FlagSet) *BoardFlags {
	defer AddReadAsFlag(flags) // for --boards, and so listed after it
	var levels []string
	for _, level := range noguess.Levels() {
		levels = append(levels, string(level))
	}
	return &BoardFlags{
		SizeFlags: AddSizeFlags(flags),
		Start:     AddFlag(flags, "start", "", "force the first click to `X,Y`, from 0,0 at the top left", engine.ParseCell),
		Seed:      AddFlag(flags, "seed", "1", "deal the games of `SEED`: a number, or random", parseSeed),
		List:      flags.String("boards", "", "play the board list or other boards in `FILE` in place of dealing"),
		noGuess: flags.Bool("no-guess", false,
			"deal only boards that need no guess; unless you choose, the first click is an opening in the middle"),
		noGuessKind: AddChoiceFlag(flags, "no-guess-kind", "",
			"make no-guess boards of this `KIND`: uniform or repaired (default: uniform where that is quick)",
			string(noguess.Uniform), string(noguess.Repaired)),
		noGuessLevel: AddChoiceFlag(flags, "no-guess-level", "",
			"deal no-guess boards whose hardest proof has the level `NAME`: "+strings.Join(levels, ", "), levels...),
	}
}

// NoGuess reports whether the user asked for boards that need no guess. Naming their kind or level does so too.
func (f *BoardFlags) NoGuess() bool {
	return *f.noGuess || *f.noGuessKind != "" || *f.noGuessLevel != ""
}

// Rule returns the first-click rule, whose default is opening on boards that need no guess.
func (f *BoardFlags) Rule() engine.Rule {
	if f.NoGuess() && !f.Flags.Changed("first-click") {
		return engine.Opening
	}
	return f.SizeFlags.Rule()
}

func parseSeed(text string) (seedChoice, error) {
	if strings.EqualFold(strings.TrimSpace(text), "random") {
		return seedChoice{rand.Uint64() >> 11, true}, nil // 53 bits, which any reader of JSON keeps exact
	}
	seed, err := count.Parse(text)
	if err != nil {
		err = fmt.Errorf("%.40q is not a seed: write a whole number from 0 to 2^64-1, or random", text)
	}
	return seedChoice{Value: seed}, err
}

// FirstChanged returns the first of the named flags that the user gave, or "".
func FirstChanged(flags *pflag.FlagSet, names ...string) string {
	for _, name := range names {
		if flags.Changed(name) {
			return name
		}
	}
	return ""
}

// Given reports whether the user gave any board flag.
func (f *BoardFlags) Given() bool {
	return FirstChanged(f.Flags, "difficulty", "board", "first-click", "start", "seed", "boards", "no-guess", "no-guess-kind", "no-guess-level") != ""
}

// Boards checks the flags and returns the boards that they choose. It reads a board list, and prints a
// random seed on stderr.
func (f *BoardFlags) Boards(e *Env) (sim.Boards, error) {
	if f.Flags.Changed("boards") {
		return f.listed(e)
	}
	size, err := f.Size()
	if err != nil {
		return sim.Boards{}, err
	}
	return f.Dealt(e, size, f.Rule())
}

// Dealt is Boards for a command that chooses the size and the rule itself, perhaps many times.
func (f *BoardFlags) Dealt(e *Env, size engine.Size, rule engine.Rule) (sim.Boards, error) {
	b := sim.Boards{Size: size, Rule: rule, Seed: f.Seed.Value, Start: f.forcedStart(), NoGuess: f.NoGuess()}
	b.NoGuessKind, b.NoGuessLevel = noguess.Kind(*f.noGuessKind), noguess.Level(*f.noGuessLevel)
	if err := b.Check(); err != nil {
		return b, Usage(err)
	}
	if b.NoGuess {
		e.followDeals()
	}
	if f.Seed.Random {
		f.seedShown.Do(func() { e.Warnf("the seed is %d", b.Seed) })
	}
	return b, nil
}

// listed returns the boards of --boards.
func (f *BoardFlags) listed(e *Env) (b sim.Boards, err error) {
	if other := FirstChanged(f.Flags, "difficulty", "board", "seed"); other != "" {
		return b, Usagef("--%s has no use with --boards: the list gives each game's mines", other)
	}
	if f.NoGuess() {
		return b, Usagef(`--no-guess has no use with --boards: the list gives each game's mines, and "solve check" tests them`)
	}
	b = sim.Boards{Rule: f.Rule(), Start: f.forcedStart(), ListName: *f.List}
	if b.List, err = e.ReadList(*f.List); err != nil {
		return b, err
	}
	if !f.Flags.Changed("first-click") {
		if b.Rule, err = b.List.Rule(); err != nil {
			return b, FileError(*f.List, fmt.Errorf("%w: choose one with --first-click", err))
		}
	}
	return b, Usage(b.Check())
}

// forcedStart returns the cell of --start, or nil.
func (f *BoardFlags) forcedStart() *engine.Cell {
	if !f.Flags.Changed("start") {
		return nil
	}
	return f.Start
}

// BoardsOf returns the boards that a saved run was played on. A board list is read again, and must not have
// changed.
func (e *Env) BoardsOf(s results.Settings) (b sim.Boards, err error) {
	b = sim.Boards{Rule: s.FirstClick, Seed: s.Seed, Start: s.Start, ListName: s.List}
	b.NoGuess, b.NoGuessKind, b.NoGuessLevel = s.NoGuess != "", noguess.Kind(s.NoGuess), noguess.Level(s.NoGuessLevel)
	if s.ListDigest == "" {
		e.followDeals()
		b.Size, err = engine.ParseSize(s.Board)
		return b, cmp.Or(err, b.Check())
	}
	if s.List == "-" {
		return b, Usagef("the run read its board list from standard input: give it again with --boards")
	}
	b.List, err = e.ReadList(s.List)
	if err != nil {
		return b, fmt.Errorf("the run's board list: %w", err)
	}
	return b, s.SameBoards(b.Settings(s.Solver))
}

// AddGamesFlag declares --games, whose value is for [GameCount].
func AddGamesFlag(flags *pflag.FlagSet, byDefault uint64) *uint64 {
	help := fmt.Sprintf("the number of games, `N`, such as 500, 10k or 1e6 (default %s, or a whole board list)", text.Grouped(byDefault))
	games := AddCountFlag(flags, "games", "", help, 1, results.MaxGames)
	*games = byDefault
	return games
}

// GameCount settles --games: a board list is played whole unless the user asked for fewer.
func (f *BoardFlags) GameCount(boards sim.Boards, games uint64) (uint64, error) {
	switch {
	case boards.List == nil:
		return games, nil
	case !f.Flags.Changed("games"):
		return uint64(boards.List.Len()), nil
	case games > uint64(boards.List.Len()):
		return 0, Usagef("--games is %s, but the board list has only %s", text.Grouped(games), text.Grouped(boards.List.Len()))
	}
	return games, nil
}

// Overlay returns a run's settings as changed by the flags that the user gave, --boards apart.
func (f *BoardFlags) Overlay(s results.Settings) results.Settings {
	if f.Flags.Changed("difficulty") {
		s.Board = Difficulties[*f.difficulty].String()
	}
	if f.Flags.Changed("board") {
		s.Board = f.board.String()
	}
	if f.Flags.Changed("first-click") {
		s.FirstClick = f.Rule()
	}
	s.Start = cmp.Or(f.forcedStart(), s.Start)
	if f.Flags.Changed("seed") {
		s.Seed = f.Seed.Value
	}
	s.NoGuessLevel = cmp.Or(*f.noGuessLevel, s.NoGuessLevel)
	switch {
	case *f.noGuessKind != "":
		s.NoGuess = *f.noGuessKind
	case *f.noGuess:
		s.NoGuess = cmp.Or(s.NoGuess, "either kind")
	case f.Flags.Changed("no-guess"):
		s.NoGuess = ""
	}
	return s
}
