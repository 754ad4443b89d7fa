// Package publicdata finds the public data sets that some tests measure against. They are not part
// of the project; docs/matching.md says where each comes from.
package publicdata

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns the path of a file in the folder that ONEFOLD_TEST_DATA names, or in shared/data
// beside the project. It skips the test if the file is not there.
func Path(t testing.TB, name string) string {
	t.Helper()
	_, source, _, _ := runtime.Caller(0)
	beside := filepath.Join(filepath.Dir(source), "..", "..", "..", "shared", "data")
	path := filepath.Join(cmp.Or(os.Getenv("ONEFOLD_TEST_DATA"), beside), name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("%s is not in the folder that ONEFOLD_TEST_DATA names", name)
	}
	return path
}
