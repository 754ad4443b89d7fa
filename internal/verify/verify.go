// Package verify recomputes every invariant from the stored rows, by other code than wrote them: it
// has its own SQL and its own decoding, and calls none of the rules.
//
// It reads one snapshot, so the invariants are those that hold after every commit, even in the
// middle of a merge. The database does the sorting, and rows pass through here one at a time.
//
// To add a check, write a function in a file of its own and list it in checks.
package verify

import (
	"context"
	"fmt"

	"github.com/onefold/onefold/internal/ledger"
)

// MaxFindings is the most findings that a report lists for one check.
const MaxFindings = 20

var checks = []struct {
	name string
	run  func(*checker)
}{
	{"identity", checkIdentity},
	{"conservation", checkConservation},
	{"entries", checkEntries},
	{"uses", checkUses},
	{"wallets", checkWallets},
	{"events", checkEvents},
	{"opening", checkOpening},
	{"orders", checkOrders},
	{"entitlements", checkEntitlements},
	{"coupons", checkCoupons},
	{"sanctions", checkSanctions},
	{"logins", checkLogins},
	{"links", checkLinks},
	{"legacy", checkLegacy},
	{"journal", checkJournal},
	{"adjustments", checkAdjustments},
	{"changes", checkChanges},
	{"participants", checkParticipants},
	{"payments", checkPayments},
	{"erasures", checkErasures},
	{"audit", checkAudit},
}

// tables are those whose rows a report counts.
var tables = []string{
	"accounts", "events", "holds", "lots", "uses", "entries", "orders", "entitlements", "coupons", "sanctions", "logins",
	"legacy_accounts", "links", "reviews", "legacy_orders", "merges", "journal", "audit",
}

// A Report says what was checked, and what is broken.
type Report struct {
	Checks  []string
	Checked []Count
	// Findings is empty if all is well. Unlisted counts those past MaxFindings.
	Findings []Finding
	Unlisted int64
}

// A Count is the size of one table.
type Count struct {
	Table string
	Rows  int64
}

// A Finding is one row that breaks one check.
type Finding struct {
	Check, Row, Expected string
}

func (f Finding) String() string { return fmt.Sprintf("%s: %s: %s", f.Check, f.Row, f.Expected) }

// Run checks the whole database. Its error says that it could not, never that a row is wrong.
func Run(ctx context.Context, l *ledger.Ledger) (Report, error) {
	return ledger.Read(ctx, l, func(tx *ledger.Tx) (Report, error) { return inspect(tx), nil })
}

func inspect(tx *ledger.Tx) (report Report) {
	tx.PlanForWholeTables()
	for _, table := range tables {
		count := Count{Table: table}
		tx.Select("SELECT count(*) FROM "+table, nil, []any{&count.Rows}, func() {})
		report.Checked = append(report.Checked, count)
	}
	for _, check := range checks {
		report.Checks = append(report.Checks, check.name)
		(&checker{tx: tx.Tx, vault: tx.Vault, report: &report, name: check.name}).run(check.run)
	}
	return report
}
