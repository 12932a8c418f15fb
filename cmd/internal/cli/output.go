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

// addForceFlag declares --force, whose value is for [env.create].
func addForceFlag(flags *pflag.FlagSet) *bool {
	return flags.Bool("force", false, "replace an output file that already exists")
}

// output is a file that appears whole or not at all. Create it before the work, so that a bad path fails at
// once; defer discard; write; then commit, which also reports any failed write.
type output struct {
	*bufio.Writer
	name      string   // as the user wrote it
	file      *os.File // nil for stdout
	temporary string   // where it is being written; empty for a stream, or once it is committed
	target    string
	force     bool
}

// create begins an output file, or uses stdout for "-". Without force, it refuses a file that exists.
func (e *env) create(path string, force bool) (*output, error) {
	if path == "-" {
		return &output{Writer: bufio.NewWriter(e.stdout), name: "standard output"}, nil
	}
	o := &output{name: path, target: path, force: force}
	info, err := os.Stat(path)
	switch {
	case path == "":
		return nil, usagef("an output file needs a name")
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
		return nil, fileError(path, err)
	}
	o.Writer = bufio.NewWriter(o.file)
	return o, nil
}

// commit puts the finished file in place.
func (o *output) commit() error {
	defer o.discard()
	err := o.Flush()
	if o.temporary == "" || err != nil {
		return fileError(o.name, err)
	}
	if err := cmp.Or(o.file.Sync(), o.file.Close()); err != nil {
		return fileError(o.name, err)
	}
	if _, err := os.Lstat(o.target); err == nil && !o.force { // it appeared during the work
		return fileError(o.name, errExists)
	}
	return fileError(o.name, os.Rename(o.temporary, o.target))
}

// discard removes a file that was not committed.
func (o *output) discard() {
	if o.file != nil {
		o.file.Close()
	}
	if o.temporary != "" {
		os.Remove(o.temporary)
	}
	o.file, o.temporary = nil, ""
}

// writeFile is create, write and commit in one, for output that takes no long work.
func (e *env) writeFile(path string, force bool, write func(io.Writer) error) error {
	o, err := e.create(path, force)
	if err != nil {
		return err
	}
	return o.fill(write)
}

// fill writes the whole file and commits it, or discards it if write fails.
func (o *output) fill(write func(io.Writer) error) error {
	defer o.discard()
	if err := write(o); err != nil {
		return cmp.Or(fileError(o.name, o.writeError()), err)
	}
	return o.commit()
}

// writeError returns the error of a write that failed, if one did.
func (o *output) writeError() error {
	_, err := o.Write(nil)
	return err
}
