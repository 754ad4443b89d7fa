package cli_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/cli"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/store"
)

func TestVerifyNamesWhatIsBroken(t *testing.T) {
	config := ledger.Config{Database: filepath.Join(t.TempDir(), "db"), KeyFile: filepath.Join(t.TempDir(), "key")}
	expect := func(status int, text string, args ...string) {
		t.Helper()
		var output strings.Builder
		got := cli.Run(t.Context(), append(args, "--db", config.Database, "--key-file", config.KeyFile), &output, &output)
		if got != status || !strings.Contains(output.String(), text) {
			t.Fatalf("%v exits %d with %q, want %d with %q", args, got, output.String(), status, text)
		}
	}
	expect(2, "names no onefold database", "verify")
	expect(0, "", "keys", "create", "--role", "admin", "--name", "first")
	expect(0, "checks hold", "verify")

	l, err := ledger.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	if err := l.DB.Write(t.Context(), func(tx *store.Tx) error {
		tx.Exec("UPDATE audit SET subject = 'second'")
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	expect(1, "BROKEN audit: audit record 1: should match its seal", "verify")
}
