package cli

import (
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/results"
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
	if s.FirstClick != engine.Safe {
		args = append(args, "--first-click", s.FirstClick.String())
	}
	if s.Start != nil {
		args = append(args, "--start", s.Start.String())
	}
	if s.ListDigest == "" {
		args = append(args, "--seed", strconv.FormatUint(s.Seed, 10))
	}
	return args
}

// difficultyOf returns the name of a standard board, or "".
func difficultyOf(board string) string {
	for name, size := range difficulties {
		if size.String() == board {
			return name
		}
	}
	return ""
}

// describeBoards names the boards of a run in one line: "expert 30x16x99, first click safe, seed 1".
func describeBoards(s results.Settings) string {
	text := boardLabel(s.Board) + ", first click " + s.FirstClick.String()
	if s.Start != nil {
		text += " at " + s.Start.String()
	}
	if s.ListDigest != "" {
		return text + ", board list " + printable(s.List)
	}
	return text + ", seed " + strconv.FormatUint(s.Seed, 10)
}

// watchLine returns the command that replays one game of a run.
func watchLine(s results.Settings, game uint64, more ...string) string {
	words := append([]string{"solve", "watch"}, boardArgs(s)...)
	words = append(words, "--solver", s.Solver, "--game", strconv.FormatUint(game, 10))
	return shellLine(append(words, more...)...)
}

// boardLabel puts a standard board's name before its size: "expert 30x16x99".
func boardLabel(board string) string { return strings.TrimSpace(difficultyOf(board) + " " + board) }
