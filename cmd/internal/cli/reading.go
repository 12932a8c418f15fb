package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/engine/notation"
	"github.com/sapper/sapper/internal/text"
)

const readAsFlag = "read-as"

// AddReadAsFlag declares --read-as, which then applies to every game that the command reads through its [Env].
func AddReadAsFlag(flags *pflag.FlagSet) {
	flags.StringArray(readAsFlag, nil, "settle how a grid in a file is read, with a `READING` such as dot=hidden; may be repeated")
}

// withReading hands the value of --read-as to the Env, if the command has that flag.
func withReading(flags *pflag.FlagSet, act Action) Action {
	return func(e *Env, args []string) error {
		e.takesReadAs = flags.Lookup(readAsFlag) != nil
		if flags.Changed(readAsFlag) {
			values, _ := flags.GetStringArray(readAsFlag)
			option, err := notation.ParseReading(strings.Join(values, ","))
			if err != nil {
				return Usagef("--%s: %v", readAsFlag, err)
			}
			e.reading = []notation.Option{option}
		}
		return act(e, args)
	}
}

// ReadOptions returns some options of the reader, with the one for --read-as.
func (e *Env) ReadOptions(with ...notation.Option) []notation.Option {
	return append(with, e.reading...)
}

// OfferReadings adds to an error about an ambiguous grid the flags that would settle it, if the command has them.
func (e *Env) OfferReadings(err error) error {
	ambiguous, ok := errors.AsType[*notation.AmbiguousError](err)
	if !ok || !e.takesReadAs {
		return err
	}
	offers := ""
	for _, reading := range ambiguous.Readings {
		offers += fmt.Sprintf("\n  add %s if %s", text.ShellLine("--"+readAsFlag, reading.Value), reading.Words)
	}
	return fmt.Errorf("%w%s", err, offers)
}
