package play

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sapper/sapper/cmd/internal/page/pagetest"
)

var buildSite = sync.OnceValues(func() (map[string][]byte, error) { return BuildSite(context.Background()) })

// siteFolder returns a new folder that holds the static site.
func siteFolder(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	built, err := buildSite()
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range built {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// siteScenes are those that rest on what the site does in its own way: workers, storage, tabs and links. Each visit compiles
// the program again, so the other scenes are played on the site only if SAPPER_SLOW is set.
var siteScenes = strings.Fields(`winAndLose hintOddsAndSolver saveLoadAndReload hastyClicks overtakenTab twoTabsFollowEachOther
	stopInTheMiddleOfAStep slowDealOffersTheQuickerKind practiseFromALink shareALink fromAPictureToTheBestMove hintIsRefined`)

func TestBrowserOnSite(t *testing.T) {
	tab, folder := pagetest.Open(t, "about:blank"), siteFolder(t)
	for _, scene := range scenes(t) {
		if slices.Contains(siteScenes, scene.name) || os.Getenv("SAPPER_SLOW") != "" {
			tab.Run(scene.name, func(t *testing.T) { scene.play(visitSite(t, tab, folder, scene.config)) })
		}
	}
	for name, play := range map[string]func(user){
		"slowJobErasesNothing": slowJobErasesNothing, "unreadableGamesAreKept": unreadableGamesAreKept, "storageIsRefused": storageIsRefused,
	} {
		tab.Run(name, func(t *testing.T) { play(visitSite(t, tab, folder, smallBoard(t))) })
	}
	tab.Run("hostGoesAway", func(t *testing.T) { hostGoesAway(user{t: t, tab: tab, onSite: true}, folder) })
	tab.Run("firstVisit", func(t *testing.T) { firstVisit(user{t: t, tab: tab, onSite: true}, folder) })
}

// Once its three files have come, the site needs its host no more, even to start another worker.
func hostGoesAway(u user, folder string) {
	requests := make(chan string, 100)
	files := http.FileServerFS(os.DirFS(folder))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests <- r.URL.Path
		w.Header().Set("Cache-Control", "no-store")
		files.ServeHTTP(w, r)
	}))
	u.t.Cleanup(host.Close)
	u.visit(host.URL)
	host.Close()
	if len(requests) != 3 {
		u.t.Errorf("the site made %d requests, want one for each of its files", len(requests))
	}
	u.paste("3x1x1\nH1H")
	u.sees(editorCell(0, 0), "50")
}

// firstVisit comes to a slow host, which also gives WebAssembly the wrong type, and then to one that lacks a file.
func firstVisit(u user, folder string) {
	answer := make(chan bool, 1) // whether the host has the program
	files := http.FileServerFS(os.DirFS(folder))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			w.Header().Set("Content-Type", "application/octet-stream")
			select {
			case found := <-answer:
				if !found {
					http.NotFound(w, r)
					return
				}
			case <-r.Context().Done():
			}
		}
		files.ServeHTTP(w, r)
	}))
	u.t.Cleanup(host.Close)

	u.tab.Navigate(host.URL)
	u.tab.MustShow("#loading progress")
	answer <- true
	u.settle()
	u.counts("#loading[hidden], #game:not([hidden]) td.covered", 481)

	answer <- false
	u.reload()
	u.sees("#loading", "answers 404 for solver.wasm")
	if problems := u.tab.TakeProblems(); len(problems) != 1 {
		u.t.Errorf("the browser logged %q, want only the missing file", problems)
	}

	u.visit(fmt.Sprint(&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(folder, "index.html"))}))
	u.sees("#loading", "web host")
}
