package cli

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/sapper/sapper/internal/text"
)

// This file reads the command of an exec: solver, and finds the files that a solver is made of.

const execPrefix = "exec:"

// CutExec returns the command of "exec:COMMAND".
func CutExec(name string) (command string, ok bool) {
	name = strings.TrimSpace(name)
	if len(name) < len(execPrefix) || !strings.EqualFold(name[:len(execPrefix)], execPrefix) {
		return "", false
	}
	return name[len(execPrefix):], true
}

// operators are the characters with which a shell joins commands and redirects them.
const operators = "|&;<>"

var quotedText = regexp.MustCompile(`(?s)'[^']*'|"(\\.|[^"\\])*"|\\.`)

// splitCommand cuts a command into its program and arguments, with the quoting of a POSIX shell and a leading ~/ for
// the home folder. No shell runs the command, so pipes and redirections are refused.
func splitCommand(command string) ([]string, error) {
	// The paths of Windows hold backslashes, so a character that no command can hold stands in for the separator.
	const separator, standIn = string(os.PathSeparator), "\x00"
	masked := strings.ReplaceAll(command, separator, standIn)
	words, err := shellquote.Split(strings.TrimSpace(masked))
	switch {
	case err != nil:
		return nil, fmt.Errorf("the command %.200q has a quote that is never closed, or ends in a backslash", command)
	case strings.ContainsAny(quotedText.ReplaceAllString(masked, ""), operators):
		return nil, fmt.Errorf("the command %.200q has a bare one of %s, but no shell runs it: quote that, or write exec:sh -c '…'", command, operators)
	case len(words) == 0 || words[0] == "":
		return nil, errors.New(`exec: needs a command, as in "exec:python3 bot.py"`)
	}
	for i, word := range words {
		words[i] = expandHome(strings.ReplaceAll(word, standIn, separator))
	}
	return words, nil
}

func expandHome(word string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(word, "~/") {
		return home + word[1:]
	}
	return word
}

var (
	modelOption = regexp.MustCompile(`(?i)[:,]\s*model\s*=([^,]*)`)
	// writtenByScript matches a redirection of output in a shell's script, with its file.
	writtenByScript = regexp.MustCompile(`>+\s*[^\s|&;<>()]+`)
	scriptOperator  = regexp.MustCompile(`[|&;<>()]`)
)

// solverFiles returns the files that a solver's name points to, each under the word that names it: a model, or another
// program and the files among its arguments.
func solverFiles(name string) map[string]string {
	var words []string
	for _, option := range modelOption.FindAllStringSubmatch(name, -1) {
		words = append(words, strings.TrimSpace(option[1]))
	}
	if command, external := CutExec(name); external {
		argv, _ := splitCommand(command) // the command itself reports a bad one
		for _, arg := range argv {
			// An argument may be a script for sh -c, or a flag with its value, or a module for python -m.
			inner, _ := shellquote.Split(scriptOperator.ReplaceAllString(writtenByScript.ReplaceAllString(arg, ""), " "))
			for _, word := range append(inner, arg) {
				_, value, _ := strings.Cut(word, "=")
				words = append(words, word, value, strings.ReplaceAll(word, ".", "/")+".py")
			}
		}
	}
	files, folders := map[string]string{}, []string{"."}
	for _, word := range words {
		places := []string{expandHome(word)}
		for _, folder := range folders[1:] { // a script may have moved to it
			places = append(places, filepath.Join(folder, word))
		}
		if program, err := exec.LookPath(word); err == nil {
			places = append(places, program)
		}
		for _, path := range places {
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
				files[word] = path
				break
			} else if err == nil && info.IsDir() && word != "" && !slices.Contains(folders, path) {
				folders = append(folders, path)
			}
		}
	}
	return files
}

// SolverChecksums returns a checksum for each file that a solver is made of, by which a run can tell that it has
// changed. It leaves out logs, and the system's own programs, such as an interpreter, which differ between machines.
func SolverChecksums(name string) map[string]string {
	sums := map[string]string{}
	for word, path := range solverFiles(name) {
		if folder := filepath.Dir(path); folder == "/bin" || folder == "/usr/bin" || filepath.Ext(path) == ".log" {
			continue
		}
		if sum, err := checksum(path, sha256.New()); err == nil { // a program may be run without being readable
			sums[word] = sum
		}
	}
	return sums
}

// suggestExec returns an error that shows how to run a bot, if a solver's name looks like a program or a command.
func suggestExec(name string) error {
	name = strings.TrimSpace(name)
	before, _, _ := strings.Cut(name, ":")
	if slices.Contains(SolverNames(), strings.ToLower(strings.TrimSpace(before))) || !strings.ContainsAny(before, `./\`) {
		return nil
	}
	interpreter := map[string]string{".py": "python3", ".js": "node", ".rb": "ruby", ".sh": "sh", ".jar": "java -jar", ".go": "go run"}
	command := name
	if oneFile := !strings.Contains(name, " "); oneFile && interpreter[filepath.Ext(name)] != "" {
		command = interpreter[filepath.Ext(name)] + " " + name
	} else if oneFile && filepath.Base(name) == name {
		command = "." + string(os.PathSeparator) + name
	}
	return Usagef("%.60q is not a built-in solver: to have a program play, write %s", name, text.ShellLine(execPrefix+command))
}
