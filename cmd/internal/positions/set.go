package positions

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/internal/wire"
)

// positionSet remembers positions by their keys alone, so that millions of them fit in memory.
type positionSet map[positionKey]bool

// positionKey is a hash that a position shares with its mirror images and rotations, and in practice with no other.
type positionKey [16]byte

// addLines adds every position of a stream of position lines, and returns how many there were.
func (s positionSet) addLines(r io.Reader) (added int, _ error) {
	for line := range wire.Lines(r) {
		if line.Err == nil && len(line.Text) > 0 {
			line.Err = s.addLine(line.Text)
			added++
		}
		if line.Err != nil {
			return added, fmt.Errorf("line %d: %w", line.Number, line.Err)
		}
	}
	return added, nil
}

func (s positionSet) addLine(text []byte) error {
	line, err := wire.ParsePosition(text)
	if err != nil {
		return err
	}
	position, _, err := line.Decode()
	if err != nil {
		return err
	}
	if !position.TotalKnown() {
		return fmt.Errorf("board %s has no mine total, so no dealt position could match it", position.Board())
	}
	s[keyOf(position)] = true
	return nil
}

// keyOf hashes what a learner is shown: the size, the mine total and the numbers. Of the position's eight images it
// takes the one that sorts first, which is the same whichever of them it starts from.
func keyOf(p *engine.Position) positionKey {
	var first []byte
	for symmetry := range 8 {
		if image := imageOf(p, symmetry&1 != 0, symmetry&2 != 0, symmetry&4 != 0); first == nil || bytes.Compare(image, first) < 0 {
			first = image
		}
	}
	sum := sha256.Sum256(first)
	return positionKey(sum[:])
}

// imageOf returns the size and the squares of a position that is transposed and flipped as asked. A flag is a hidden cell.
func imageOf(p *engine.Position, transpose, flipX, flipY bool) []byte {
	size := p.Size
	if transpose {
		size.Width, size.Height = size.Height, size.Width
	}
	image := append(make([]byte, 0, size.Cells()+32), size.String()+" "...)
	for c := range size.All() {
		if flipX {
			c.X = size.Width - 1 - c.X
		}
		if flipY {
			c.Y = size.Height - 1 - c.Y
		}
		if transpose {
			c.X, c.Y = c.Y, c.X
		}
		image = append(image, byte(max(p.At(c), engine.Hidden)))
	}
	return image
}
