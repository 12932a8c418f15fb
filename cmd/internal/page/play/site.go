package play

import (
	"bytes"
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/sapper/sapper/engine"
)

// workerPackage is the program that becomes the site's WebAssembly.
const workerPackage = "github.com/sapper/sapper/cmd/internal/page/play/worker"

//go:embed worker/worker.js
var workerJS []byte

// siteFiles tells the static page what to load. It is the SiteFiles of workers.js.
type siteFiles struct {
	Worker  string `json:"worker"`
	Program string `json:"program"`
	Bytes   int    `json:"bytes"` // of the program, so that the page can show how much of it has come
}

// BuildSite returns the files of the static site: index.html, worker.js and solver.wasm. It compiles the last with
// the go command, so it must run inside a clone of the project.
func BuildSite(ctx context.Context) (map[string][]byte, error) {
	program, err := compileWorker(ctx)
	if err != nil {
		return nil, err
	}
	support, err := goSupportScript(ctx)
	if err != nil {
		return nil, err
	}
	worker := slices.Concat(support, workerJS)
	files := &siteFiles{Worker: versioned("worker.js", worker), Program: versioned("solver.wasm", program), Bytes: len(program)}
	html, err := render("Paste a screenshot of your Minesweeper game to get the best move.", settings{Rule: engine.Safe, Site: files})
	if err != nil {
		return nil, err
	}
	return map[string][]byte{"index.html": html, "worker.js": worker, "solver.wasm": program}, nil
}

// versioned returns an address that changes with a file's content, so that a browser's cache never pairs a new page
// with an old file.
func versioned(name string, content []byte) string {
	hash := sha256.Sum256(content)
	return fmt.Sprintf("%s?v=%x", name, hash[:6])
}

func compileWorker(ctx context.Context) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "sapper-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "solver.wasm")
	if _, err := goForWasm(ctx, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, workerPackage); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// goSupportScript returns the script that runs a Go program in a browser. It must be the compiler's own.
func goSupportScript(ctx context.Context) ([]byte, error) {
	root, err := goForWasm(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
}

// goForWasm runs the go command with WebAssembly as its target, and returns what it printed.
func goForWasm(ctx context.Context, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	var messages bytes.Buffer
	cmd.Stderr = &messages
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("the site is built with Go, inside a clone of Sapper, and go %s failed: %w\n%s", args[0], err, &messages)
	}
	return string(bytes.TrimSpace(output)), nil
}
