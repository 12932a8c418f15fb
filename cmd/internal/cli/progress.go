package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/sapper/sapper/cmd/internal/replay"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver"
)

const (
	redrawEvery = 100 * time.Millisecond
	barWidth    = 20
	barFrame    = len(" 100% ||   ") + 1 // the rest of the line, and a spare column so that it never wraps
)

// Progress is a bar on stderr with a status and the time left. Off a terminal it draws nothing.
type Progress struct {
	bar          *progressbar.ProgressBar
	to           io.Writer
	line         *statusLine
	from, total  uint64
	began, drawn time.Time
}

// StartProgress begins a bar over some number of steps. Call stop before printing anything else.
func (e *Env) StartProgress(total uint64) *Progress { return e.ResumeProgress(0, total) }

// ResumeProgress is StartProgress for work of which some steps were done earlier.
func (e *Env) ResumeProgress(done, total uint64) *Progress {
	if !IsTerminal(e.Stderr) || done >= total {
		return &Progress{}
	}
	p := &Progress{to: e.Stderr, line: &e.status, from: done, total: total, began: time.Now()}
	p.bar = progressbar.NewOptions64(int64(total),
		progressbar.OptionSetWriter(e.Stderr),
		progressbar.OptionSetWidth(barWidth),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionShowDescriptionAtLineEnd(),
	)
	p.draw(done, "")
	return p
}

// Update is cheap enough to call after every game: it asks for the status only when a redraw is due.
func (p *Progress) Update(done uint64, status func() string) {
	if p.bar == nil || done <= p.from || done >= p.total || time.Since(p.drawn) < redrawEvery {
		return
	}
	left := time.Since(p.began).Seconds() * float64(p.total-done) / float64(done-p.from)
	p.draw(done, strings.TrimPrefix(strings.TrimSpace(status())+", "+timeLeft(left), ", "))
}

func (p *Progress) draw(done uint64, text string) {
	p.drawn = time.Now()
	p.line.drawBar(func() {
		p.bar.Describe(fitted(p.to, text, barFrame))
		_ = p.bar.Set64(int64(done)) // a bar that cannot be drawn is no reason to stop
	})
}

func timeLeft(seconds float64) string {
	if seconds < 100 {
		return fmt.Sprintf("%d s left", int(seconds)+1)
	}
	return text.TimeSpan(seconds) + " left"
}

// Stop erases the bar.
func (p *Progress) Stop() {
	if p.bar != nil {
		p.bar = nil
		p.line.drawBar(func() {})
		fmt.Fprint(p.to, eraseLine)
	}
}

// DescribeRecord explains a game's moves, with a progress bar if that takes long.
func (e *Env) DescribeRecord(record replay.Record, judge solver.Spec) (*replay.Game, error) {
	bar := e.StartProgress(uint64(record.Game.Clicks()))
	defer bar.Stop()
	return replay.Describe(e.Ctx, record, judge, func(moves int) {
		bar.Update(uint64(moves), func() string { return fmt.Sprintf("explaining move %s", text.Grouped(moves)) })
	})
}
