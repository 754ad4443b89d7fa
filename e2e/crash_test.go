package e2e

import (
	"fmt"
	"testing"

	"github.com/onefold/onefold/internal/testdb"
)

func TestServersAreKilled(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		servers := []server{s.serve(), s.serve()}
		api := balance(t, servers[0].Client, servers[1].Client)
		s.underTraffic(api, func() {
			// First one at a time, then both.
			for _, victims := range [][]int{{0}, {1}, {0, 1}} {
				for _, i := range victims {
					servers[i].kill()
				}
				api.awaitSetback(noAnswer)
				for _, i := range victims {
					servers[i] = s.serve()
					api.replace(i, servers[i].Client)
				}
				api.awaitAnswers()
			}
		})
	})
}

func TestPostgresIsKilled(t *testing.T) {
	t.Parallel()
	// With these settings a kill loses the last ten seconds, unless onefold asks for more.
	postgres, location := testdb.Private(t, testdb.Options{Settings: []string{"synchronous_commit=off", "wal_writer_delay=10s"}})
	s := newSite(t, location)
	api := balance(t, s.serve().Client, s.serve().Client)
	s.underTraffic(api, func() {
		for range 2 {
			postgres.Kill()
			if !testdb.Pooled() { // a pooler keeps its clients waiting instead
				api.awaitSetback("unavailable")
			}
			check(t, postgres.Restart())
			api.awaitAnswers()
		}
	})
}

func TestAStandbyIsPromoted(t *testing.T) {
	t.Parallel()
	primary, _ := testdb.Private(t, testdb.Options{})
	standby, err := primary.Standby()
	check(t, err)
	t.Cleanup(standby.Close)
	check(t, primary.Exec("ALTER SYSTEM SET synchronous_standby_names = '*'"))
	check(t, primary.Exec("SELECT pg_reload_conf()"))
	eventually(t, "the standby is synchronous", func() bool {
		return primary.Exec("DO $$ BEGIN ASSERT EXISTS (SELECT FROM pg_stat_replication WHERE sync_state = 'sync'); END $$") == nil
	})

	// The standby comes first, and the URL does not say which kind of host it wants.
	s := newSite(t, fmt.Sprintf("postgres://onefold@%s,%s/postgres", standby.Address(), primary.Address()))
	api := balance(t, s.serve().Client, s.serve().Client)
	s.underTraffic(api, func() {
		primary.Kill()
		api.awaitSetback("unavailable")
		check(t, standby.Exec("SELECT pg_promote()"))
	})
}
