package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers is the order of docs/architecture.md. A package may import only those that follow it.
var layers = []string{
	"cli", "demo", "server", "api", "console", "hosted", "web", "worker", "app", "verify",
	"privacy", "proving",
	"merging", "linking", "loading", "payments", "webhook",
	"ledger", "access", "participant", "delivery", "openid", "export", "spool", "audit", "store", "outbound", "vault", "durable", "words", "logs", "rules", "problem",
}

// impure is what a rule could use to reach the world.
var impure = regexp.MustCompile(`^(os|net|log|database|syscall|math/rand|crypto/rand)(/|$)`)

func TestImportsPointDownAndRulesArePure(t *testing.T) {
	const root = "../../internal/"
	layerOf := func(path string) int { return slices.Index(layers, strings.Split(path, "/")[0]) }
	err := filepath.WalkDir(root, func(dir string, entry fs.DirEntry, _ error) error {
		name := strings.TrimPrefix(filepath.ToSlash(dir), root)
		if !entry.IsDir() || layerOf(name) < 0 || strings.HasSuffix(name, "test") {
			return nil // support for tests may import anything
		}
		found, _ := build.ImportDir(dir, 0) // a folder with no Go files imports nothing
		for _, path := range found.Imports {
			if _, ours, ok := strings.Cut(path, "/onefold/internal/"); ok && layerOf(ours) < layerOf(name) {
				t.Errorf("%s imports %s, which is not below it", name, ours)
			}
			if strings.HasPrefix(name, "rules/") && impure.MatchString(path) {
				t.Errorf("%s imports %s, but rules take values and return values", name, path)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
