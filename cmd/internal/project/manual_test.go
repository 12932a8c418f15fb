package project

import (
	"cmp"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Every ```sh block of the README and the manual must succeed. A page's blocks run in order, each in a bash of
// its own, in one fresh clone of the working tree. So that this takes seconds, runs are cut to fewGames games,
// "solve play" ends once it listens, and the tests are not run again. A block that cannot run here says why on the line
// above it:
//
//	<!-- not tested: it needs a cluster -->

const fewGames = "24"

var gameCount = regexp.MustCompile(`--games[ =][\d_,.]{3,}\w*|--games[ =][\d.]+[a-zA-Z]\d*`)

// scaledDown replaces every count of games that has three digits or a scale.
func scaledDown(script string) string { return gameCount.ReplaceAllString(script, "--games "+fewGames) }

type block struct {
	line   int
	script string
	excuse string // why it cannot run
}

var blockPattern = regexp.MustCompile("(?ms)(?:^ *<!-- not tested: ([^\n]+) -->\n+)?^ *```(?:sh|bash|shell)\n(.*?)^ *```$")

func shellBlocks(page string) (blocks []block) {
	for _, at := range blockPattern.FindAllStringSubmatchIndex(page, -1) {
		b := block{line: strings.Count(page[:at[4]], "\n"), script: page[at[4]:at[5]]}
		if at[2] >= 0 {
			b.excuse = page[at[2]:at[3]]
		}
		blocks = append(blocks, b)
	}
	return blocks
}

func TestBlocksAreFoundAndScaled(t *testing.T) {
	page := "```sh\nsolve --games 2.5M --seed 100\nsolve --games=10,000\nsolve --games 2\n```\n```text\nno\n```\n" +
		"<!-- not tested: a server -->\n```sh\nsolve play\n```\n"
	want := []block{
		{1, "solve --games 24 --seed 100\nsolve --games 24\nsolve --games 2\n", ""},
		{10, "solve play\n", "a server"},
	}
	if got := shellBlocks(scaledDown(page)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func manualPages(t *testing.T) map[string]string {
	pages := map[string]string{}
	for _, name := range projectFiles(t) {
		if path.Ext(name) == ".md" {
			text, err := os.ReadFile(path.Join(root, name))
			if err != nil {
				t.Fatal(err)
			}
			pages[name] = string(text)
		}
	}
	return pages
}

func TestManualCommands(t *testing.T) {
	s := newSandbox(t)
	for name, page := range manualPages(t) {
		t.Run(name, func(t *testing.T) {
			s.mustRun(t, "git reset --quiet --hard && git clean --quiet -ffdx && git worktree prune")
			for _, b := range shellBlocks(scaledDown(page)) {
				if b.excuse != "" {
					t.Logf("line %d is not tested: %s", b.line, b.excuse)
					continue
				}
				skipUnlessInstalled(t, b.script)
				if output, err := s.run(t.Context(), b.script); err != nil {
					t.Fatalf("%s:%d: %v\n%s\n%s", name, b.line, err, b.script, output)
				}
			}
		})
	}
}

// anchors returns the names by which links reach a page's headings.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\d _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	link, pages := regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)]*))?\)`), manualPages(t)
	for name, page := range pages {
		for _, match := range link.FindAllStringSubmatch(page, -1) {
			target, anchor := path.Join(path.Dir(name), cmp.Or(match[1], path.Base(name))), match[2]
			if _, err := os.Stat(path.Join(root, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, target)
			} else if anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s links to %s#%s, but there is no such heading", name, target, anchor)
			}
		}
	}
}

// The worked position's figures must be those that the command beside them prints.
func TestTheWorkedPositionIsRight(t *testing.T) {
	page := manualPages(t)["docs/basics.md"]
	printed := strings.Join(strings.Fields(string(newSandbox(t).mustRun(t, shellBlocks(page)[0].script))), " ")
	want := []string{"80 layouts", "30 35 10 10", "21 21 21 21"}
	for _, row := range regexp.MustCompile(`(?m)^\| \d,\d \|.*`).FindAllString(page, -1) {
		want = append(want, strings.Join(strings.Fields(strings.ReplaceAll(row, "|", "")), " "))
	}
	for _, figures := range want {
		if !strings.Contains(printed, figures) || len(want) != 6 {
			t.Errorf("%q, one of %d, is not in: %s", figures, len(want), printed)
		}
	}
}

// Each piece of Go on the library's page must be part of an example that the tests run.
func TestTheLibraryPageQuotesRealCode(t *testing.T) {
	oneLine := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	var examples string
	for _, name := range projectFiles(t) {
		if strings.HasSuffix(name, "example_test.go") {
			code, err := os.ReadFile(path.Join(root, name))
			if err != nil {
				t.Fatal(err)
			}
			examples += oneLine(string(code))
		}
	}
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(manualPages(t)["docs/library.md"], -1)
	if len(blocks) == 0 {
		t.Error("the page has no Go")
	}
	for _, block := range blocks {
		if !strings.Contains(examples, oneLine(block[1])) {
			t.Errorf("no example has:\n%s", block[1])
		}
	}
}
