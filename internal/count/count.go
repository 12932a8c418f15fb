// Package count reads whole numbers as people type them.
package count

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"strings"
)

// pattern matches digits, perhaps in groups, and perhaps a scale. A fraction needs a scale, because
// "10.000" means ten to some people and ten thousand to others.
var pattern = regexp.MustCompile(`^\+?(\d+(?:_\d+)*|\d{1,3}(?:[, ]\d{3})+)(?:(\.\d+)?(k|m|g|b|e\+?\d{1,2}))?$`)

// Parse reads a whole number such as 10000, 10_000, 10,000, 10k, 1e6 or 2.5M. It is always decimal.
func Parse(text string) (uint64, error) {
	parts := pattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return 0, fmt.Errorf("%.40q is not a count: write a whole number, such as 10000, 10k or 1e6", text)
	}
	plain := strings.NewReplacer("_", "", ",", "", " ", "", "k", "e3", "m", "e6", "g", "e9", "b", "e9")
	value, ok := new(big.Rat).SetString(plain.Replace(parts[1] + cmp.Or(parts[2], ".0") + parts[3]))
	switch {
	case !ok || !value.IsInt():
		return 0, fmt.Errorf("%.40s is not a whole number", text)
	case !value.Num().IsUint64():
		return 0, fmt.Errorf("%.40s is too large", text)
	}
	return value.Num().Uint64(), nil
}
