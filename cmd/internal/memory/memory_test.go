package memory

import (
	"strconv"
	"testing"
	"testing/fstest"
)

func TestTheTightestLimitWins(t *testing.T) {
	const (
		meminfo = "MemTotal:  9000 kB\nMemAvailable:   8000 kB\n"
		status  = "VmSize:\t    3 kB\nVmData:\t    1 kB\n"
	)
	for name, c := range map[string]struct {
		files map[string]string
		want  int64
	}{
		"not Linux": {nil, unlimited},
		"machine": {map[string]string{
			"proc/meminfo": meminfo, "proc/self/status": status,
			"proc/self/limits": "Max data size   unlimited   unlimited   bytes\n",
		}, 8000 << 10},
		"ulimit -v": {map[string]string{
			"proc/meminfo": meminfo, "proc/self/status": status,
			"proc/self/limits": "Max data size   9000   unlimited   bytes\nMax address space   " + strconv.Itoa(reservations+5000) + "   unlimited   bytes\n",
		}, 5000 - 3<<10},
	} {
		files := fstest.MapFS{}
		for file, text := range c.files {
			files[file] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := (system{files}).available(); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}
