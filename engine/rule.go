package engine

import (
	"fmt"
	"slices"
	"strings"
)

// Rule says how a deal protects the first click. Its text and JSON form is its name.
type Rule uint8

// The first-click rules.
const (
	Safe    Rule = iota // the clicked cell holds no mine
	Opening             // nor do its neighbours
	XP                  // a mine under the click moves to the first free cell from the top left, row by row
	None                // the clicked cell may hold a mine
)

var ruleNames = []string{"safe", "opening", "xp", "none"}

// ParseRule reads a rule's name, in any letter case.
func ParseRule(name string) (Rule, error) {
	i := slices.Index(ruleNames, strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, fmt.Errorf("%.40q is not a first-click rule: choose from %s", name, strings.Join(ruleNames, ", "))
	}
	return Rule(i), nil
}

func (r Rule) check() error {
	if int(r) >= len(ruleNames) {
		return fmt.Errorf("%v is not a first-click rule", r)
	}
	return nil
}

// String returns the rule's name.
func (r Rule) String() string {
	if int(r) >= len(ruleNames) {
		return fmt.Sprintf("Rule(%d)", uint8(r))
	}
	return ruleNames[r]
}

// MarshalText writes the rule's name.
func (r Rule) MarshalText() ([]byte, error) { return []byte(r.String()), r.check() }

// UnmarshalText is ParseRule.
func (r *Rule) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRule(string(text))
	return err
}
