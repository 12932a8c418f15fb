package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
)

// redrawEvery is also how long a job must last to get a bar at all.
const redrawEvery = 100 * time.Millisecond

// progress is a bar on stderr with a status and the time left. Off a terminal it draws nothing.
type progress struct {
	bar   *progressbar.ProgressBar
	to    io.Writer
	drawn time.Time
}

// startProgress begins a bar over some number of steps. Call stop before printing anything else.
func (e *env) startProgress(total uint64) *progress {
	if !isTerminal(e.stderr) || total == 0 {
		return &progress{}
	}
	return &progress{to: e.stderr, drawn: time.Now(), bar: progressbar.NewOptions64(int64(total),
		progressbar.OptionSetWriter(e.stderr),
		progressbar.OptionSetWidth(20),
		progressbar.OptionSetPredictTime(true),
		progressbar.OptionSetElapsedTime(true),
	)}
}

// update is cheap enough to call after every game: it asks for the status only when a redraw is due.
func (p *progress) update(done uint64, status func() string) {
	if p.bar == nil || time.Since(p.drawn) < redrawEvery || int64(done) >= p.bar.GetMax64() {
		return
	}
	p.drawn = time.Now()
	p.bar.Describe(strings.TrimSpace(status()))
	_ = p.bar.Set64(int64(done)) // a bar that cannot be drawn is no reason to stop
}

// stop erases the bar.
func (p *progress) stop() {
	if p.bar != nil {
		p.bar = nil
		fmt.Fprint(p.to, "\r\x1b[2K")
	}
}
