package api

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

// A router is an http.ServeMux whose wildcards also match the ID "/". The mux decodes a segment
// before it looks at it, and so takes %2F for the path's trailing slash. The router hides such a
// segment from it, and puts the value back.
type router struct{ *http.ServeMux }

// hiddenSlash can be nobody's ID, since those hold no NUL.
const hiddenSlash = "\x00/"

var wildcard = regexp.MustCompile(`\{(\w+)\}`)

func (m router) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.URL.RawPath != "" {
		segments := strings.Split(r.URL.EscapedPath(), "/")
		for i, segment := range segments {
			if strings.EqualFold(segment, "%2F") {
				segments[i] = url.PathEscape(hiddenSlash)
			}
		}
		hidden := *r.URL
		hidden.RawPath = strings.Join(segments, "/")
		hidden.Path, _ = url.PathUnescape(hidden.RawPath) // EscapedPath is always sound
		r.URL = &hidden
	}
	m.ServeMux.ServeHTTP(w, r)
}

func (m router) HandleFunc(pattern string, serve func(http.ResponseWriter, *http.Request)) {
	wildcards := wildcard.FindAllStringSubmatch(pattern, -1)
	m.ServeMux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		for _, name := range wildcards {
			if r.PathValue(name[1]) == hiddenSlash {
				r.SetPathValue(name[1], "/")
			}
		}
		serve(w, r)
	})
}
