package cli

import "runtime/debug"

// version is set in a release build, with
//
//	-ldflags "-X github.com/sapper/sapper/internal/cli.version=v1.2.3"
var version string

// buildVersion names this build: the release, or else the version that Go derives from the clone's last tag
// and commit, which ends in "+dirty" if files were changed.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel" // "go run", or a build outside git
}
