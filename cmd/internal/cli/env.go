package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// env is a command's view of the outside world.
type env struct {
	ctx    context.Context // ends at Ctrl-C
	stdin  io.Reader       // a read of it outlasts Ctrl-C; one of open("-") does not
	stdout io.Writer       // a failed write fails the command, so printing needs no checks
	stderr io.Writer
}

// checkedWriter remembers the first error, and writes nothing after it.
type checkedWriter struct {
	io.Writer
	err error
}

func (w *checkedWriter) Write(p []byte) (n int, _ error) {
	if w.err == nil {
		n, w.err = w.Writer.Write(p)
	}
	return n, w.err
}

// terminal returns the descriptor of a stream, if it is a terminal.
func terminal(stream any) (fd int, ok bool) {
	if checked, ok := stream.(*checkedWriter); ok {
		stream = checked.Writer
	}
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

// isTerminal reports whether a stream is a terminal that can move its cursor.
func isTerminal(stream any) bool {
	_, ok := terminal(stream)
	return ok && os.Getenv("TERM") != "dumb"
}

// colour reports whether stdout may be coloured.
func (e *env) colour() bool { return takesColour(e.stdout) }

func takesColour(stream any) bool { return isTerminal(stream) && os.Getenv("NO_COLOR") == "" }

// bold stresses text, where colour is allowed.
func (e *env) bold(text string) string {
	if !e.colour() {
		return text
	}
	return "\x1b[1m" + text + "\x1b[0m"
}

func (e *env) printf(format string, args ...any) { fmt.Fprintf(e.stdout, format, args...) }

// warnf writes a line to stderr.
func (e *env) warnf(format string, args ...any) {
	fmt.Fprintln(e.stderr, "solve:", printableLines(fmt.Sprintf(format, args...)))
}

// printJSON prints a value as one line of JSON.
func (e *env) printJSON(value any) error {
	encoder := json.NewEncoder(e.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
