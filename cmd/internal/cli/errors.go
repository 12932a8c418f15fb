package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// The exit codes that all commands share.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// usageError is a mistake in the command line, as against a bad file or a failure at run time.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usage marks an error as a mistake in the command line. It leaves nil alone.
func usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// exitStatus is returned as an error by a command that has said all it has to, and ends with this code.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// isFailure reports whether err calls for a message.
func isFailure(err error) bool {
	_, quiet := errors.AsType[exitStatus](err)
	return err != nil && !quiet
}

// exitCode is 0 for nil, 2 for a [usageError], its own for an [exitStatus] and otherwise 1. After Ctrl-C,
// [Run] turns any error into 130.
func exitCode(err error) int {
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if _, ok := errors.AsType[usageError](err); ok {
		return exitUsage
	}
	if err != nil {
		return exitFailure
	}
	return 0
}

// fileError names a file once, as the user wrote it, before the cause. It leaves nil alone.
func fileError(path string, err error) error {
	switch cause := err.(type) {
	case nil:
		return nil
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	if path == "-" {
		path = "standard input"
	}
	return fmt.Errorf("%s: %w", path, err)
}
