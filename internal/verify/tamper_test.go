package verify_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/testdb"
	"github.com/onefold/onefold/internal/verify"
)

// tamperings has, for each check, changes that it must notice, and the row that it must then name.
var tamperings = map[string][]struct{ row, sql string }{
	"payments": {
		{"event stripe:o:1", `INSERT INTO payments VALUES ('o', 'stripe', '', 0, '{"told": {"events": 1}}')`},
		{"the stripe payment of order o", `INSERT INTO payments VALUES ('o', 'stripe', '', 0, '{"reports": {"paid": {}}}')`},
	},
	"opening": {
		{"event old debt", `DELETE FROM uses WHERE origin = 'loaded'`},
		{"the coupon of account loaded", `UPDATE coupons SET used_by = '' WHERE origin = 'loaded'`},
	},
	"identity": {
		{"account target", `UPDATE accounts SET representative = 'source' WHERE id = 'target'`},
		{"account plain", `UPDATE accounts SET representative = 'target' WHERE id = 'plain'`},
		{"account source", `UPDATE accounts SET representative = 'source' WHERE id = 'source'`},
		{"account target", `UPDATE accounts SET old_ids = '[]' WHERE id = 'target'`},
		{"account target", `UPDATE accounts SET generation = 1 WHERE id = 'target'`},
		{"account target", `UPDATE accounts SET last_merge = '' WHERE id = 'target'`},
		{"account target", `UPDATE accounts SET sessions_valid_after = 0 WHERE id = 'target'`},
		{"merge standing", `UPDATE merges SET state = 'reverted' WHERE id = 'standing'`},
		{"account plain", `UPDATE accounts SET moving = true WHERE id = 'plain'`},
		{"account plain", `DELETE FROM accounts WHERE id = 'plain'`},
		{"account source", `DELETE FROM merges WHERE id = 'standing'`},
		{"merge standing", `UPDATE merges SET state = 'transferring' WHERE id = 'standing'`},
	},
	"conservation": {
		{"account plain", `UPDATE accounts SET issued = issued + 1 WHERE id = 'plain'`},
		{"account plain", `DELETE FROM lots WHERE event = 'plain/pay-miles'`},
		{"lot plain", `UPDATE lots SET expired = 0 WHERE event = 'plain/fleeting'`},
		{"lot plain", `UPDATE lots SET expired = -1, remaining = remaining + 1 WHERE event = 'plain/grant'`},
		{"account plain", `UPDATE lots SET shift = 1, expired = expired - 1 WHERE event = 'plain/fleeting'`},
		{"lot plain", `DELETE FROM uses WHERE event = 'plain/spend'`},
	},
	"entries": {
		{"lot plain", `UPDATE lots SET remaining = remaining + 1 WHERE event = 'plain/grant'`},
		{"lot plain", `DELETE FROM entries WHERE event = 'plain/spend'`},
		{"debt of plain", `UPDATE entries SET amount = amount + 1 WHERE event = 'plain/lose'`},
		{"transfer", `DELETE FROM entries WHERE event = 'plain/repay' AND lot = 0`},
		{"entry plain", `UPDATE entries SET kind = 'restore' WHERE event = 'plain/spend'`},
	},
	"uses": {
		{"use plain", `UPDATE uses SET amount = amount + 1 WHERE event = 'plain/spend'`},
		{"use plain", `UPDATE uses SET owed = 0, forgiven = owed WHERE event = 'plain/lose'`},
		{"use spender", `DELETE FROM uses WHERE kind = 'carry'`},
		{"use spender", `UPDATE uses SET carriers = '[]'`},
		{"a row", `UPDATE uses SET draws = 'not JSON' WHERE event = 'plain/spend'`},
	},
	"wallets": {
		{"account plain", `UPDATE accounts SET wallets = replace(wallets, '"points":100', '"points":101') WHERE id = 'plain'`},
		{"account plain", `UPDATE accounts SET wallets = replace(wallets, '"debt":5', '"debt":4') WHERE id = 'plain'`},
		{"account plain", `UPDATE uses SET owner = 'target' WHERE event = 'plain/lose'`},
	},
	"events": {
		{"event plain/grant", `DELETE FROM events WHERE id = 'plain/grant'`},
		{"event plain/lose", `DELETE FROM events WHERE id = 'plain/lose'`},
		{"event plain/grant", `UPDATE events SET data = replace(data, '100', '101') WHERE id = 'plain/grant'`},
		{"event plain/spend", `UPDATE events SET data = replace(data, '30', '31') WHERE id = 'plain/spend'`},
		{"event plain/grant", `UPDATE events SET status = 'refused' WHERE id = 'plain/grant'`},
		{"event plain/grant", `UPDATE events SET applied_to = 'target' WHERE id = 'plain/grant'`},
		{"event plain/grant", `UPDATE lots SET expires_at = expires_at + 1 WHERE event = 'plain/grant'`},
		{"event plain/repay", `UPDATE lots SET event = 'plain/repay' WHERE event = 'plain/grant'`},
		{"account plain", `UPDATE lots SET event = '' WHERE event = 'plain/pay'`},
		{"event plain/spend-on", `DELETE FROM uses WHERE event = 'plain/spend-on'`},
		{"use plain", `UPDATE uses SET amount = 5 WHERE event = 'plain/spend-on'`},
		{"event waiting", `DELETE FROM holds`},
		{"event plain/grant", `UPDATE events SET previous = '' WHERE previous = 'plain/grant'`},
		{"event waiting", `UPDATE events SET status = 'applied' WHERE id = 'waiting'`},
		{"event waiting", `UPDATE accounts SET backlog = false`},
		{"event waiting", `UPDATE holds SET sealed = (SELECT seal FROM audit WHERE seq = 1)`},
	},
	"orders": {
		{"order plain-kept", `DELETE FROM orders WHERE id = 'plain-kept'`},
		{"order plain-kept", `UPDATE orders SET origin = 'target' WHERE id = 'plain-kept'`},
		{"order plain-kept", `UPDATE orders SET facts = replace(facts, '"amount":1000', '"amount":1001') WHERE id = 'plain-kept'`},
		{"order plain-kept", `UPDATE orders SET facts = replace(facts, '"total":400', '"total":399') WHERE id = 'plain-kept'`},
		{"order plain-kept", `UPDATE orders SET facts = replace(facts, '"d":1', '"d":2') WHERE id = 'plain-kept'`},
		{"order plain-kept", `UPDATE uses SET amount = amount - 1 WHERE event = 'plain/refund'`},
		{"order plain-dropped", `UPDATE orders SET facts = replace(facts, '"restored":true', '"restored":false') WHERE id = 'plain-dropped'`},
		{"order plain-dropped", `DELETE FROM events WHERE id = 'plain/cancel'`},
		{"lot plain", `UPDATE uses SET prefer = '[]' WHERE event = 'plain/refund'`},
	},
	"entitlements": {
		{"product book", `DELETE FROM entitlements WHERE origin = 'plain' AND product = 'book'`},
		{"product app", `DELETE FROM entitlements WHERE origin = 'plain' AND product = 'app'`},
		{"product app", `DELETE FROM events WHERE id = 'plain/restore'`},
	},
	"coupons": {
		{"plain with code FRESH", `DELETE FROM coupons WHERE origin = 'plain' AND code = 'FRESH'`},
		{"plain with code WELCOME", `UPDATE coupons SET used_by = '' WHERE origin = 'plain'`},
		{"source with code FRESH", `UPDATE coupons SET used_by = '' WHERE origin = 'source' AND code = 'FRESH'`},
	},
	"sanctions": {
		{"source named shared", `DELETE FROM sanctions WHERE origin = 'source' AND name = 'shared'`},
		{"source named shared", `UPDATE sanctions SET kind = 'mute' WHERE origin = 'source' AND name = 'shared'`},
		{"source named shared", `UPDATE sanctions SET lifted = true WHERE origin = 'source' AND name = 'shared'`},
		{"plain named mute", `UPDATE sanctions SET until = 1 WHERE origin = 'plain'`},
		{"plain named mute", `UPDATE sanctions SET lifted = true WHERE origin = 'plain'`},
		{"plain named mute", `UPDATE sanctions SET pardoned = true WHERE origin = 'plain'`},
		{"event plain/lift", `UPDATE sanctions SET lifted = false WHERE origin = 'plain'`},
		{"source named shared", `UPDATE accounts SET sanctioned = false WHERE id = 'target'`},
	},
	"logins": {
		{"event plain/login", `DELETE FROM logins WHERE origin = 'plain'`},
		{"login plain", `DELETE FROM events WHERE id = 'plain/login'`},
		{"login plain", `UPDATE logins SET status = 'root' WHERE origin = 'plain'`},
	},
	"journal": {
		{"merge standing", `DELETE FROM journal WHERE merge_id = 'standing' AND step = 'coupons'`},
		{"merge standing", `UPDATE journal SET items = '[]' WHERE merge_id = 'standing' AND step = 'debt'`},
		{"item FRESH", `UPDATE journal SET items = replace(items, 'FRESH', 'STALE')`},
		{"item plain:", `UPDATE lots SET owner = 'target' WHERE event = 'plain/pay-miles'`},
		{"item source:", `UPDATE lots SET owner = 'source' WHERE event = 'source/pay-miles'`},
		{"item plain-kept", `UPDATE orders SET owner = 'target' WHERE id = 'plain-kept'`},
		{"item elsewhere:app", `UPDATE entitlements SET owner = 'target' WHERE origin = 'plain'`},
		{"item mute", `UPDATE sanctions SET owner = 'source' WHERE origin = 'source'`},
		{"item plain:", `UPDATE logins SET owner = 'target' WHERE origin = 'plain'`},
		{"debt of account source", `UPDATE uses SET owner = 'source' WHERE event = 'source/lose'`},
	},
	"adjustments": {
		{"merge undone", `UPDATE merges SET record = replace(record, '"amount":60', '"amount":61')`},
		{"merge undone", `UPDATE merges SET record = replace(record, '"open":true', '"resolution":"collect"')`},
		{"merge undone", `UPDATE merges SET state = 'reverted' WHERE id = 'undone'`},
	},
	"changes": {
		{"change feed", `DELETE FROM changes WHERE seq = 2`},
		{"merge standing", `UPDATE changes SET change = replace(change, 'standing', 'another')`},
	},
	"participants": {
		{"merge standing", `UPDATE merges SET calling = 'shop' WHERE id = 'standing'`},
	},
	"audit": {
		{"record 2", `UPDATE audit SET actor = 'someone else' WHERE seq = 2`},
		{"record 3", `DELETE FROM audit WHERE seq = 2`},
		{"record 2", `UPDATE audit SET note = seal WHERE seq = 2`},
		{"audit log", `DELETE FROM audit WHERE seq = (SELECT max(seq) FROM audit)`},
		{"audit log", `DELETE FROM audit WHERE seq > 2; UPDATE marks SET number = 2 WHERE name = 'audit'`},
		{"audit log", `DELETE FROM marks WHERE name = 'audit'`},
	},
}

