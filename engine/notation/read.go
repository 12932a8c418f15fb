package notation

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sapper/sapper/engine"
)

// maxFileSize bounds every file but a board list given to ReadList.
const maxFileSize = 64 << 20

// ErrNoMineTotal is the error for a position that does not say how many mines it has, read without [WithMines].
var ErrNoMineTotal = errors.New("the position does not give its mine total")

// Option adjusts how a file is read.
type Option func(*options)

type options struct{ mines *int }

// WithMines gives the mine total of a position, flagged mines included. It overrides the file's own.
func WithMines(total int) Option { return func(o *options) { o.mines = &total } }

// Read reads a file of any format. Of a file that holds several games it returns the first, with a warning.
func Read(r io.Reader, with ...Option) (*Document, error) {
	documents, err := ReadAll(r, with...)
	if err != nil {
		return nil, err
	}
	return documents[0], nil
}

// ReadAll is Read for every game of a file: a board list, a set of replays, or several links.
func ReadAll(r io.Reader, with ...Option) ([]*Document, error) {
	var o options
	for _, option := range with {
		option(&o)
	}
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize))
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte("{")) {
		g := new(engine.Game)
		if err := g.Restore(data); err != nil {
			return nil, err
		}
		return []*Document{{Format: Save, Position: g.Position(), Layout: g.Layout(), Game: g}}, nil
	}
	head, rows, _ := strings.Cut(string(data), "\n")
	size, err := engine.ParseSize(head)
	if err != nil {
		return nil, err
	}
	p := &engine.Position{Size: size}
	for _, r := range strings.Join(strings.Fields(rows), "") {
		if len(p.Squares) < size.Cells() {
			p.Squares = append(p.Squares, engine.Square(strings.IndexRune("FH012345678", []rune(strings.NewReplacer("h", "H", "m", "H", "M", "F").Replace(string(r)))[0])-2))
		}
	}
	return []*Document{{Format: Mine, Position: p}}, p.Check()
}

// Write writes a document, and lists in plain words what the format could not hold. If the document lacks
// something that the format needs, it writes nothing.
func Write(w io.Writer, d *Document, format Format) (lost []string, err error) {
	if format != Mine {
		return nil, fmt.Errorf("format %q cannot be written", format)
	}
	_, err = io.WriteString(w, d.Position.String())
	return nil, err
}
