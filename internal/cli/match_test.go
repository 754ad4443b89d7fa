package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/publicdata"
)

// A matchRun is what `onefold match` printed and wrote.
type matchRun struct {
	status                    int
	stdout, stderr, decisions string
}

// runMatch also checks that the decisions are private, and that nothing else is left behind.
func runMatch(t *testing.T, args ...string) matchRun {
	t.Helper()
	folder := t.TempDir()
	out := filepath.Join(folder, "decisions.csv")
	var stdout, stderr strings.Builder
	status := Run(t.Context(), append([]string{"match", "--out", out}, args...), &stdout, &stderr)

	if left, _ := os.ReadDir(folder); status == exitDone && len(left) != 1 || status != exitDone && len(left) != 0 {
		t.Errorf("status %d left %v behind", status, left)
	}
	if info, err := os.Stat(out); err == nil && info.Mode() != 0o600 {
		t.Errorf("the decisions have mode %v", info.Mode())
	}
	decisions, _ := os.ReadFile(out)
	return matchRun{status, stdout.String(), stderr.String(), string(decisions)}
}

func exportFiles(t *testing.T, legacy, current string) []string {
	t.Helper()
	folder := t.TempDir()
	paths := []string{filepath.Join(folder, "legacy.csv"), filepath.Join(folder, "current.csv")}
	for i, content := range []string{legacy, current} {
		if err := os.WriteFile(paths[i], []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func TestMatchWritesDecisionsAndASummary(t *testing.T) {
	legacy := []byte("Nr,Mail,Name,Phone\n=1,ada@x.example,S\xF8ren Lee,12\n")
	for i := range 10 {
		legacy = fmt.Appendf(legacy, "g%d,guest@x.example,,\n", i)
	}
	files := exportFiles(t, string(legacy), "id,email,email_verified,name,phone\nc1,Ada@x.example,true,Lee Søren,\n")
	run := runMatch(t, append(files, "--map", "id=Nr", "--encoding", "legacy:windows-1252")...)

	if want := "legacy_id,outcome,current_id,reason\n'=1,linked,c1,same email and name\ng0,unmatched,,"; !strings.HasPrefix(run.decisions, want) {
		t.Errorf("got %+v", run)
	}
	for _, want := range []string{"Nr as id, Mail as email", "1 unreadable in phone", "no phone_verified column", "10  email guest@x.example", "linked: 1 (9.1%)"} {
		if !strings.Contains(run.stdout, want) {
			t.Errorf("the summary lacks %q:\n%s", want, run.stdout)
		}
	}
}

func TestMatchRefusesBadInput(t *testing.T) {
	for _, c := range []struct{ legacy, current, flags, want string }{
		{"id\n1\n2\n1", "id\n1", "", "legacy.csv:4: the ID was already used on line 2"},
		{"id\n1", "id,merged_into\n1,2\n2,1", "", "merged_into leads back"},
		{"id\n1", "id,email\n1,a@x.example", "", "--assume-verified"},
		{"id\n1", "id\n1", "--map email=Mial", "has no such column"},
		{"id\n1", "id\n1", "--map Mail=email", `"Mail" is not a field`},
		{"id\n1", "id\n1", "--map person_key=주민번호", "never read"},
		{"id\n1", "id\n1", "--region Korea", "--region"},
		{"id\n1", "id\n1", "--encoding klingon", "--encoding"},
		{"id\n1", "id\n1", "--date-order dd/mm", "--date-order"},
	} {
		run := runMatch(t, append(exportFiles(t, c.legacy, c.current), strings.Fields(c.flags)...)...)
		if run.status != exitBadInput || !strings.Contains(run.stderr, c.want) {
			t.Errorf("got %+v, want %q", run, c.want)
		}
	}
}

func TestMatchNeverOverwritesAnExport(t *testing.T) {
	files := exportFiles(t, "id\n1", "id\n2")
	if run := runMatch(t, append(files, "--out", files[0])...); run.status != exitBadInput || !strings.Contains(run.stderr, "is one of the exports") {
		t.Errorf("got %+v", run)
	}
}

// TestMatchFEBRL prints figures for docs/matching.md.
func TestMatchFEBRL(t *testing.T) {
	run := runMatch(t, publicdata.Path(t, "febrl/febrl-dataset4a.csv"), publicdata.Path(t, "febrl/febrl-dataset4b.csv"),
		"--map", "id=rec_id", "--map", "person_key=soc_sec_id")
	outcomes, wrong := map[string]int{}, 0
	for _, line := range strings.Split(strings.TrimSpace(run.decisions), "\n")[1:] {
		row := strings.Split(line, ",")
		if outcomes[row[1]]++; row[1] == "linked" && row[2] != strings.TrimSuffix(row[0], "org")+"dup-0" {
			wrong++
		}
	}
	t.Logf("%v, %d wrong", outcomes, wrong)
	if wrong > 0 || outcomes["linked"] < 5000*85/100 {
		t.Errorf("want no wrong link and at least 85%% linked: %s", run.stderr)
	}
}