// tampered returns one check's report, or every check's, on the database as the statements would leave it.
func tampered(t *testing.T, w *apitest.World, check, statements string) (report verify.Report) {
	t.Helper()
	rollBack := errors.New("roll back")
	if err := w.Ledger.DB.Write(t.Context(), func(tx *store.Tx) error {
		for statement := range strings.SplitSeq(statements, "; ") {
			tx.Exec(statement)
		}
		report = verify.Inspect(&ledger.Tx{Tx: tx, Vault: w.Ledger.Vault}, check)
		return rollBack
	}); !errors.Is(err, rollBack) {
		t.Fatalf("%s: %v", statements, err)
	}
	return report
}

func TestEachCheckCanFail(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		w := newHistory(t, location)
		if clean := tampered(t, w, "", "SELECT 1"); len(clean.Findings) > 0 {
			t.Fatalf("before any tampering: %v", clean.Findings)
		}
		for check, changes := range tamperings {
			for _, change := range changes {
				findings := tampered(t, w, check, change.sql).Findings
				if !slices.ContainsFunc(findings, func(f verify.Finding) bool { return f.Check == check && strings.Contains(f.Row, change.row) }) {
					t.Errorf("%s: check %s should name %q, but the findings are %v", change.sql, check, change.row, findings)
				}
			}
		}
	})
}

