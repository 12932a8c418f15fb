package cli

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"
)

var errExists = errors.New("already exists; choose another name, or add --force to replace it")

// AddForceFlag declares --force, whose value is for [Env.Create].
func AddForceFlag(flags *pflag.FlagSet) *bool {
	return flags.Bool("force", false, "replace an output file that already exists")
}

// Output is a file that appears whole or not at all. Create it before the work, so that a bad path fails at
// once; defer discard; write; then commit, which also reports any failed write.
type Output struct {
	*bufio.Writer
	Name      string   // as the user wrote it
	file      *os.File // nil for stdout
	temporary string   // where it is being written; empty for a stream, or once it is committed
	target    string
	force     bool
}

// Create begins an output file, or uses stdout for "-". Without force, it refuses a file that exists.
func (e *Env) Create(path string, force bool) (*Output, error) {
	if path == "-" {
		return &Output{Writer: bufio.NewWriter(e.Stdout), Name: "standard output"}, nil
	}
	o := &Output{Name: path, target: path, force: force}
	info, err := os.Stat(path)
	switch {
	case path == "":
		return nil, Usagef("an output file needs a name")
	case err == nil && !info.Mode().IsRegular(): // a device or a pipe; a folder fails here
		o.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	case err == nil && !force:
		err = errExists
	case err == nil || errors.Is(err, fs.ErrNotExist):
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			o.target = resolved
		}
		o.temporary = filepath.Join(filepath.Dir(o.target), ".solve-"+rand.Text()[:10]+".tmp")
		o.file, err = os.OpenFile(o.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	}
	if err != nil {
		return nil, FileError(path, err)
	}
	o.Writer = bufio.NewWriter(o.file)
	return o, nil
}

// Commit puts the finished file in place.
func (o *Output) Commit() error {
	defer o.Discard()
	err := o.Flush()
	if o.temporary == "" || err != nil {
		return FileError(o.Name, err)
	}
	if err := cmp.Or(o.file.Sync(), o.file.Close()); err != nil {
		return FileError(o.Name, err)
	}
	if _, err := os.Lstat(o.target); err == nil && !o.force { // it appeared during the work
		return FileError(o.Name, errExists)
	}
	return FileError(o.Name, os.Rename(o.temporary, o.target))
}

// Discard removes a file that was not committed.
func (o *Output) Discard() {
	if o.file != nil {
		o.file.Close()
	}
	if o.temporary != "" {
		os.Remove(o.temporary)
	}
	o.file, o.temporary = nil, ""
}

// WriteFile is create, write and commit in one, for output that takes no long work.
func (e *Env) WriteFile(path string, force bool, write func(io.Writer) error) error {
	o, err := e.Create(path, force)
	if err != nil {
		return err
	}
	return o.Fill(write)
}

// Fill writes the whole file and commits it, or discards it if write fails.
func (o *Output) Fill(write func(io.Writer) error) error {
	defer o.Discard()
	if err := write(o); err != nil {
		return cmp.Or(FileError(o.Name, o.writeError()), err)
	}
	return o.Commit()
}

// writeError returns the error of a write that failed, if one did.
func (o *Output) writeError() error {
	_, err := o.Write(nil)
	return err
}
