package cli

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func printed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if status := Run(t.Context(), args, &stdout, &stderr); status != exitDone {
		t.Fatalf("%q exited %d: %s", args, status, &stderr)
	}
	return stdout.String()
}

func TestEveryExampleParsesAndIsInItsCommandsHelp(t *testing.T) {
	for _, example := range examples {
		args := regexp.MustCompile(`'[^']*'|\S+`).FindAllString(example, -1)
		parsed, err := newParser(&commands{}, &configFile{}).Parse(args)
		if err != nil {
			t.Errorf("%s: %v", example, err)
			continue
		}
		if help := printed(t, append(strings.Fields(parsed.Selected().Path()), "--help")...); !strings.Contains(help, "onefold "+example+"\n") {
			t.Errorf("%s is not in:\n%s", example, help)
		}
	}
}

func TestAShellIsOfferedCommandsFlagsAndValues(t *testing.T) {
	for line, want := range map[string][]string{
		"onefold mer":                     {"merges"},
		"onefold merges re":               {"reconcile", "resume"},
		"onefold merges undo m --vi":      {"--victim"},
		"onefold merges list --state sta": {"stalled"},
	} {
		t.Setenv("COMP_LINE", line)
		if got := slices.Sorted(strings.FieldsSeq(printed(t, "onefold"))); !slices.Equal(got, want) {
			t.Errorf("%q was offered %q, want %q", line, got, want)
		}
	}
}

func TestVersionIsACommandAndAFlag(t *testing.T) {
	t.Setenv("ONEFOLD_VERSION", "1.2.3") // as an image or a deployment script might
	if command, flag := printed(t, "version"), printed(t, "--version"); command != flag || !strings.HasPrefix(flag, "onefold (devel), built with go") {
		t.Errorf("got %q and %q", command, flag)
	}
}

func TestHelpIsACommandToo(t *testing.T) {
	if printed(t, "help") != printed(t, "--help") || printed(t, "help", "privacy", "erase") != printed(t, "privacy", "erase", "--help") {
		t.Error("help and --help differ")
	}
}