func TestNoSingleChangeToAnAccountPasses(t *testing.T) {
	w := newHistory(t, testdb.SQLite(t))
	const owner = "owner = 'target'"
	for _, table := range []struct {
		name, key string
		changes   []string
	}{
		{"lots", "tick", []string{owner, "amount = amount + 1", "remaining = remaining + 1", "expired = expired + 1", "shift = 1"}},
		{"uses", "at", []string{"amount = amount + 1", "owed = owed + 1", "forgiven = 1", "shift = 1"}},
		{"entries", "tick || kind || lot", []string{"amount = amount + 1"}},
		{"orders", "id", []string{owner}},
		{"entitlements", "product", []string{owner}},
		{"coupons", "code", []string{owner}},
		{"sanctions", "name", []string{owner}},
		{"logins", "tick", []string{owner}},
	} {
		var key string
		var keys []string
		text := "CAST(" + table.key + " AS text)"
		if err := w.Ledger.DB.Read(t.Context(), func(tx *store.Tx) error {
			tx.Select("SELECT "+text+" FROM "+table.name+" WHERE origin = 'plain'", nil, []any{&key}, func() { keys = append(keys, key) })
			return nil
		}); err != nil || len(keys) == 0 {
			t.Fatalf("%s has %d rows to change: %v", table.name, len(keys), err)
		}
		statements := []string{"DELETE FROM " + table.name}
		for _, change := range table.changes {
			statements = append(statements, "UPDATE "+table.name+" SET "+change)
		}
		for _, key := range keys {
			for _, statement := range statements {
				statement += fmt.Sprintf(" WHERE origin = 'plain' AND %s = '%s'", text, key)
				if len(tampered(t, w, "", statement).Findings) == 0 {
					t.Errorf("%s: no check noticed", statement)
				}
			}
		}
	}
}

func TestFindingsAreBounded(t *testing.T) {
	w := apitest.NewWorld(t, testdb.SQLite(t))
	for i := range verify.MaxFindings + 5 {
		w.Create(fmt.Sprint("a\x1b[2J", i))
	}
	report := tampered(t, w, "", "UPDATE accounts SET issued = 1")
	if len(report.Findings) != verify.MaxFindings || report.Unlisted != 5 {
		t.Fatalf("got %d findings and %d unlisted, want %d and 5", len(report.Findings), report.Unlisted, verify.MaxFindings)
	}
	if got, want := report.Findings[0].String(), `conservation: account a\x1b[2J`; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want it to start with %q", got, want)
	}
}
