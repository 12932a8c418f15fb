// Package memory tells how much memory the process may still take, so that work which cannot fit is refused
// instead of being killed.
package memory

import (
	"io/fs"
	"math"
	"os"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

const unlimited = math.MaxInt64

// reservations is address space that the process may take without using it: the Go heap grows in steps of 64 MB, and
// the C library sets aside 72 MB for each new thread.
const reservations = 384 << 20

// Available returns the least, in bytes, of GOMEMLIMIT and, on Linux, the machine's available memory, the limits
// of the process's control groups and the room under its ulimits.
func Available() int64 { return min(debug.SetMemoryLimit(-1), fromSystem()) }

func fromSystem() int64 {
	group, err := memlimit.FromCgroup()
	if err != nil { // there is no group, or it has no limit
		group = unlimited
	}
	return min(int64(min(group, unlimited)), system{os.DirFS("/")}.available())
}

// system reads Linux's files. A file that is missing, as all are elsewhere, sets no limit.
type system struct{ files fs.FS }

func (s system) available() int64 {
	return min(
		s.number("proc/meminfo", "MemAvailable:", unlimited),
		s.roomUnder("Max address space", "VmSize:", reservations),
		s.roomUnder("Max data size", "VmData:", 0),
	)
}

func (s system) roomUnder(limit, used string, spare int64) int64 {
	most := s.number("proc/self/limits", limit, unlimited)
	if most == unlimited {
		return unlimited
	}
	return max(0, most-s.number("proc/self/status", used, 0)-spare)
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
