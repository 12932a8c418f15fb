package results

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"

	"github.com/sapper/sapper/engine"
)

// Reader reads a run file game by game, in constant memory. No game is returned before its checksum has been
// verified.
type Reader struct {
	source    *bufio.Reader
	header    Header
	timing    Timing
	next, end uint64 // indexes of games
	offset    int64
	payload   []byte
	block     blockDecoder
	refereed  bool   // a note has been read
	note      uint64 // the packed blunders of the next game
	noteBytes int64  // the length of the notes since the last block
	err       error
}

// NewReader reads the header of a run file.
func NewReader(source io.Reader) (*Reader, error) {
	r := &Reader{source: bufio.NewReader(source)}
	version, err := r.readMagic()
	if err != nil {
		return nil, err
	}
	if err := r.readFrame(); isCut(err) {
		return nil, errNoHeader
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(r.payload, &r.header); err != nil {
		return nil, fmt.Errorf("%w: in its header, %v", ErrDamaged, err)
	}
	if err := r.header.check(); err != nil {
		return nil, fmt.Errorf("%w: in its header, %v", ErrDamaged, err)
	}
	if (version == 3) != (r.header.version() == 3) { // no checksum covers the first line
		return nil, fmt.Errorf("%w: its version does not fit its settings", ErrDamaged)
	}
	first, count := r.header.Span()
	r.next, r.end = first, first+count
	r.offset = int64(magicLength + frameHead + len(r.payload) + frameTail)
	return r, nil
}

var errNoHeader = fmt.Errorf("%w: the file ends before its settings do", ErrUnfinished)

func isCut(err error) bool { return err == io.EOF || err == io.ErrUnexpectedEOF }

func (h Header) check() error {
	if _, err := engine.ParseSize(h.Board); err != nil && h.Board != "mixed" {
		return err
	}
	if !slices.Contains([]string{"", "uniform", "repaired"}, h.NoGuess) {
		return fmt.Errorf("%.40q is not a kind of no-guess board", h.NoGuess)
	}
	if !slices.Contains([]string{"", "one-number", "two-numbers", "several-numbers", "mine-total"}, h.NoGuessLevel) {
		return fmt.Errorf("%.40q is not a level of no-guess board", h.NoGuessLevel)
	}
	if h.Games > MaxGames || h.Shard.Index >= h.Shard.parts() {
		return fmt.Errorf("shard %v of %d games is out of range", h.Shard, h.Games)
	}
	return nil
}

func (r *Reader) readMagic() (version int, err error) {
	peeked, err := r.source.Peek(magicLength)
	if err != nil && err != io.EOF {
		return 0, err
	}
	start := string(peeked)
	for version := 1; version <= newestVersion; version++ {
		switch line := magic(version); {
		case start == line:
			_, err = r.source.Discard(magicLength)
			return version, err
		case strings.HasPrefix(line, start):
			return 0, errNoHeader
		case start == strings.Replace(line, "\n", "\r", 1):
			return 0, fmt.Errorf("%w: it was copied as text, which changed its line ends", ErrDamaged)
		}
	}
	if version, ok := strings.CutPrefix(start, magicName); ok {
		return 0, fmt.Errorf("the run file has format version %q, and this build reads up to version %d",
			strings.TrimSpace(version), newestVersion)
	}
	return 0, errors.New("not a run file")
}

// readFrame leaves the next frame's contents in r.payload.
func (r *Reader) readFrame() error {
	r.payload = slices.Grow(r.payload[:0], frameHead)[:frameHead]
	if _, err := io.ReadFull(r.source, r.payload); err != nil {
		return err
	}
	length := littleEndian.Uint32(r.payload)
	if !hasChecksum(r.payload) || length > maxPayload {
		return r.damaged("a length fails its checksum")
	}
	r.payload = slices.Grow(r.payload[:0], int(length)+frameTail)[:length+frameTail]
	if _, err := io.ReadFull(r.source, r.payload); err != nil {
		return err
	}
	if !hasChecksum(r.payload) {
		return r.damaged("a block fails its checksum")
	}
	r.payload = r.payload[:length]
	return nil
}

// hasChecksum reports whether data ends in the CRC-32 of the rest of it.
func hasChecksum(data []byte) bool {
	end := len(data) - 4
	return crc32.ChecksumIEEE(data[:end]) == littleEndian.Uint32(data[end:])
}

func (r *Reader) damaged(how string) error {
	return fmt.Errorf("%w: %s after byte %d", ErrDamaged, how, r.offset)
}

// Header returns the run's settings.
func (r *Reader) Header() Header { return r.header }

// Timing returns the cost of the blocks of games that have been read so far, in whole or in part.
func (r *Reader) Timing() Timing { return r.timing }

// Offset returns the length in bytes of the header and of those blocks. After [ErrUnfinished], cut the file to
// that length and [Continue] it.
func (r *Reader) Offset() int64 { return r.offset }

// Next returns the next game in board order. After the last game of a finished file it returns [io.EOF], and
// after the last whole block of an unfinished one, [ErrUnfinished].
func (r *Reader) Next() (Game, error) {
	for r.err == nil && len(r.block.rest) == 0 {
		r.err = r.readBlock()
	}
	if r.err != nil {
		return Game{}, r.err
	}
	game := r.block.game(r.next, r.header.Clicks)
	game.Refereed, game.Blunders, game.LostByBlunder = r.refereed, uint32(r.note>>1), r.note&1 != 0
	r.note = 0
	if r.block.bad || r.next == r.end || !r.header.allows(game.Outcome) {
		r.err = r.damaged("a game is malformed")
		return Game{}, r.err
	}
	r.next++
	return game, nil
}

func (r *Reader) readBlock() error {
	if r.next == r.end {
		if _, err := r.source.Peek(1); err != nil {
			return err
		}
		return r.damaged("there is more than the run's games")
	}
	if err := r.readFrame(); isCut(err) {
		first, count := r.header.Span()
		return fmt.Errorf("%w: the file holds %d of its %d games", ErrUnfinished, r.next-first, count)
	} else if err != nil {
		return err
	}
	r.block = blockDecoder{rest: r.payload}
	first, timing := r.block.head()
	if r.block.bad || first != r.next {
		return r.damaged("a block is out of order")
	}
	length := int64(frameHead + len(r.payload) + frameTail)
	if len(r.block.rest) == 0 {
		// The offset waits for the note's game, so that a file is never cut between the two.
		r.refereed, r.note = true, timing.SlowestGame
		r.noteBytes += length
		return nil
	}
	r.timing.Merge(timing)
	r.offset += r.noteBytes + length
	r.noteBytes = 0
	return nil
}
