package cli

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
)

// sampleFlags has each kind of flag that a command could gain.
type sampleFlags struct {
	Text    string `default:"unset"`
	Count   uint8  `aliases:"number"`
	On      bool   `default:"true"`
	Texts   []string
	Whole   []string `sep:"none"`
	Pauses  []time.Duration
	Labels  map[string]string
	Weights map[string]int
}

func configAt(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "onefold.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// parseSample parses the real commands, with two more beside them.
func parseSample(t *testing.T, text string, args ...string) (one, two sampleFlags) {
	t.Helper()
	parser := newParser(&commands{}, &configFile{}, kong.DynamicCommand("one", "", "", &one), kong.DynamicCommand("two", "", "", &two))
	if _, err := parser.Parse(append(args, "--config", configAt(t, text))); err != nil {
		t.Fatal(err)
	}
	return one, two
}

func TestEveryKindOfFlagIsAKey(t *testing.T) {
	got, _ := parseSample(t, "\uFEFF"+`---
key_file: another command's
text: &country NO
number: 7
on: false
texts: ["a,b", 'c\', 0123, *country]
whole: ["x,y"]
pauses: [1s, 2h]
labels: {kr: "a=b;c", 1: 2}
weights: {a: 1, b: 2}
serve:
`, "one")
	want := sampleFlags{
		"NO", 7, false, []string{"a,b", `c\`, "0123", "NO"}, []string{"x,y"}, []time.Duration{time.Second, 2 * time.Hour},
		map[string]string{"kr": "a=b;c", "1": "2"}, map[string]int{"a": 1, "b": 2},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestFlagsBeatVariablesBeatSectionsBeatTheTop(t *testing.T) {
	expect := func(want, file string, args ...string) {
		t.Helper()
		one, two := parseSample(t, file, args...)
		if got := map[string]string{"one": one.Text, "two": two.Text}[args[0]]; got != want {
			t.Errorf("%q gave %q, want %q", args, got, want)
		}
	}
	const file = "two:\n  text: section\ntext: top\n"
	expect("unset", "# nothing\n", "one")
	expect("top", file, "one")
	expect("section", file, "two")
	t.Setenv("ONEFOLD_TEXT", "variable")
	expect("variable", file, "two")
	expect("flag", file, "two", "--text", "flag")
}

func TestAFaultInTheFileIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"db: x\nlisen: y":               `, line 2: "lisen" is not a setting: did you mean listen?`,
		"flavour: red":                  `, line 1: "flavour" is not a setting: remove it, or use a flag's name from "onefold COMMAND --help"`,
		"worker:\n  goodwill-cap: 1":    `, line 2: "goodwill-cap" is not a setting: remove it, or use a flag's name from "onefold worker --help"`,
		"config: other.yaml":            `, line 1: "config" is not a setting`,
		"\n\nworkers: 300":              ", line 3: workers has the wrong form: give a whole number from 0 to 255",
		"old-id-retention: s3cret":      ", line 1: old-id-retention has the wrong form: give a time such as",
		"log-level: loud":               ", line 1: log-level has the wrong form: give one of debug, info",
		"private-network: maybe":        ", line 1: private-network has the wrong form: give true or false",
		"db: [a, b]":                    ", line 1: db has the wrong form: give one value",
		"db:":                           ", line 1: db has no value",
		"key-file: a\n---\nkey_file: b": ", line 3: key-file is set on line 1 too",
		"rate: {USD: 1, USD: 2}":        `, line 1: rate has "USD" twice`,
		"types: &a [*a]":                ", line 1: types has an item that is empty or nested",
		"worker: 3":                     ", line 1: this is not a list of settings",
		"- db":                          ", line 1: this is not a list of settings",
		"db: a\nserve:\n\tlisten: b":    ": line 3: found character that cannot start any token: write it as YAML",
		"db: x\nlisten: nowhere":        ", line 2.",
		"tls-cert: /no/such/file":       ", line 1.",
		strings.Repeat("#", 2<<20):      " has more than 1048576 bytes",
	} {
		path := configAt(t, text)
		t.Setenv("ONEFOLD_CONFIG", path)
		var stderr strings.Builder
		status := Run(t.Context(), []string{"serve"}, &stderr, &stderr)
		if got := stderr.String(); status != exitBadInput || !strings.Contains(got, path+want) || strings.Contains(got, "s3cret") {
			t.Errorf("%.40q exited %d with %q, want %q", text, status, got, want)
		}
	}
}

func TestThePackagedFileAndTheManualsExampleAreSound(t *testing.T) {
	packaged, err := os.ReadFile("../../deploy/onefold.yaml")
	manual, manualErr := os.ReadFile("../../docs/operations.md")
	if err != nil || manualErr != nil {
		t.Fatal(err, manualErr)
	}
	uncommented := regexp.MustCompile(`(?m)^  # ([a-z-]+: )`).ReplaceAll(packaged, []byte("  $1"))
	example := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(manual)[1]
	for _, text := range [][]byte{packaged, uncommented, example} {
		printed(t, "version", "--config", configAt(t, string(text)))
	}
}

func TestACommandLeavesItsProfileInTheFolderGiven(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("ONEFOLD_CPU_PROFILE", folder)
	printed(t, "version")
	files, _ := filepath.Glob(filepath.Join(folder, "onefold-*.pprof"))
	if len(files) != 1 {
		t.Fatalf("the folder has %v, want one profile", files)
	}
	if profile, err := os.ReadFile(files[0]); err != nil || !strings.HasPrefix(string(profile), "\x1f\x8b") {
		t.Errorf("the profile is %q, which is not gzip: %v", profile, err)
	}
}
