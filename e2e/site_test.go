package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/testdb"
)

// A site is one installation: a database, its key file, and the folder in which commands run.
type site struct {
	t                *testing.T
	dir, db, keyFile string
	adminKey         string
}

// newSite makes a site whose commands use the database at location, unless their flags name another.
// Without a location they use the default, onefold.db in the site's folder.
func newSite(t *testing.T, location string) *site {
	dir := t.TempDir()
	if location == "" {
		location = filepath.Join(dir, "onefold.db")
	}
	return &site{t: t, dir: dir, db: location, keyFile: filepath.Join(dir, "onefold.key")}
}

// eachSite runs test on a new site with each database, in parallel with other tests.
func eachSite(t *testing.T, test func(t *testing.T, s *site)) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) {
		t.Parallel()
		test(t, newSite(t, location))
	})
}

// run runs a command to its end.
func (s *site) run(args ...string) result {
	s.t.Helper()
	return s.start(args...).wait()
}

// must runs a command that must succeed, and returns its standard output.
func (s *site) must(args ...string) string {
	s.t.Helper()
	return s.run(args...).expect(0).stdout
}

// write puts a file in the site's folder, and returns its path.
func (s *site) write(name, content string) string {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	check(s.t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// key returns a new API key.
func (s *site) key(role string) string {
	s.t.Helper()
	return strings.TrimSpace(s.must("keys", "create", "--role", role, "--name", role+" key"))
}

// verify fails the test unless every invariant holds.
func (s *site) verify() {
	s.t.Helper()
	s.must("verify")
}

// A server is a running "onefold serve", and a client of it with an admin's key.
type server struct {
	*process
	apitest.Client
}

var listening = regexp.MustCompile(`listening on (https?://[^\s"]+)["\s]`)

// serve starts a server on a free port, and waits until it listens.
func (s *site) serve(flags ...string) server {
	s.t.Helper()
	return s.await(s.start(append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...))
}

// await waits until a process that was started as a server listens.
func (s *site) await(p *process) server {
	s.t.Helper()
	var found []string
	eventually(s.t, "the server listens", func() bool {
		if p.ended() {
			s.t.Fatalf("the server exited: %s", p.stderr.String())
		}
		found = listening.FindStringSubmatch(p.stderr.String())
		return found != nil
	})
	if s.adminKey == "" {
		s.adminKey = s.key("admin")
	}
	return server{p, apitest.Client{T: s.t, URL: found[1], Key: s.adminKey}}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
