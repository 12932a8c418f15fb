// Package memory tells how much memory the process may still take, so that work which cannot fit is refused
// instead of being killed.
package memory

import (
	"io/fs"
	"math"
	"os"
	"path"
	"runtime/debug"
	"strconv"
	"strings"
)

const unlimited = math.MaxInt64

// Available returns the least, in bytes, of GOMEMLIMIT and, on Linux, the machine's available memory, the limits
// of the process's control groups and the room under its ulimits.
func Available() int64 {
	return min(debug.SetMemoryLimit(-1), system{os.DirFS("/")}.available())
}

// system reads Linux's files. A file that is missing, as all are elsewhere, sets no limit.
type system struct{ files fs.FS }

func (s system) available() int64 {
	return min(
		s.number("proc/meminfo", "MemAvailable:", unlimited),
		s.roomUnder("Max address space", "VmSize:"),
		s.roomUnder("Max data size", "VmData:"),
		s.groupLimit(),
	)
}

func (s system) roomUnder(limit, used string) int64 {
	return max(0, s.number("proc/self/limits", limit, unlimited)-s.number("proc/self/status", used, 0))
}

// groupLimit covers both versions of control groups. A group is bound by the limits of those above it too.
func (s system) groupLimit() int64 {
	least := int64(unlimited)
	groups, _ := fs.ReadFile(s.files, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		controller, group, _ := strings.Cut(line, ":")
		file := map[string]string{"": "memory.max", "memory": "memory.limit_in_bytes"}[controller]
		for group = path.Join("/", group); file != ""; group = path.Dir(group) {
			least = min(least, s.number(path.Join("sys/fs/cgroup", controller, group, file), "", unlimited))
			if group == "/" {
				break
			}
		}
	}
	return least
}

// number returns the bytes given after the label that starts a line of a file, or else otherwise.
func (s system) number(file, label string, otherwise int64) int64 {
	text, _ := fs.ReadFile(s.files, file)
	for line := range strings.Lines(string(text)) {
		rest, found := strings.CutPrefix(line, label)
		digits, unit, _ := strings.Cut(strings.TrimSpace(rest), " ")
		if n, err := strconv.ParseInt(digits, 10, 64); found && err == nil {
			if unit == "kB" {
				return n << 10
			}
			return n
		}
	}
	return otherwise
}
