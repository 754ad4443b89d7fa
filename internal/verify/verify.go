// Package verify recomputes every invariant from the stored rows, by other code than wrote them: it
// has its own SQL and its own decoding, and calls none of the rules.
//
// Each check reads one snapshot, so the invariants are those that hold after every commit, even in
// the middle of a merge. The database does the sorting, and rows pass through here one at a time.
//
// To add a check, write a function in a file of its own and list it in checks.
package verify

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/onefold/onefold/internal/ledger"
)

// MaxFindings is the most findings that a report lists for one check.
const MaxFindings = 20

// maxAtOnce bounds the connections, and the memory for sorting, that a run takes from the database.
const maxAtOnce = 4

type check struct {
	name string
	run  func(*checker)
}

var checks = []check{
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
	parts := make([]Report, 1+len(checks))
	all, ctx := errgroup.WithContext(ctx)
	all.SetLimit(min(runtime.GOMAXPROCS(0), maxAtOnce))
	start := func(part *Report, work func(*ledger.Tx) Report) {
		all.Go(func() (err error) {
			*part, err = ledger.Read(ctx, l, func(tx *ledger.Tx) (Report, error) { return work(tx), nil })
			return err
		})
	}
	start(&parts[0], countRows)
	for i, check := range checks {
		start(&parts[1+i], check.inspect)
	}
	if err := all.Wait(); err != nil {
		return Report{}, err
	}
	return joined(parts), nil
}

func countRows(tx *ledger.Tx) (report Report) {
	tx.PlanForWholeTables()
	for _, table := range tables {
		count := Count{Table: table}
		tx.Select("SELECT count(*) FROM "+table, nil, []any{&count.Rows}, func() {})
		report.Checked = append(report.Checked, count)
	}
	return report
}

func (c check) inspect(tx *ledger.Tx) Report {
	tx.PlanForWholeTables()
	report := Report{Checks: []string{c.name}}
	(&checker{tx: tx.Tx, vault: tx.Vault, report: &report, name: c.name}).run(c.run)
	return report
}

func joined(parts []Report) (all Report) {
	for _, part := range parts {
		all.Checks, all.Checked = append(all.Checks, part.Checks...), append(all.Checked, part.Checked...)
		all.Findings, all.Unlisted = append(all.Findings, part.Findings...), all.Unlisted+part.Unlisted
	}
	return all
}
