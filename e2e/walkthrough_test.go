package e2e

import (
	"net"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheWalkthroughRunsAsWritten(t *testing.T) {
	t.Parallel()
	page := guide(t, "walkthrough.md", "curl", "jq")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, free.Close())

	script := strings.ReplaceAll(fenced(page, "sh"), "127.0.0.1:8080", free.Addr().String())
	output, err := newSite(t, "").shell("trap 'kill $! 2>/dev/null; wait' EXIT\n" + script)
	if want := fenced(page, "json"); err != nil || output != want {
		t.Fatalf("the commands ended with %v, and printed\n%s\nwhere the page shows\n%s", err, output, want)
	}
}

func TestTheDemoTellsItsStoryInOneScreenAndLeavesNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	story := s.must("demo")
	for _, line := range []string{`김하늘.*\s+→ linked`, `held: merging +\[ +100 +\]`, `replayed +\[ +600 +\]`, `clicks twice.* 200 +0 +300\n`, `reconciled +500 +-300\n`, `VERIFY`} {
		if !regexp.MustCompile(line).MatchString(story) {
			t.Errorf("the demo has no line like %q:\n%s", line, story)
		}
	}
	if left, _ := os.ReadDir(s.dir); len(left) > 0 || strings.Count(story, "\n") > 32 {
		t.Errorf("the demo left %v, and printed %d lines", left, strings.Count(story, "\n"))
	}
}
