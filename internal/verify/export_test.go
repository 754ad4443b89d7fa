package verify

import "github.com/onefold/onefold/internal/ledger"

// Inspect lets a test verify a transaction that it then rolls back, by one check or by all.
func Inspect(tx *ledger.Tx, only string) Report {
	var parts []Report
	for _, check := range checks {
		if only == "" || check.name == only {
			parts = append(parts, check.inspect(tx))
		}
	}
	return joined(parts)
}
