package text

import (
	"testing"
)

func TestUsersTextStaysText(t *testing.T) {
	for got, want := range map[string]string{
		ShellLine("solve", "exec:sh -c 'a; b'", "", "9x9x10"): `solve 'exec:sh -c '\''a; b'\''' '' 9x9x10`,
		Printable("a\x1b[2J\nb"):                              "a\uFFFD[2J\uFFFDb",
		ForCSV("=1+1"):                                        "'=1+1",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
