package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// This file keeps a command from destroying work, even with --force. It may not write to a file that it reads, or
// that it already writes, or that a run in another process has locked.

var errLocked = errors.New("another run is writing to it")

// usedFile is a file that the command reads or writes.
type usedFile struct {
	path    string      // as the user wrote it
	info    fs.FileInfo // nil if it does not exist yet
	written bool
}

// sameAs sees through links and other spellings of a path.
func (f usedFile) sameAs(other usedFile) bool {
	if f.info != nil || other.info != nil {
		return os.SameFile(f.info, other.info)
	}
	folder, _ := os.Stat(filepath.Dir(f.path))
	otherFolder, _ := os.Stat(filepath.Dir(other.path))
	return filepath.Base(f.path) == filepath.Base(other.path) && os.SameFile(folder, otherFolder)
}

// use records a file, unless that clashes with an earlier use. Devices and pipes hold nothing that could be lost.
func (e *Env) use(file usedFile) error {
	if file.info != nil && !file.info.Mode().IsRegular() {
		return nil
	}
	if file.written && (isFile(e.out.Writer, file.info) || isFile(e.Stderr, file.info)) {
		return Usagef("the shell sends this command's own messages there too: give each a file of its own")
	}
	for _, earlier := range e.files {
		switch {
		case !earlier.written && !file.written || !earlier.sameAs(file):
		case earlier.written && file.written:
			return Usagef("two outputs name the same file: give each a file of its own")
		default:
			return Usagef("it is an input of this command, and would be overwritten: choose another name for the output")
		}
	}
	e.files = append(e.files, file)
	return nil
}

// isFile reports whether a stream is the given file.
func isFile(stream any, info fs.FileInfo) bool {
	file, _ := stream.(*os.File)
	own, err := file.Stat()
	return err == nil && os.SameFile(own, info)
}

// noteInput records that the command reads a stream, if that is a file. Standard input may be one.
func (e *Env) noteInput(stream any) error {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			return e.use(usedFile{info: info})
		}
	}
	return nil
}

// noteSolverFiles records the inputs that a word names if it is a solver. It is called before any output is known.
func (e *Env) noteSolverFiles(word string) {
	for _, path := range solverFiles(word) {
		if info, err := os.Stat(path); err == nil {
			e.files = append(e.files, usedFile{info: info})
		}
	}
}

// OpenLocked opens a file that is written as the work goes, as a run file is. No other process of solve can write
// to it or replace it until it is closed. Every other file is written through [Env.Create].
func (e *Env) OpenLocked(path string, mode int) (*os.File, fs.FileInfo, error) {
	file, err := os.OpenFile(path, mode, 0o666)
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err == nil {
		err = e.use(usedFile{path, info, true})
	}
	if err == nil && info.Mode().IsRegular() && descriptor(path) != "" {
		err = Usagef("a run needs a file to itself: give the file's own name")
	}
	if err == nil && info.Mode().IsRegular() && !tryLock(file) {
		err = errLocked
	}
	if err != nil {
		file.Close()
		return nil, nil, err
	}
	return file, info, nil
}

// ReplaceLocked puts one file of [Env.OpenLocked] in the place of another. It closes both, since Windows
// renames no file that is open, nor onto one.
func ReplaceLocked(old, finished *os.File) error {
	err := errors.Join(finished.Close(), old.Close())
	if err == nil {
		err = os.Rename(finished.Name(), followLinks(old.Name()))
	}
	return FileError(old.Name(), err)
}

// isLocked reports whether a run is writing to an ordinary file. Over NFS, only a writer can test for a lock.
func isLocked(path string) bool {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		file, err = os.Open(path)
	}
	if err != nil {
		return false
	}
	defer file.Close()
	return !tryLock(file)
}
