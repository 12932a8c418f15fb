package cli

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/text"
)

// longestLabel is in characters. A label heads a column of a table.
const longestLabel = 100

// AddLabelFlag declares --label, the user's name for a run.
func AddLabelFlag(flags *pflag.FlagSet) *string {
	return AddFlag(flags, "label", "", "name this run `TEXT` in its file and in every report", parseLabel)
}

// AddLabelsFlag declares a --label that is given once for each solver.
func AddLabelsFlag(flags *pflag.FlagSet) *[]string {
	labels := new([]string)
	flags.Func("label", "name a solver `TEXT` in the report; give one for each, in their order", func(typed string) error {
		label, err := parseLabel(typed)
		*labels = append(*labels, label)
		return err
	})
	return labels
}

func parseLabel(typed string) (string, error) {
	label := strings.TrimSpace(typed)
	switch {
	case utf8.RuneCountInString(label) > longestLabel:
		return "", fmt.Errorf("a label has up to %d characters", longestLabel)
	case !utf8.ValidString(label) || text.Printable(label) != label:
		return "", errors.New("a label is one line of text, with no control characters")
	}
	return label, nil
}
