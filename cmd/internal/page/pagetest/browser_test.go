package pagetest

import (
	"net/url"
	"testing"
)

func TestIsInside(t *testing.T) {
	file := &url.URL{Scheme: "file", Path: "/pages/a.html"}
	server := &url.URL{Scheme: "http", Host: "127.0.0.1:8000", Path: "/"}
	for _, c := range []struct {
		home    *url.URL
		request string
		want    bool
	}{
		{file, "file:///pages/a.html#move=3", true},
		{file, "data:image/svg+xml,%3Csvg/%3E", true},
		{file, "file:///pages/style.css", false},
		{file, "https://fonts.example/a.woff", false},
		{server, "http://127.0.0.1:8000/api/game", true},
		{server, "http://127.0.0.1:8001/", false},
	} {
		if got := isInside(c.home, c.request); got != c.want {
			t.Errorf("isInside(%v, %q) = %v", c.home, c.request, got)
		}
	}
}
