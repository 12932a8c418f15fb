package page

import (
	"bytes"
	"strings"
	"testing"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
)

func render(t *testing.T, p Page) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := p.Write(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestBrowserShowsBoardAndKeepsTextAsText(t *testing.T) {
	const text = `</script><!-- <b>"bold"</b> & {{body}}`
	tab := pagetest.OpenHTML(t, render(t, Page{
		Title:    text,
		Subtitle: text,
		Body:     `<div class="card"><div class="board-frame"><table id="board"></table></div><p id="note"></p></div>`,
		Script:   bundle(t, "testdata/sampler.js"),
		Data:     map[string]string{"note": text},
	}))
	for _, selector := range []string{"h1", ".masthead p", "#note"} {
		if got := tab.Text(selector); !strings.HasPrefix(got, text) {
			t.Errorf("%s shows %q, want %q", selector, got, text)
		}
	}
	// A near certainty must not read as a certainty.
	for x, want := range []string{"", "<1", "5", "15", "25", "40", "50", "80", ">99", ""} {
		if got := tab.Text(pagetest.Cell(x, 1)); got != want {
			t.Errorf("cell %d,1 shows %q, want %q", x, got, want)
		}
	}
	tab.Screenshots("sampler")

	// The harness must notice what it promises to.
	pagetest.Eval[bool](tab, `console.error("planted"), true`)
	if problems := tab.TakeProblems(); len(problems) != 1 || !strings.Contains(problems[0], "planted") {
		t.Errorf("problems are %q, want only the planted error", problems)
	}
}

func TestPageWithoutScriptsAllowsNone(t *testing.T) {
	if got := string(render(t, Page{Title: "Still"})); strings.Contains(got, "<script") || strings.Contains(got, "script-src") {
		t.Errorf("the page has or allows a script:\n%s", got)
	}
}
