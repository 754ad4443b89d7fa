package verify

import "github.com/onefold/onefold/internal/ledger"

// Inspect lets a test verify a transaction that it then rolls back, by one check or by all.
func Inspect(tx *ledger.Tx, only string) (report Report) {
	if only == "" {
		return inspect(tx)
	}
	tx.PlanForWholeTables()
	for _, check := range checks {
		if check.name == only {
			(&checker{tx: tx.Tx, vault: tx.Vault, report: &report, name: only}).run(check.run)
		}
	}
	return report
}
