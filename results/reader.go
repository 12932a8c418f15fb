package results

import (
	"bufio"
	"encoding/json"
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
	err       error
}

// NewReader reads the header of a run file.
func NewReader(source io.Reader) (*Reader, error) {
	r := &Reader{source: bufio.NewReader(source)}
	if err := r.readMagic(); err != nil {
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
	first, count := r.header.Span()
	r.next, r.end = first, first+count
	r.offset = int64(len(magic) + frameHead + len(r.payload) + frameTail)
	return r, nil
}

var errNoHeader = fmt.Errorf("%w: the file ends before its settings do", ErrUnfinished)

func isCut(err error) bool { return err == io.EOF || err == io.ErrUnexpectedEOF }

func (h Header) check() error {
	if _, err := engine.ParseSize(h.Board); err != nil && h.Board != "mixed" {
		return err
	}
	if h.Games > MaxGames || h.Shard.Index >= h.Shard.parts() {
		return fmt.Errorf("shard %v of %d games is out of range", h.Shard, h.Games)
	}
	return nil
}

func (r *Reader) readMagic() error {
	peeked, err := r.source.Peek(len(magic))
	switch start := string(peeked); {
	case start == magic:
		_, err = r.source.Discard(len(magic))
		return err
	case err != nil && err != io.EOF:
		return err
	case strings.HasPrefix(magic, start):
		return errNoHeader
	case start == strings.Replace(magic, "\n", "\r", 1):
		return fmt.Errorf("%w: it was copied as text, which changed its line ends", ErrDamaged)
	case strings.HasPrefix(start, magicName):
		version := strings.TrimSpace(strings.TrimPrefix(start, magicName))
		return fmt.Errorf("the run file has format version %q, and this build reads version 1", version)
	}
	return ErrNotRunFile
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
	game := r.block.game(r.next)
	if r.block.bad || r.next == r.end {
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
	r.timing.Merge(timing)
	r.offset += int64(frameHead + len(r.payload) + frameTail)
	return nil
}
