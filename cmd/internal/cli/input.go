package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/sapper/sapper/engine/notation"
)

// Open opens a file for reading, or stdin for "-". A link or a game ID that names no file is read as its own text.
// Ctrl-C ends a read of it at once. Errors from open name the file; pass those from reading through [FileError].
func (e *Env) Open(path string) (io.ReadCloser, error) {
	if path == "-" {
		if err := e.noteInput(e.Stdin); err != nil {
			return nil, FileError(path, err)
		}
		return Interruptible(e.Ctx, io.NopCloser(e.Stdin)), nil
	}
	file, err := os.Open(path)
	if err != nil && notation.IsLink(path) {
		return io.NopCloser(strings.NewReader(path)), nil
	} else if err != nil {
		return nil, FileError(path, err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		file.Close()
		return nil, FileError(path, errors.New("is a folder, not a file"))
	}
	if err := e.noteInput(file); err != nil {
		file.Close()
		return nil, FileError(path, err)
	}
	return Interruptible(e.Ctx, file), nil
}

// Interruptible reads source on another goroutine, since a read of a pipe or a terminal cannot be cancelled.
// That goroutine reads ahead, and closes source.
func Interruptible(ctx context.Context, source io.ReadCloser) io.ReadCloser {
	reader, writer := io.Pipe()
	go func() {
		defer context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })()
		_, err := io.Copy(writer, struct{ io.Reader }{source})
		source.Close()
		writer.CloseWithError(err)
	}()
	return reader
}
