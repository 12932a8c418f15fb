// Package bot speaks the bot protocol of docs/bot-protocol.md from both ends. A [Program] plays games through
// another program, and [Serve] makes such a program out of any player.
package bot

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/sapper/sapper/engine"
)

// The words of the protocol. The host sends the first four, and the bot the last two.
const (
	wordHello    = "sapper"
	wordGame     = "game"
	wordPosition = "position"
	wordOver     = "over"
	wordReady    = "ready"
	wordOK       = "ok"
)

// The words of version 2. A bot may ask for the first two, and the others say what kind of odds it is sent.
const (
	wordCertain   = "certain"
	wordOdds      = "odds"
	wordExact     = "exact"
	wordEstimated = "estimated"
)

// greeting is the host's first line. It still names version 1, because older bots may compare the whole line.
// It is the bot that asks for version 2.
const greeting = wordHello + " 1"

// byteOrderMark starts the output of some Windows programs.
const byteOrderMark = "\ufeff"

// lineLimit is the longest line that either side accepts: room to name every cell of the board.
func lineLimit(size engine.Size) int { return 1<<16 + 16*size.Cells() }

var errLongLine = errors.New("a line is too long")

// readLine returns the next line without the space around it. An unfinished last line counts as a line.
func readLine(in *bufio.Reader, limit int) (string, error) {
	var line []byte
	for {
		part, err := in.ReadSlice('\n')
		line = append(line, part...)
		switch {
		case len(line) > limit:
			return "", errLongLine
		case err == bufio.ErrBufferFull:
			continue
		case err != nil && len(line) == 0:
			return "", err
		}
		return string(bytes.TrimSpace(bytes.TrimPrefix(line, []byte(byteOrderMark)))), nil
	}
}

// formatActions writes a reply to a position. An open is a bare cell, and any other action is KIND:X,Y.
func formatActions(actions []engine.Action) string {
	words := make([]string, len(actions))
	for i, a := range actions {
		words[i] = a.Cell.String()
		if a.Kind != engine.Open {
			words[i] = a.Kind.String() + ":" + words[i]
		}
	}
	return strings.Join(words, " ")
}

// The likely causes of a reply that makes no sense.
const (
	stderrHint  = "; anything but replies belongs on stderr"
	oneLineHint = "; each position takes exactly one line of moves"
)

// parseActions reads a reply to a position. Its errors continue the sentence "The bot …".
func parseActions(line string, position *engine.Position) ([]engine.Action, error) {
	var actions []engine.Action
	size, anyUse := position.Size, false
	for word := range strings.FieldsSeq(line) {
		a, err := parseAction(word)
		if err != nil {
			return nil, fmt.Errorf("answered a position with %.60q, not with cells such as \"3,0 4,0\"%s", line, stderrHint)
		}
		if !size.Contains(a.Cell) {
			return nil, fmt.Errorf("played %v, which is off the board: cells run from 0,0 to %v, column first",
				a.Cell, size.Cell(size.Cells()-1))
		}
		actions = append(actions, a)
		anyUse = anyUse || a.Kind != engine.Open || !position.At(a.Cell).IsOpen()
	}
	if len(actions) == 0 {
		return nil, errors.New("answered a position with an empty line, not with a move")
	}
	if !anyUse {
		return nil, fmt.Errorf("played only cells that were already open: %.60q (column first, from 0)%s", line, oneLineHint)
	}
	return actions, nil
}

func parseAction(word string) (a engine.Action, err error) {
	if kind, cell, named := strings.Cut(word, ":"); named {
		if err := a.Kind.UnmarshalText([]byte(kind)); err != nil {
			return a, err
		}
		word = cell
	}
	a.Cell, err = engine.ParseCell(word)
	return a, err
}
