package publish

import (
	"bytes"
	"net"
	"net/http"
	"strings"
	"time"
)

// ServeHTTP is a plain static host, for this machine alone.
func (s Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another site could point a name of its own at this address, and read what is not published yet.
	if host, _, _ := net.SplitHostPort(r.Host); host != "127.0.0.1" && host != "localhost" {
		http.Error(w, "This site is served to 127.0.0.1 only.", http.StatusForbidden)
		return
	}
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	content, found := s[name]
	if !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("ETag", `"`+digest(content)+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
