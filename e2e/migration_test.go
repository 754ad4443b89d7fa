package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheMigrationGuideRunsAsWritten(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		page := guide(t, "migration.md", "jq")
		output, err := s.shell("set -eo pipefail\nexec 2>&1\n" + fenced(page, "sh"))
		rest := output
		var found bool
		for line := range strings.Lines(fenced(page, "text")) {
			if _, rest, found = strings.Cut(rest, strings.TrimSuffix(line, "\n")); !found || err != nil {
				t.Fatalf("the commands ended with %v, and the page has %q in its turn, but they printed\n%s", err, line, output)
			}
		}
	})
}

func TestAKilledImportIsFinishedByTheNextBesideAServer(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		const people = 9000
		var legacy, current, orders strings.Builder
		for i := range people {
			fmt.Fprintf(&legacy, "L%d,p%[1]d@x.example,Ada Byron\n", i)
			fmt.Fprintf(&current, "C%d,p%[1]d@x.example,Ada Byron\n", i)
			fmt.Fprintf(&orders, "O%d,L%[1]d,7\n", i)
		}
		command := []string{
			"import", s.write("legacy.csv", "id,email,name\n"+legacy.String()), s.write("current.csv", "id,email,name\n"+current.String()),
			"--orders", s.write("orders.csv", "order_id,account_id,total\n"+orders.String()), "--system", "shop", "--assume-verified", "--release",
		}
		server := s.serve()
		first := s.start(command...)
		eventually(t, "the import stores legacy accounts", func() bool { return strings.Contains(first.stderr.String(), "storing legacy accounts") })
		first.kill()
		server.Call(http.MethodPut, "/v1/accounts/C1", `{"birth_date": "1990-01-02"}`).Expect(http.StatusOK)

		totals := s.must(command...)
		if !strings.Contains(totals, "total 63,000") || !strings.Contains(totals, "Batch 1 is released") {
			t.Errorf("the second run printed\n%s", totals)
		}
		s.must("links", "export", "--system", "shop", "--out", "links.csv")
		exported, err := os.ReadFile(filepath.Join(s.dir, "links.csv"))
		if check(t, err); strings.Count(string(exported), ",linked,C") != people {
			t.Errorf("only %d of %d are linked", strings.Count(string(exported), ",linked,C"), people)
		}
		s.verify()
	})
}
