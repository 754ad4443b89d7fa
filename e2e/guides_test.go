package e2e

import (
	"context"
	"fmt"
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

// guide returns a page of the manual, whose commands need bash and those programs.
func guide(t *testing.T, name string, programs ...string) string {
	t.Helper()
	for _, program := range append(programs, "bash") {
		if _, err := exec.LookPath(program); err != nil {
			testdb.Require(t, fmt.Errorf("%s: %w", program, testdb.ErrAbsent))
		}
	}
	page, err := os.ReadFile(filepath.Join("../docs", name))
	check(t, err)
	return string(page)
}

// shell runs a script in the site's folder, with onefold on the path, and returns its standard output.
func (s *site) shell(script string) (string, error) {
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	shell := exec.CommandContext(ctx, "bash", "-c", script)
	shell.Dir, shell.Env = s.dir, []string{"PATH=" + filepath.Dir(binary) + ":" + os.Getenv("PATH"), "ONEFOLD_DB=" + s.db}
	output, err := shell.Output()
	return string(output), err
}
