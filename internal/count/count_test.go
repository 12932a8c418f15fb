package count

import (
	"strconv"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]uint64{
		"10000": 1e4, "10_000": 1e4, "10,000": 1e4, "10 000": 1e4, "10k": 1e4, "10K": 1e4, "1e6": 1e6, "1E+06": 1e6,
		"2M": 2e6, "2.5m": 25e5, "1.5e3": 1500, "1B": 1e9, "010": 10, "08": 8, " 7 ": 7, "0": 0,
		"18446744073709551615": 1<<64 - 1,
	} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("Parse(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "k", "-1", "1,5", "1,0000", "10.000", "1.2345k", "0x10", "1e-1", "1e99", "1e999999999", "1/2"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("Parse(%q) = %d", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1,000.5k")
	f.Fuzz(func(t *testing.T, text string) {
		if n, err := Parse(text); err == nil {
			if again, err := Parse(strconv.FormatUint(n, 10)); again != n || err != nil {
				t.Errorf("%q is %d, which reads back as %d, %v", text, n, again, err)
			}
		}
	})
}
