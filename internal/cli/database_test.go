package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/cli"
	"github.com/onefold/onefold/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

func runOn(t *testing.T, db, keyFile string, args ...string) (status int, stderr string) {
	var out, errors strings.Builder
	status = cli.Run(t.Context(), append(args, "--db", db, "--key-file", keyFile), &out, &errors)
	return status, errors.String()
}

func TestACommandSaysWhenItCreatesADatabase(t *testing.T) {
	for _, args := range [][]string{{"worker", "--drain"}, {"keys", "create", "--role", "admin", "--name", "k"}} {
		t.Run(args[0], func(t *testing.T) {
			testdb.Each(t, func(t *testing.T, location string) {
				keyFile := filepath.Join(t.TempDir(), "key")
				for _, first := range []bool{true, false} {
					status, said := runOn(t, location, keyFile, args...)
					if status != 0 || strings.Contains(said, "Created a new database at ") != first || strings.Contains(said, "github.com/onefold/onefold/internal/") {
						t.Errorf("exited %d with %q, where first is %t", status, said, first)
					}
				}
			})
		})
	}
}

func TestAWrongPathIsNamedAndLeftAlone(t *testing.T) {
	folder := t.TempDir()
	in := func(name string) string { return filepath.Join(folder, name) }
	files := map[string]string{"empty": "", "text": strings.Repeat("not a database\n", 100)}
	for name, content := range files {
		if err := os.WriteFile(in(name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for command, paths := range map[string][]string{
		"verify":         {in("empty"), in("text"), in("missing"), folder},
		"worker --drain": {in("text"), in("no folder/db"), folder},
	} {
		for _, path := range paths {
			if status, said := runOn(t, path, in("key"), strings.Fields(command)...); status != 2 || !strings.Contains(said, path) {
				t.Errorf("%s on %s exited %d with %q", command, path, status, said)
			}
		}
	}
	left, _ := os.ReadDir(folder)
	for _, entry := range left {
		content, err := os.ReadFile(in(entry.Name()))
		if before, known := files[entry.Name()]; err != nil || !known || string(content) != before {
			t.Errorf("%s was written", entry.Name())
		}
	}
}

func TestAKeyCannotTakeANameThatTheAuditLogUses(t *testing.T) {
	folder := t.TempDir()
	for _, name := range []string{"command line", "Worker", "customer"} {
		status, said := runOn(t, filepath.Join(folder, "db"), filepath.Join(folder, "key"), "keys", "create", "--role", "admin", "--name", name)
		if status != 2 || !strings.Contains(said, "another name") {
			t.Errorf("%q exited %d with %q", name, status, said)
		}
	}
}
