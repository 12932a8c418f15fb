package bot

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/sapper/sapper/engine"
)

// Chooser returns the moves to make in a position, as solver.Solver.Next does.
type Chooser func(*engine.Position, engine.Rule) ([]engine.Cell, error)

// Serve answers a host until its input ends. The name goes into the handshake.
func Serve(in io.Reader, out io.Writer, name string, choose Chooser) error {
	s := server{in: bufio.NewReader(in), name: name, choose: choose}
	for {
		line, err := s.readLine()
		if err == io.EOF {
			return nil
		}
		var reply []byte
		if err == nil {
			reply, err = s.answer(line)
		}
		if err != nil {
			return fmt.Errorf("line %d of the input: %w", s.lines, err)
		}
		if reply != nil {
			if _, err := out.Write(append(reply, '\n')); err != nil {
				return err
			}
		}
	}
}

type server struct {
	in       *bufio.Reader
	name     string
	choose   Chooser
	lines    int // read so far
	greeted  bool
	position *engine.Position // nil between games
	rule     engine.Rule
}

func (s *server) readLine() (string, error) {
	s.lines++
	line, err := readLine(s.in, lineLimit(engine.Size{}))
	if strings.Contains(line, "\r") {
		return "", errors.New("lines must end in LF or CRLF, not in CR alone")
	}
	return line, err
}

// answer returns the reply to one message, or nil if it takes none.
func (s *server) answer(line string) ([]byte, error) {
	words := strings.Fields(strings.ToLower(line))
	if len(words) == 0 {
		return nil, nil
	}
	if words[0] == wordHello || !s.greeted {
		return s.greet(words)
	}
	switch words[0] {
	case wordGame:
		return nil, s.startGame(words[1:])
	case wordPosition:
		return s.move()
	case wordOver:
		s.position = nil
		return []byte(wordOK), nil
	}
	return nil, nil // a message of a later version
}

func (s *server) greet(words []string) ([]byte, error) {
	if len(words) > 1 && words[0] == wordHello {
		offered, err := strconv.Atoi(words[1])
		s.greeted = err == nil && offered >= 1
	}
	if !s.greeted {
		return nil, fmt.Errorf("expected \"%s %s\", not %.40q", wordHello, version, strings.Join(words, " "))
	}
	return []byte(wordReady + " " + version + " " + s.name), nil
}

func (s *server) startGame(words []string) error {
	if len(words) < 2 {
		return errors.New(`a game needs a size and a rule, as in "game 30x16x99 safe"`)
	}
	size, err := engine.ParseSize(words[0])
	if err != nil {
		return err
	}
	if s.rule, err = engine.ParseRule(words[1]); err != nil {
		return err
	}
	s.position, err = engine.NewPosition(size)
	return err
}

func (s *server) move() ([]byte, error) {
	if s.position == nil {
		return nil, errors.New(`a position must follow a line such as "game 30x16x99 safe"`)
	}
	size := s.position.Size
	for y := range size.Height {
		row, err := s.readLine()
		if err == io.EOF {
			return nil, fmt.Errorf("the position ends after %d of its %d rows", y, size.Height)
		} else if err != nil {
			return nil, err
		}
		if err := parseRow(row, s.position.Squares[y*size.Width:][:size.Width]); err != nil {
			return nil, err
		}
	}
	moves, err := s.choose(s.position, s.rule)
	if err != nil {
		return nil, err
	}
	if len(moves) == 0 {
		return nil, errors.New("the position has no move left")
	}
	return appendMoves(nil, moves), nil
}

func parseRow(row string, squares []engine.Square) error {
	if len(row) != len(squares) {
		return fmt.Errorf("the row %.60q is not %d cells wide", row, len(squares))
	}
	for x := range squares {
		switch c := row[x]; {
		case c == 'H' || c == 'h' || c == 'F' || c == 'f':
			squares[x] = engine.Hidden
		case '0' <= c && c <= '8':
			squares[x] = engine.Square(c - '0')
		default:
			return fmt.Errorf("column %d of the row %.60q is neither H nor a number from 0 to 8", x, row)
		}
	}
	return nil
}
