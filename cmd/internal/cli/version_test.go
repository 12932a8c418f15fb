package cli

import (
	"regexp"
	"testing"
)

func TestVersion(t *testing.T) {
	if got := BuildVersion(); !regexp.MustCompile(`^(v.*[0-9]|devel\.[0-9a-f]{8})`).MatchString(got) {
		t.Errorf("a build that is no release says %q", got)
	}
	version = "v1.2.3"
	defer func() { version = "" }()
	if got := BuildVersion(); got != "v1.2.3" {
		t.Errorf("got %q", got)
	}
}
