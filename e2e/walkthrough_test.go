package e2e

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/testdb"
)

// fenced joins the blocks of one language in a Markdown page.
func fenced(page, language string) string {
	var text strings.Builder
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		text.WriteString(block[1])
	}
	return text.String()
}

func TestTheWalkthroughRunsAsWritten(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"bash", "curl", "jq"} {
		if _, err := exec.LookPath(program); err != nil {
			testdb.Require(t, fmt.Errorf("%s: %w", program, testdb.ErrAbsent))
		}
	}
	page, err := os.ReadFile("../docs/walkthrough.md")
	check(t, err)
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	check(t, free.Close())

	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	script := strings.ReplaceAll(fenced(string(page), "sh"), "127.0.0.1:8080", free.Addr().String())
	shell := exec.CommandContext(ctx, "bash", "-c", "trap 'kill $! 2>/dev/null; wait' EXIT\n"+script)
	shell.Dir, shell.Env = t.TempDir(), []string{"PATH=" + filepath.Dir(binary) + ":" + os.Getenv("PATH")}
	output, err := shell.Output()
	if want := fenced(string(page), "json"); err != nil || string(output) != want {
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
