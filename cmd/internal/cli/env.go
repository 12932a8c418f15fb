package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/term"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/text"
	"github.com/sapper/sapper/sim/bot"
)

// Env is a command's view of the outside world.
type Env struct {
	Ctx    context.Context // ends at Ctrl-C
	Stdin  io.Reader       // a read of it outlasts Ctrl-C; one of Open("-") does not
	Stdout io.Writer       // a failed write fails the command, so printing needs no checks
	Stderr io.Writer

	program Program
	command *cobra.Command // that is running
	uses    []flagUse      // in the order of the command line
	status  statusLine
	files   []usedFile
	out     checkedWriter     // behind Stdout
	reading []notation.Option // for --read-as
	bots    bot.Program       // how exec: solvers are run, but for their commands

	shared   sync.Mutex // guards the fields below, since workers may warn, and the process may end while the command runs
	warnings []string
	cleanups []func()
}

// AtEnd arranges for a function to be called when the command ends, however it ends.
func (e *Env) AtEnd(cleanup func()) {
	e.shared.Lock()
	defer e.shared.Unlock()
	e.cleanups = append(e.cleanups, cleanup)
}

func (e *Env) cleanUp() {
	e.shared.Lock()
	defer e.shared.Unlock()
	for _, cleanup := range e.cleanups {
		cleanup()
	}
	e.cleanups = nil
	e.status.eraseNote()
}

// checkedWriter remembers the first error, and writes nothing after it.
type checkedWriter struct {
	io.Writer
	err    error
	status *statusLine // which must make way; nil unless this is a terminal
}

func (w *checkedWriter) Write(p []byte) (n int, _ error) {
	if w.status != nil {
		w.status.eraseNote()
	}
	if w.err == nil {
		n, w.err = w.Writer.Write(p)
	}
	return n, w.err
}

// Terminal returns the descriptor of a stream, if it is a terminal.
func Terminal(stream any) (fd int, ok bool) {
	if checked, ok := stream.(*checkedWriter); ok {
		stream = checked.Writer
	}
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

// IsTerminal reports whether a stream is a terminal that can move its cursor.
func IsTerminal(stream any) bool {
	_, ok := Terminal(stream)
	return ok && os.Getenv("TERM") != "dumb"
}

// Colour reports whether stdout may be coloured.
func (e *Env) Colour() bool { return TakesColour(e.Stdout) }

// TakesColour reports whether a stream may be coloured.
func TakesColour(stream any) bool { return IsTerminal(stream) && os.Getenv("NO_COLOR") == "" }

// Bold stresses text, where colour is allowed.
func (e *Env) Bold(text string) string {
	if !e.Colour() {
		return text
	}
	return "\x1b[1m" + text + "\x1b[0m"
}

// Printf writes to stdout.
func (e *Env) Printf(format string, args ...any) { fmt.Fprintf(e.Stdout, format, args...) }

// Warnf writes a line to stderr.
func (e *Env) Warnf(format string, args ...any) {
	e.status.print(e.Stderr, "solve: "+text.PrintableLines(fmt.Sprintf(format, args...)))
}

// Qualify warns of something that bears on the command's answer, and keeps it for [Env.Warnings].
func (e *Env) Qualify(format string, args ...any) {
	e.shared.Lock()
	e.warnings = append(e.warnings, fmt.Sprintf(format, args...))
	e.shared.Unlock()
	e.Warnf("warning: "+format, args...)
}

// Warnings returns all that has qualified the answer so far, for its JSON or its page. It is never nil.
func (e *Env) Warnings() []string {
	e.shared.Lock()
	defer e.shared.Unlock()
	return append([]string{}, e.warnings...)
}

// PrintJSON prints a value as one line of JSON.
func (e *Env) PrintJSON(value any) error { return WriteJSON(e.Stdout, value) }

// WriteJSON writes a value as one line of JSON, in which <, > and & stand as they are.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Row prints one labelled line of the report.
func (e *Env) Row(label, format string, args ...any) {
	e.Printf("  %-14s %s\n", label, fmt.Sprintf(format, args...))
}

// PrintColumns prints rows with their cells lined up on the left.
func (e *Env) PrintColumns(rows [][]string) { e.Printf("%s", text.Columns(rows)) }
