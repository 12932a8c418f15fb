package cli

import (
	"errors"
	"io"
	"slices"
)

// Form is one way to write a command's report, such as CSV, to the file that a flag names.
type Form struct {
	Flag  string
	Write func(io.Writer) error

	output *Output
}

// ErrNothingToWrite is what a form's Write returns to leave its file alone, and not fail the command.
var ErrNothingToWrite = errors.New("nothing to write")

// Forms are those in which the user asked for a report. Standard output gets one of them, or else the text.
type Forms struct {
	env      *Env
	files    []Form
	onStdout string // the flag of the form that takes it, if one does
}

// CreateForms begins the files of those forms whose flags were given. The command must have --json and --force.
func (e *Env) CreateForms(forms ...Form) (_ *Forms, err error) {
	f, flags := &Forms{env: e}, e.command.Flags()
	force, _ := flags.GetBool("force")
	if asJSON, _ := flags.GetBool("json"); asJSON {
		f.onStdout = "json"
	}
	for _, form := range forms {
		if !flags.Changed(form.Flag) {
			continue
		}
		path := flags.Lookup(form.Flag).Value.String()
		if form.output, err = e.Create(path, force); err != nil {
			return nil, err
		}
		switch {
		case path != "-":
			f.files = slices.Insert(f.files, 0, form) // standard output comes last, since a closed pipe ends the process
		case f.onStdout != "":
			return nil, Usagef("--%s cannot share standard output with --%s", f.onStdout, form.Flag)
		default:
			f.files, f.onStdout = append(f.files, form), form.Flag
		}
	}
	return f, nil
}

// Fill writes the files. One that fails does not keep the others from being written.
func (f *Forms) Fill() (err error) {
	for _, form := range f.files {
		if failure := form.output.Fill(form.Write); failure != ErrNothingToWrite {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// Write fills the files, and then prints the report as JSON or as text, unless a file took standard output.
func (f *Forms) Write(asJSON any, printText func()) error {
	err := f.Fill()
	switch f.onStdout {
	case "json":
		err = errors.Join(err, f.env.PrintJSON(asJSON))
	case "":
		printText()
	}
	return err
}
