package main

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestSiteIsThreeFilesUnderThreeMegabytesGzipped(t *testing.T) {
	if testing.Short() {
		t.Skip("skipping a build for WebAssembly: -short is set")
	}
	folder := filepath.Join(t.TempDir(), "new", "site")
	var stdout, stderr strings.Builder
	if code := run(t.Context(), []string{"--out", folder}, &stdout, &stderr); code != 0 {
		t.Fatalf("exit code %d: %s", code, &stderr)
	}
	files, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	var zipped bytes.Buffer
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(folder, file.Name()))
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, file.Name())
		zipper := gzip.NewWriter(&zipped)
		zipper.Write(content)
		zipper.Close()
	}
	t.Logf("the site is %d bytes gzipped", zipped.Len())
	if !slices.Equal(names, []string{"index.html", "solver.wasm", "worker.js"}) || zipped.Len() >= 3_000_000 {
		t.Errorf("the site is %q, and %d bytes gzipped", names, zipped.Len())
	}
}

func TestUsage(t *testing.T) {
	for args, want := range map[string]int{"--help": 0, "": 2, "folder": 2, "--out a b": 2, "--output a": 2} {
		var stdout, stderr strings.Builder
		code := run(t.Context(), strings.Fields(args), &stdout, &stderr)
		if code != want || (stdout.Len() > 0) != (want == 0) || (stderr.Len() > 0) != (want != 0) {
			t.Errorf("site %s: exit code %d, want %d; stdout %q, stderr %q", args, code, want, &stdout, &stderr)
		}
	}
}

func TestOutsideACloneNothingIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	var stdout, stderr strings.Builder
	code := run(t.Context(), []string{"--out", "site"}, &stdout, &stderr)
	_, err := os.Stat("site")
	if code != 1 || !strings.Contains(stderr.String(), "inside a clone") || err == nil {
		t.Errorf("exit code %d and stderr %q; looking for the folder gives %v", code, &stderr, err)
	}
}

// The site must give the advice that the command gives, so WebAssembly must play the very same moves.
func TestWebAssemblyPlaysTheSameSignatures(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil || testing.Short() {
		t.Skip("skipping a run under WebAssembly: it needs Node.js on PATH, and no -short")
	}
	goCommand := func(env []string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Env = append(os.Environ(), env...)
		var stderr strings.Builder
		cmd.Stderr = &stderr
		output, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
		}
		return strings.TrimSpace(string(output))
	}
	runner := filepath.Join(goCommand(nil, "env", "GOROOT"), "lib", "wasm", "wasm_exec_node.js")
	native := goCommand(nil, "run", "./testdata/signatures")
	wasm := goCommand([]string{"GOOS=js", "GOARCH=wasm"}, "run", "-trimpath", "-exec", "node '"+runner+"'", "./testdata/signatures")
	if native == "" || wasm != native {
		t.Errorf("WebAssembly plays\n%s\nbut the native build plays\n%s", wasm, native)
	}
}
