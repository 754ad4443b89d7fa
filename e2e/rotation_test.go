package e2e

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/rules/account"
)

func expectName(api apitest.Client, id, name string) {
	api.T.Helper()
	if got := apitest.Get[account.Profile](api, apitest.AccountPath(id)+"/profile").Name; got != name {
		api.T.Errorf("account %s is named %q, want %q", id, got, name)
	}
}

func putName(api apitest.Client, id, name string) {
	api.T.Helper()
	api.Call(http.MethodPut, apitest.AccountPath(id), apitest.JSON{"name": name}).Expect(http.StatusCreated)
}

// expectOneKey fails the test unless all that is stored is under one key, and that is not the first.
func (s *site) expectOneKey() {
	s.t.Helper()
	inUse := 0
	for i, key := range s.encryptionKeys() {
		if columns := s.sealedUnder(key); len(columns) > 0 {
			if inUse++; i == 0 || inUse > 1 {
				s.t.Errorf("key %d of the file still seals %v: is each declared as sealed in its table?", i+1, columns)
			}
		}
	}
	if inUse == 0 {
		s.t.Error("nothing is sealed under any key")
	}
}

func TestRotationOutlastsKillsAndRivalsUnderTraffic(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		var accounts strings.Builder
		for n := range 5000 {
			fmt.Fprintf(&accounts, "%d,Name %d\n", n, n)
		}
		file := s.write("accounts.csv", "id,name\n"+accounts.String())
		s.must("import", file, file, "--system", "shop")
		first := s.write("first.key", s.read(s.keyFile))
		api := s.serve()
		s.underTraffic(balance(t, api.Client), func() {
			for _, killed := range []func(*process) bool{
				func(*process) bool { return len(s.encryptionKeys()) > 1 },
				func(p *process) bool { return p.stderr.String() != "" }, // it has resealed one column
			} {
				p := s.start("keys", "rotate")
				eventually(t, "the rotation is under way", func() bool { return killed(p) })
				p.kill()
			}
			rival := s.start("keys", "rotate")
			s.must("keys", "rotate")
			rival.wait().expect(0)
		})
		putName(api.Client, "late", "Late")
		expectName(api.Client, "4999", "Name 4999")
		s.expectOneKey()
		s.run("verify", "--key-file", first).expect(1, "older copy")
		if info, err := os.Stat(s.keyFile); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("the key file is %v, with error %v", info, err)
		}
	})
}

func TestRotationWaitsForAServerWithItsOwnCopyOfTheKeyFile(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		near := s.serve()
		far := s.serve("--key-file", s.write("far.key", s.read(s.keyFile)))
		s.must("keys", "rotate", "--prepare")
		eventually(t, "the far server objects", func() bool { return strings.Contains(far.stderr.String(), "lacks the newest") })
		s.run("keys", "rotate", "--wait", "0s").expect(1, "still lacks the new key")
		putName(near.Client, "a", "Before")
		expectName(far.Client, "a", "Before")

		rotation := s.start("keys", "rotate")
		s.write("far.key", s.read(s.keyFile))
		rotation.wait().expect(0)
		putName(far.Client, "b", "After")
		expectName(far.Client, "a", "Before")
		expectName(near.Client, "b", "After")
		if s.expectOneKey(); len(s.encryptionKeys()) != 2 {
			t.Errorf("three runs of one rotation left the keys %v", s.encryptionKeys())
		}
		s.verify()
	})
}
