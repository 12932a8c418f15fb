package cli

import (
	"errors"
	"io"
	"os"
	"testing"
)

func TestOutputFileIsWholeOrAbsent(t *testing.T) {
	t.Chdir(t.TempDir())
	writing := func(text string, err error) func(io.Writer) error {
		return func(w io.Writer) error {
			io.WriteString(w, text)
			return err
		}
	}
	for _, step := range []struct {
		force bool
		write func(io.Writer) error
		err   error
		want  string
	}{
		{false, writing("one", nil), nil, "one"},
		{false, writing("two", nil), errExists, "one"},
		{true, writing("half", io.ErrShortWrite), io.ErrShortWrite, "one"},
		{true, writing("three", nil), nil, "three"},
	} {
		err := (&Env{Ctx: t.Context()}).WriteFile("file", step.force, step.write)
		text, _ := os.ReadFile("file")
		if files, _ := os.ReadDir("."); !errors.Is(err, step.err) || string(text) != step.want || len(files) != 1 {
			t.Errorf("got %v and %q among %d files, want %v and %q", err, text, len(files), step.err, step.want)
		}
	}
}

func TestWorkIsKeptIfItsPlaceIsTaken(t *testing.T) {
	t.Chdir(t.TempDir())
	os.WriteFile("a.new.csv", []byte("earlier"), 0o666)
	err := (&Env{Ctx: t.Context()}).WriteFile("a.csv", false, func(w io.Writer) error {
		io.WriteString(w, "ours")
		return os.WriteFile("a.csv", []byte("theirs"), 0o666)
	})
	for name, want := range map[string]string{"a.csv": "theirs", "a.new.csv": "earlier", "a.new2.csv": "ours"} {
		if got, _ := os.ReadFile(name); string(got) != want || !errors.Is(err, errExists) {
			t.Errorf("%s holds %q after %v, want %q", name, got, err, want)
		}
	}
}
