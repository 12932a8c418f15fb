package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	redrawEvery = 100 * time.Millisecond
	barWidth    = 20
	barFrame    = len(" 100% ||   ") + 1 // the rest of the line, and a spare column so that it never wraps
)

// progress is a bar on stderr with a status and the time left. Off a terminal it draws nothing.
type progress struct {
	bar          *progressbar.ProgressBar
	to           io.Writer
	from, total  uint64
	began, drawn time.Time
}

// startProgress begins a bar over some number of steps. Call stop before printing anything else.
func (e *env) startProgress(total uint64) *progress { return e.resumeProgress(0, total) }

// resumeProgress is startProgress for work of which some steps were done earlier.
func (e *env) resumeProgress(done, total uint64) *progress {
	if !isTerminal(e.stderr) || done >= total {
		return &progress{}
	}
	p := &progress{to: e.stderr, from: done, total: total, began: time.Now()}
	p.bar = progressbar.NewOptions64(int64(total),
		progressbar.OptionSetWriter(e.stderr),
		progressbar.OptionSetWidth(barWidth),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionShowDescriptionAtLineEnd(),
	)
	p.draw(done, "")
	return p
}

// update is cheap enough to call after every game: it asks for the status only when a redraw is due.
func (p *progress) update(done uint64, status func() string) {
	if p.bar == nil || done <= p.from || done >= p.total || time.Since(p.drawn) < redrawEvery {
		return
	}
	left := time.Since(p.began).Seconds() * float64(p.total-done) / float64(done-p.from)
	p.draw(done, strings.TrimPrefix(strings.TrimSpace(status())+", "+timeLeft(left), ", "))
}

func (p *progress) draw(done uint64, text string) {
	fd, _ := terminal(p.to)
	if columns, _, err := term.GetSize(fd); err == nil && columns > 0 {
		text = fmt.Sprintf("%.*s", max(0, columns-barFrame), text)
	}
	p.drawn = time.Now()
	p.bar.Describe(text)
	_ = p.bar.Set64(int64(done)) // a bar that cannot be drawn is no reason to stop
}

func timeLeft(seconds float64) string {
	if seconds < 100 {
		return fmt.Sprintf("%d s left", int(seconds)+1)
	}
	return timeSpan(seconds) + " left"
}

// stop erases the bar.
func (p *progress) stop() {
	if p.bar != nil {
		p.bar = nil
		fmt.Fprint(p.to, "\r\x1b[2K")
	}
}
