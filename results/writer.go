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
	header           Header
	first, next, end uint64 // indexes of games; first is that of the block being filled
	timing           Timing
	games            []byte // of that block
	payload          []byte
	frames           []byte // whole frames that wait for the next Flush
	refereed         bool   // a note has been written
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
	if _, err := sink.Write(appendFrame([]byte(magic(header.version())), payload)); err != nil {
		return nil, err
	}
	first, count := header.Span()
	return &Writer{sink: sink, header: header, first: first, next: first, end: first + count}, nil
}

// Continue returns a Writer for the rest of a file that r has read as far as it goes. The sink must append at
// [Reader.Offset].
func Continue(sink io.Writer, r *Reader) *Writer {
	return &Writer{sink: sink, header: r.header, first: r.next, next: r.next, end: r.end}
}

// Add records the next game in board order, and counts its Time.
func (w *Writer) Add(g Game) error {
	if g.Index != w.next || w.next == w.end {
		return fmt.Errorf("game %d is not the next of this run file", g.Index)
	}
	if !w.header.allows(g.Outcome) {
		return fmt.Errorf("game %d has the outcome %q, which the run's settings do not allow", g.Index, g.Outcome)
	}
	if len(w.frames)+len(w.games) >= fullBlock && w.Flush() != nil {
		return w.err
	}
	if g.Refereed && (g.Blunders > 0 || !w.refereed) {
		w.endBlock()
		w.payload = appendNote(w.payload[:0], g)
		w.frames, w.refereed = appendFrame(w.frames, w.payload), true
	}
	w.games = appendGame(w.games, g, w.header.Clicks)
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
	w.endBlock()
	_, w.err = w.sink.Write(w.frames)
	w.frames = w.frames[:0]
	return w.err
}

// endBlock frames the games that have been added since the last block, if there are any.
func (w *Writer) endBlock() {
	if len(w.games) == 0 {
		return
	}
	w.payload = append(appendBlockHead(w.payload[:0], w.first, w.timing), w.games...)
	w.frames = appendFrame(w.frames, w.payload)
	w.first, w.timing, w.games = w.next, Timing{}, w.games[:0]
}
