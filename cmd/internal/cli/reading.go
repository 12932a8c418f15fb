package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/engine"
	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/text"
)

const readAsFlag, openEdgesFlag = "read-as", "open-edges"

// AddReadAsFlag declares --read-as, which then applies to every game that the command reads through its [Env].
func AddReadAsFlag(flags *pflag.FlagSet) {
	flags.StringArray(readAsFlag, nil, "settle how a grid or a picture is read, with a `READING` such as dot=hidden; may be repeated")
}

// AddOpenEdgesFlag declares --open-edges, which then applies to every position that the command reads through its [Env].
func AddOpenEdgesFlag(flags *pflag.FlagSet) {
	flags.String(openEdgesFlag, "", "the `SIDES` beyond which the board goes on: all, none, or some of top,bottom,left,right")
}

// noteReading keeps the values of --read-as, --open-edges and --first-click, if the command has those flags.
func (e *Env) noteReading(flags *pflag.FlagSet) error {
	if flags.Changed(readAsFlag) {
		option, err := notation.ParseReading(strings.Join(e.Uses(readAsFlag), ","))
		if err != nil {
			return Usagef("--%s: %v", readAsFlag, err)
		}
		e.reading = append(e.reading, option)
	}
	if flags.Changed(openEdgesFlag) {
		sides, err := engine.ParseEdges(flags.Lookup(openEdgesFlag).Value.String())
		if err != nil {
			return Usagef("--%s: %v", openEdgesFlag, err)
		}
		e.reading = append(e.reading, notation.WithOpenEdges(sides))
	}
	if flags.Changed("first-click") {
		if rule, err := engine.ParseRule(flags.Lookup("first-click").Value.String()); err == nil {
			e.reading = append(e.reading, notation.WithRule(rule))
		}
	}
	return nil
}

// ReadOptions returns some options of the reader, with those for the command's flags.
func (e *Env) ReadOptions(with ...notation.Option) []notation.Option {
	return append(with, e.reading...)
}

// OfferReadings adds to an error about an ambiguous grid the flags that would settle it, if the command has them.
func (e *Env) OfferReadings(err error) error {
	ambiguous, ok := errors.AsType[*notation.AmbiguousError](err)
	if !ok || e.command.Flags().Lookup(readAsFlag) == nil {
		return err
	}
	offers := ""
	for _, reading := range ambiguous.Readings {
		offers += fmt.Sprintf("\n  add %s if %s", text.ShellLine("--"+readAsFlag, reading.Value), reading.Words)
	}
	return fmt.Errorf("%w%s", err, offers)
}
