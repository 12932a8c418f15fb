// Package python runs the tests of the Python package as a part of "go test ./...", where Python has what they need.
package python

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sapper/sapper/cmd/internal/commands"
)

var missingTools error

// TestMain lets the test binary stand in for solve.
func TestMain(m *testing.M) {
	if os.Getenv("SAPPER_TEST_AS_SOLVE") != "" {
		os.Exit(commands.All.Main())
	}
	flag.Parse()
	missingTools = exec.Command("python3", "-c", "import gymnasium, pytest; from typing import Unpack").Run()
	if missingTools != nil && !testing.Verbose() {
		// Without -v, go test shows a package whose tests were skipped as a plain "ok". This adds "[no tests to run]".
		flag.Set("test.skip", ".")
	}
	os.Exit(m.Run())
}

func TestPythonPackage(t *testing.T) {
	if missingTools != nil {
		t.Skip("the Python package is not tested: it needs Python 3.11 with gymnasium and pytest, which .ci/check-python installs")
	}
	if testing.Short() {
		t.Skip("the Python package's tests take half a minute")
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	// Go reuses a test's result unless a folder that the test itself listed has changed.
	for _, folder := range []string{"python", "docs"} {
		filepath.WalkDir(filepath.Join(root, folder), func(string, fs.DirEntry, error) error { return nil })
	}
	pytest := exec.CommandContext(t.Context(), "python3", "-B", "-m", "pytest", "--quiet", "-p", "no:cacheprovider")
	pytest.Dir = filepath.Join(root, "python")
	pytest.Env = append(os.Environ(), "SAPPER_TEST_AS_SOLVE=1", "SAPPER_SOLVE="+self, "PYTHONPATH="+filepath.Join(pytest.Dir, "src"))
	if output, err := pytest.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
