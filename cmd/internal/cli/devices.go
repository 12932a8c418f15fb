package cli

import (
	"os"
	"path/filepath"
	"regexp"

	"github.com/spf13/pflag"
)

// descriptorPath matches the names under which Linux and macOS show a process the files that it has open.
var descriptorPath = regexp.MustCompile(`^/(?:dev|proc/self)/fd/(\d+)$`)

// descriptor returns the number of the open file that a path stands for, such as "1" for /dev/stdout, or else "".
// Such a path may lead to an ordinary file, but that file is the shell's, and not ours to replace.
func descriptor(path string) string {
	const mostLinks = 40
	for range mostLinks {
		path, _ = filepath.Abs(path)
		if match := descriptorPath.FindStringSubmatch(path); match != nil {
			return match[1]
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return ""
}

// dashStdout rewrites every name of standard output as "-", so that commands need to know only that one.
func dashStdout(flags *pflag.FlagSet, args []string) {
	flags.Visit(func(flag *pflag.Flag) {
		if kind, _ := pflag.UnquoteUsage(flag); kind == "FILE" && descriptor(flag.Value.String()) == "1" {
			_ = flag.Value.Set("-") // any text is a file's name
		}
	})
	for i, arg := range args {
		if descriptor(arg) == "1" {
			args[i] = "-"
		}
	}
}

// followLinks returns the file that a path leads to, so that replacing it keeps the links.
func followLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
