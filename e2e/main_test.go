// Package e2e drives the built binary as its users do, on both databases.
package e2e

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	// Without this, go test would reuse a result after the binary's code had changed.
	_ "github.com/onefold/onefold/internal/cli"
	"github.com/onefold/onefold/internal/testdb"
)

// patience bounds every wait. It is far more than any needs, so that a busy machine fails no test.
const patience = 90 * time.Second

// binary is the path of onefold, built once for all tests.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "onefold-e2e-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "onefold")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-w", "-o", binary, "../cmd/onefold").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("build onefold: %v\n%s", err, output))
	}
	// Many tests mostly wait for a lease to run out, so more may run at once than there are cores.
	if err := flag.Set("test.parallel", "8"); err != nil {
		panic(err)
	}
	testdb.Main(m)
}

// eventually waits until done reports true.
func eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
