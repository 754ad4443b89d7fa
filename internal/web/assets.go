package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"time"
)

// assets is the stylesheets, scripts and images, by name.
type assets map[string]asset

type asset struct {
	content []byte
	version string
}

func (a assets) add(name string, content []byte) {
	a[name] = asset{content, fmt.Sprintf("%.6x", sha256.Sum256(content))}
}

// addAll adds the assets folder of embedded files.
func (a assets) addAll(files fs.FS) {
	paths, _ := fs.Glob(files, "assets/*") // embedded files cannot fail to be read
	for _, file := range paths {
		content, _ := fs.ReadFile(files, file)
		a.add(path.Base(file), content)
	}
}

// url changes with the content, so that browsers may keep it for ever.
func (a assets) url(name string) (string, error) {
	found, ok := a[name]
	if !ok {
		return "", fmt.Errorf("there is no asset %s", name)
	}
	return "/assets/" + name + "?v=" + found.version, nil
}

func (a assets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	found, ok := a[r.PathValue("name")]
	if !ok {
		http.NotFound(w, r)
		return
	}
	// A logo in SVG could hold a script.
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; sandbox")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if r.URL.Query().Get("v") == found.version {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	http.ServeContent(w, r, r.PathValue("name"), time.Time{}, bytes.NewReader(found.content))
}
