package review

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sapper/sapper/cmd/internal/cli"
)

// input is a file to review, or the reason why a folder gave none.
type input struct {
	path string
	err  error
}

// listInputs replaces each folder among some paths by the files in and below it, in the order of their names. A file
// is listed once, however often it is named. It also reports whether there was a folder.
func listInputs(paths []string) (inputs []input, anyFolder bool) {
	for _, path := range paths {
		if info, err := os.Stat(path); path == "-" || err != nil || !info.IsDir() {
			inputs = append(inputs, input{path: path})
			continue
		}
		found := listFolder(path)
		if len(found) == 0 {
			found = []input{{path, cli.FileError(path, errors.New("the folder holds no replays"))}}
		}
		inputs, anyFolder = append(inputs, found...), true
	}
	return withoutRepeats(inputs), anyFolder
}

// withoutRepeats keeps the first of the inputs whose paths lead to the same place, through links or not.
func withoutRepeats(inputs []input) []input {
	seen := map[string]bool{}
	return slices.DeleteFunc(inputs, func(in input) bool {
		place := in.path
		if absolute, err := filepath.Abs(place); err == nil && place != "-" {
			target, _ := filepath.EvalSymlinks(absolute) // a missing file is reported when it is opened
			place = cmp.Or(target, absolute)
		}
		isRepeat := seen[place]
		seen[place] = true
		return isRepeat
	})
}

// notGames are the endings of the files that a review writes, and of those that Windows leaves in folders.
var notGames = []string{".csv", ".html", ".ini", ".db"}

// listFolder leaves out only what cannot be a game. Formats are told by their content, so any other file is tried.
func listFolder(folder string) (inputs []input) {
	root := filepath.Clean(folder) + string(filepath.Separator) // with the separator, a link to a folder is followed
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		hidden := path != root && strings.HasPrefix(filepath.Base(path), ".")
		switch {
		case err != nil:
			inputs = append(inputs, input{path, cli.FileError(path, err)})
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || slices.Contains(notGames, strings.ToLower(filepath.Ext(path))):
		default:
			// A link to a file counts, and a broken one is reported when it is opened. A pipe would wait for ever.
			if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
				inputs = append(inputs, input{path: path})
			}
		}
		return nil
	})
	return inputs
}

// checkNotOverwritten refuses an output that is also an input. Left until that input is opened, the clash would pass for
// one more bad file, and the replay would be lost.
func checkNotOverwritten(output string, inputs []input) error {
	old, err := os.Stat(output)
	if err != nil || !old.Mode().IsRegular() {
		return nil
	}
	for _, in := range inputs {
		if info, err := os.Stat(in.path); err == nil && os.SameFile(info, old) {
			return cli.Usagef("%s is among the games to review, and would be overwritten: choose another name for the output", output)
		}
	}
	return nil
}
