package project

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/commands"
)

const (
	module = "github.com/sapper/sapper/"
	root   = "../../.."
)

// A game flows one way: engine deals, solver plays, sim repeats, results counts, and cmd shows. Each entry lists
// what a folder's packages must not reach, directly or through others.
var forbidden = map[string][]string{
	"internal": slices.Concat([]string{"engine", "solver", "sim", "results"}, printers),
	"engine":   slices.Concat([]string{"solver", "sim", "results"}, printers),
	"solver":   slices.Concat([]string{"sim", "results"}, printers),
	"results":  slices.Concat([]string{"solver", "sim"}, printers),
	wire:       slices.Concat([]string{"sim", "results"}, printers),
	"sim":      printers,

	// A view draws what it is given, and knows nothing of the command line.
	"cmd/internal/heatmap": {"cmd/internal/cli"},
	"cmd/internal/page":    {"cmd/internal/cli"},
	"cmd/internal/plot":    {"cmd/internal/cli"},
	"cmd/internal/replay":  {"cmd/internal/cli"},
	"cmd/internal/tui":     {"cmd/internal/cli"},
}

// printers are the only folders that may use the standard streams.
var printers = []string{"cmd", "docs/examples"}

// painter draws screenshots for the tests, and for training the glyph network. The program never imports it.
const painter = "internal/paint"

// wire is the JSON of the engine's and the solver's types. Unlike the other helpers, it comes after them in the flow.
const wire = "internal/wire"

func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

// projectFiles lists the project's files, without what tools leave among them.
func projectFiles(t *testing.T) (names []string) {
	t.Helper()
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "dist"}, entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular() && entry.Name() != ".git": // in a worktree, that file points at the repository
			names = append(names, name)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

// packages parses the Go files of every platform, without their tests, and groups them by folder.
func packages(t *testing.T) map[string][]*ast.File {
	t.Helper()
	all := map[string][]*ast.File{}
	for _, name := range projectFiles(t) {
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(root, name), nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		all[path.Dir(name)] = append(all[path.Dir(name)], file)
	}
	return all
}

// imports lists what the files import, with the project's own packages named by their folders.
func imports(files []*ast.File) (names []string) {
	for _, file := range files {
		for _, spec := range file.Imports {
			name, _ := strconv.Unquote(spec.Path.Value)
			names = append(names, strings.TrimPrefix(name, module))
		}
	}
	return names
}

// chains maps each package that start reaches to a chain of imports that leads there.
func chains(all map[string][]*ast.File, start string) map[string]string {
	found := map[string]string{start: start}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		for _, name := range imports(all[queue[0]]) {
			if found[name] == "" {
				found[name] = found[queue[0]] + " → " + name
				queue = append(queue, name)
			}
		}
	}
	return found
}

func TestImportsFlowOneWay(t *testing.T) {
	all := packages(t)
	for folder, banned := range forbidden {
		if _, err := os.Stat(path.Join(root, folder)); err != nil {
			t.Errorf("there is a rule for %s, but no such folder", folder)
		}
		for name := range all {
			if !within(name, folder) || name == painter || name == wire && folder != wire {
				continue
			}
			for reached, chain := range chains(all, name) {
				if within(reached, banned...) {
					t.Errorf("%s must not depend on %s: %s", folder, reached, chain)
				}
			}
		}
	}
}

// A helper that only the application needs belongs under cmd/internal.
func TestTopLevelHelpersServeALibrary(t *testing.T) {
	all, used := packages(t), map[string]bool{}
	for name, files := range all {
		for _, imported := range imports(files) {
			used[imported] = used[imported] || !within(name, "cmd", "docs")
		}
	}
	for name := range all {
		if within(name, "internal") && !used[name] && name != painter {
			t.Errorf("no library imports %s", name)
		}
	}
}

func TestEachCommandIsAPackageThatOnlyTheListImports(t *testing.T) {
	const list = "cmd/internal/commands"
	all := packages(t)
	for _, c := range commands.All {
		folder := "cmd/internal/" + c.Name
		if c.Name != "completion" && !slices.Contains(imports(all[list]), folder) {
			t.Errorf("the command %s is not in %s", c.Name, folder)
		}
		for name, files := range all {
			if name != list && slices.Contains(imports(files), folder) {
				t.Errorf("%s imports the command %s: move what they share to a package of its own", name, c.Name)
			}
		}
	}
}

func TestTheArchitecturePageGivesEachPackageAJob(t *testing.T) {
	listed := map[string]bool{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z/]+)` \\|").FindAllStringSubmatch(manualPages(t)["docs/architecture.md"], -1) {
		listed[row[1]] = true
	}
	isCommand := map[string]bool{} // the help gives these their jobs
	for _, c := range commands.All {
		isCommand["cmd/internal/"+c.Name] = true
	}
	for name := range packages(t) {
		if !listed[name] && !isCommand[name] && !within(name, "docs") && !strings.Contains(name, "testdata") {
			t.Errorf("docs/architecture.md needs a row for %s", name)
		}
		delete(listed, name)
	}
	for name := range listed {
		t.Errorf("docs/architecture.md lists %s, which is no package", name)
	}
}

func TestSolveLinksNoTestCodeOrC(t *testing.T) {
	for reached, chain := range chains(packages(t), "cmd/solve") {
		if within(reached, "testing", "C", painter) {
			t.Error(chain)
		}
	}
}

func TestExamplesUseOnlyThePublicAPI(t *testing.T) {
	for name, files := range packages(t) {
		for _, imported := range imports(files) {
			if within(name, "docs") && slices.Contains(strings.Split(imported, "/"), "internal") {
				t.Errorf("%s imports %s, which its readers cannot", name, imported)
			}
		}
	}
}

// uses lists the names of other packages that the files mention, such as "os.Exit".
func uses(files []*ast.File) (names []string) {
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if owner, ok := selector.X.(*ast.Ident); ok {
					names = append(names, owner.Name+"."+selector.Sel.Name)
				}
			}
		}
	}
	return names
}

func TestLibrariesDoNotPrint(t *testing.T) {
	prints := regexp.MustCompile(`^(fmt\.Print.*|log\.(Print|Fatal|Panic).*|os\.(Stdout|Stderr|Exit))$`)
	for name, files := range packages(t) {
		for _, used := range uses(files) {
			if !within(name, printers...) && prints.MatchString(used) {
				t.Errorf("%s uses %s", name, used)
			}
		}
	}
}

// Package cli refuses to replace a locked file or a command's own input, which helps only if nothing goes around it.
func TestSolveWritesFilesOnlyThroughCLI(t *testing.T) {
	all := packages(t)
	for name := range chains(all, "cmd/solve") {
		for _, used := range uses(all[name]) {
			if name != "cmd/internal/cli" && slices.Contains([]string{"os.Create", "os.OpenFile", "os.WriteFile", "os.Rename"}, used) {
				t.Errorf("%s uses %s", name, used)
			}
		}
	}
}

func TestEveryPackageHasADocComment(t *testing.T) {
	for name, files := range packages(t) {
		if !slices.ContainsFunc(files, func(file *ast.File) bool { return file.Doc != nil }) {
			t.Errorf("%s has no doc comment", name)
		}
	}
}
