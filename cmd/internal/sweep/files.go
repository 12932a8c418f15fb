package sweep

import (
	"io"
	"path/filepath"
	"slices"

	"github.com/sapper/sapper/cmd/internal/cli"
)

// sweepFile is one form of the report, and where the user wants it.
type sweepFile struct {
	flag, path string
	write      func(*sweepReport, io.Writer) error
	*cli.Output
}

func (s sweepFile) isStdout() bool { return s.path == "-" }

// files lists the forms that were asked for.
func (f *sweepFlags) files() []sweepFile {
	return slices.DeleteFunc([]sweepFile{
		{flag: "csv", path: *f.csv, write: (*sweepReport).writeCSV},
		{flag: "svg", path: *f.svg, write: (*sweepReport).writeSVG},
		{flag: "markdown", path: *f.markdown, write: (*sweepReport).writeMarkdown},
	}, func(file sweepFile) bool { return !f.Flags.Changed(file.flag) })
}

func (f *sweepFlags) checkFiles() error {
	files := f.files()
	for i, file := range files {
		if *f.json && file.isStdout() {
			return cli.Usagef("--json cannot share standard output with --%s", file.flag)
		}
		for _, earlier := range files[:i] {
			if filepath.Clean(earlier.path) == filepath.Clean(file.path) {
				return cli.Usagef("--%s and --%s cannot both write to %s", earlier.flag, file.flag, earlier.path)
			}
		}
	}
	return nil
}

// createFiles puts standard output last, since a closed pipe ends the process.
func (f *sweepFlags) createFiles(e *cli.Env) (files []sweepFile, err error) {
	for _, file := range f.files() {
		file.Output, err = e.Create(file.path, *f.force)
		if err != nil {
			return files, err
		}
		if file.isStdout() {
			files = append(files, file)
		} else {
			files = slices.Insert(files, 0, file)
		}
	}
	return files, nil
}
