package cli

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"
)

var errExists = errors.New("already exists; choose another name, or add --force to replace it")

// AddForceFlag declares --force, whose value is for [Env.Create].
func AddForceFlag(flags *pflag.FlagSet) *bool {
	return flags.Bool("force", false, "replace an output file that already exists")
}

// Output is a file that appears whole or not at all, or else a stream. Create it before the work, so that a bad path
// fails at once, and then call Fill.
type Output struct {
	env    *Env
	Name   string    // as the user wrote it
	stream io.Writer // nil for an ordinary file
	target string    // that file, with any links followed
	force  bool
}

// Create begins an output file, or uses stdout for "-". It refuses a file that exists unless force is set, and even
// then one that is locked or that the command reads. A device or a pipe is written to, and never replaced.
func (e *Env) Create(path string, force bool) (*Output, error) {
	o := &Output{env: e, Name: path, target: followLinks(path), force: force}
	switch {
	case path == "":
		return nil, Usagef("an output file needs a name")
	case path == "-":
		o.Name, o.stream = "standard output", e.Stdout
	case descriptor(path) == "2":
		o.stream = e.Stderr
	default:
		if err := o.open(); err != nil {
			return nil, FileError(path, err)
		}
	}
	return o, nil
}

// open opens a device or a pipe. For an ordinary file, it only finds out whether that can be written.
func (o *Output) open() error {
	old, err := os.Stat(o.Name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := o.env.use(usedFile{o.Name, old, true}); err != nil {
		return err
	}
	if old != nil && !old.Mode().IsRegular() || descriptor(o.Name) != "" { // a folder fails here
		file, err := os.OpenFile(o.Name, os.O_WRONLY|os.O_APPEND, 0)
		o.stream = file
		o.env.AtEnd(func() { file.Close() })
		return err
	}
	if err := o.checkTarget(); err != nil {
		return err
	}
	_, discard, err := o.createTemporary()
	discard()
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

// createTemporary opens a file beside the target, with the mode of the old file if there is one. It is removed by
// discard, or when the command ends, unless it has been renamed by then.
func (o *Output) createTemporary() (file *os.File, discard func(), err error) {
	path := filepath.Join(filepath.Dir(o.target), ".solve-"+rand.Text()[:10]+".tmp")
	file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, func() {}, err
	}
	discard = func() {
		file.Close()
		os.Remove(path)
	}
	o.env.AtEnd(discard)
	if old, err := os.Stat(o.target); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return file, discard, nil
}

// WriteFile is Create and Fill in one.
func (e *Env) WriteFile(path string, force bool, write func(io.Writer) error) error {
	o, err := e.Create(path, force)
	if err != nil {
		return err
	}
	return o.Fill(write)
}

// Fill writes the whole file and puts it in place, unless write fails. It also reports any failed write. After Ctrl-C
// the work is taken to be unfinished, so it replaces no file, but goes beside it.
func (o *Output) Fill(write func(io.Writer) error) error {
	if o.stream != nil {
		return o.writeTo(o.stream, write)
	}
	file, discard, err := o.createTemporary()
	if err != nil {
		return FileError(o.Name, err)
	}
	defer discard()
	if err := o.writeTo(file, write); err != nil {
		return err
	}
	if err := cmp.Or(file.Sync(), file.Close()); err != nil {
		return FileError(o.Name, err)
	}
	return FileError(o.Name, o.putInPlace(file.Name()))
}

func (o *Output) writeTo(sink io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriter(sink)
	if err := write(buffer); err != nil {
		_, failedWrite := buffer.Write(nil) // a bufio.Writer repeats its first error
		return cmp.Or(FileError(o.Name, failedWrite), err)
	}
	return FileError(o.Name, buffer.Flush())
}

// putInPlace renames a finished temporary file. If the target must stay, the work is kept under another name.
func (o *Output) putInPlace(temporary string) error {
	if _, err := os.Lstat(o.target); err == nil && o.env.Ctx.Err() != nil {
		partial := PartialName(o.target)
		if err := os.Rename(temporary, partial); err != nil {
			return err
		}
		o.env.Warnf("%s is left as it was; what was finished is in %s", o.Name, partial)
		return nil
	}
	// A file may have appeared during the work, or a run may have begun in it. And Windows refuses to rename onto a
	// file that any program has open, as a spreadsheet has the table that it shows.
	err := o.checkTarget()
	if err == nil {
		err = os.Rename(temporary, o.target)
	}
	if err != nil {
		if beside := nameBeside(o.target, "new"); os.Rename(temporary, beside) == nil {
			return fmt.Errorf("%w\nthe new file is kept as %s", causeOf(err), beside)
		}
	}
	return err
}

// PartialName returns a free name for unfinished work that is to replace a file.
func PartialName(path string) string { return nameBeside(followLinks(path), "partial") }

// nameBeside returns a name that no file has, by putting a word before a path's extension: "a.partial.run", or else
// "a.partial2.run", and so on.
func nameBeside(path, word string) string {
	extension := filepath.Ext(path)
	for n, number := 2, ""; ; n, number = n+1, fmt.Sprint(n) {
		name := strings.TrimSuffix(path, extension) + "." + word + number + extension
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}
