package cli

import (
	"fmt"
	"io/fs"
	"os"
)

// The exit codes that all commands share.
const (
	ExitFailure     = 1
	ExitUsage       = 2
	ExitInterrupted = 130
)

// usageError is a mistake in the command line, as against a bad file or a failure at run time.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usage marks an error as a mistake in the command line. It leaves nil alone.
func Usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// Usagef describes a mistake in the command line.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// ExitStatus is returned as an error by a command that has said all it has to, and ends with this code.
type ExitStatus int

func (s ExitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// FileError names a file once, as the user wrote it, before the cause. It leaves nil alone.
func FileError(path string, err error) error {
	if err == nil {
		return nil
	}
	if path == "-" {
		path = "standard input"
	}
	return fmt.Errorf("%s: %w", path, causeOf(err))
}

// causeOf takes the paths off an error of package os.
func causeOf(err error) error {
	switch cause := err.(type) {
	case *fs.PathError:
		return cause.Err
	case *os.LinkError:
		return cause.Err
	}
	return err
}
