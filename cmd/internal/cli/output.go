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

// Output is a file that appears whole or not at all. Create it before the work, so that a bad path fails at once.
// Then call Fill. If the command ends before that, nothing is left behind.
type Output struct {
	*bufio.Writer
	Name      string   // as the user wrote it
	file      *os.File // nil for stdout
	temporary string   // where it is being written; empty for a stream, or once it is committed
	target    string
	force     bool
}

// Create begins an output file, or uses stdout for "-". It refuses a file that exists unless force is set, and even
// then one that is locked or that the command reads. A file that is replaced keeps its mode.
func (e *Env) Create(path string, force bool) (*Output, error) {
	switch path {
	case "-":
		return &Output{Writer: bufio.NewWriter(e.Stdout), Name: "standard output"}, nil
	case "":
		return nil, Usagef("an output file needs a name")
	}
	old, err := os.Stat(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, FileError(path, err)
	}
	if err := e.use(usedFile{path, old, true}); err != nil {
		return nil, FileError(path, err)
	}
	o := &Output{Name: path, target: path, force: force}
	if old != nil && !old.Mode().IsRegular() { // a device or a pipe; a folder fails here
		o.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	} else {
		err = o.createTemporary(old)
	}
	if err != nil {
		return nil, FileError(path, err)
	}
	o.Writer = bufio.NewWriter(o.file)
	e.AtEnd(o.discard)
	return o, nil
}

// createTemporary opens a file beside the target, with the mode of the old file if there is one.
func (o *Output) createTemporary(old fs.FileInfo) (err error) {
	if resolved, err := filepath.EvalSymlinks(o.target); err == nil {
		o.target = resolved
	}
	if err := o.checkTarget(); err != nil {
		return err
	}
	o.temporary = filepath.Join(filepath.Dir(o.target), ".solve-"+rand.Text()[:10]+".tmp")
	o.file, err = os.OpenFile(o.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && old != nil {
		_ = o.file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return err
}

// checkTarget reports why the target cannot be replaced now.
func (o *Output) checkTarget() error {
	info, err := os.Lstat(o.target)
	switch {
	case err != nil:
		return nil
	case info.Mode().IsRegular() && isLocked(o.target):
		return errLocked
	case !o.force:
		return errExists
	}
	return nil
}

// commit puts the finished file in place.
func (o *Output) commit() error {
	err := o.Flush()
	if o.temporary == "" || err != nil {
		return FileError(o.Name, err)
	}
	// A file may have appeared during the work, or a run may have begun in it.
	if err := cmp.Or(o.file.Sync(), o.file.Close(), o.checkTarget()); err != nil {
		return FileError(o.Name, err)
	}
	return FileError(o.Name, os.Rename(o.temporary, o.target))
}

// discard removes a file that was not committed.
func (o *Output) discard() {
	if o.file != nil {
		o.file.Close()
	}
	if o.temporary != "" {
		os.Remove(o.temporary)
	}
	o.file, o.temporary = nil, ""
}

// WriteFile is Create and Fill in one, for output that takes no long work.
func (e *Env) WriteFile(path string, force bool, write func(io.Writer) error) error {
	o, err := e.Create(path, force)
	if err != nil {
		return err
	}
	return o.Fill(write)
}

// Fill writes the whole file and puts it in place, unless write fails. It also reports any failed write.
func (o *Output) Fill(write func(io.Writer) error) error {
	defer o.discard()
	if err := write(o); err != nil {
		_, failedWrite := o.Write(nil) // a bufio.Writer repeats its first error
		return cmp.Or(FileError(o.Name, failedWrite), err)
	}
	return o.commit()
}
