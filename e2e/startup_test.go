package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/merge"
)

func TestServersStartTogetherOnANewDatabase(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		var starting []*process
		for range 6 {
			starting = append(starting, s.start("serve", "--listen", "127.0.0.1:0"))
		}
		var last server
		for _, p := range starting {
			// One API key opens them all only if they share the key file that won.
			last = s.await(p)
			last.Send("a", "points.granted", apitest.JSON{"amount": 10}).Expect(http.StatusAccepted)
		}
		last.Create("a")
		if got := last.Balance("a"); got != 60 {
			t.Errorf("the balance is %d, want 60", got)
		}
		for _, p := range starting {
			p.stop().expect(0)
		}
		s.verify()
	})
}

func TestOnlyTheDatabasesOwnKeyFileOpensIt(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		s.key("admin")
		info, err := os.Stat(s.keyFile)
		if check(t, err); info.Mode().Perm() != 0o600 {
			t.Errorf("the key file has mode %o, want 600", info.Mode().Perm())
		}
		other := newSite(t, "")
		other.key("admin")
		missing := filepath.Join(s.dir, "missing.key")
		for path, phrase := range map[string]string{
			other.keyFile:                "not this database's key file",
			missing:                      "does not",
			s.write("damaged.key", "{}"): "not a onefold key file",
		} {
			s.run("serve", "--listen", "127.0.0.1:0", "--key-file", path).expect(1, path, phrase)
			s.run("worker", "--drain", "--key-file", path).expect(1, path, phrase)
		}
		if _, err := os.Stat(missing); err == nil {
			t.Error("a key file was created for a database that has one")
		}
		s.verify()
	})
}

func TestAWorkerDrainsBesideAServerThatHasNone(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		api := s.serve("--workers", "0")
		api.Create("a", "b")
		api.Apply("a", "points.granted", apitest.JSON{"amount": 100})
		api.Reserve("m", "a", "b")
		api.Send("a", "points.granted", apitest.JSON{"amount": 5}).Expect(http.StatusAccepted)
		if state := api.Merge("m").State; state != merge.Reserved {
			t.Fatalf("without a worker the merge is %s", state)
		}
		s.must("worker", "--drain")
		held := apitest.All[ledger.HeldFact](api.Client, "/v1/events?status=held", 10)
		if state, balance := api.Merge("m").State, api.Balance("b"); state != merge.Completed || balance != 105 || len(held) > 0 {
			t.Errorf("the merge is %s with %d points and %d held facts, want completed with 105 and none", state, balance, len(held))
		}
		s.verify()
	})
}

func TestExitStatuses(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	api := s.serve()
	for _, c := range []struct {
		status int
		args   []string
	}{
		{0, []string{"--help"}},
		{0, []string{"worker", "--drain"}},
		{1, []string{"serve", "--listen", strings.TrimPrefix(api.URL, "http://")}},
		{2, []string{"worker", "--db", s.write("notes.txt", strings.Repeat("not a database\n", 100))}},
		{2, []string{"worker", "--db", filepath.Join(s.dir, "no folder", "onefold.db")}},
		{2, []string{}},
		{2, []string{"unheard-of"}},
		{2, []string{"serve", "--unheard-of"}},
		{2, []string{"serve", "--listen", "8080"}},
		{2, []string{"keys", "create", "--role", "king", "--name", "k"}},
		{2, []string{"worker", "--db", "postgres://user:secret@127.0.0.1:port/db"}},
		{2, []string{"worker", "--db", "mysql://user:secret@127.0.0.1/db"}},
	} {
		r := s.run(c.args...).expect(c.status)
		if c.status != 0 && (r.stdout != "" || r.stderr == "" || strings.Contains(r.stderr, "secret")) {
			t.Errorf("onefold %q wrote %q and %q, want only an error, without the password", c.args, r.stdout, r.stderr)
		}
	}
	api.stop().expect(0)
}
