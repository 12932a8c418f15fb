package bot

import (
	"errors"
	"fmt"
	"os"
	"strings"
)

// Split cuts a command into its program and arguments, with the quoting of a POSIX shell and a leading ~/ for
// the home folder. Where paths hold backslashes, as on Windows, a backslash is an ordinary character. No shell
// runs the command, so pipes and redirections are refused.
func Split(command string) ([]string, error) {
	home, _ := os.UserHomeDir()
	return split(command, home, os.PathSeparator != '\\')
}

func split(command, home string, escapes bool) ([]string, error) {
	var words []string
	for rest := command; ; {
		rest = strings.TrimLeft(rest, blanks)
		if rest == "" {
			break
		}
		if after, continued := strings.CutPrefix(rest, "\\\n"); continued && escapes {
			rest = after
			continue
		}
		prefix := ""
		if home != "" && strings.HasPrefix(rest, "~/") {
			prefix, rest = home, rest[1:]
		}
		word, after, err := cutWord(rest, escapes)
		if err != nil {
			return nil, fmt.Errorf("the command %.200q %w", command, err)
		}
		words, rest = append(words, prefix+word), after
	}
	if len(words) == 0 || words[0] == "" {
		return nil, errors.New(`exec: needs a command, as in "exec:python3 bot.py"`)
	}
	return words, nil
}

const blanks = " \t\r\n"

// cutWord takes the first word off text. Its errors continue the sentence "The command …".
func cutWord(text string, escapes bool) (word, rest string, err error) {
	var letters []byte
	var quote byte // the quote that is open, if any
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && escapes && i+1 < len(text) && canEscape(quote, text[i+1]):
			i++
			if text[i] != '\n' {
				letters = append(letters, text[i])
			}
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
			letters = append(letters, c)
		case c == '"' || c == '\'':
			quote = c
		case strings.IndexByte(blanks, c) >= 0:
			return string(letters), text[i:], nil
		case strings.IndexByte("|&;<>", c) >= 0:
			return "", "", fmt.Errorf("has a bare %c, but no shell runs it: quote that, or write exec:sh -c '…'", c)
		default:
			letters = append(letters, c)
		}
	}
	if quote != 0 {
		return "", "", fmt.Errorf("has a %c that is never closed", quote)
	}
	return string(letters), "", nil
}

// canEscape reports whether a backslash escapes c inside the given quote, or outside quotes if that is 0.
func canEscape(quote, c byte) bool {
	return quote == 0 || quote == '"' && strings.IndexByte("\"\\$`\n", c) >= 0
}
