package play

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// LoopbackAddress turns HOST:PORT, :PORT or PORT into an address to listen on. It refuses any host but this
// machine's loopback, since the page has no login, and it looks up no name.
func LoopbackAddress(text string) (string, error) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		host, port = "", text
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", fmt.Errorf("%.60q is not an address: write HOST:PORT, such as 127.0.0.1:8080", text)
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if !isLoopback(host) {
		return "", fmt.Errorf("%.60q is not a loopback address, and the page has no login: use 127.0.0.1, [::1] or localhost", host)
	}
	return net.JoinHostPort(host, port), nil
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

// admit refuses what another site could make a browser send: a request under a name of its own that it pointed
// at loopback, or one from its own page. A link from elsewhere may still open the page itself.
func admit(r *http.Request) error {
	if !namesThisServer(r) {
		return errors.New("the request's Host is not this server's address")
	}
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return errors.New("the request's Origin is not this server's page")
	}
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" && site != "same-origin" && site != "none" && r.URL.Path != "/" {
		return errors.New("the request comes from another site")
	}
	return nil
}

func namesThisServer(r *http.Request) bool {
	named := url.URL{Host: r.Host}
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ok && isLoopback(named.Hostname()) && cmp.Or(named.Port(), "80") == strconv.Itoa(local.Port)
}
