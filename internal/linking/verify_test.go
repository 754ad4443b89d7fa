package linking_test

import (
	"slices"
	"testing"

	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/verify"
)

func TestVerifyFindsDamagedLinks(t *testing.T) {
	each(t, func(w world) {
		w.release(files{ada.legacy + ";L2,b@x.example,Bo Lind", ada.current + ";C2,b@x.example,Bea Lind", ada.orders})
		exec := func(sql string) {
			equal(w, sql, w.Ledger.DB.Write(w.T.Context(), func(tx *store.Tx) error {
				tx.Exec(sql)
				return nil
			}), nil)
		}
		for _, c := range []struct{ check, damage, repair string }{
			{"links", "UPDATE links SET owner = 'C2'", "UPDATE links SET owner = 'C1'"},
			{"links", "UPDATE links SET origin = 'C9'", "UPDATE links SET origin = 'C1'"},
			{"links", "UPDATE links SET batch = 0", "UPDATE links SET batch = 1"},
			{"links", "UPDATE links SET suspended = true", "UPDATE links SET suspended = false"},
			{"links", `UPDATE legacy_accounts SET refused = '["C1"]'`, "UPDATE legacy_accounts SET refused = '[]'"},
			{"legacy", "UPDATE legacy_orders SET holder = holder || '!'", "UPDATE legacy_orders SET holder = rtrim(holder, '!')"},
			{"legacy", "UPDATE reviews SET system = 'mall'", "UPDATE reviews SET system = 'shop'"},
		} {
			exec(c.damage)
			report, err := verify.Run(w.T.Context(), w.Ledger)
			if err != nil || !slices.ContainsFunc(report.Findings, func(f verify.Finding) bool { return f.Check == c.check }) {
				w.T.Errorf("after %s, verify gave %v and %v", c.damage, report.Findings, err)
			}
			exec(c.repair)
		}
	})
}
