package solver

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/internal/count"
)

// option is one key=value of a solver's name. What get returns, set reads back.
type option struct {
	name, summary string
	get           func(*config) string
	set           func(*config, string) error
}

var searchOptions = []option{
	switchOption("forced", "take forced 50/50s first", func(c *config) *bool { return &c.Forced }),
	switchOption("sealed", "search sealed regions alone", func(c *config) *bool { return &c.Sealed }),
	switchOption("dead", "pass over cells that can show only one number", func(c *config) *bool { return &c.Dead }),
	switchOption("influence", "favour cells that would remove a 50/50", func(c *config) *bool { return &c.Influence }),
	countOption("endgame", "the most layouts that a full search starts from; 0 turns all searches off", 5_000_000,
		func(c *config) *int { return &c.Layouts }),
	countOption("work", "the most layouts that one search visits", 100_000_000_000, func(c *config) *int { return &c.Work }),
	countOption("candidates", "how many cells to look one guess ahead from; 0 takes the safest", 1000,
		func(c *config) *int { return &c.Candidates }),
	shareOption("margin", "about how much less safe than the safest a candidate may be, as a share",
		func(c *config) *float64 { return &c.Margin }),
}

var learnedOptions = slices.Concat(searchOptions, []option{shareOption(
	"gap", "how far a cell's first score may trail the leader's, for it to be looked ahead from",
	func(c *config) *float64 { return &c.Gap },
), countOption(
	"narrow", "the most layouts that a narrow search of close candidates starts from; 0 for none", 5_000_000,
	func(c *config) *int { return &c.Narrow },
), countOption(
	"rollouts", "about the most rollouts that one race of close candidates plays; 0 for no races", 10_000_000,
	func(c *config) *int { return &c.rollouts },
), {
	name: "model", summary: "a model file from cmd/train; off ranks by the fixed formula",
	get: func(c *config) string {
		if c.modelFile == "" {
			return off
		}
		return c.modelFile
	},
	set: func(c *config, text string) error {
		c.modelFile = text
		switch strings.ToLower(text) {
		case off:
			c.modelFile = ""
		case shippedModel:
			c.modelFile = shippedModel
		}
		return nil
	},
}})

const on, off = "on", "off"

func switchOption(name, summary string, field func(*config) *bool) option {
	return option{
		name: name, summary: summary,
		get: func(c *config) string {
			if *field(c) {
				return on
			}
			return off
		},
		set: func(c *config, text string) error {
			switch strings.ToLower(text) {
			case on, "true", "yes", "1":
				*field(c) = true
			case off, "false", "no", "0":
				*field(c) = false
			default:
				return errors.New("give on or off")
			}
			return nil
		},
	}
}

func shareOption(name, summary string, field func(*config) *float64) option {
	return option{
		name: name, summary: summary,
		get: func(c *config) string { return strconv.FormatFloat(*field(c), 'g', -1, 64) },
		set: func(c *config, text string) error {
			value, err := strconv.ParseFloat(text, 64)
			if err != nil || !(value >= 0 && value <= 1) {
				return errors.New("give a number from 0 to 1")
			}
			*field(c) = value
			return nil
		},
	}
}

func countOption(name, summary string, most uint64, field func(*config) *int) option {
	return option{
		name: name, summary: summary,
		get: func(c *config) string { return strconv.Itoa(*field(c)) },
		set: func(c *config, text string) error {
			if strings.EqualFold(text, off) {
				text = "0"
			}
			value, err := count.Parse(text)
			if err != nil || value > most {
				return fmt.Errorf("give a whole number from 0 to %d", most)
			}
			*field(c) = int(value)
			return nil
		},
	}
}
