package cli

import (
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

// version is set in a release build, with
//
//	-ldflags "-X github.com/sapper/sapper/cmd/internal/cli.version=v1.2.3"
var version string

// BuildVersion names this build: the release, or else the version that Go derives from the clone's last tag
// and commit. Where that does not say what code was built, a checksum of the program follows, so that the games
// of two such builds are never taken for one run.
func BuildVersion() string {
	if version != "" {
		return version
	}
	info, ok := debug.ReadBuildInfo()
	switch {
	case !ok || info.Main.Version == "" || info.Main.Version == "(devel)": // "go run", or a build outside git
		return "devel" + programChecksum()
	case strings.HasSuffix(info.Main.Version, "+dirty"):
		return info.Main.Version + programChecksum()
	}
	return info.Main.Version
}

// programChecksum returns a dot and eight hex digits, or "" if the program cannot read itself.
var programChecksum = sync.OnceValue(func() string {
	path, _ := os.Executable()
	if sum, err := checksum(path, crc32.NewIEEE()); err == nil {
		return "." + sum
	}
	return ""
})

// checksum returns up to eight bytes of a file's hash, in hex.
func checksum(path string, sum hash.Hash) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	_, err = io.Copy(sum, file)
	return fmt.Sprintf("%.8x", sum.Sum(nil)), err
}
