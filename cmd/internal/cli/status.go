package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/solver/noguess"
)

const eraseLine = "\r\x1b[2K"

// statusLine is the last line of a terminal, which is drawn again and again. It holds a progress bar or, while that
// stands still, a note on what holds it up. Notes come from other goroutines, so all that draws there takes the lock.
type statusLine struct {
	sync.Mutex
	barDrawn time.Time
	noteOn   io.Writer // nil unless a note is showing
}

// drawBar lets a bar take the line back.
func (s *statusLine) drawBar(draw func()) {
	s.eraseNote()
	s.Lock()
	defer s.Unlock()
	draw()
	s.barDrawn = time.Now()
}

func (s *statusLine) note(to io.Writer, words string) {
	s.Lock()
	defer s.Unlock()
	if IsTerminal(to) && time.Since(s.barDrawn) > 5*redrawEvery {
		fmt.Fprint(to, eraseLine, fitted(to, words, 1))
		s.noteOn = to
	}
}

func (s *statusLine) eraseNote() {
	s.Lock()
	defer s.Unlock()
	if s.noteOn != nil {
		fmt.Fprint(s.noteOn, eraseLine)
		s.noteOn = nil
	}
}

// print writes a line that stays, in place of any bar or note.
func (s *statusLine) print(to io.Writer, line string) {
	s.Lock()
	defer s.Unlock()
	if s.noteOn != nil || !s.barDrawn.IsZero() {
		line = eraseLine + line
	}
	fmt.Fprintln(to, line)
}

// fitted cuts a text to the width of a terminal, less some columns, so that it never wraps.
func fitted(terminal io.Writer, words string, less int) string {
	fd, _ := Terminal(terminal)
	if columns, _, err := term.GetSize(fd); err == nil && columns > 0 {
		return fmt.Sprintf("%.*s", max(0, columns-less), words)
	}
	return words
}

// followDeals shows the progress of any no-guess board that is slow to deal, and says once what would be quicker.
func (e *Env) followDeals() {
	var once sync.Once
	e.Ctx = noguess.WithProgress(e.Ctx, func(p noguess.Progress) {
		once.Do(func() {
			quicker := "fewer mines or a smaller board would be quicker"
			if p.Kind == noguess.Uniform {
				quicker = "--no-guess-kind repaired is much quicker, but deals other boards"
			}
			e.Warnf("a %s no-guess board is slow to find here; %s", p.Kind, quicker)
		})
		e.status.note(e.Stderr, fmt.Sprintf("dealing board %d: %s tried", p.Index, text.Counted(p.Layouts, "layout")))
	})
}
