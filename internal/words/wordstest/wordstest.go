// Package wordstest checks the messages of the package under test.
package wordstest

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"go.yaml.in/yaml/v3"
)

var (
	blank = regexp.MustCompile(`{{\.\w+}}`)
	said  = regexp.MustCompile(`[{(]-? ?(?:t|count) "([^"]+)"`)
)

// Check fails unless both languages have the same messages with the same blanks, and the templates
// name no others. shared is the folders of packages whose messages they may use too.
func Check(t *testing.T, shared ...string) {
	t.Helper()
	english, korean := load(t, "en", append(shared, ".")), load(t, "ko", append(shared, "."))
	for _, id := range slices.Concat(slices.Collect(maps.Keys(english)), slices.Collect(maps.Keys(korean))) {
		if en, ko := english[id], korean[id]; en == "" || ko == "" || !slices.Equal(blanksOf(en), blanksOf(ko)) {
			t.Errorf("%s is %q in English and %q in Korean", id, en, ko)
		}
	}
	templates, _ := filepath.Glob("templates/*.html") // the pattern is well formed
	for _, path := range templates {
		for _, use := range said.FindAllSubmatch(read(t, path), -1) {
			if english[string(use[1])] == "" {
				t.Errorf("%s says %s, which is no message", path, use[1])
			}
		}
	}
}

func blanksOf(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(blank.FindAllString(text, -1))))
}

func load(t *testing.T, language string, folders []string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, folder := range folders {
		path := filepath.Join(folder, "words", language+".yaml")
		file, err := i18n.ParseMessageFileBytes(read(t, path), path, map[string]i18n.UnmarshalFunc{"yaml": yaml.Unmarshal})
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		for _, message := range file.Messages {
			texts[message.ID] = message.Other
		}
	}
	return texts
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}
