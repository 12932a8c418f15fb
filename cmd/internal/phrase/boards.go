// Package phrase puts boards, win rates and command lines into the words that every report uses.
package phrase

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sapper/sapper/cmd/internal/cli"
	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/results"
	"github.com/sapper/sapper/solver/noguess"
)

// boardArgs returns the flags that choose the same boards again, leaving out defaults other than the seed.
func boardArgs(s results.Settings) (args []string) {
	switch name := difficultyOf(s.Board); {
	case s.ListDigest != "":
		args = []string{"--boards", s.List}
	case name == "":
		args = []string{"--board", s.Board}
	case name != "expert":
		args = []string{"--difficulty", name}
	}
	usualRule, usualStart := engine.Safe, false
	if s.NoGuess != "" {
		size, _ := engine.ParseSize(s.Board) // with a bad size, the flags are merely spelt out
		usualRule, usualStart = engine.Opening, s.Start != nil && *s.Start == noguess.DefaultStart(size)
		args = append(args, "--no-guess")
		if s.NoGuessLevel != "" {
			args = append(args, "--no-guess-level", s.NoGuessLevel)
		}
		if usual := (noguess.Series{Size: size, Level: noguess.Level(s.NoGuessLevel)}); s.NoGuess != string(usual.ChosenKind()) {
			args = append(args, "--no-guess-kind", s.NoGuess)
		}
	}
	if s.FirstClick != usualRule {
		args = append(args, "--first-click", s.FirstClick.String())
	}
	if s.Start != nil && !usualStart {
		args = append(args, "--start", s.Start.String())
	}
	if s.ListDigest == "" {
		args = append(args, "--seed", strconv.FormatUint(s.Seed, 10))
	}
	return args
}

// difficultyOf returns the name of a standard board, or "".
func difficultyOf(board string) string {
	for name, size := range cli.Difficulties {
		if size.String() == board {
			return name
		}
	}
	return ""
}

// Boards names the boards of a run in one line: "expert 30x16x99, first click safe, seed 1".
func Boards(s results.Settings) string {
	line := BoardLabel(s.Board) + NoGuess(s.NoGuess, s.NoGuessLevel) + ", first click " + s.FirstClick.String()
	if s.Start != nil {
		line += " at " + s.Start.String()
	}
	if s.ListDigest != "" {
		return line + ", board list " + text.Printable(s.List)
	}
	return line + ", seed " + strconv.FormatUint(s.Seed, 10)
}

// NoGuess follows the name of a board with its kind and any level, if it needs no guess: ", no-guess (uniform)".
func NoGuess(kindAndLevel ...string) string {
	if kindAndLevel[0] == "" {
		return ""
	}
	return ", no-guess (" + text.Printable(strings.TrimSuffix(strings.Join(kindAndLevel, ", "), ", ")) + ")"
}

// WatchLine returns the command that replays one game of a run.
func WatchLine(s results.Settings, game uint64, more ...string) string {
	words := append([]string{"solve", "watch"}, boardArgs(s)...)
	words = append(words, "--solver", cli.StoredSolver(s.Solver), "--game", strconv.FormatUint(game, 10))
	return text.ShellLine(append(words, more...)...)
}

// BoardLabel puts a standard board's name before its size: "expert 30x16x99".
func BoardLabel(board string) string { return strings.TrimSpace(difficultyOf(board) + " " + board) }

// GameSpan describes some consecutive games: "500 games", or "500 games (1,000 to 1,499)".
func GameSpan(first, count uint64) string {
	if first == 0 || count == 0 {
		return text.Counted(count, "game")
	}
	return fmt.Sprintf("%s (%s to %s)", text.Counted(count, "game"), text.Grouped(first), text.Grouped(first+count-1))
}
