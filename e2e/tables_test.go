package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/participant/tables/tablestest"
	"github.com/onefold/onefold/internal/rules/merge"
)

const shopTables = `
	CREATE TABLE users (id INTEGER PRIMARY KEY); INSERT INTO users VALUES (1), (2), (3), (4);
	CREATE TABLE posts (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), body TEXT); INSERT INTO posts VALUES (1, 1, 'a'), (2, 1, 'b'), (3, 2, 'c');
	CREATE TABLE wallets (user_id INTEGER PRIMARY KEY REFERENCES users (id), balance INTEGER); INSERT INTO wallets VALUES (1, 100), (2, 500);
	CREATE TABLE sessions (token VARCHAR(9), user_id INTEGER REFERENCES users (id)); INSERT INTO sessions VALUES ('t', 1);
	CREATE TABLE subscriptions (user_id INTEGER REFERENCES users (id), status VARCHAR(9)); INSERT INTO subscriptions VALUES (1, 'active'), (2, 'active');`

func TestACompanysTablesFromScanToReconciliation(t *testing.T) {
	tablestest.Each(t, func(t *testing.T, shop *tablestest.Company) {
		shop.Exec(shopTables)
		s := newSite(t, "")
		scan := []string{"tables", "scan", shop.DSN, "--accounts", "users", "--out", "policy.yaml"}
		checkPolicy := []string{"tables", "check", shop.DSN, "--policy", "policy.yaml"}
		add := []string{"participants", "add", "shop", "--dsn", shop.DSN, "--policy", "policy.yaml"}
		try := []string{"tables", "try", shop.DSN, "1", "2", "--policy", "policy.yaml"}
		if said := s.must(scan...); !strings.Contains(said, "wallets.on_conflict") {
			t.Errorf("the scan does not name its mark: %s", said)
		}
		s.run(checkPolicy...).expect(1, "wallets.on_conflict is undecided")
		s.run(add...).expect(2, "wallets.on_conflict is undecided")

		draft, err := os.ReadFile(filepath.Join(s.dir, "policy.yaml"))
		check(t, err)
		decided := strings.NewReplacer("undecided", "sum", "# sum:", "sum:", "# - message", "- message", "#   when", "  when", "label: Posts", "label: Your posts").Replace(string(draft))
		s.write("policy.yaml", strings.Replace(decided, "user_id: move", "user_id: mvoe", 1))
		s.run(checkPolicy...).expect(2, "line ", `"mvoe"`)
		s.write("policy.yaml", decided)
		s.run(scan...).expect(2, "may hold your decisions")
		s.must(checkPolicy...)
		s.run(try...).expect(1, "Cancel one first")
		s.must(add...)

		api := s.serve("--workers", "0")
		api.Create("1", "2", "3", "4")
		api.Propose("m", "1", "2")
		preview := api.Preview("m")
		if counts := fmt.Sprint(preview.Participants); counts != "[{shop [{Your posts 2 false} {Sessions (revoked) 1 true} {Subscriptions 1 false} {Wallets (on both accounts) 1 true}]}]" {
			t.Errorf("the preview counts %s", counts)
		}
		if len(preview.Blockers) != 1 || !strings.Contains(preview.Blockers[0].Message, "live subscription") {
			t.Errorf("the blockers are %v", preview.Blockers)
		}
		api.Confirm("m", preview).Refused(http.StatusConflict, "blocked")

		shop.Exec("UPDATE subscriptions SET status = 'ended' WHERE user_id = 1")
		before := shop.Dump()
		if said := strings.Join(strings.Fields(s.must(try...)), " "); !strings.Contains(said, "posts Your posts 2 moved") || !strings.Contains(said, "Wallets 1 summed") {
			t.Errorf("the trial says: %s", said)
		}
		shop.ExpectDump(before)
		api.Confirm("m", api.Preview("m")).Expect(http.StatusAccepted)
		s.must("worker", "--drain")
		shop.Expect("SELECT * FROM wallets", "2 600")

		shop.Exec("INSERT INTO posts VALUES (4, 1, 'late')")
		s.must("worker", "--drain")
		shop.Expect("SELECT DISTINCT user_id FROM posts", "2")

		shop.Exec("UPDATE posts SET body = 'B' WHERE id = 2; UPDATE wallets SET balance = balance - 60; CREATE TABLE reviews (user_id INTEGER REFERENCES users (id))")
		s.run(checkPolicy...).expect(1, "reviews.user_id")
		api.Propose("later", "3", "4")
		api.Confirm("later", api.Preview("later")).Refused(http.StatusConflict, "blocked")

		api.Correct("m", "undo", nil).Expect(http.StatusAccepted)
		s.must("worker", "--drain")
		shop.Expect("SELECT * FROM posts", "1 1 a; 2 2 B; 3 2 c; 4 1 late")
		shop.Expect("SELECT * FROM wallets", "1 100; 2 440")
		shop.Expect("SELECT * FROM sessions", "")
		shop.Expect("SELECT merge_id, table_name, row_key FROM onefold_unreversed", "m posts id=2")
		if m := api.Merge("m"); m.State != merge.NeedsReconciliation || len(m.Adjustments) != 1 || m.Adjustments[0].Asset != "participant:shop:Your posts" {
			t.Errorf("the undone merge is %+v", m)
		}
		api.Correct("m", "reconcile", map[string]any{"resolution": "write_off"}).Expect(http.StatusOK)

		s.write("policy.yaml", decided+"  reviews: {columns: {user_id: move}}\n")
		s.must(add...)
		api.Confirm("later", api.Preview("later")).Expect(http.StatusAccepted)
		s.must("worker", "--drain")
		s.verify()
	})
}
