package console

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/words"
	"github.com/onefold/onefold/internal/words/wordstest"
)

func TestMessages(t *testing.T) { wordstest.Check(t, "../web") }

// The codes are read from the source, so that one that is added there cannot go without words.
func TestEveryCodeHasWords(t *testing.T) {
	catalog := words.NewCatalog(files)
	for _, c := range []struct{ files, pattern, prefix string }{
		{"*.go", `(?:say|mistake)\("([a-z_.]+)"[,)]`, ""},
		{"*.go", `offer\((?:v, [\w.]+, )?"([a-z_.]+)"`, ""},
		{"../rules/merge/*.go", ` State = "(\w+)"`, "state."},
		{"../rules/merge/*.go", ` StepState = "(\w+)"`, "step_state."},
		{"../rules/merge/*.go", ` Method = "(\w+)"`, "method."},
		{"../rules/merge/*.go", ` Action = "(\w+)"`, "journal."},
		{"../rules/merge/*.go", ` Resolution = "(\w+)"`, "resolution."},
		{"../rules/merge/*.go", ` Asset = "(\w+)"`, "step.undo_"},
		{"../rules/merge/*.go", `\.warn\("(\w+)"`, "warning."},
		{"../merging/*.go", `{name: "(\w+)"`, "step."},
		{"../rules/link/*.go", ` Reason = "(\w+)"`, "reason."},
		{"../rules/link/*.go", ` Reason = "(claim_\w+)"`, "advice."},
		{"../rules/match/reason.go", `{\w+, "(\w+)", "`, "reason."},
		{"../rules/match/reason.go", `{Review, "(\w+)", "`, "advice."},
		{"../rules/event/*.go", ` Type = "([\w.]+)"`, "event."},
		{"../rules/points/*.go", ` EntryKind = "(\w+)"`, "entry."},
		{"../rules/orders/*.go", ` Status = "(\w+)"`, "order."},
		{"../*/*.go", `(?:\.Did\(|[aA]ction :?= |mergeID, |caller, access\.\w+, )"([a-z]+\.[a-z_]*[a-z])"`, "did."},
	} {
		paths, _ := filepath.Glob(c.files)
		found := 0
		for _, path := range slices.DeleteFunc(paths, func(p string) bool { return strings.HasSuffix(p, "_test.go") }) {
			source, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for _, code := range regexp.MustCompile(c.pattern).FindAllStringSubmatch(string(source), -1) {
				found++
				if _, err := catalog.Say(words.Korean, c.prefix+code[1], nil); err != nil {
					t.Errorf("%s needs the message %s%s in internal/console/words", path, c.prefix, code[1])
				}
			}
		}
		if found == 0 {
			t.Errorf("%s has nothing like %s", c.files, c.pattern)
		}
	}
}

func TestTheAuditFilterHasEveryAction(t *testing.T) {
	source, err := files.ReadFile("words/en.yaml")
	if err != nil {
		t.Fatal(err)
	}
	_, group, _ := strings.Cut(string(source), "\ndid:\n")
	group, _, _ = strings.Cut(group, "\n\n")
	for line := range strings.SplitSeq(group, "\n") {
		action, _, _ := strings.Cut(strings.TrimSpace(line), ":")
		if !slices.ContainsFunc(auditedActions, func(in topic) bool { return slices.Contains(in.Actions, action) }) {
			t.Errorf("the filter lacks %q", action)
		}
	}
}

func TestDifferencesAreMarked(t *testing.T) {
	for _, c := range [][3]string{{"박서준", "박서윤", "박서[준]"}, {"1991-04-02", "1991-05-02", "1991-0[4]-02"}, {"Ann", "Anna", "Ann"}, {"Anna", "Ana", "An[n]a"}} {
		var got strings.Builder
		for _, r := range differences(c[0], c[1]) {
			fmt.Fprintf(&got, map[bool]string{true: "[%s]", false: "%s"}[r.Marked], r.Text)
		}
		if got.String() != c[2] {
			t.Errorf("%s beside %s is %s, want %s", c[0], c[1], &got, c[2])
		}
	}
}
