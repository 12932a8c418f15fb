package bot

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
)

// startError says why a program did not start, and what usually mends that. It continues the sentence
// "The bot …".
func startError(program string, err error) error {
	info, statErr := os.Stat(program)
	isFile := statErr == nil && !info.IsDir()
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, exec.ErrDot) {
		hint := ""
		if isFile {
			hint = fmt.Sprintf(": for the file in this folder, write .%c%s", filepath.Separator, program)
		} else if strings.Contains(program, "=") {
			hint = ": to set a variable, write exec:env NAME=VALUE COMMAND"
		}
		return errors.New("was not found on PATH" + hint)
	}

	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	hint := ""
	switch {
	case statErr == nil && info.IsDir():
		err = errors.New("it is a folder")
	case isFile && errors.Is(err, fs.ErrNotExist):
		hint = "; the file exists, so check the interpreter on its #! line, and that the line does not end in CRLF"
	case isFile && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.ENOEXEC)):
		hint = `; a script needs chmod +x and a #! line, or its interpreter named, as in "exec:python3 bot.py"`
	}
	return fmt.Errorf("could not be started: %w%s", err, hint)
}
