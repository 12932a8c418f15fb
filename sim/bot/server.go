package bot

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/sapper/sapper/engine"
)

// server is a bot's end of the conversation. It reads the host's messages, and answers those that need no player.
type server struct {
	in   *bufio.Reader
	out  io.Writer
	name string

	lines   int // read so far
	greeted bool
	err     error // what ended the conversation; io.EOF if the input ended between messages

	message  string           // the first word of the last message; a position's is cleared once it is answered
	position *engine.Position // nil between games
	rule     engine.Rule
	result   engine.State // of the last game
}

// receive reads on to the next message that concerns the player: a game, a position or a game's end.
func (s *server) receive() {
	for s.message = ""; s.err == nil && s.message == ""; {
		line, err := s.readLine()
		if err == nil {
			err = s.accept(strings.Fields(strings.ToLower(line)))
		}
		if err != nil {
			s.message, s.err = "", err
		}
	}
}

// accept takes in one message. It passes over blank lines, and the messages of later versions.
func (s *server) accept(words []string) error {
	switch {
	case len(words) == 0:
	case words[0] == wordHello || !s.greeted:
		return s.greet(words)
	case words[0] == wordGame:
		s.message = wordGame
		return s.startGame(words[1:])
	case words[0] == wordPosition:
		s.message = wordPosition
		return s.readPosition()
	case words[0] == wordOver:
		s.reply(wordOK)
		s.message, s.position, s.result = wordOver, nil, engine.Lost
		if len(words) > 1 && words[1] == engine.Won.String() {
			s.result = engine.Won
		}
	}
	return nil
}

func (s *server) reply(line string) {
	s.message = ""
	_, s.err = io.WriteString(s.out, line+"\n")
}

func (s *server) readLine() (string, error) {
	s.lines++
	line, err := readLine(s.in, lineLimit(engine.Size{}))
	if strings.Contains(line, "\r") {
		return "", errors.New("lines must end in LF or CRLF, not in CR alone")
	}
	return line, err
}

func (s *server) greet(words []string) error {
	if len(words) > 1 && words[0] == wordHello {
		offered, err := strconv.Atoi(words[1])
		s.greeted = err == nil && offered >= 1
	}
	if !s.greeted {
		return fmt.Errorf("expected %q, not %.40q", greeting, strings.Join(words, " "))
	}
	s.reply(wordReady + " 1 " + s.name)
	return nil
}

func (s *server) startGame(words []string) error {
	if len(words) < 2 {
		return errors.New(`a game needs a size and a rule, as in "game 30x16x99 safe"`)
	}
	size, err := engine.ParseSize(words[0])
	if err != nil {
		return err
	}
	s.rule, err = engine.ParseRule(words[1])
	if err != nil {
		return err
	}
	s.position, err = engine.NewPosition(size)
	return err
}

func (s *server) readPosition() error {
	if s.position == nil {
		return errors.New(`a position must follow a line such as "game 30x16x99 safe"`)
	}
	size := s.position.Size
	for y := range size.Height {
		row, err := s.readLine()
		if err == io.EOF {
			return fmt.Errorf("the position ends after %d of its %d rows", y, size.Height)
		} else if err != nil {
			return err
		}
		if err := parseRow(row, s.position.Squares[y*size.Width:][:size.Width]); err != nil {
			return err
		}
	}
	return nil
}

func parseRow(row string, squares []engine.Square) error {
	if len(row) != len(squares) {
		return fmt.Errorf("the row %.60q is not %d cells wide", row, len(squares))
	}
	for x := range squares {
		i := strings.IndexRune("FH012345678", unicode.ToUpper(rune(row[x])))
		if i < 0 {
			return fmt.Errorf("column %d of the row %.60q is not H, F or a number from 0 to 8", x, row)
		}
		squares[x] = engine.Flagged + engine.Square(i) // the letters are in the order of the squares
	}
	return nil
}
