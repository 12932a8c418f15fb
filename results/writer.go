package results

import (
	"encoding/json"
	"fmt"
	"io"
)

// fullBlock is the size in bytes at which a block is written without waiting for a Flush.
const fullBlock = 1 << 16

// Writer writes a run file as the run goes. Whatever was flushed survives a crash. Once a write has failed,
// every later call returns that error.
type Writer struct {
	sink             io.Writer
	first, next, end uint64 // indexes of games; first is that of the block being filled
	timing           Timing
	games            []byte
	payload, frame   []byte
	err              error
}

// NewWriter starts a run file by writing its header.
func NewWriter(sink io.Writer, header Header) (*Writer, error) {
	if err := header.check(); err != nil {
		return nil, err
	}
	payload, err := json.Marshal(header)
	if err != nil {
		return nil, err
	}
	if len(payload) > maxPayload {
		return nil, fmt.Errorf("a run file's settings are limited to %d bytes", maxPayload)
	}
	if _, err := sink.Write(appendFrame([]byte(magic), payload)); err != nil {
		return nil, err
	}
	first, count := header.Span()
	return &Writer{sink: sink, first: first, next: first, end: first + count}, nil
}

// Continue returns a Writer for the rest of a file that r has read as far as it goes. The sink must append at
// [Reader.Offset].
func Continue(sink io.Writer, r *Reader) *Writer {
	return &Writer{sink: sink, first: r.next, next: r.next, end: r.end}
}

// Add records the next game in board order, and counts its Time.
func (w *Writer) Add(g Game) error {
	if g.Index != w.next || w.next == w.end || g.Outcome > Won {
		return fmt.Errorf("game %d (%v) is not the next of this run file", g.Index, g.Outcome)
	}
	if len(w.games) >= fullBlock && w.Flush() != nil {
		return w.err
	}
	w.games = appendGame(w.games, g)
	w.timing.Add(g)
	w.next++
	return w.err
}

// Spend records a cost beyond the games' own times, such as Wall and CPU. It is saved with the next games to
// be flushed.
func (w *Writer) Spend(t Timing) { w.timing.Merge(t) }

// Flush writes the games added since the last time, in one write.
func (w *Writer) Flush() error {
	if w.err != nil || len(w.games) == 0 {
		return w.err
	}
	w.payload = append(appendBlockHead(w.payload[:0], w.first, w.timing), w.games...)
	w.frame = appendFrame(w.frame[:0], w.payload)
	w.first, w.timing, w.games = w.next, Timing{}, w.games[:0]
	_, w.err = w.sink.Write(w.frame)
	return w.err
}
