package suggest

import (
	"slices"
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	valid := []string{"run", "deal", "deep", "merge", "greedy", "lookahead", "learned", "--games", "--game"}
	for word, want := range map[string][]string{
		"gredy":                     {"greedy"},
		"GREEDY ":                   {"greedy"},
		"rnu":                       {"run"},
		"look-ahead":                {"lookahead"},
		"look":                      {"lookahead"},
		"de":                        {"deal", "deep"},
		"deap":                      {"deal", "deep"},
		"--gmaes":                   {"--games"},
		"--":                        nil,
		"":                          nil,
		"xyzzy":                     nil,
		strings.Repeat("é", 100000): nil,
	} {
		if got := Nearest(word, valid); !slices.Equal(got, want) {
			t.Errorf("Nearest(%.20q) = %q, want %q", word, got, want)
		}
	}
}

func TestHint(t *testing.T) {
	valid := []string{"safe", "opening"}
	for word, want := range map[string]string{"save": "did you mean safe?", "zero": "choose from safe, opening"} {
		if got := Hint(word, valid); got != want {
			t.Errorf("Hint(%q) = %q, want %q", word, got, want)
		}
	}
}
